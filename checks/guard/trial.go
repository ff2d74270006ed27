package guard

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mixbound/mixbound/internal/protocol"
)

// A trial is one run of an experiment.
type trial struct {
	*bench
	experiment
	label   string
	seed    uint64
	budget  int
	level   float64 // the trial's share of the false-alarm rate
	sigma   float64
	rng     *rand.Rand
	seeds   map[uint64]bool // those sent so far
	cases   int
	problem string
	// logDensities are the target's at the states of the latest reply.
	logDensities []float64
}

func (t *trial) record(f *Failure) {
	f.Check, f.Target, f.seed, f.budget = t.label, t.target.Name, t.seed, t.budget
	t.report.Failures = append(t.report.Failures, *f)
	t.problem = f.Message
}

// recordWrongLaw keeps the first sign that the kernel is not the sampler claimed. The run goes on.
func (t *trial) recordWrongLaw(f *Failure) {
	if !t.wrongLaw {
		t.record(f)
		t.wrongLaw = true
	}
}

// freshSeeds returns two seeds that differ in the given bits, or at random if
// those are 0. Neither has been sent in this trial, so their runs are independent of all before.
func (t *trial) freshSeeds(bits uint64) (a, b uint64) {
	for {
		a = t.rng.Uint64N(protocol.SeedLimit) &^ bits
		b = a | bits
		if bits == 0 {
			b = t.rng.Uint64N(protocol.SeedLimit)
		}
		if a != b && !t.seeds[a] && !t.seeds[b] {
			t.seeds[a], t.seeds[b] = true, true
			return a, b
		}
	}
}

// request returns the experiment's request for the given starts, with a fresh seed.
func (t *trial) request(starts [][]float64) Request {
	seed, _ := t.freshSeeds(0)
	if len(t.firstSeeds) > 0 {
		seed, t.firstSeeds = t.firstSeeds[0], t.firstSeeds[1:]
	}
	return Request{Target: t.target, Sigma: t.sigma, Steps: t.steps, Seed: seed, States: starts}
}

// advance runs the kernel, and checks that no chain has left the support.
func (t *trial) advance(ctx context.Context, r Request) ([][]float64, error) {
	t.cases += len(r.States)
	ends, err := t.kernel.ask(ctx, t.options.Timeout, r)
	if err != nil {
		return nil, err
	}
	t.logDensities = t.logDensities[:0]
	for i, y := range ends {
		if t.logDensities = append(t.logDensities, t.target.logDensity(y)); !supported(t.logDensities[i]) {
			return nil, failf(Support, "a chain went from %s to %s, where the density is 0 (sigma = %g)",
				brief(r.States[i]), brief(y), r.Sigma)
		}
	}
	return ends, nil
}

// A test is the evidence about one statistic.
type test struct {
	property  Property
	statistic string
	evidence
}

func (e *test) deviation() string {
	direction := "high"
	if e.sum < 0 {
		direction = "low"
	}
	return fmt.Sprintf("%s is too %s, by %.0f standard errors", e.statistic, direction, math.Abs(e.score()))
}

func newTests(property Property, statistics []string) []*test {
	tests := make([]*test, len(statistics))
	for i, statistic := range statistics {
		tests[i] = &test{property: property, statistic: statistic}
	}
	return tests
}

// The rule for drawing more. None of these numbers bears on the false-alarm rate.
const (
	doubtfulScore = 3  // a test this many standard errors out doubles the draws,
	mostDraws     = 16 // up to this multiple of those planned
	reportedScore = 4  // a test that is then this far out is reported as undecided
)

// sequentially calls draw, which adds to the tests, as often as was planned and
// then for as long as a test is in doubt. It stops when a test fails.
func (t *trial) sequentially(tests []*test, draw func() error) error {
	level := t.level / float64(len(tests))
	planned := t.calls * t.budget
	if t.wrongLaw && t.start == nil {
		planned *= 2 // look harder before calling it valid
	}
	for done, goal := 0, planned; done < goal; {
		if err := draw(); err != nil {
			return err
		}
		done++
		if f := t.worstFailure(tests, level, false); f != nil {
			return f
		}
		if f := t.worstFailure(tests, level, true); f != nil {
			t.recordWrongLaw(f)
		}
		if done == planned && t.observe != nil {
			for _, e := range tests {
				t.observe(e)
			}
		}
		if done == goal && goal < mostDraws*planned && slices.ContainsFunc(tests, t.doubts) {
			goal *= 2
		}
	}
	for _, e := range tests {
		if t.doubts(e) && math.Abs(e.score()) >= reportedScore {
			t.maybeInvalid = t.maybeInvalid || e.property != Law
			t.report.Doubts = append(t.report.Doubts, fmt.Sprintf("%s, %s: %s", t.target.Name, t.label, e.deviation()))
			break
		}
	}
	return nil
}

func (t *trial) doubts(e *test) bool {
	return math.Abs(e.score()) >= doubtfulScore && (e.property != Law || !t.wrongLaw)
}

// worstFailure describes the least p-value among the tests of the law, or among the others, if it is at most level.
func (t *trial) worstFailure(tests []*test, level float64, law bool) *Failure {
	var worst *test
	for _, e := range tests {
		if (e.property == Law) == law && e.significant(level) && (worst == nil || math.Abs(e.score()) > math.Abs(worst.score())) {
			worst = e
		}
	}
	if worst == nil {
		return nil
	}
	f := failf(worst.property, "%s%s (sigma = %g, %d chains, p = %.0e)", t.claim(worst.property), worst.deviation(), t.sigma, t.cases, worst.p())
	f.P = worst.p()
	return f
}
