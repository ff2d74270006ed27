package mixing

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/mixbound/mixbound/numeric/interval"
	"github.com/mixbound/mixbound/numeric/sampler"
)

// Experiment is a simulation in one dimension, split into independent batches.
// [Setup] designs experiments for the built-in samplers.
type Experiment struct {
	// Name and Dim identify the experiment, and select its random streams.
	Name string
	Dim  int
	// Start returns a block of chains that draws from the given stream.
	Start  func(sampler.Seed) (sampler.Chains, error)
	Method Method
	Grid   Grid
	// Steps lists the steps to record, in increasing order.
	Steps []int
	// Batches is the number of batches, at least 2.
	Batches int
	// Chains is the number of chains in a batch. It is rounded up to whole blocks.
	Chains int
	// StepCost is the number of coordinates that one step of one chain updates.
	StepCost int
}

// Method is a way to count ends against starts: [Pooled], [Definition], [GivenState] or [Mean].
type Method interface {
	// count simulates one batch.
	count(w *walk) ([]Table, error)
	// shape returns the number of tables for each step, and their rows.
	shape(g Grid) (tables, rows int)
	// rowsAreCells says whether a coarser grid merges rows too.
	rowsAreCells() bool
	// bracket returns values below and above the distance for each batch,
	// given each batch's tables for one step.
	bracket(v view, batches [][]Table) (lower, upper []float64)
}

// Cost is the number of coordinate updates in one batch, before rounding.
func (e Experiment) Cost() float64 {
	return float64(e.Chains) * float64(max(e.horizon(), 1)) * float64(e.StepCost)
}

func (e Experiment) horizon() int { return e.Steps[len(e.Steps)-1] }

// Run simulates one batch. It reports its progress, in coordinate updates, to
// a function that may be nil.
func (e Experiment) Run(ctx context.Context, seed uint64, batch int, progress func(updates int64)) (Counts, error) {
	chains, err := e.Start(sampler.Derive(seed, e.Name, e.Dim, batch))
	if err != nil {
		return Counts{}, err
	}
	w := &walk{Experiment: e, ctx: ctx, chains: chains, progress: progress}
	w.counts.Tables, err = e.Method.count(w)
	w.report()
	if kernel, ok := chains.(*kernelChains); ok {
		w.counts.Proposed, w.counts.Accepted = kernel.tried, kernel.moved
		err = cmp.Or(kernel.err, err)
	}
	return w.counts, err
}

// Result is what an experiment's batches say.
type Result struct {
	Dim int
	// Acceptance is the share of proposals that were accepted.
	Acceptance interval.Value
	Updates    int64
	Curve      Curve
}

// Estimate derives the result from the counts of every batch, in order.
func (e Experiment) Estimate(batches []Counts) (Result, error) {
	if err := e.checkShape(batches); err != nil {
		return Result{}, err
	}
	result := Result{Dim: e.Dim, Acceptance: acceptance(batches)}
	for _, counts := range batches {
		result.Updates += counts.Updates
	}

	perStep, rows := e.Method.shape(e.Grid)
	var rowShift uint
	if e.Method.rowsAreCells() {
		rowShift = 1
	}
	fine, coarse := newView(e.Grid, rows, 0, 0), newView(e.Grid, rows, rowShift, 1)
	tables := make([][]Table, len(batches))
	for k, step := range e.Steps {
		for b, counts := range batches {
			tables[b] = counts.Tables[k*perStep:][:perStep]
		}
		p := Point{Step: step, Distance: between(e.Method.bracket(fine, tables))}
		if !e.Grid.Atomic {
			p.Distance, p.unresolved = refine(e.Grid, slices.Concat(tables...), p.Distance, between(e.Method.bracket(coarse, tables)))
		}
		p.Distance.Estimate = max(p.Distance.Estimate, 0)
		result.Curve = append(result.Curve, p)
	}
	return result, nil
}

// checkShape refuses counts that this experiment cannot have produced.
func (e Experiment) checkShape(batches []Counts) error {
	if len(batches) != e.Batches || e.Batches < 2 {
		return fmt.Errorf("%s: got %d batches of %d; at least 2 are needed", e.Name, len(batches), e.Batches)
	}
	perStep, rows := e.Method.shape(e.Grid)
	for b, counts := range batches {
		fits := len(counts.Tables) == perStep*len(e.Steps)
		for _, table := range counts.Tables {
			fits = fits && len(table) > 0 && int(table[len(table)-1].Index) < rows*len(e.Grid.Mass)
		}
		if !fits {
			return fmt.Errorf("%s: batch %d does not have this experiment's tables", e.Name, b)
		}
	}
	return nil
}

// unseenEvents is −log(0.005): an event that happens this many times on
// average is missed altogether in 1 run in 200.
const unseenEvents = 5.3

func acceptance(batches []Counts) interval.Value {
	rates := make([]float64, len(batches))
	var proposed int64
	for b, counts := range batches {
		rates[b] = float64(counts.Accepted) / float64(max(counts.Proposed, 1))
		proposed += counts.Proposed
	}
	// Batches show no spread when nothing, or everything, is accepted.
	return interval.Mean(rates).Widen(unseenEvents / float64(max(proposed, 1)))
}
