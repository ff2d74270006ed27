package pipeline

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

const (
	manifestFile = "raw/manifest.json"
	sumsFile     = "SHA256SUMS"
)

// directory is the root of a results directory. Names within it use slashes.
type directory string

func (d directory) path(name string) string {
	return filepath.Join(string(d), filepath.FromSlash(name))
}

func (d directory) read(name string) ([]byte, error) { return os.ReadFile(d.path(name)) }

func (d directory) has(name string) bool {
	_, err := os.Stat(d.path(name))
	return err == nil
}

// write makes a file appear whole or not at all.
func (d directory) write(name string, data []byte) error {
	path := d.path(name)
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(path+".partial", data, 0o666); err != nil {
		return err
	}
	return os.Rename(path+".partial", path)
}

// claim takes a directory that is new, empty, or holds this manifest's run.
func (d directory) claim(manifest []byte) error {
	if old, err := d.read(manifestFile); err == nil {
		if !bytes.Equal(old, manifest) {
			return fmt.Errorf("%s holds the results of another seed or plan: choose another --out, or remove it", d)
		}
		return nil
	}
	entries, err := os.ReadDir(string(d))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if len(entries) > 0 {
		return fmt.Errorf("%s holds files that are not mixbound's results: choose another --out", d)
	}
	return d.write(manifestFile, manifest)
}

// writeSums lists the checksums of some files, as sha256sum does.
func (d directory) writeSums(names []string) error {
	var sums []byte
	for _, name := range slices.Sorted(slices.Values(names)) {
		data, err := d.read(name)
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
	}
	return d.write(sumsFile, sums)
}
