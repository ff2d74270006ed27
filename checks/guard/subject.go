package guard

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/mixbound/mixbound/internal/protocol"
)

// A subject is the code under test, a Go function or a running program.
type subject[Request, Reply any] struct {
	call  func(context.Context, Request) (Reply, error)
	child *protocol.Child // nil for a Go function
}

// ask makes one request. Its error is a *Failure, unless ctx has ended.
func (s subject[Request, Reply]) ask(ctx context.Context, timeout time.Duration, r Request) (Reply, error) {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	reply, err := s.call(limited, r)
	if ctx.Err() != nil {
		return reply, ctx.Err()
	}
	if err == nil {
		return reply, nil
	}
	return reply, asFailure(err)
}

func asFailure(err error) *Failure {
	if f, ok := errors.AsType[*Failure](err); ok {
		return f
	}
	if fault, ok := errors.AsType[*protocol.Fault](err); ok {
		return failf(Protocol, "the program %s", fault.Problem)
	}
	return failf(Answers, "a valid request was answered with an error: %v", err)
}

// finish stops a program, and adds its standard error to the failures.
func (s subject[Request, Reply]) finish(r *Report, target string) {
	if s.child == nil {
		return
	}
	if err := s.child.Close(); err != nil {
		f := asFailure(err)
		f.Check, f.Target, f.seed = "end of input", target, r.Seed
		r.Checks = append(r.Checks, Check{Name: f.Check, Target: target, Problem: f.Message})
		r.Failures = append(r.Failures, *f)
	}
	for i := range r.Failures {
		r.Failures[i].Stderr = s.child.Stderr()
	}
}

// protect calls f, and turns a panic or a missed deadline into a *Failure.
// Go cannot stop a function that hangs, so its goroutine is left running.
func protect[Reply any](ctx context.Context, f func() (Reply, error)) (Reply, error) {
	type result struct {
		reply Reply
		err   error
	}
	done := make(chan result, 1)
	go func() {
		r := result{err: failf(NoPanic, "the function ended its goroutine")}
		defer func() {
			if cause := recover(); cause != nil {
				r.err = failf(NoPanic, "the function panicked%s: %v", panicSite(), cause)
			}
			done <- r
		}()
		r.reply, r.err = f()
	}()
	select {
	case r := <-done:
		return r.reply, r.err
	case <-ctx.Done():
		var none Reply
		return none, failf(Protocol, "the function did not return before the timeout")
	}
}

// panicSite names the function that is panicking. Call it from a deferred function.
func panicSite() string {
	var callers [16]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers[:])])
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); !strings.HasPrefix(frame.Function, "runtime.") {
			return fmt.Sprintf(" in %s, line %d", frame.Function, frame.Line)
		}
	}
	return ""
}

// replayCommand is the shell command that runs the guard on command with the given arguments.
func replayCommand(arguments []string, o Options, command []string) string {
	if o.Timeout != DefaultTimeout {
		arguments = append(arguments, "--timeout", o.Timeout.String())
	}
	return protocol.Quote(slices.Concat([]string{"mixbound", "guard"}, arguments, []string{"--"}, command))
}

// cloneRows copies a matrix. Rows share one allocation, but cannot grow into each other.
func cloneRows(rows [][]float64) [][]float64 {
	flat := slices.Concat(rows...)
	clone := slices.Clone(rows)
	for i, row := range rows {
		clone[i], flat = flat[:len(row):len(row)], flat[len(row):]
	}
	return clone
}
