package store

import (
	"errors"
	"fmt"
	"os"
	"runtime"

	"github.com/gofrs/flock"
)

const lockFile = ".mixbound.lock"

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
