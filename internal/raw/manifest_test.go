package raw

import (
	"crypto/sha256"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const (
	description = `{"name":"x","dim":2,"probe":"00","method":"pooled","parameters":{"Windows":1},"steps":[0,3],"batches":2,` +
		`"chains":8,"step_cost":2,"grid":{"low":-1,"step":1,"mass":[2147483648,2147483648],"outside":0}}`
	manifest = `{"format": 1, "seed": 5, "profile": "quick", "studies": [{"claim": "c", "uses": [0]}], "experiments": [` + description + `]}`
)

func TestATasksFileIsAsSpecified(t *testing.T) {
	m, err := ParseManifest([]byte(manifest))
	if err != nil {
		t.Fatal(err)
	}
	tasks := m.Tasks()
	seal := sha256.Sum256(append([]byte("5 1 "+description+"\n"), stored...))
	data := tasks[1].Encode(sample)
	if diff := cmp.Diff(string(stored)+string(seal[:]), string(data)); diff != "" || tasks[1].File() != "raw/x-d2/01.counts" {
		t.Error(tasks[1].File(), diff)
	}
	if _, err := tasks[0].Decode(data); err == nil {
		t.Error("another batch's file was accepted")
	}
}

func FuzzParseManifest(f *testing.F) {
	f.Add([]byte(manifest))
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := ParseManifest(data)
		if err != nil {
			return
		}
		encoded, err := m.Encode()
		if err != nil {
			t.Fatal(err)
		}
		again, err := ParseManifest(encoded)
		if err != nil || len(again.Tasks()) != len(m.Tasks()) {
			t.Errorf("%s was written back as %s: %v", data, encoded, err)
		}
	})
}
