package audit

import (
	"encoding/json"
	"io/fs"
	"path/filepath"

	"github.com/mixbound/mixbound/internal/store"
)

// Record is the outcome of a successful audit. It holds no time and no path,
// so the same sources and the same Coq give the same bytes.
type Record struct {
	// Hash is the [Hash] of the audited sources.
	Hash string `json:"sha256"`
	Coq  string `json:"coq"`
	// Libraries maps Debian packages to upstream versions. It is empty when
	// Coq came from elsewhere, since the libraries do not know their versions.
	Libraries map[string]string `json:"libraries"`
	// Statements maps each statement in Statements.v to its axioms, sorted.
	Statements map[string][]string `json:"statements"`
}

// Write saves the record as JSON.
func (r Record) Write(path string) error {
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return store.Dir(filepath.Dir(path)).Write(filepath.Base(path), append(data, '\n'))
}

// Hash identifies a set of sources. It is the SHA-256 of what sha256sum prints
// for the files in byte order of their names.
func Hash(sources fs.FS) (string, error) {
	entries, err := fs.ReadDir(sources, ".")
	if err != nil {
		return "", err
	}
	sums := store.Sums{}
	for _, e := range entries {
		data, err := fs.ReadFile(sources, e.Name())
		if err != nil {
			return "", err
		}
		sums[e.Name()] = store.Sum(data)
	}
	return store.Sum(sums.Encode()), nil
}
