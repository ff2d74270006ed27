package sampler

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// A limit's speed is the mean squared move of a coordinate in d^Exponent steps.
func TestSpeedIsTheSquaredMove(t *testing.T) {
	const ell, dim = 3, 1e12
	eachPair(t, func(t *testing.T, s Sampler, target Target) {
		if s.Gradients != nil {
			return // a trajectory is no small move
		}
		limit := s.Limit(target)
		want := math.Pow(dim, s.Exponent) * cmp.Or(s.Share, 1) * math.Pow(s.Sigma(ell, dim), 2) * limit.Acceptance(ell)
		if got := limit.Speed(ell); !(math.Abs(got/want-1) <= 1e-9) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

// changed returns the share of watched values that differ from their starts
// after some steps, and its standard error.
func changed(chains Chains, starts, steps int) (share, stdErr float64) {
	shares := make([]float64, starts)
	for i := range shares {
		chains.Restart()
		before := slices.Clone(chains.Watched())
		chains.Advance(steps)
		for j, x := range chains.Watched() {
			if x != before[j] {
				shares[i] += 1 / float64(len(before))
			}
		}
	}
	mean, sd := stat.MeanStdDev(shares, nil)
	return mean, stat.StdErr(sd, float64(starts))
}

// A coordinate that has moved is stationary, and one that has not is as far away as at the start.
func TestHMCsDistanceIsThatOfTheChainsThatAreStuck(t *testing.T) {
	const ell, dim = 2.5, 1e8
	distance := hmc.Limit(normal).Distance(ell)
	gap := distuv.Normal{Sigma: math.Sqrt2} // E min(|X − Y|, 2) is the integral of P(|X − Y| > u) up to 2
	atStart := quad.Fixed(func(u float64) float64 { return 2 * gap.Survival(u) }, 0, 2, 32, nil, 0)
	if !near(distance(0), atStart, 1e-12) {
		t.Errorf("a(0) = %v, want %v", distance(0), atStart)
	}
	chains := reduce(t, hmc, Config{Target: normal, Dim: dim, Sigma: hmc.Sigma(ell, dim), Watch: 1})
	for _, n := range []int{1, 2, 6} {
		moved, stdErr := changed(chains, 2000, n)
		if got := distance(float64(n)) / atStart; !(math.Abs(got-(1-moved)) < 5*stdErr) {
			t.Errorf("a(%d)/a(0) = %v, but %v of the chains are stuck", n, got, 1-moved)
		}
	}
	if got, want := distance(2.25), math.Pow(distance(2), 0.75)*math.Pow(distance(3), 0.25); !near(got, want, 1e-12) {
		t.Errorf("a(2.25) = %v, want %v", got, want)
	}
}

// A bit's distance falls from 2p(1−p) by the chance that it differs from its start.
func TestABitsDistanceFallsAsItFlips(t *testing.T) {
	const r, dim, steps = 3, 4000, 600
	target := Bernoulli(1, 5)
	limit := flip.Limit(target)
	moved, stdErr := changed(start(t, flip, Config{Target: target, Dim: dim, Sigma: flip.Sigma(r, dim), Watch: dim}), 200, steps)
	if got := limit.Distance(r)(limit.Speed(r) * steps / dim); !(math.Abs(got-(0.32-moved)) < 5*stdErr) {
		t.Errorf("the distance is %v, want %v", got, 0.32-moved)
	}
	if !slices.Equal(target.Atoms, []float64{0.8, 0.2}) || target.Name != "bernoulli1in5" || Bernoulli(2, 6).Name != "bernoulli" {
		t.Errorf("%s has masses %v", target.Name, target.Atoms)
	}
}

func TestTransientsMatchTheChains(t *testing.T) {
	for _, c := range []struct {
		sampler              Sampler
		from, dim, ell, time float64
	}{
		{rwm, 0, 1e4, 1.5, 1}, {rwm, 0.3, 1e4, 2.5, 0.5}, {rwm, 4, 1e4, 1.5, 1.5},
		{coldMALA, 0, 1e8, 1.5, 0.7}, {coldMALA, 4, 1e8, 1.5, 0.4},
	} {
		target, steps := NormalFrom(c.from), int(math.Round(c.time*math.Pow(c.dim, c.sampler.Exponent)))
		chains := reduce(t, c.sampler, Config{Target: target, Dim: int(c.dim), Sigma: c.sampler.Sigma(c.ell, int(c.dim)), Watch: 20_000})
		chains.Restart()
		accepted := float64(chains.Advance(steps)) / float64(steps*chains.Width())
		square := floats.Dot(chains.Watched(), chains.Watched()) / float64(len(chains.Watched()))
		// The standard errors are at most about 0.3% and 0.002.
		if w, a := c.sampler.Limit(target).Transient(c.ell, c.time); !(math.Abs(w/square-1) < 0.015 && math.Abs(a-accepted) < 0.01) {
			t.Errorf("%s from %g: mean square %v and acceptance %v, but the chains have %v and %v", c.sampler.Name, c.from, w, a, square, accepted)
		}
	}
}

// From above, MALA accepts everything, and w − 1 decays at rate ℓ².
func TestATransientInClosedForm(t *testing.T) {
	limit := coldMALA.Limit(NormalFrom(4))
	if w, a := limit.Transient(2, 0.5); !near(w, 1+3*math.Exp(-2), 1e-11) || !near(a, 1, 1e-11) || limit.Distance != nil {
		t.Errorf("mean square %v, acceptance %v", w, a)
	}
}

// A timid chain accepts everything, so from the mode it is the diffusion, whose variance is 1 − e^(−t).
func TestDistanceFromTheMode(t *testing.T) {
	for _, time := range []float64{0, 0.3, 2} {
		if got, want := coldMALA.Limit(NormalFrom(0)).Distance(0.01)(time), narrowerNormal(math.Sqrt(1-math.Exp(-time))); !near(got, want, 1e-8) {
			t.Errorf("time %g: got %v, want %v", time, got, want)
		}
	}
	// E min(|Z|, 2)
	if got, want := narrowerNormal(0), math.Sqrt(2/math.Pi)*(1-math.Exp(-2))+2*math.Erfc(math.Sqrt2); !near(got, want, 1e-12) {
		t.Errorf("at the mode: got %v, want %v", got, want)
	}
}
