//go:build unix && !linux

package protocol

import "syscall"

// dieWithParent does nothing here. An orphaned child sees the end of its input.
func dieWithParent(*syscall.SysProcAttr) {}
