package store

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestCheckNamesEveryFault(t *testing.T) {
	d := Dir(t.TempDir())
	for _, name := range []string{"same", "a/changed", "a/extra", "a/.DS_Store", "lost+found/1", "a/lost+found/b", "Thumbs.db/c"} {
		if err := d.Write(name, []byte("abc")); err != nil {
			t.Fatal(err)
		}
	}
	const abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" // FIPS 180-2's example
	listed, err := parseSums([]byte(abc + " *./same\r\n" + Sum(nil) + "  a/changed\n" + abc + "  ../missing\n"))
	if err != nil {
		t.Fatal(err)
	}
	got, err := d.Check(listed)
	want := map[string]string{
		"a/changed": "changed: its checksum is not that in SHA256SUMS", "a/extra": "extra: SHA256SUMS does not list it", "../missing": "missing",
		"a/lost+found/b": "extra: SHA256SUMS does not list it", "Thumbs.db/c": "extra: SHA256SUMS does not list it",
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestTwoChecksumsForOneFileAreRefused(t *testing.T) {
	if sums, err := parseSums([]byte(Sum(nil) + "  a\n" + Sum([]byte("b")) + "  ./a\n")); err == nil {
		t.Errorf("got %v, though sha256sum -c would fail", sums)
	}
}

// Each holder removes the lock file, which must not let two of those waiting in.
func TestTheLockHasOneHolder(t *testing.T) {
	d := Dir(t.TempDir())
	var holders, turns atomic.Int64
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for range 2000 {
				unlock, err := d.Lock()
				if err != nil {
					continue
				}
				if holders.Add(1) > 1 {
					t.Error("two hold the lock")
				}
				if _, err := d.Names(); err != nil {
					t.Error(err)
				}
				turns.Add(1)
				holders.Add(-1)
				unlock()
			}
		})
	}
	if group.Wait(); turns.Load() == 0 {
		t.Error("nobody got the lock")
	}
}

func FuzzParseSums(f *testing.F) {
	f.Add(Sums{"a b": Sum(nil), "c/d": Sum([]byte{1})}.Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		sums, _ := parseSums(data)
		for name, sum := range sums {
			if len(sum) != 64 {
				t.Errorf("%q has the checksum %q", name, sum)
			}
		}
	})
}
