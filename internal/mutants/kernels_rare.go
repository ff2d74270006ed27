package mutants

import (
	"math"
	"math/rand/v2"

	"github.com/mixbound/mixbound/checks/guard"
)

// rarelyWrongKernels are right but in some dimensions, under some seeds, or after a rare event.
func rarelyWrongKernels() []Entry {
	wrong := func(name string, kernel guard.Kernel) Entry {
		return wrongKernel(name, "", guard.Any, "normal", kernel)
	}
	return []Entry{
		wrong("the path for 8 coordinates halves the log ratio", rating(false, func(c *chain) float64 {
			if len(c.noise) == 8 {
				return c.logRatio / 2
			}
			return c.logRatio
		})),
		wrong("the log density is averaged above 512 coordinates", rating(false, func(c *chain) float64 {
			if len(c.noise) > 512 {
				return c.logRatio / float64(len(c.noise))
			}
			return c.logRatio
		})),
		wrong("the uniform has 10 bits, and may be 0", drawing(func(c *chain) { c.uniform = math.Floor(c.uniform*1024) / 1024 })),
		wrong("chain i is seeded with seed × (i + 1)", metropolis{started: func(c *chain) {
			c.rng = keyed(c.request.Seed*uint64(c.row+1), 0)
		}}.kernel),
		wrong("a few chains share one uniform", sharing(func(c *chain) int { return c.row * min(len(c.request.States)/8, 1) })),
		wrong("chains after the first 10,000 are left alone", restoring(rwm, func(row, _, _, _ int) bool { return row >= 10_000 })),
		wrong("a spare normal is kept from the last call", keepingSpare()),
	}
}

// keepingSpare returns RWM that makes its noise in pairs, and keeps the second of a pair even when it is seeded again.
func keepingSpare() guard.Kernel {
	var spare float64
	next := func(rng *rand.Rand) (z float64) {
		if z, spare = spare, 0; z == 0 {
			z, spare = rng.NormFloat64(), rng.NormFloat64()
		}
		return z
	}
	return eachNoise(func(c *chain, _ float64) float64 { return next(c.rng) })
}
