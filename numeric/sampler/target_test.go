package sampler

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"github.com/mixbound/mixbound/internal/vec"
)

func near(got, want, tolerance float64) bool {
	return math.Abs(got-want) <= tolerance*max(1, math.Abs(want))
}

func TestTheoryIsConsistent(t *testing.T) {
	slope := func(f func(float64) float64, x float64) float64 {
		return fd.Derivative(f, x, &fd.Settings{Formula: fd.Central, Step: 1e-5})
	}
	for _, target := range []Target{normal, logistic, student} {
		quartile := target.Quantile(0.25)
		constant := math.Log(slope(target.CDF, quartile)) - target.Derivatives(quartile)[0]
		for _, p := range []float64{1e-4, 0.03, 0.4, 0.6, 0.9, 0.999} {
			x := target.Quantile(p)
			g := target.Derivatives(x)
			if !near(target.CDF(x), p, 1e-12) || !near(slope(target.CDF, x), math.Exp(g[0]+constant), 1e-8) {
				t.Errorf("%s: the quantile, distribution and density disagree at %g", target.Name, x)
			}
			for k := range 3 {
				if want := slope(func(x float64) float64 { return target.Derivatives(x)[k] }, x); !near(g[k+1], want, 1e-8) {
					t.Errorf("%s: derivative %d at %g is %g, want %g", target.Name, k+1, x, g[k+1], want)
				}
			}
		}
	}
}

func TestVectorCodeMatchesTheory(t *testing.T) {
	x := []float64{0, 0.3, -1, 7, -38, 750, -1e6, 1e150}
	for _, target := range []Target{normal, logistic, student} {
		var sums, grad vec.Sums
		target.newFactor().logDensity(&sums, grad[:], x)
		for i := range x {
			g := target.Derivatives(x[i])
			if !near(sums[i]-sums[0], g[0]-target.Derivatives(0)[0], 2e-15) || !near(grad[i], g[1], 2e-15) {
				t.Errorf("%s at %g: got %v and %v, want %v", target.Name, x[i], sums[i], grad[i], g[:2])
			}
		}
	}
}

// I and K² are known in closed form, and the optima to the digits shown.
func TestLimits(t *testing.T) {
	for _, c := range []struct {
		sampler                 Sampler
		target                  Target
		square, ell, acceptance float64
	}{
		{rwm, normal, 1, 2.381202497, 0.233810},
		{rwm, logistic, 1.0 / 3, 2.381202497 * math.Sqrt(3), 0.233810},
		{rwm, student, 3.0 / 4, 2.381202497 / math.Sqrt(0.75), 0.233810},
		{mala, normal, 1.0 / 16, 1.650302431, 0.574236},
		{mala, logistic, 1.0 / 180, 1.650302431 * math.Pow(180.0/16, 1.0/6), 0.574236},
	} {
		limit := c.sampler.Limit(c.target)
		ell := limit.Optimum()
		if !near(limit.Roughness*limit.Roughness/c.square, 1, 1e-13) || !near(ell, c.ell, 1e-9) || !near(limit.Acceptance(ell), c.acceptance, 1e-6) {
			t.Errorf("%s on %s: %+v, optimum %v, acceptance %v", c.sampler.Name, c.target.Name, limit, ell, limit.Acceptance(ell))
		}
		if best := limit.Speed(ell); limit.Speed(ell*(1+1e-7)) >= best || limit.Speed(ell*(1-1e-7)) >= best {
			t.Errorf("%s on %s: the speed does not peak at %v", c.sampler.Name, c.target.Name, ell)
		}
	}
}

// A CPU that computes a limit slightly differently must find the same optimum.
func TestOptimumIsFarFromARoundingBoundary(t *testing.T) {
	eachPair(t, func(t *testing.T, s Sampler, target Target) {
		limit := s.Limit(target)
		if limit.Roughness == 0 || s.Name == "hmc" || target.Cold != nil {
			return // see TestPeakIsSteady
		}
		power := 1 / s.Exponent
		for _, factor := range []float64{1 - 1e-13, 1 + 1e-13} {
			if moved := normalLimit(limit.Roughness*factor, power, 1).Optimum(); moved != limit.Optimum() {
				t.Errorf("the optimum moves from %v to %v", limit.Optimum(), moved)
			}
		}
	})
}

func TestSpreadIsTheNarrowestModesInterquartileRange(t *testing.T) {
	quartiles := normal.Quantile(0.75) - normal.Quantile(0.25)
	if got := Spread(func(p float64) float64 { return 50 + 3*normal.Quantile(p) }); !near(got, 3*quartiles, 2e-4) {
		t.Errorf("got %v, want %v", got, 3*quartiles)
	}
	// The lowest or the highest 15% of the mass is a hundred times as dense as the rest.
	low := func(p float64) float64 { return min(p, 0.15)/100 + max(p-0.15, 0) }
	high := func(p float64) float64 { return -low(1 - p) }
	want := Spread(cube.Quantile) / 100
	if !near(Spread(low), want, 1e-12) || !near(Spread(high), want, 1e-12) {
		t.Errorf("got %v and %v, want %v", Spread(low), Spread(high), want)
	}
}

// The logistic law at twice its scale has I = 1/12 and K² = 1/180/2⁶.
func TestATargetFromAnExpression(t *testing.T) {
	custom, err := FromLogDensity("x/2 - 2*log(1+exp(x/2))")
	if err != nil {
		t.Fatal(err)
	}
	if !near(12*custom.I, 1, 1e-6) || !near(180*64*custom.K*custom.K, 1, 1e-6) {
		t.Errorf("I = %v, K = %v", custom.I, custom.K)
	}
	c := optimal(mala, custom.Target, 2000)
	c.Watch = c.Dim
	block := direct(t, mala, c)
	block.Restart()
	accepted := block.Advance(400)
	if ks := oneSampleKS(slices.Clone(block.Watched()), func(x float64) float64 { return logistic.CDF(x / 2) }); !(ks < ksLimit) || accepted < 150 {
		t.Errorf("KS = %.2f after %d moves", ks, accepted)
	}
	if _, err := FromLogDensity("x +"); err == nil {
		t.Error("half an expression was taken")
	}
}

func TestWhichTargetsAreProducts(t *testing.T) {
	for _, target := range Targets() {
		if want := slices.Contains([]string{"normal", "logistic", "t5", "cube"}, target.Name); target.Product() != want {
			t.Errorf("%s: got %v", target.Name, !want)
		}
	}
}
