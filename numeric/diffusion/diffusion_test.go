package diffusion

import (
	"fmt"
	"math"
	"strings"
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

func requireError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error that says %q", err, want)
	}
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
	for _, time := range []float64{0, 0.002, 0.02, 0.0624, 0.07, 0.2, 0.5, 1, 2, 4, 9} {
		if got, want := must(curve.Distance(time)), ornsteinUhlenbeck(time); !(math.Abs(got/want-1) <= Accuracy/2) {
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
		if got, want := must(curve.Time(0.1)), must(finer.Time(0.1)); !(math.Abs(got/want-1) <= Accuracy/2) {
			t.Errorf("%s: S(0.1) = %.5f, and %.5f on a finer lattice", name, got, want)
		}
	}
}

func TestTimeRefusesAnImpossibleEps(t *testing.T) {
	curve := curveOf("normal")
	for _, eps := range []float64{0, -1, must(curve.Distance(0)), 1.1, math.NaN()} {
		_, err := curve.Time(eps)
		requireError(t, err, "eps must lie between")
	}
}

func student(mean, freedom float64) sampler.Target {
	law := distuv.StudentsT{Mu: mean, Sigma: 1, Nu: freedom}
	return sampler.Target{Quantile: law.Quantile, Derivatives: func(x float64) [4]float64 { return [4]float64{law.LogProb(x)} }}
}

// These tails need more than maxNodes at the usual step.
func TestALongTargetGetsACoarserLatticeWhereverItLies(t *testing.T) {
	centred, shifted := must(New(student(0, 4))), must(New(student(1000, 4)))
	if nodes := len(centred.fine.nodes); nodes > maxNodes || nodes < maxNodes/2 {
		t.Errorf("the lattice has %d nodes", nodes)
	}
	if got, want := must(shifted.Distance(1)), must(centred.Distance(1)); !(math.Abs(got/want-1) <= 1e-9) {
		t.Errorf("a shift changes D(1) from %v to %v", want, got)
	}
}

func TestTargetsWithNoCurveAreRefused(t *testing.T) {
	_, err := New(student(0, 2))
	requireError(t, err, "tails are heavy")
	_, err = New(must(sampler.TargetNamed("cube")))
	requireError(t, err, "no smooth density")
	_, err = For(must(sampler.Named("rwm")), sampler.NormalFrom(4), 1)
	requireError(t, err, "no known limit")
	_, err = must(New(must(sampler.FromLogDensity("log(exp(-(x-7)^2/2)+exp(-(x+7)^2/2))")).Target)).Time(0.1)
	requireError(t, err, "between the target's modes")
}

// A bit that is 1 a third of the time starts at distance 4/9, and forgets at rate 9/4.
func TestForChoosesTheSamplersOwnLimit(t *testing.T) {
	bit := must(For(must(sampler.Named("flip")), sampler.Bernoulli(1, 3), 1))
	if got, want := must(bit.Time(0.1)), 4.0/9*math.Log(40.0/9); !(math.Abs(got/want-1) <= 1e-6) {
		t.Errorf("for a bit, S(0.1) = %v, want %v", got, want)
	}
	normal := must(For(must(sampler.Named("mala")), must(sampler.TargetNamed("normal")), 1))
	if got, want := must(normal.Distance(1)), ornsteinUhlenbeck(1); !(math.Abs(got/want-1) <= Accuracy/2) {
		t.Errorf("for MALA, D(1) = %v, want %v", got, want)
	}
}

func TestTimeSolvesCurvesOfAnyShape(t *testing.T) {
	for name, c := range map[string]struct {
		distance    func(t float64) float64
		want        float64
		evaluations int
	}{
		"exponential":   {func(t float64) float64 { return math.Exp(-t / 1e7) }, 1e7 * math.Ln10, 5},
		"a power":       {func(t float64) float64 { return 1 / (1 + t) }, 9, 12},
		"falls to 0":    {func(t float64) float64 { return 1 - t/5 }, 4.5, 20},
		"flat at first": {func(t float64) float64 { return min(1, math.Exp(100-t)) }, 100 + math.Ln10, 30},
		"a cliff":       {func(t float64) float64 { return 0.55 - 0.5*math.Tanh(t-4) }, 4 + math.Atanh(0.9), 30},
	} {
		evaluations := 0
		curve := Curve{formula: func(t float64) float64 { evaluations++; return c.distance(t) }}
		if got, err := curve.Time(0.1); err != nil || !(math.Abs(got/c.want-1) <= 1e-6) || evaluations > c.evaluations {
			t.Errorf("%s: got %v and %v after %d evaluations, want %v", name, got, err, evaluations, c.want)
		}
	}
	_, err := (&Curve{formula: func(t float64) float64 { return math.Exp(-t / 1e10) }}).Time(0.1)
	requireError(t, err, "hardly moves")
}

// On a wide enough target KR is total variation, so time grows with the square of the scale.
func TestTimeOnAVeryWideTarget(t *testing.T) {
	time := func(scale float64) float64 {
		law := distuv.Normal{Sigma: scale}
		target := sampler.Target{Quantile: law.Quantile, Derivatives: func(x float64) [4]float64 { return [4]float64{law.LogProb(x)} }}
		return must(must(New(target)).Time(0.1)) / (scale * scale)
	}
	if got, want := time(1<<20), time(1<<10); !(math.Abs(got/want-1) <= 1e-6) {
		t.Errorf("S(0.1) is %v times the variance, want %v", got, want)
	}
}
