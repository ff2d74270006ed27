package raw

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mixbound/mixbound/numeric/mixing"
)

var (
	sample = mixing.Counts{Proposed: 300, Accepted: 7, Updates: 600, Tables: []mixing.Table{
		{{Index: 0, Count: 1}, {Index: 1, Count: 200}, {Index: 5, Count: 2}},
		{{Index: math.MaxUint32, Count: 3}},
	}}
	stored = []byte{0xac, 2, 7, 0xd8, 4, 2 /**/, 3, 1, 0xc8, 1, 0, 3, 2 /**/, 1, 0, 0xff, 0xff, 0xff, 0xff, 0xf, 3}
)

func TestTheStoredFormIsFixed(t *testing.T) {
	if diff := cmp.Diff(stored, encode(sample)); diff != "" {
		t.Error(diff)
	}
	got, err := decode(stored)
	if diff := cmp.Diff(sample, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestAShortOrLongFileIsDamaged(t *testing.T) {
	for n := range stored {
		if _, err := decode(stored[:n]); err == nil {
			t.Errorf("the first %d bytes were accepted", n)
		}
	}
	if _, err := decode(append(encode(sample), 0)); err == nil {
		t.Error("a trailing byte was accepted")
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(stored)
	f.Fuzz(func(t *testing.T, data []byte) {
		counts, err := decode(data)
		if err != nil {
			return
		}
		again, err := decode(encode(counts))
		if diff := cmp.Diff(counts, again); err != nil || diff != "" {
			t.Error(err, diff)
		}
	})
}
