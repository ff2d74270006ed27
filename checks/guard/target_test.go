package guard

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/stat/distuv"
)

// gonum's distributions are the independent side.
func TestTargetsAreTheProtocols(t *testing.T) {
	logistic := distuv.Logistic{Mu: 0, S: 1}
	laws := map[string]interface {
		CDF(float64) float64
		Prob(float64) float64
	}{
		"normal": distuv.UnitNormal, "shifted": distuv.UnitNormal, "logistic": logistic,
		"gumbel": distuv.GumbelRight{Mu: 0, Beta: 1}, "beta": distuv.Beta{Alpha: 2, Beta: 3},
	}
	for _, target := range Targets() {
		law := laws[target.Name]
		logDensity := func(x float64) float64 { return target.LogDensity([]float64{x}) }
		for _, x := range []float64{0.05, 0.5, 0.9} {
			slope := []float64{0}
			target.Gradient(slope, []float64{x})
			for what, miss := range map[string]float64{
				"density":  logDensity(x) - logDensity(0.3) - math.Log(law.Prob(x)/law.Prob(0.3)),
				"gradient": slope[0] - fd.Derivative(logDensity, x, &fd.Settings{Formula: fd.Central}),
				"CDF":      target.cdf(x) - law.CDF(x),
			} {
				if !(math.Abs(miss) < 1e-6) {
					t.Errorf("%s: the %s at %v is off by %g", target.Name, what, x, miss)
				}
			}
		}
		const n = 100_000
		draws := target.draws(stream(1, target.Name), 1, n)[0]
		slices.Sort(draws)
		var gap float64
		for i := 0; i < n; i += 50 {
			gap = max(gap, math.Abs(law.CDF(draws[i])-float64(i)/n))
		}
		if limit := math.Sqrt(math.Log(2/1e-6) / (2 * n)); gap > limit { // the DKW inequality
			t.Errorf("%s: the draws' CDF is off by %g", target.Name, gap)
		}
	}
}

// Logarithms are taken of products of many factors, which must neither overflow nor underflow.
func TestLogDensitiesAddOverCoordinates(t *testing.T) {
	for _, target := range Targets() {
		x := target.draws(stream(1, target.Name), 1, 5000)[0]
		x[100], x[101] = 1e-300, 1e-300
		want := total(fill(len(x), func(i int) float64 { return target.LogDensity(x[i : i+1]) }))
		if got := target.LogDensity(x); !(math.Abs(got/want-1) < 1e-12) {
			t.Errorf("%s: got %v, want %v", target.Name, got, want)
		}
	}
}

func TestExperimentsHaveDistinctNames(t *testing.T) {
	for _, target := range append(Targets(), Target{Dim: 2}) {
		seen := map[string]bool{}
		for _, e := range plan(target, MALA) {
			if seen[e.name] {
				t.Errorf("two experiments would share the stream of %q", e.name)
			}
			seen[e.name] = true
		}
	}
}
