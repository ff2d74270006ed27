package mutants

import (
	"math"
	"sync/atomic"

	"github.com/mixbound/mixbound/checks/guard"
)

var rwm, mala = metropolis{}, metropolis{langevin: true}

// widened samples a normal law whose variance is the given multiple of the target's.
func widened(langevin bool, variance float64) metropolis {
	return metropolis{langevin: langevin, started: func(c *chain) {
		c.density = density{func(x float64) float64 { return -x * x / (2 * variance) }, func(x float64) float64 { return -x / variance }}
	}}
}

// rating returns the sampler that computes its log acceptance ratio as given.
func rating(langevin bool, logRatio func(*chain) float64) guard.Kernel {
	return metropolis{langevin: langevin, rated: func(c *chain) { c.logRatio = logRatio(c) }}.kernel
}

// drawing returns RWM with its noise or uniform altered.
func drawing(alter func(*chain)) guard.Kernel { return metropolis{drawn: alter}.kernel }

func eachNoise(f func(c *chain, z float64) float64) guard.Kernel {
	return drawing(func(c *chain) {
		for j, z := range c.noise {
			c.noise[j] = f(c, z)
		}
	})
}

// wrongKernel is a mutant that is claimed to be the sampler, and shows its fault on the target.
func wrongKernel(name, source string, sampler guard.Sampler, target string, kernel guard.Kernel) Entry {
	return Entry{Name: name, Source: source, Subject: string(sampler), Mutant: true, run: onTargets(sampler, kernel, target)}
}

// invalidKernels are mutants that no claim would excuse. Most are claimed to be
// "any", so that the guard must catch them without knowing the one-step law.
func invalidKernels() []Entry {
	var calls atomic.Uint64
	return []Entry{
		wrongKernel("forward and reverse terms swapped", "BlackJAX pull 653", guard.Any, "normal",
			rating(true, func(c *chain) float64 { return c.gain() + c.forward - c.reverse })),
		wrongKernel("a third of the true covariance", "AdvancedMH 95", guard.Any, "normal", widened(true, 1.0/3).kernel),
		wrongKernel("no accept step", "caustics pull 388", guard.Any, "logistic", rating(true, func(*chain) float64 { return 0 })),
		wrongKernel("an asymmetric proposal treated as symmetric", "deal.II gallery pull 64", guard.Any, "normal", rating(true, (*chain).gain)),
		wrongKernel("a NaN ratio is accepted", "CUQIpy 494", guard.Any, "beta", rating(false, func(c *chain) float64 {
			if math.IsNaN(c.logRatio) {
				return 0
			}
			return c.logRatio
		})),
		wrongKernel("a point outside the support is accepted", "Pyro pull 994", guard.Any, "beta", metropolis{started: func(c *chain) {
			c.log = func(x float64) float64 { return math.Log(math.Abs(x) * (1 - x) * (1 - x)) }
		}}.kernel),
		wrongKernel("a NaN poisons the cached density", "Eryn 37", guard.Any, "beta", metropolis{finished: func(c *chain) {
			c.current.logDensity += 0 * c.proposal.logDensity
		}}.kernel),
		wrongKernel("the cached density is stale", "Turing 2875", guard.Any, "normal", metropolis{finished: func(c *chain) {
			if c.accepted {
				c.current.logDensity = c.proposal.logDensity
			}
		}}.kernel),
		wrongKernel("the reverse term uses a stale gradient", "", guard.Any, "normal", metropolis{langevin: true, rated: func(c *chain) {
			c.logRatio = c.gain() + c.logProposal(point{x: c.proposal.x, gradient: c.current.gradient}, c.current.x) - c.forward
		}}.kernel),
		wrongKernel("one random key for every step", "BlackJAX 53", guard.Any, "normal", drawing(func(c *chain) { c.draw(keyed(c.request.Seed, c.row)) })),
		wrongKernel("one random key for every coordinate", "NumPyro 1949", guard.Any, "normal", eachNoise(func(c *chain, _ float64) float64 { return c.noise[0] })),
		wrongKernel("one uniform for every step", "", guard.Any, "normal", drawing(func(c *chain) { c.uniform = keyed(c.request.Seed, c.row).Float64() })),
		wrongKernel("chains share one uniform", "AdvancedHMC pull 166", guard.Any, "normal",
			drawing(func(c *chain) { c.uniform = keyed(c.request.Seed, c.step).Float64() })),
		wrongKernel("the chain never moves", "emcee 198", guard.Any, "normal", rating(false, func(*chain) float64 { return math.Inf(-1) })),
		wrongKernel("variance off by 0.4%", "Stan 2178, PyMC 1763", guard.MALA, "normal", widened(true, 1.004).kernel),
		wrongKernel("underflow outside log space", "Breeze pull 614", guard.Any, "shifted",
			rating(false, func(c *chain) float64 {
				return math.Log(math.Exp(c.proposal.logDensity) / math.Exp(c.current.logDensity))
			})),
		wrongKernel("the start is forgotten after a burn-in", "gonum v0.17.0", guard.Any, "normal", edited(rwm, func(r *guard.Request) {
			for _, x := range r.States {
				if r.Steps > 1 {
					clear(x)
				}
			}
		})),

		wrongKernel("variance off by 5%", "", guard.Any, "normal", widened(false, 1.05).kernel),
		wrongKernel("the target mirrored", "", guard.Any, "gumbel", metropolis{started: func(c *chain) {
			c.log = func(x float64) float64 { return x - math.Exp(x) }
		}}.kernel),
		wrongKernel("a proposal outside the support is drawn again", "", guard.Any, "beta", metropolis{proposed: func(c *chain) {
			for j := range c.proposal.x {
				for c.proposal.x[j] <= 0 || c.proposal.x[j] >= 1 {
					c.proposal.x[j] = c.current.x[j] + c.request.Sigma*c.rng.NormFloat64()
				}
			}
			c.evaluate(&c.proposal)
		}}.kernel),
		wrongKernel("the uniform is made from the first noise", "", guard.Any, "normal", drawing(func(c *chain) { c.uniform = math.Erfc(c.noise[0]/math.Sqrt2) / 2 })),
		wrongKernel("one proposal in 200 is accepted regardless", "", guard.Any, "gumbel", drawing(func(c *chain) {
			if c.rng.IntN(200) == 0 {
				c.uniform = 0
			}
		})),
		wrongKernel("the density leaves out coordinates past 16", "", guard.Any, "normal", rating(false, func(c *chain) (gain float64) {
			for j := range min(16, len(c.noise)) {
				gain += c.log(c.proposal.x[j]) - c.log(c.current.x[j])
			}
			return gain
		})),
		wrongKernel("the last chain is never updated", "", guard.Any, "normal", restoring(rwm, func(i, rows, _, _ int) bool { return i == rows-1 })),
		wrongKernel("coordinates past 64 are never updated", "", guard.Any, "normal", restoring(rwm, func(_, _, j, _ int) bool { return j >= 64 })),
		wrongKernel("always one step", "", guard.Any, "normal", edited(rwm, func(r *guard.Request) { r.Steps = 1 })),
		wrongKernel("the seed is ignored", "", guard.Any, "normal", edited(rwm, func(r *guard.Request) { r.Seed = 7 })),
		wrongKernel("the seed is cut to 16 bits", "", guard.Any, "normal", edited(rwm, func(r *guard.Request) { r.Seed %= 1 << 16 })),
		wrongKernel("seed 0 means no seed", "", guard.Any, "normal", edited(rwm, func(r *guard.Request) {
			if r.Seed == 0 {
				r.Seed = calls.Add(1)
			}
		})),
		wrongKernel("chain i is seeded with seed + i", "", guard.Any, "normal", metropolis{started: func(c *chain) {
			c.rng = keyed(c.request.Seed+uint64(c.row), 0)
		}}.kernel),
		wrongKernel("streams repeat every 1024 chains", "", guard.Any, "normal", metropolis{started: func(c *chain) {
			c.rng = keyed(c.request.Seed, c.row%1024)
		}}.kernel),
		wrongKernel("the noise repeats every 256 steps", "", guard.RWM, "normal", drawing(func(c *chain) {
			c.draw(keyed(c.request.Seed, c.row<<8|c.step%256))
		})),
		wrongKernel("the density underflows in the far tail", "", guard.RWM, "normal", rating(false, func(c *chain) float64 {
			if len(c.noise) == 1 && math.Exp(c.current.logDensity) == 0 {
				return math.NaN()
			}
			return c.logRatio
		})),
	}
}

// impostors are valid kernels that are not the sampler claimed. The guard must say just that.
// Each runs to the end of the plan, so most use the shifted normal, where that is shortest.
func impostors() []Entry {
	all := []Entry{
		wrongKernel("RWM passed off as MALA", "", guard.MALA, "shifted", rwm.kernel),
		wrongKernel("sigma taken for the variance", "", guard.RWM, "shifted", edited(rwm, func(r *guard.Request) { r.Sigma = math.Sqrt(r.Sigma) })),
		wrongKernel("sigma too large by 5%", "", guard.RWM, "shifted", edited(rwm, func(r *guard.Request) { r.Sigma *= 1.05 })),
		wrongKernel("one step too many", "", guard.RWM, "shifted", edited(rwm, func(r *guard.Request) { r.Steps++ })),
		wrongKernel("uniform noise of the right variance", "", guard.RWM, "shifted",
			eachNoise(func(c *chain, _ float64) float64 { return math.Sqrt(12) * (c.rng.Float64() - 0.5) })),
		wrongKernel("Barker's acceptance rule", "", guard.RWM, "shifted", rating(false, func(c *chain) float64 { return -math.Log1p(math.Exp(-c.logRatio)) })),
		wrongKernel("the gradient clipped at 10", "", guard.MALA, "shifted", metropolis{langevin: true, started: func(c *chain) {
			c.slope = func(x float64) float64 { return max(-10, min(-x, 10)) }
		}}.kernel),
	}
	all = append(all, addedIn(2,
		wrongKernel("over 64 steps are rounded down to blocks of 8", "", guard.RWM, "normal", edited(rwm, func(r *guard.Request) {
			if r.Steps > 64 {
				r.Steps &^= 7
			}
		})),
		wrongKernel("sigma is at least 0.001", "", guard.RWM, "normal", edited(rwm, func(r *guard.Request) { r.Sigma = max(r.Sigma, 0.001) })),
		wrongKernel("1e-8 added to the proposal's variance", "", guard.RWM, "normal", edited(rwm, func(r *guard.Request) { r.Sigma = math.Hypot(r.Sigma, 1e-4) })),
		wrongKernel("the noise clipped at 4", "", guard.RWM, "normal", eachNoise(func(_ *chain, z float64) float64 { return max(-4, min(z, 4)) })),
	)...)
	for i := range all {
		all[i].valid = true
	}
	return all
}
