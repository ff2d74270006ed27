package mutants

import "github.com/mixbound/mixbound/checks/guard"

// sharing returns RWM in which each chain takes its uniform from the stream of the given row.
func sharing(row func(c *chain) int) guard.Kernel {
	return drawing(func(c *chain) { c.uniform = keyed(c.request.Seed, row(c)<<12|c.step).Float64() })
}

// accepting returns RWM that skips the accept step in some rows.
func accepting(skip func(row, rows int) bool) guard.Kernel {
	return drawing(func(c *chain) {
		if skip(c.row, len(c.request.States)) {
			c.uniform = 0
		}
	})
}

// ignoring returns RWM whose density leaves out one coordinate, if the state has it.
func ignoring(coordinate func(dim int) int) guard.Kernel {
	return rating(false, func(c *chain) float64 {
		if j := coordinate(len(c.noise)); j < len(c.noise) {
			return c.logRatio - c.log(c.proposal.x[j]) + c.log(c.current.x[j])
		}
		return c.logRatio
	})
}

// misindexedKernels have the faults of blocked and vectorised code, which touch only some chains, coordinates or seeds.
func misindexedKernels() []Entry {
	wrong := func(name string, kernel guard.Kernel) Entry {
		return wrongKernel(name, "", guard.Any, "normal", kernel)
	}
	return []Entry{
		wrong("chains i and i + 4 share a uniform", sharing(func(c *chain) int { return c.row &^ 4 })),
		wrong("uniforms repeat every 300 chains", sharing(func(c *chain) int { return c.row % 300 })),
		wrong("chains i from each end share a uniform", sharing(func(c *chain) int { return min(c.row, len(c.request.States)-1-c.row) })),
		wrong("chains i and i + 4 have opposite noise", drawing(func(c *chain) {
			rng := keyed(c.request.Seed, (c.row&^4)<<12|c.step)
			for j := range c.noise {
				c.noise[j] = rng.NormFloat64() * float64(1-c.row&4/2)
			}
		})),
		wrong("random numbers keyed by chain + step", drawing(func(c *chain) { c.draw(keyed(c.request.Seed, c.row+c.step)) })),
		wrong("the seed is taken modulo 1000", edited(rwm, func(r *guard.Request) { r.Seed %= 1000 })),
		wrong("chains after the last block of 8 skip the accept step", accepting(func(row, rows int) bool { return rows > 8 && row >= rows&^7 })),
		wrong("the last of over 100 chains skips the accept step", accepting(func(row, rows int) bool { return rows > 100 && row == rows-1 })),
		wrong("the density leaves out coordinate 64", ignoring(func(int) int { return 64 })),
		wrong("the density leaves out the last coordinate if 16 divides d", ignoring(func(dim int) int { return dim - 1 + dim%16 })),
		wrong("coordinates past 128 are never updated", restoring(rwm, func(_, _, j, _ int) bool { return j >= 128 })),
		wrong("the last coordinate is never updated if 16 divides d", restoring(rwm, func(_, _, j, dim int) bool { return dim%16 == 0 && j == dim-1 })),
		wrong("coordinate 40 has the opposite noise to coordinate 8", drawing(func(c *chain) {
			if len(c.noise) > 40 {
				c.noise[40] = -c.noise[8]
			}
		})),
	}
}
