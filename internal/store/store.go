// Package store keeps files in a directory so that a crash, a full disk or a
// second writer cannot damage them, and checks them against their checksums.
// It knows nothing of what the files mean.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"github.com/moby/sys/atomicwriter"
)

// Dir is the root of a directory. Names within it use slashes.
type Dir string

const lockFile = ".mixbound.lock"

// ignored are the files that say nothing about a directory's content: the
// lock, and what file browsers leave behind.
var ignored = []string{lockFile, ".DS_Store", "Thumbs.db"}

// Path returns the operating system's path for a name.
func (d Dir) Path(name string) string { return filepath.Join(string(d), filepath.FromSlash(name)) }

// Read returns a file's content.
func (d Dir) Read(name string) ([]byte, error) { return os.ReadFile(d.Path(name)) }

// Write makes a file appear whole or not at all. If the process is killed, it
// can leave a temporary file; see [Unfinished].
func (d Dir) Write(name string, data []byte) error {
	err := os.MkdirAll(filepath.Dir(d.Path(name)), 0o777)
	if err == nil {
		err = atomicwriter.WriteFile(d.Path(name), data, 0o644)
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok { // its path is the temporary one
		return fmt.Errorf("cannot write %s: %w", d.Path(name), cause.Err)
	}
	return err
}

// Unfinished reports whether name is a temporary file of [Dir.Write], and the
// name that it was meant to get.
func Unfinished(name string) (target string, ok bool) {
	folder, base := path.Split(name)
	base, ok = strings.CutPrefix(base, ".tmp-")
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

// Lock creates the directory if need be, and keeps other writers out until
// unlock is called or the process dies.
func (d Dir) Lock() (unlock func(), err error) {
	if err := os.MkdirAll(string(d), 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(d.Path(lockFile), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666)) // NFS locks only what is open for writing
	for {
		locked, err := lock.TryLock()
		if err != nil {
			return nil, fmt.Errorf("cannot lock %s: %w", d, err)
		}
		if !locked {
			return nil, fmt.Errorf("another run is writing to %s: wait for it, or choose another --out", d)
		}
		held, err := lock.Stat()
		if err != nil {
			return nil, errors.Join(err, lock.Unlock())
		}
		if named, err := os.Stat(lock.Path()); err == nil && os.SameFile(held, named) {
			return func() { release(lock) }, nil
		}
		// The last holder removed the file after it was opened here, so the lock guards nothing.
		if err := lock.Unlock(); err != nil {
			return nil, err
		}
	}
}

// release removes the lock file while it is still held. Windows refuses that,
// but there nobody can remove a file that the next holder has open. A file
// that stays behind does no harm.
func release(lock *flock.Flock) {
	if runtime.GOOS == "windows" {
		_, _ = lock.Unlock(), os.Remove(lock.Path())
		return
	}
	_, _ = os.Remove(lock.Path()), lock.Unlock()
}
