//go:build !unix

package main

import (
	"os"
	"time"
)

var started = time.Now()

// clock returns the wall time, because CPU time is counted too coarsely here.
func clock() time.Duration { return time.Since(started) }

// peakMegabytes returns 0, because the system does not say.
func peakMegabytes(*os.ProcessState) int64 { return 0 }
