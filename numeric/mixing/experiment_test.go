package mixing

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mixbound/mixbound/numeric/interval"
	"github.com/mixbound/mixbound/numeric/sampler"
)

// clock is a block of two chains on 0, 1, 2, 3, whose counts can be worked out
// by hand. A step adds 1 to every coordinate, modulo 4, and counts as accepted
// in one chain. Starts are dealt out in turn.
type clock struct {
	x     []float64
	dealt int
}

func (*clock) Width() int             { return 2 }
func (c *clock) Watched() []float64   { return c.x }
func (c *clock) Set(states []float64) { copy(c.x, states) }

func (c *clock) Restart() {
	for i := range c.x {
		c.x[i] = float64(c.dealt % 4)
		c.dealt++
	}
}

func (c *clock) Advance(steps int) int64 {
	for i := range c.x {
		c.x[i] = float64((int(c.x[i]) + steps) % 4)
	}
	return int64(steps)
}

func clockExperiment(method Method, watch, chains int, steps ...int) Experiment {
	return Experiment{
		Name: "clock", Dim: 3, Method: method, Steps: steps, Batches: 2, Chains: chains, StepCost: 3,
		Grid:  atomicGrid([]float64{0.125, 0.25, 0.5, 0.125}),
		Start: func(sampler.Seed) (sampler.Chains, error) { return &clock{x: make([]float64, 2*watch)}, nil },
	}
}

func requireError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error that says %q", err, want)
	}
}

func TestEachMethodCountsAClock(t *testing.T) {
	at := func(row, cell, count uint32) Entry { return Entry{4*row + cell, count} }
	for name, c := range map[string]struct {
		Experiment
		want Counts
	}{
		// Chains start at 0 and 1. Lag 1 has three windows, lag 2 has room for two, and lag 5 for one.
		"pooled": {clockExperiment(Pooled{Windows: 3}, 1, 1, 0, 1, 2, 5), Counts{10, 5, 30, []Table{
			{at(0, 0, 1), at(1, 1, 1)},
			{at(0, 1, 1), at(1, 2, 2), at(2, 3, 2), at(3, 0, 1)},
			{at(0, 2, 1), at(1, 3, 1), at(2, 0, 1), at(3, 1, 1)},
			{at(0, 1, 1), at(1, 2, 1)},
		}}},
		// Seven chains round up to eight, which share out the cells' masses exactly.
		"definition": {clockExperiment(Definition{}, 1, 7, 1), Counts{8, 4, 24, []Table{
			{at(0, 1, 1), at(1, 2, 2), at(2, 3, 4), at(3, 0, 1)},
		}}},
		// The first chain starts at (0, 2, 0), then at (2, 0, 2). Each state has four replicas in each half.
		"given state": {clockExperiment(GivenState{States: 2, Coordinates: 2}, 3, 16, 1), Counts{16, 8, 48, slices.Repeat([]Table{
			{at(0, 1, 4), at(1, 3, 4), at(2, 3, 4), at(3, 1, 4)},
		}, 2)}},
	} {
		if diff := cmp.Diff(c.want, must(c.Run(t.Context(), 1, 0, nil))); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

// From every start the clock's law is one atom, whose distance from π is the mean of min(|x − y|, 2).
func TestEstimateOfAClock(t *testing.T) {
	got := estimate(t, clockExperiment(Definition{}, 1, 8, 0, 1), 1)
	for k, want := range []float64{(1.5 + 2*0.875 + 4*0.625 + 1.25) / 8, (0.875 + 2*0.625 + 4*1.25 + 1.5) / 8} {
		if !cmp.Equal(got.Curve[k].Distance, interval.Value{Estimate: want, Lower: want, Upper: want, DF: 1}, toRounding) {
			t.Errorf("a(%d) = %+v, want %v", k, got.Curve[k].Distance, want)
		}
	}
	if got.Updates != 48 || got.Acceptance.Estimate != 0.5 {
		t.Errorf("got %d updates and acceptance %+v", got.Updates, got.Acceptance)
	}
}

func TestAMeanIsBracketedToOneUnit(t *testing.T) {
	// The starts 0, 1, 2, 3 go to 1, 2, 3, 0.
	for of, want := range map[Statistic]float64{Square: 14.0 / 4, SquaredJump: 12.0 / 4} {
		if got := estimate(t, clockExperiment(Mean{of}, 3, 4, 1), 1).Curve[0].Distance; got.Lower != want || got.Upper != want+meanUnit {
			t.Errorf("%s: got %+v, want %g", of, got, want)
		}
	}
}

func TestProgressIsReportedAsTheWorkIsDone(t *testing.T) {
	e := clockExperiment(Pooled{}, 1, 2, 10*updatesPerReport/6)
	var reports []int64
	var sum int64
	counts := must(e.Run(t.Context(), 1, 0, func(updates int64) { reports, sum = append(reports, updates), sum+updates }))
	if sum != counts.Updates || float64(sum) != e.Cost() || len(reports) > 11 || slices.Max(reports) > 2*updatesPerReport {
		t.Errorf("reports %v for %d updates, of %g expected", reports, counts.Updates, e.Cost())
	}
}

func TestEachMethodStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, method := range []Method{Pooled{}, Definition{}, GivenState{States: 1, Coordinates: 1}, Mean{Square}} {
		e := clockExperiment(method, 1, 2, 2)
		e.StepCost = 2 * updatesPerReport
		if counts, err := e.Run(ctx, 1, 0, nil); !errors.Is(err, context.Canceled) || counts.Proposed != 2 {
			t.Errorf("%T: got %v after %d proposals", method, err, counts.Proposed)
		}
	}
}

func TestCountsOfAnotherShapeAreRefused(t *testing.T) {
	e := clockExperiment(GivenState{States: 3, Coordinates: 1}, 1, 2, 0, 1)
	last := Table{{Index: 11, Count: 1}}
	good := Counts{Tables: []Table{last, last, last, last}}
	must(e.Estimate([]Counts{good, good}))
	for _, tables := range [][]Table{{last, last, last}, {last, nil, last, last}, {last, last, {{Index: 0, Count: 1}, {Index: 12, Count: 1}}, last}} {
		_, err := e.Estimate([]Counts{good, {Tables: tables}})
		requireError(t, err, "batch 1 does not have")
	}
	_, err := e.Estimate([]Counts{good, good, good})
	requireError(t, err, "got 3 batches of 2")
	e.Batches = 1
	_, err = e.Estimate([]Counts{good})
	requireError(t, err, "at least 2")
}

// The interval must reach the rate at which no acceptance is a 1 in 200 event.
func TestNoAcceptanceLeavesRoomForARareOne(t *testing.T) {
	_, high := acceptance([]Counts{{Proposed: 4000}, {Proposed: 6000}}).Interval(interval.Level)
	if chance := math.Pow(1-high, 10_000); chance > 0.005 || chance < 0.0049 {
		t.Errorf("at the top of the interval, %g, no acceptance has chance %g", high, chance)
	}
}

func TestTheLastNodeTakesTheMassThatAGridLacks(t *testing.T) {
	e := clockExperiment(Definition{}, 1, 8, 0)
	e.Grid.Mass = []float64{0.25, 0.25, 0.125, 0.125}
	if diff := cmp.Diff([]Table{{{0, 2}, {5, 2}, {10, 1}, {15, 3}}}, must(e.Run(t.Context(), 1, 0, nil)).Tables); diff != "" {
		t.Error(diff)
	}
}
