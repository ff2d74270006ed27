package sampler

import (
	"fmt"
	"math"

	"github.com/mixbound/mixbound/internal/vec"
)

// hmc integrates for a quarter of the normal target's period, after which an
// accepted proposal is a fresh draw. Its σ is the leapfrog's step.
var hmc = hamiltonian(math.Pi / 2)

// maxLeapfrogs bounds the work in one step.
const maxLeapfrogs = 1_000_000

// hamiltonian is Hamiltonian Monte Carlo, with the whole number of leapfrog
// steps that comes nearest to a duration (Beskos et al. 2013).
func hamiltonian(duration float64) Sampler {
	leapfrogs := func(step float64) int { return int(min(max(math.Round(duration/step), 1), maxLeapfrogs)) }
	return Sampler{
		Name: "hmc", Title: "HMC", Exponent: 0, Sigma: fourthRoot, MinDim: 1, Gradients: leapfrogs, usesGradient: true,
		checkScale: func(ell float64, dim int) error {
			if leapfrogs(fourthRoot(ell, dim)) == maxLeapfrogs {
				return fmt.Errorf("ell %g in dimension %d needs %d or more leapfrog steps in each proposal", ell, dim, maxLeapfrogs)
			}
			return nil
		},
		propose: func(t *tile) {
			_, _, _, sums := t.spare()
			momentum, before, unused := t.noise, &sums[0], &sums[1]
			t.stream.Normals(momentum)
			vec.NormalDensity(before, nil, momentum)
			vec.AddScaled(momentum, momentum, t.gradX, t.sigma/2)
			vec.AddScaled(t.y, t.x, momentum, t.sigma)
			for range leapfrogs(t.sigma) - 1 {
				t.factor.logDensity(unused, t.gradY, t.y)
				vec.AddScaled(momentum, momentum, t.gradY, t.sigma)
				vec.AddScaled(t.y, t.y, momentum, t.sigma)
			}
			t.factor.logDensity(&t.logDensity, t.gradY, t.y)
			vec.AddScaled(momentum, momentum, t.gradY, t.sigma/2)
			vec.NormalDensity(&t.logHastings, nil, momentum)
			vec.AddScaled(t.logHastings[:], t.logHastings[:], before[:], -1)
		},
		// On the normal target the leapfrog is linear, and conserves p² + (1 - σ²/4) x².
		radial: func(step float64) (pull, spread, weight float64) {
			end := func(x, p float64) float64 {
				for range leapfrogs(step) {
					p -= float64(step / 2 * x)
					x += float64(step * p)
					p -= float64(step / 2 * x)
				}
				return x
			}
			return end(1, 0) - 1, end(0, 1), -step * step / 8
		},
	}
}

// hmcLimit is the limit on the normal target, which is a chain and no diffusion.
//
// Let s = (|x|² - d)/√(2d) and c = √2 ell²/8. The leapfrog overshoots a little,
// so a proposal draws s' afresh from N(c, 1), and its log ratio is c (s - s'). A
// chain that starts at s is thus accepted with probability
// α(s) = Φ(s - c) + exp(cs - c²/2) Φ(-s) at each try. One coordinate is
// independent of s. It stays where it is until the first acceptance, and is
// stationary from then on: a(n) = a(0) E (1 - α(s))ⁿ.
func hmcLimit(Target) Limit {
	acceptance := func(ell float64) float64 { return 2 * phi(-ell*ell/8) }
	start := 2/math.SqrtPi*(1-1/math.E) + 2*math.Erfc(1) // E min(|X - Y|, 2)
	return Limit{
		Acceptance: acceptance, Roughness: 0.25,
		Speed:   func(float64) float64 { return 1 },
		Optimum: peak(func(ell float64) float64 { return ell * acceptance(ell) }), // acceptances for each gradient
		Distance: func(ell float64) func(float64) float64 {
			c := math.Sqrt2 * ell * ell / 8
			stuck := func(n float64) float64 {
				return normalMean(func(s float64) float64 {
					return math.Pow(max(phi(c-s)-math.Exp(c*s-c*c/2)*phi(-s), 0), n)
				})
			}
			// Between steps the logarithm is interpolated, as it is for a measured curve.
			return func(time float64) float64 {
				n, part := math.Modf(time)
				return start * math.Pow(stuck(n), 1-part) * math.Pow(stuck(n+1), part)
			}
		},
	}
}
