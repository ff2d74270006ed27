package mixing

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/mixbound/mixbound/oracle"
)

func TestFitAttainsTheOraclesKR(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 400 {
		g := Grid{Step: math.Ldexp(1, rng.IntN(7)-4), Mass: make([]float64, 1+rng.IntN(24))}
		var points, mass []*big.Rat
		w, f := make([]float64, len(g.Mass)), make([]float64, len(g.Mass))
		for j := range w {
			w[j] = float64((rng.IntN(9) - 4) * rng.IntN(2)) // many zeros and ties
			points, mass = append(points, new(big.Rat).SetFloat64(g.centre(j))), append(mass, new(big.Rat).SetFloat64(w[j]))
		}
		newFitter(g).fit(f, w)
		for j := range f {
			if !(math.Abs(f[j]) <= 1) || j > 0 && math.Abs(f[j]-f[j-1]) > g.Step {
				t.Fatalf("step %g: %v is no test function", g.Step, f)
			}
		}
		want := must(oracle.KR(must(oracle.NewMeasure(must(oracle.Line(points)), mass)))).Value
		if got := dot(f, w); got != float(want) {
			t.Fatalf("step %g, masses %v: got %g, want %v", g.Step, w, got, want)
		}
	}
}
