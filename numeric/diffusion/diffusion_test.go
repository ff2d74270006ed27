package diffusion

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mixbound/mixbound/numeric/distance"
	"github.com/mixbound/mixbound/numeric/sampler"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func curveOf(name string) *Curve { return must(New(must(sampler.TargetNamed(name)))) }

func Example() {
	target, _ := sampler.TargetNamed("normal")
	curve, _ := New(target)
	time, _ := curve.Time(0.1)
	fmt.Printf("S(0.1) = %.2f\n", time)
	// Output: S(0.1) = 3.42
}

// ornsteinUhlenbeck is D(t) for the normal target, from the closed form of
// the transition law and with no generator.
func ornsteinUhlenbeck(t float64) float64 {
	if t == 0 {
		return 2/math.SqrtPi*(1-1/math.E) + 2*math.Erfc(1)
	}
	const step = 0.01
	var nodes, stationary []float64
	for x := -7.0; x < 7; x += step {
		nodes, stationary = append(nodes, x), append(stationary, distuv.UnitNormal.Prob(x))
	}
	law, average := make([]float64, len(nodes)), 0.0
	for x := step; x < 6; x += 2 * step {
		given := distuv.Normal{Mu: x * math.Exp(-t/2), Sigma: math.Sqrt(1 - math.Exp(-t))}
		for j, y := range nodes {
			law[j] = given.Prob(y)
		}
		average += 4 * step * distuv.UnitNormal.Prob(x) * must(distance.LineKR(nodes, law, nodes, stationary))
	}
	return average
}

func TestNormalCurveMatchesTheClosedForm(t *testing.T) {
	curve := curveOf("normal")
	for _, time := range []float64{0, 0.002, 0.02, 0.07, 0.2, 0.5, 1, 2, 4, 9} {
		if got, want := must(curve.Distance(time)), ornsteinUhlenbeck(time); math.Abs(got/want-1) > Accuracy/2 {
			t.Errorf("D(%g) = %.6f, want %.6f", time, got, want)
		}
	}
	for _, eps := range []float64{0.5, 0.1, 0.005} {
		time := must(curve.Time(eps))
		if ornsteinUhlenbeck(time*(1-Accuracy)) < eps || ornsteinUhlenbeck(time*(1+Accuracy)) > eps {
			t.Errorf("S(%g) = %g is off by more than the stated accuracy", eps, time)
		}
	}
}

// No closed form is known for the others, so they are held against a finer and wider lattice.
func TestOtherCurvesHaveConverged(t *testing.T) {
	for name, reach := range map[string]float64{"logistic": 14, "t5": 20} {
		target, curve := must(sampler.TargetNamed(name)), curveOf(name)
		logDensity := func(x float64) float64 { return target.Derivatives(x)[0] }
		finer := Curve{fine: must(newLattice(logDensity, -reach, reach, 0.05)), coarse: must(newLattice(logDensity, -reach, reach, 0.1))}
		if got, want := must(curve.Time(0.1)), must(finer.Time(0.1)); math.Abs(got/want-1) > Accuracy/2 {
			t.Errorf("%s: S(0.1) = %.5f, and %.5f on a finer lattice", name, got, want)
		}
	}
}

func TestTimeRefusesAnImpossibleEps(t *testing.T) {
	curve := curveOf("normal")
	for _, eps := range []float64{0, -1, 1.1, math.NaN()} {
		if time, err := curve.Time(eps); err == nil {
			t.Errorf("S(%g) = %g, want an error", eps, time)
		}
	}
}
