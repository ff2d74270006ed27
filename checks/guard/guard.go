// Package guard tests other people's numerical code: Kantorovich-Rubinstein and
// Wasserstein distances against exact answers, and Markov kernels against their
// stationary and one-step laws.
//
// In a Go test it takes one line:
//
//	guard.TestLine(t, guard.W1, myW1, guard.Options{})
//	guard.TestKernel(t, guard.MALA, myMALA, guard.Options{})
//
// [CheckDistance] and [CheckKernel] return the [Report] instead, and
// [CheckDistanceCommand] and [CheckKernelCommand] test a program in any language.
//
// A right kernel fails a whole run with probability at most [FalseAlarmRate].
// A distance is held to a tolerance, and nothing about its verdict is left to chance.
package guard

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"time"
)

// The defaults and limits of [Options].
const (
	DefaultTimeout = 20 * time.Second
	MaxBudget      = 10_000
)

// Options adjusts a run. The zero value is the default run.
type Options struct {
	// Seed determines every input.
	Seed uint64
	// Timeout bounds one request. Distances between more than 64 atoms get three times as long.
	Timeout time.Duration
	// Saved names a directory. Failures are written there, and those found there are replayed first.
	Saved string
	// Workers is how many targets are tested at once, or exact answers computed
	// at once; 0 means 1. Above 1, a Kernel must be safe for concurrent use.
	// The report does not depend on it.
	Workers int

	// Targets are the laws that a kernel is run on; none means all of [Targets].
	Targets []Target
	// Budget multiplies the number of draws from a kernel; 0 means 1.
	Budget int

	// Float32 suits the inputs and the tolerance of a distance to single precision.
	Float32 bool
	// Tolerance is a distance's error relative to the answer; 0 means 1e-9, or 1e-4 with Float32.
	Tolerance float64
	// MaxAtoms bounds the atoms of one measure; 0 means 2500 on the line. On a matrix
	// it means 130, and then up to 1025 for as long as the answers come quickly.
	MaxAtoms int
	// Case is a distance request in JSON, as a failure prints it. If set, only it is run.
	Case string
	// NoShrink reports a failing input as it was found, which is quicker.
	NoShrink bool
}

func (o Options) withDefaults() (Options, error) {
	switch {
	case o.Timeout < 0:
		return o, fmt.Errorf("the timeout must be positive, not %v", o.Timeout)
	case o.Budget < 0 || o.Budget > MaxBudget:
		return o, fmt.Errorf("the budget must be from 1 to %d, not %d", MaxBudget, o.Budget)
	case !(o.Tolerance >= 0 && o.Tolerance < 1):
		return o, fmt.Errorf("the tolerance must be above 0 and below 1, not %v", o.Tolerance)
	}
	o.Timeout = cmp.Or(o.Timeout, DefaultTimeout)
	o.Workers = max(o.Workers, 1)
	o.Budget = max(o.Budget, 1)
	return o, nil
}

// T is the part of [testing.TB] that the guard uses.
type T interface {
	Helper()
	Context() context.Context
	Error(args ...any)
	Log(args ...any)
}

// conclude fails t with the failures of a run, or logs what its pass shows.
func conclude(t T, report Report, err error) {
	t.Helper()
	switch {
	case err != nil:
		t.Error(err)
	case !report.OK:
		t.Error(report.String())
	default:
		t.Log(report.String())
	}
}

// stream returns the random stream with the given name. Streams are hashed
// apart, so no experiment's draws depend on which others were run.
func stream(seed uint64, name ...any) *rand.Rand {
	sum := sha256.Sum256(fmt.Appendln(nil, seed, name))
	return rand.New(rand.NewPCG(binary.LittleEndian.Uint64(sum[:]), binary.LittleEndian.Uint64(sum[8:])))
}
