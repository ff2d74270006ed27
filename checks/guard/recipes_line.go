package guard

import (
	"math"
	"slices"
)

// scattered points lie in (-4, 4), so that some pairs are nearer than 2 and some further.
func (g generator) scattered(n int) []float64 {
	return fill(n, func(int) float64 { return 4 * (g.Float64() - g.Float64()) })
}

// grid points are multiples of 1/2, with many ties and many pairs exactly 2 apart.
func (g generator) grid(n int) []float64 {
	return fill(n, func(int) float64 { return float64(g.IntN(13)-4) / 2 })
}

func (g generator) integers(n int) []float64 {
	return fill(n, func(int) float64 { return float64(g.IntN(2*n + 2)) })
}

func (g generator) widePoints(n int) []float64 {
	return fill(n, func(int) float64 { return choose(g, -1.0, 1) * g.magnitude() })
}

func (g generator) shuffled(n int) []float64 {
	order := g.Perm(n)
	return fill(n, func(i int) float64 { return float64(order[i]) })
}

func shifted(by float64, xs []float64) []float64 {
	return fill(len(xs), func(i int) float64 { return xs[i] + by })
}

// line draws two measures, the second of up to n atoms, in either order.
func (g generator) line(n int, points, weights func(int) []float64) Problem {
	m := choose(g, n, 1+g.IntN(n))
	if g.IntN(2) == 0 {
		n, m = m, n
	}
	return Problem{X: points(n), A: weights(n), Y: points(m), B: weights(m)}
}

// stretched is an ordinary problem on a line scaled by 2^exponent.
func (g generator) stretched(n, exponent int) Problem {
	return g.line(n, func(n int) []float64 { return scaled(math.Ldexp(1, exponent), g.scattered(n)) }, dyadic(g.counts))
}

func (g generator) mixedLine(n int) Problem {
	return g.line(n, choose(g, g.scattered, g.scattered, g.grid, g.integers, g.widePoints), g.anyWeights)
}

// signedZeros has points at 0 and at -0, which differ in their bits, among others on both sides.
func (g generator) signedZeros(n int) Problem {
	return g.line(n, func(n int) []float64 {
		return fill(n, func(int) float64 { return math.Copysign(choose(g, 0, 0, 0.5, 3), choose(g, -1.0, 1)) })
	}, g.counts)
}

var lineRecipes = []recipe{
	{"integers", "integer arithmetic", func(g generator, n int) Problem { return g.line(n, g.integers, g.counts) }},
	{"unsorted points", "points sorted without their weights", func(g generator, n int) Problem { return g.line(n, g.scattered, g.masses) }},
	{"sorted points", "a wrong shortcut for sorted input", func(g generator, n int) Problem {
		p := g.line(n, g.scattered, g.masses)
		slices.Sort(p.X)
		slices.Sort(p.Y)
		if g.IntN(3) == 0 {
			slices.Reverse(p.Y)
		}
		return p
	}},
	{"equal weights", "a wrong shortcut for samples", func(g generator, n int) Problem { return g.line(n, g.scattered, g.ones) }},
	{"nearly uniform weights", "weights that are close to uniform taken for uniform", func(g generator, n int) Problem {
		return Problem{X: g.scattered(n), A: g.nearlyUniform(n), Y: g.scattered(n), B: g.nearlyUniform(n)}
	}},
	{"equal weights on one side", "a shortcut for samples that looks at one measure only", func(g generator, n int) Problem {
		p := Problem{X: g.scattered(n), A: g.ones(n), Y: g.scattered(n), B: g.counts(n)}
		if n%2 == 1 {
			p.A, p.B = p.B, p.A
		}
		return p
	}},
	{"many atoms against one", "a wrong shortcut for a point mass", func(g generator, n int) Problem {
		return Problem{X: g.scattered(n), A: g.counts(n), Y: scaled(0.25, g.scattered(1)), B: g.counts(1)}
	}},
	{"one atom against many", "a wrong shortcut for a point mass", func(g generator, n int) Problem {
		return Problem{X: scaled(0.25, g.scattered(1)), A: g.counts(1), Y: g.scattered(n), B: g.counts(n)}
	}},
	{"a nearly even grid", "gaps that are close to equal taken for equal", func(g generator, n int) Problem {
		x := fill(n, func(i int) float64 { return float64(i) + math.Ldexp(float64(g.IntN(4)), -g.span()/2) })
		return Problem{X: x, A: g.counts(n), Y: x, B: g.sparse(n)}
	}},
	{"repeated points", "duplicates dropped, or ties mishandled", func(g generator, n int) Problem {
		return g.line(n, g.grid, choose(g, g.ones, g.counts))
	}},
	{"histograms on one support", "weights read as samples", func(g generator, n int) Problem {
		x := choose(g, g.shuffled, g.scattered, func(n int) []float64 { return fill(n, func(i int) float64 { return float64(i) }) })(n)
		return Problem{X: x, A: g.sparse(n), Y: x, B: g.counts(n)}
	}},
	{"zero weights", "atoms of zero mass shift the indices, or divide by zero", func(g generator, n int) Problem {
		return g.line(n, choose(g, g.scattered, g.grid), g.sparse)
	}},
	{"equal measures", "a distance from a measure to itself", func(g generator, n int) Problem {
		p := g.mixedLine(n)
		p.Y, p.B = slices.Clone(p.X), scaled(choose(g, 1.0, 4), p.A)
		slices.Reverse(p.Y)
		slices.Reverse(p.B)
		return p
	}},
	{"nearly equal points", "near points merged, or cancellation", func(g generator, n int) Problem {
		x, a := g.grid(n), g.counts(n)
		return Problem{X: x, A: a, Y: shifted(math.Ldexp(1, -choose(g, g.span()/4, g.span()/2, g.span()*3/4, g.span())), x), B: a}
	}},
	{"nearly equal weights", "small differences of mass dropped", func(g generator, n int) Problem {
		x := g.scattered(n)
		a, b := g.nearlyEqual(n)
		return Problem{X: x, A: a, Y: x, B: b}
	}},
	{"points about 2 apart", "KR truncated at the wrong level, or W1 truncated at all", func(g generator, n int) Problem {
		return g.line(n, func(n int) []float64 {
			return fill(n, func(int) float64 { return float64(2*g.IntN(4)) + choose(g, 0, 0, 1e-6, -1e-3, 0.25) })
		}, g.counts)
	}},
	{"points over many orders of magnitude", "a tolerance relative to the largest gap", func(g generator, n int) Problem {
		return g.line(n, g.widePoints, g.counts)
	}},
	{"weights over many orders of magnitude", "light atoms dropped", func(g generator, n int) Problem {
		return g.line(n, choose(g, g.scattered, g.widePoints), g.wideWeights)
	}},
	{"a light atom far away", "light atoms or outliers dropped", func(g generator, n int) Problem {
		x, a := g.scattered(n), g.masses(n)
		p := Problem{X: slices.Clone(x), A: slices.Clone(a), Y: x, B: a}
		p.X[0], p.A[0] = math.Ldexp(choose(g, -1.0, 1), g.span()/2), math.Ldexp(1, -choose(g, g.span()/2, g.span()))
		p.B[0] = p.A[0]
		return p
	}},
	{"a tiny scale", "an absolute tolerance", func(g generator, n int) Problem { return g.stretched(n, -choose(g, g.span()/2, g.span())) }},
	{"a huge scale", "overflow, or a finite stand-in for infinity", func(g generator, n int) Problem {
		return g.stretched(n, choose(g, g.span()/2, g.span()))
	}},
	{"far from the origin", "single precision, or cancellation between large sums", func(g generator, n int) Problem {
		origin := math.Ldexp(choose(g, -1.0, 1), g.span())
		return g.line(n, func(n int) []float64 { return shifted(origin, g.grid(n)) }, g.masses)
	}},
	{"weights that do not sum to 1", "weights not divided by their sum", func(g generator, n int) Problem {
		return g.line(n, g.scattered, g.unnormalised)
	}},
	{"weights that nearly sum to 1", "a sum near 1 taken for 1, or refused", func(g generator, n int) Problem {
		return g.line(n, g.scattered, g.nearlyNormalised)
	}},
	{"zero mass", "a number for a measure that does not exist", func(g generator, n int) Problem { return g.massless(g.line(n, g.integers, g.counts)) }},
	{"mismatched lengths", "a number for lists that do not match", func(g generator, n int) Problem {
		p := g.line(min(n, 3), g.integers, g.counts)
		list := choose(g, &p.X, &p.A, &p.Y, &p.B)
		*list = append(*list, 1)
		return p
	}},
}

// massless takes all the mass from one measure of p, or from both.
func (g generator) massless(p Problem) Problem {
	for _, weights := range choose(g, [][]float64{p.A}, [][]float64{p.B}, [][]float64{p.A, p.B}) {
		clear(weights)
	}
	return p
}

var largeRecipes = map[Space][]recipe{
	Line: {
		{"a shifted grid", "an iteration cap hit silently", func(g generator, n int) Problem {
			return Problem{X: g.shuffled(n), A: g.ones(n), Y: shifted(0.5, g.shuffled(n)), B: g.ones(n)}
		}},
		{"scattered points", "large inputs subsampled or binned", func(g generator, n int) Problem {
			return Problem{X: scaled(3, g.scattered(n)), A: g.counts(n), Y: g.scattered(n - n/5), B: g.sparse(n - n/5)}
		}},
	},
	Matrix: {
		{"a large matrix", "an iteration cap hit silently", func(g generator, n int) Problem {
			p := Problem{A: toppedUp(g.counts(n)), B: toppedUp(g.sparse(n))}
			if n <= 300 {
				p.Cost = g.cityBlocks(n)
			} else { // the oracle is far quicker on a line
				p.Cost = onLine(g.shuffled(n))
			}
			return p
		}},
	},
}
