package mixing

import (
	"flag"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mixbound/mixbound/numeric/interval"
)

var coverageRuns = flag.Int("coverage", 30, "runs in each test of coverage")

func estimate(t *testing.T, e Experiment, seed int) Result {
	t.Helper()
	counts := make([]Counts, e.Batches)
	for b := range counts {
		var err error
		if counts[b], err = e.Run(t.Context(), uint64(seed), b, nil); err != nil {
			t.Fatal(err)
		}
	}
	result, err := e.Estimate(counts)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// covers allows only for rounding.
func covers(v interval.Value, truth float64) bool {
	low, high := v.Interval(interval.Level)
	return low-1e-12 <= truth && truth <= high+1e-12
}

// tooManyMisses returns a count that 99% intervals reach once in 10,000 tests.
func tooManyMisses(runs int) int {
	misses := 1
	for (distuv.Binomial{N: float64(runs), P: 1 - interval.Level}).Survival(float64(misses-1)) > 1e-4 {
		misses++
	}
	return misses
}

// countMisses counts, for each step, the runs whose interval misses the truth.
// It also returns the widest interval, since a wide enough one never misses.
func countMisses(t *testing.T, e Experiment, truth []float64, alter func(interval.Value) interval.Value) (misses []int, widest float64) {
	t.Helper()
	misses = make([]int, len(truth))
	for seed := range *coverageRuns {
		for k, p := range estimate(t, e, seed).Curve {
			if !covers(alter(p.Distance), truth[k]) {
				misses[k]++
			}
			low, high := p.Distance.Interval(interval.Level)
			widest = max(widest, high-low)
		}
	}
	return misses, widest
}

func requireCoverage(t *testing.T, e Experiment, truth []float64, width float64) {
	t.Helper()
	misses, widest := countMisses(t, e, truth, func(v interval.Value) interval.Value { return v })
	t.Logf("steps %v: misses %v in %d runs; widest interval %.4f", e.Steps, misses, *coverageRuns, widest)
	for k, n := range misses {
		if n >= tooManyMisses(*coverageRuns) {
			t.Errorf("step %d: %d of %d intervals miss %.5f", e.Steps[k], n, *coverageRuns, truth[k])
		}
	}
	if widest > width {
		t.Errorf("an interval is %.3f wide, want at most %g", widest, width)
	}
}

func TestCoverageOnAutoregression(t *testing.T) {
	steps := []int{0, 1, 4, 12, 30, 60}
	lazy := autoregression{rho: 0.7, moves: 0.5, dim: 50}
	truth := lazy.distances(t, steps)
	single := lazy
	single.dim = 1
	t.Run("pooled", func(t *testing.T) { requireCoverage(t, lazy.experiment(Pooled{}, steps, 128), truth, 0.13) })
	t.Run("windows", func(t *testing.T) { requireCoverage(t, lazy.experiment(Pooled{Windows: 6}, steps, 64), truth, 0.1) })
	t.Run("definition", func(t *testing.T) { requireCoverage(t, single.experiment(Definition{}, steps, 2000), truth, 0.1) })
	t.Run("state", func(t *testing.T) {
		lazy.dim = 8
		requireCoverage(t, lazy.experiment(GivenState{States: 1, Coordinates: 8}, steps, 400), truth, 0.25)
	})
}

// With plenty of data it is the grid that could make an interval miss, most
// of all at step 0 and after moves that are much smaller than a cell.
func TestDiscretisationIsCovered(t *testing.T) {
	chain := autoregression{rho: 0.9996, moves: 1, dim: 1000}
	steps := []int{0, 1, 2, 4, 12, 40, 120, 400}
	truth := chain.distances(t, steps)
	usual := chain.experiment(Pooled{}, steps, 400)
	fine := usual
	fine.Grid = gridWith(usual.Grid.Step/2, distuv.UnitNormal.CDF, distuv.UnitNormal.Quantile)
	sharp := estimate(t, fine, 1).Curve
	for k, p := range estimate(t, usual, 1).Curve {
		if !covers(p.Distance, truth[k]) || !covers(sharp[k].Distance, truth[k]) {
			t.Errorf("a(%d) = %+v, or on the finer grid %+v; want %.5f", p.Step, p.Distance, sharp[k].Distance, truth[k])
		}
		if p.unresolved > maxUnresolved {
			p = sharp[k]
		}
		t.Logf("a(%d): error %.4f", p.Step, p.Distance.Estimate-truth[k])
		// Measure promises 0.005, of which the grid may take half and noise the rest.
		if !(math.Abs(p.Distance.Estimate-truth[k]) <= 0.0025) {
			t.Errorf("a(%d) = %.5f, want %.5f", p.Step, p.Distance.Estimate, truth[k])
		}
	}
}

// The plain estimate with honest error bars never reaches 0, and the test of
// coverage must be able to tell.
func TestCoverageFailsWithoutTheBracket(t *testing.T) {
	mixed := autoregression{rho: 0, moves: 1, dim: 50}
	plugIn := func(v interval.Value) interval.Value { v.Lower = v.Upper; return v }
	misses, _ := countMisses(t, mixed.experiment(Pooled{}, []int{1}, 32), []float64{0}, plugIn)
	if misses[0] < tooManyMisses(*coverageRuns) {
		t.Errorf("an estimate that is biased upward missed only %d times", misses[0])
	}
}

func TestIterationsAndAcceptanceAreCovered(t *testing.T) {
	chain := autoregression{rho: 0.8, moves: 0.5, dim: 20}
	n, after := 14, chain.distance(t, 14)
	before := after
	for ; after > DefaultEps; before, after = after, chain.distance(t, n) {
		n++
	}
	if before == after {
		t.Fatal("the search began past N(eps)")
	}
	truth := float64(n-1) + math.Log(before/DefaultEps)/math.Log(before/after)

	var missedN, missedAcceptance int
	for seed := range *coverageRuns {
		result := estimate(t, chain.experiment(Pooled{}, CurveSteps(truth), 600), seed)
		got, ok := result.Curve.Iterations(DefaultEps)
		if low, high := got.Interval(interval.Level); !ok || high-low > truth/3 {
			t.Fatalf("N = %+v, %v; want about %.2f", got, ok, truth)
		}
		if !covers(got, truth) {
			missedN++
		}
		if !covers(result.Acceptance, chain.moves) {
			missedAcceptance++
		}
	}
	t.Logf("in %d runs, N missed %d times and the acceptance rate %d", *coverageRuns, missedN, missedAcceptance)
	if max(missedN, missedAcceptance) >= tooManyMisses(*coverageRuns) {
		t.Error("too many misses")
	}
}
