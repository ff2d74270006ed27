// Package mutants is the evidence that the guard works: a catalogue of faulty
// distances and samplers that it must catch, and of right ones, written in
// different ways, that it must pass.
package mutants

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/mixbound/mixbound/checks/guard"
)

// An Entry is one implementation in the catalogue.
type Entry struct {
	Name string
	// Subject is the distance or sampler that it claims to be.
	Subject string
	// Source is the public report of this kind of fault, if there is one.
	Source string
	Mutant bool

	edition int  // of the catalogue, that added it; 0 for the first
	valid   bool // a mutant that does leave its target invariant
	run     func(context.Context, guard.Options) (guard.Report, error)
}

// Catalogue returns the mutants, and then the right implementations.
func Catalogue() []Entry {
	return slices.Concat(
		wrongOnLine(), wrongOnMatrices(), wrongShortcuts(), addedIn(2, wrongGuesses()...),
		invalidKernels(), misindexedKernels(), addedIn(2, rarelyWrongKernels()...), impostors(), rightDistances(), rightKernels(),
	)
}

// addedIn marks entries that earlier editions lack. A stored report lists the entries of its own
// edition, so none is ever removed, renamed or moved.
func addedIn(edition int, entries ...Entry) []Entry {
	for i := range entries {
		entries[i].edition = edition
	}
	return entries
}

// An Outcome is what the guard made of an entry.
type Outcome struct {
	// Verdict is "passed", or how the entry was caught.
	Verdict string
	// Correct says whether the guard should have said so.
	Correct bool
	Report  guard.Report
}

// Run puts the entry to the guard at the default budget.
func (e Entry) Run(ctx context.Context, seed uint64) (Outcome, error) {
	// Nothing here hangs unless it says so, and a busy machine must not change a verdict.
	report, err := e.run(ctx, guard.Options{Seed: seed, Timeout: 10 * time.Minute, NoShrink: true})
	switch {
	case err != nil:
		return Outcome{}, err
	case report.OK:
		return Outcome{"passed", !e.Mutant, report}, nil
	case report.Failures[0].Valid:
		return Outcome{"caught: not " + strings.ToUpper(e.Subject), e.Mutant, report}, nil
	}
	return Outcome{"caught: " + string(report.Failures[0].Property), e.Mutant && !e.valid, report}, nil
}

// onTargets runs a kernel on some targets. The guard tests each target alike
// whether it runs alone or with the rest, so a mutant caught here is caught by a run on all five.
func onTargets(sampler guard.Sampler, kernel guard.Kernel, names ...string) func(context.Context, guard.Options) (guard.Report, error) {
	return func(ctx context.Context, o guard.Options) (report guard.Report, err error) {
		if o.Targets == nil {
			if o.Targets, err = guard.TargetsNamed(names...); err != nil {
				return report, err
			}
		}
		return guard.CheckKernel(ctx, sampler, kernel, o)
	}
}

func onInputs(kind guard.Kind, space guard.Space, f guard.Distance) func(context.Context, guard.Options) (guard.Report, error) {
	return func(ctx context.Context, o guard.Options) (guard.Report, error) {
		if space == guard.Matrix {
			o.MaxAtoms = 130 // the least that a default run reaches, whatever the machine's speed
		}
		return guard.CheckDistance(ctx, kind, space, f, o)
	}
}

func describe(kind guard.Kind, space guard.Space) string { return fmt.Sprintf("%s, %s", kind, space) }

// hangs is the mutant that does not return on coincident points until its run is over.
func hangs() Entry {
	e := wrongDistance("no return on coincident points", "pyemd 57", guard.W1, guard.Matrix, nil)
	e.run = func(ctx context.Context, o guard.Options) (guard.Report, error) {
		over := make(chan struct{})
		defer close(over)
		o.Timeout = 200 * time.Millisecond
		return guard.CheckDistance(ctx, guard.W1, guard.Matrix, misreading(transport, func(p *guard.Problem) {
			if len(p.Cost) > 1 && p.Cost[0][1] == 0 {
				<-over
			}
		}), o)
	}
	return e
}
