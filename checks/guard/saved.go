package guard

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// A savedFailure is the content of one file in Options.Saved: the input to a
// distance, or the experiment that a kernel failed.
type savedFailure struct {
	Input   *Problem `json:"input,omitempty"`
	Sampler Sampler  `json:"sampler,omitempty"`
	Target  string   `json:"target,omitempty"`
	Check   string   `json:"check,omitempty"`
	Seed    uint64   `json:"seed,omitempty"`
	Budget  int      `json:"budget,omitempty"`
}

const (
	savedPattern = "failure-*.json"
	savedPrefix  = "saved: " // begins the name of a replayed check
)

// loadSaved reads the failures in dir, which need not exist yet.
func loadSaved(dir string) ([]savedFailure, error) {
	if dir == "" {
		return nil, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var all []savedFailure
	for _, entry := range entries {
		if ours, _ := filepath.Match(savedPattern, entry.Name()); !ours {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		var s savedFailure
		if err := json.Unmarshal(text, &s); err != nil {
			return nil, fmt.Errorf("%s is no saved failure: %w", path, err)
		}
		if s.Input != nil {
			err = s.Input.wellFormed()
		} else if s.Check == "" || s.Budget < 1 || s.Budget > MaxBudget {
			err = errors.New("it needs an input, or a check and its budget")
		}
		if err != nil {
			return nil, fmt.Errorf("%s is no saved failure: %w", path, err)
		}
		all = append(all, s)
	}
	return all, nil
}

// save writes s under a name made from its content, so that a failure seen twice is kept once.
func (s savedFailure) save(dir string) (path string, err error) {
	if dir == "" {
		return "", nil
	}
	text, err := json.Marshal(s)
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	sum := sha256.Sum256(text)
	path = filepath.Join(dir, fmt.Sprintf("failure-%x.json", sum[:8]))
	return path, os.WriteFile(path, append(text, '\n'), 0o666)
}
