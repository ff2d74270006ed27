//go:build unix

package usage

import (
	"log"
	"os"
	"runtime"
	"syscall"
	"time"
)

// Clock returns the CPU time that this process has used.
func Clock() time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		log.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// PeakMegabytes returns a bound on the memory that a finished process used.
// Linux never reports less than its parent was using when it started.
func PeakMegabytes(state *os.ProcessState) int64 {
	peak := int64(state.SysUsage().(*syscall.Rusage).Maxrss) //nolint:unconvert // it has 32 bits on some systems
	if runtime.GOOS == "darwin" {
		return peak / 1e6
	}
	return peak * 1024 / 1e6
}
