package checks

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"sync"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/prop"
	"golang.org/x/sync/errgroup"
)

// MinNonTrivial is the number of non-trivial cases below which a lemma that
// never failed is still inconclusive.
const MinNonTrivial = 10

// batchSize is the number of cases that share a random stream. Batches are the
// unit of parallel work, and do not depend on the number of workers.
const batchSize = 25

// Options says how to run properties.
type Options struct {
	Seed uint64
	// Cases is the number of cases for each lemma. A search has its own budget.
	Cases int
	// Workers is the number of goroutines, at least 1. Results do not depend on it.
	Workers int
	// Progress, if not nil, is told of finished work, one call at a time.
	Progress func(done, total int)
}

// Result is the outcome of one property.
type Result struct {
	Property Property
	// Cases counts the cases up to and including the first that failed, and
	// NonTrivial those among them that could have failed.
	Cases, NonTrivial int
	// Failure is nil if the property held in every case.
	Failure *Failure
}

// Certified reports whether the property held, on enough non-trivial cases.
func (r Result) Certified() bool { return r.Failure == nil && r.NonTrivial >= MinNonTrivial }

// Refuted reports whether a counterexample was found.
func (r Result) Refuted() bool { return r.Failure != nil && r.Failure.Err == nil }

// Failure is a case that did not pass, after shrinking.
type Failure struct {
	// Case describes the space, measures or chain, one to a line.
	Case string
	// Size is the number of points or states.
	Size int
	// Shrinks counts the simplifications that led to it.
	Shrinks int
	// Violation says how the case contradicts the property.
	Violation string
	// Err is set instead if the subject could not be evaluated on the case.
	Err error
}

// Run tries the properties on generated cases, and returns their results in
// order. A result depends on the seed, the number of cases and its own property
// alone. The error is for bad options and cancellation, never for a failure.
func Run(ctx context.Context, subject Subject, properties []Property, o Options) ([]Result, error) {
	if o.Cases < 1 {
		return nil, fmt.Errorf("the number of cases must be at least 1, not %d", o.Cases)
	}
	tallies := make([]tally, len(properties))
	var batches []batch
	for i, p := range properties {
		cases, size := o.Cases, batchSize
		if p.Budget > 0 {
			cases, size = p.Budget, p.Budget
		}
		for first := 0; first < cases; first += size {
			batches = append(batches, batch{p, &tallies[i], first / size, min(size, cases-first)})
		}
	}

	var group errgroup.Group
	group.SetLimit(max(o.Workers, 1))
	var mu sync.Mutex
	done := 0
	for _, b := range batches {
		if ctx.Err() != nil {
			break
		}
		group.Go(func() error {
			if !b.tally.closed() {
				b.tally.record(b.index, b.run(ctx, subject, o.Seed))
			}
			mu.Lock()
			defer mu.Unlock()
			if done++; o.Progress != nil {
				o.Progress(done, len(batches))
			}
			return nil
		})
	}
	if err := cmp.Or(group.Wait(), ctx.Err()); err != nil {
		return nil, err
	}
	return vector(len(properties), func(i int) Result { return tallies[i].total }), nil
}

// tally adds up the batches of one property in their own order, as far as the
// first failure, in whatever order they finish.
type tally struct {
	mu      sync.Mutex
	total   Result
	next    int
	waiting map[int]Result
}

func (t *tally) closed() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.total.Failure != nil
}

func (t *tally) record(index int, r Result) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.waiting == nil {
		t.waiting = map[int]Result{}
	}
	t.waiting[index] = r
	for r, ok := t.waiting[t.next]; ok && t.total.Failure == nil; r, ok = t.waiting[t.next] {
		r.Cases += t.total.Cases
		r.NonTrivial += t.total.NonTrivial
		t.total = r
		delete(t.waiting, t.next)
		t.next++
	}
}

type batch struct {
	property     Property
	tally        *tally
	index, cases int
}

func (b batch) parameters(seed uint64) *gopter.TestParameters {
	digest := sha256.Sum256(fmt.Appendf(nil, "%d/%s/%d", seed, b.property.Name, b.index))
	parameters := gopter.DefaultTestParametersWithSeed(int64(binary.LittleEndian.Uint64(digest[:])))
	parameters.MinSuccessfulTests = b.cases
	return parameters
}

func (b batch) run(ctx context.Context, subject Subject, seed uint64) Result {
	result := Result{Property: b.property}
	// gopter calls this for each case and then, after a failure, for each
	// candidate simplification. The last failure is the shrunk case.
	holds := func(r recipe) bool {
		if ctx.Err() != nil {
			return true
		}
		t := trial{recipe: r, ctx: ctx, subject: subject}
		err := t.run(b.property.check)
		failed := err != nil || t.violation != ""
		shrinks := 0
		if result.Failure == nil {
			result.Cases++
			if t.nonTrivial || failed {
				result.NonTrivial++
			}
		} else {
			shrinks = result.Failure.Shrinks + 1
			failed = failed && (err == nil) == (result.Failure.Err == nil) // keep to one kind of failure
		}
		if failed {
			result.Failure = &Failure{Case: t.describe(), Size: t.size, Shrinks: shrinks, Violation: t.violation, Err: err}
		}
		return !failed
	}
	property := prop.ForAll1(recipes(b.property.sizes), func(v any) (any, error) { return holds(v.(recipe)), nil })
	if outcome := property.Check(b.parameters(seed)); outcome.Error != nil {
		result.Failure = &Failure{Err: outcome.Error} // the subject panicked
	}
	return result
}
