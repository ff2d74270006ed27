//go:build !unix

package usage

import (
	"os"
	"time"
)

var started = time.Now()

// Clock returns the wall time, because CPU time is counted too coarsely here.
func Clock() time.Duration { return time.Since(started) }

// PeakMegabytes returns 0, because the system does not say.
func PeakMegabytes(*os.ProcessState) int64 { return 0 }
