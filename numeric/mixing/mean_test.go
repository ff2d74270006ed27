package mixing

import (
	"math"
	"testing"

	"github.com/mixbound/mixbound/numeric/sampler"
)

// With every proposal accepted, a random walk's squared jump is nσ², and its square is 1 more.
func TestMeansOfAFreeWalkThroughTheStoredForm(t *testing.T) {
	setup := Setup{
		Sampler: must(sampler.Named("rwm")), Target: must(sampler.TargetNamed("normal")), Dim: 5, Sigma: 0.5, Direct: true,
		Tamper: func(logRatio []float64) { clear(logRatio) },
	}
	for of, start := range map[Statistic]float64{Square: 1, SquaredJump: 0} {
		e := setup.Mean(of, []int{0, 1, 8}, 40_000, 100)
		counts := make([]Counts, e.Batches)
		for b := range counts {
			counts[b] = must(e.Run(t.Context(), 1, b, nil))
		}
		for _, p := range must(must(must(e.Describe()).Experiment()).Estimate(counts)).Curve {
			want := start + float64(p.Step)/4
			if low, high := p.Distance.Interval(1 - 1e-6); !(low <= want && want <= high) || !(math.Abs(p.Distance.Estimate-want) <= 0.05) {
				t.Errorf("%s at step %d: got %+v, want %g", of, p.Step, p.Distance, want)
			}
		}
	}
}
