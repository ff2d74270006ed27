package interval

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestBiasesAddAtTheirWorstAndNoiseInQuadrature(t *testing.T) {
	a := Value{Estimate: 10, Lower: 9, Upper: 12, StdErr: 3, DF: 10}
	b := Value{Estimate: 4, Lower: 3.5, Upper: 8, StdErr: 4, DF: 20}
	want := Value{Estimate: 6, Lower: 1, Upper: 8.5, StdErr: 5, DF: 625 / (8.1 + 12.8)}
	if diff := cmp.Diff(want, Difference(a, b), cmpopts.EquateApprox(1e-12, 0)); diff != "" {
		t.Error(diff)
	}
}

func TestAnExactValueHasNoWidth(t *testing.T) {
	if low, high := Difference(Exactly(3), Exactly(1)).Interval(Level); low != 2 || high != 2 {
		t.Errorf("3 − 1 lies in [%g, %g]", low, high)
	}
}

// Too few misses would be a fault as well: the intervals would be needlessly wide.
func TestARatioIsCoveredAtTheStatedLevel(t *testing.T) {
	const runs = 20_000
	rng := rand.New(rand.NewPCG(1, 2))
	mean := func(truth, sd float64) Value {
		batches := make([]float64, 16)
		for i := range batches {
			batches[i] = truth + sd*rng.NormFloat64()
		}
		return Mean(batches)
	}
	misses := 0.0
	for range runs {
		ratio := Propagate(func(x []float64) float64 { return x[0] / x[1] }, mean(6, 0.1), mean(2, 0.05))
		if low, high := ratio.Interval(Level); low > 3 || high < 3 {
			misses++
		}
	}
	if want := runs * (1 - Level); !(math.Abs(misses-want) <= 4*math.Sqrt(want)) {
		t.Errorf("%g misses, want about %g", misses, want)
	}
}
