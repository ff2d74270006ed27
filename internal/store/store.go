// Package store keeps files in a directory so that a crash, a full disk or a
// second writer cannot damage them, and checks them against their checksums.
// It knows nothing of what the files mean.
package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Dir is the root of a directory. Names within it use slashes.
type Dir string

// ignored are the files that say nothing about a directory's content: the
// lock, and what file browsers leave behind.
var ignored = []string{lockFile, ".DS_Store", "Thumbs.db"}

// Path returns the operating system's path for a name.
func (d Dir) Path(name string) string { return filepath.Join(string(d), filepath.FromSlash(name)) }

// Read returns a file's content.
func (d Dir) Read(name string) ([]byte, error) { return os.ReadFile(d.Path(name)) }

// Write makes a file appear whole or not at all, with the permissions that the
// umask gives. If the process is killed, it can leave a temporary file; see [Unfinished].
func (d Dir) Write(name string, data []byte) error {
	err := replace(d.Path(name), data)
	if cause := errors.Unwrap(err); cause != nil { // err names the temporary file
		return fmt.Errorf("cannot write %s: %w", d.Path(name), cause)
	}
	return err
}

// WriteAll writes each of some files, by name.
func (d Dir) WriteAll(files map[string][]byte) error {
	for name, data := range files {
		if err := d.Write(name, data); err != nil {
			return err
		}
	}
	return nil
}

const temporaryPrefix = ".tmp-"

func replace(target string, data []byte) error {
	folder := filepath.Dir(target)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	if old, err := os.Lstat(target); err == nil && !old.Mode().IsRegular() {
		return fmt.Errorf("cannot write %s: it is not a regular file", target)
	}
	// os.CreateTemp would fix the permissions at 0600.
	temporary := filepath.Join(folder, fmt.Sprint(temporaryPrefix, filepath.Base(target), rand.Uint64()))
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = cmp.Or(err, file.Sync(), file.Close()); err == nil {
		err = os.Rename(temporary, target)
	}
	if err != nil {
		_ = os.Remove(temporary) // the first error says more
	}
	return err
}

// Unfinished reports whether name is a temporary file of [Dir.Write], and the
// name that it was meant to get.
func Unfinished(name string) (target string, ok bool) {
	folder, base := path.Split(name)
	base, ok = strings.CutPrefix(base, temporaryPrefix)
	return folder + strings.TrimRight(base, "0123456789"), ok
}

// Walk visits the name of everything but folders, in order, until visit
// returns an error. A directory that does not exist is empty.
func (d Dir) Walk(visit func(name string) error) error {
	if info, err := os.Stat(string(d)); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file, not a directory", d)
	}
	return fs.WalkDir(os.DirFS(string(d)), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return fmt.Errorf("%s: %w", d, err)
		case name == "lost+found" && entry.IsDir(): // the root of a file system has one
			return fs.SkipDir
		case entry.IsDir() || slices.Contains(ignored, path.Base(name)):
			return nil
		}
		return visit(name)
	})
}

// Names lists what [Dir.Walk] visits.
func (d Dir) Names() (names []string, err error) {
	err = d.Walk(func(name string) error { names = append(names, name); return nil })
	return names, err
}
