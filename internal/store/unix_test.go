//go:build unix

package store

import (
	"io/fs"
	"os"
	"syscall"
	"testing"
)

func TestFilesFollowTheUmask(t *testing.T) {
	d := Dir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0))
	for mask, want := range map[int]fs.FileMode{0o077: 0o600, 0o002: 0o664} {
		syscall.Umask(mask)
		if err := d.Write("file", nil); err != nil {
			t.Fatal(err)
		}
		if info, err := os.Stat(d.Path("file")); err != nil || info.Mode() != want {
			t.Errorf("umask %03o gives %v (error: %v), want %v", mask, info.Mode(), err, want)
		}
	}
}

func TestALinkIsNotReplaced(t *testing.T) {
	d := Dir(t.TempDir())
	if err := os.Symlink("elsewhere", d.Path("link")); err != nil {
		t.Fatal(err)
	}
	err := d.Write("link", nil)
	if target, _ := os.Readlink(d.Path("link")); err == nil || target != "elsewhere" {
		t.Errorf("the error is %v, and the link leads to %q", err, target)
	}
}
