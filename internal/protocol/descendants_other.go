//go:build !linux

package protocol

// descendants finds none here. The process group, or on Windows the job, has to hold them.
func descendants(int) []func() { return nil }
