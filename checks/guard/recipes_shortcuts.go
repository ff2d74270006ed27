package guard

import (
	"math"
	"slices"
)

// Fast code looks for structure: sorted points, uniform weights, equal measures, a metric
// with a closed form. These recipes have such a structure, or look as if they had.

var shortcutRecipes = map[Space][]recipe{
	Line: {
		{"sorted but for one point", "sortedness checked on part of a list", func(g generator, n int) Problem {
			nearlySorted := func(at int) []float64 {
				x := g.sorted(n)
				x[at] = -x[at] / 2
				return x
			}
			return Problem{X: nearlySorted(n - 1), A: g.masses(n), Y: nearlySorted(choose(g, 0, n*3/4, n-1)), B: g.masses(n)}
		}},
		{"descending points", "points reversed without their weights", func(g generator, n int) Problem {
			return Problem{X: scaled(-1, g.sorted(n)), A: g.masses(n), Y: scaled(-1, g.sorted(n)), B: g.masses(n)}
		}},
		{"equal weights but for one", "uniformity checked on part of a list", func(g generator, n int) Problem {
			p := Problem{X: g.scattered(n), A: g.ones(n), Y: g.scattered(n), B: g.ones(n)}
			p.A[n-1]++
			p.B[choose(g, n/2, n-1)]++
			return p
		}},
		{"the same points and weights, paired otherwise", "measures taken for equal from their lists", func(g generator, n int) Problem {
			x, a := g.scattered(n), g.counts(n)
			if n%2 == 0 {
				return Problem{X: x, A: a, Y: x, B: turned(a)}
			}
			return Problem{X: x, A: a, Y: turned(x), B: a}
		}},
		{"the same ends and mean", "measures or grids taken for equal from a summary", func(g generator, n int) Problem {
			mirrored := func() []float64 {
				half := append(fill(max(n/2-1, 0), func(int) float64 { return float64(g.IntN(64)) / 16 }), 4)
				return slices.Sorted(slices.Values(slices.Concat(scaled(-1, half), half)))
			}
			x, y := mirrored(), mirrored()
			return Problem{X: x, A: g.ones(len(x)), Y: y, B: g.ones(len(y))}
		}},
		{"supports that do not overlap", "a wrong shortcut for measures that lie apart", func(g generator, n int) Problem {
			side, gap := float64(1-n%2*2), []float64{1.25, 3, 0.25}[n%3]
			beyond := func(sign float64) []float64 {
				return fill(n, func(int) float64 { return sign * (gap/2 + g.Float64()/2) })
			}
			return Problem{X: beyond(side), A: g.counts(n), Y: beyond(-side), B: g.counts(n)}
		}},
		{"a few points, many times", "long runs of ties mishandled", func(g generator, n int) Problem {
			few := func() []float64 { return fill(n, func(int) float64 { return choose(g, 0, 0, 1.5, -1) }) }
			return Problem{X: few(), A: g.counts(n), Y: few(), B: g.ones(n)}
		}},
		{"weights with an extreme sum", "an epsilon in the sum of the weights, or overflow", func(g generator, n int) Problem {
			return Problem{X: g.scattered(n), A: g.extreme(n, n%2 == 0), Y: g.scattered(n), B: g.extreme(n, n%3 == 0)}
		}},
	},
	Matrix: {
		{"equal distances", "a wrong shortcut for total variation", func(g generator, n int) Problem {
			c := choose(g, 0.375, 1, 1.5, 5)
			return matrix(symmetric(n, func(int, int) float64 { return c }), g.counts)
		}},
		{"sorted points on a line", "a wrong shortcut for histograms", func(g generator, n int) Problem {
			x := scaled(0.125, choose(g, g.ones, g.counts, g.counts)(n))
			for i := 1; i < n; i++ {
				x[i] += x[i-1]
			}
			return matrix(onLine(x), g.counts)
		}},
		{"one atom against many", "a wrong shortcut for a point mass", func(g generator, n int) Problem {
			p := Problem{Cost: g.cityBlocks(n), A: make([]float64, n), B: g.counts(n)}
			if p.A[g.IntN(n)] = 3; n%2 == 0 {
				p.A, p.B = p.B, p.A
			}
			return p
		}},
		{"weights with an extreme sum", "an epsilon in the sum of the weights, or overflow", func(g generator, n int) Problem {
			return Problem{Cost: g.cityBlocks(n), A: g.extreme(n, n%2 == 0), B: g.extreme(n, n%3 == 0)}
		}},
	},
}

func (g generator) sorted(n int) []float64 { return slices.Sorted(slices.Values(g.scattered(n))) }

// extreme weights are as small or large as likelihoods are, yet a product of two is still representable.
func (g generator) extreme(n int, large bool) []float64 {
	return scaled(math.Ldexp(1, (2*bit(large)-1)*3*g.span()), g.masses(n))
}

// turned returns xs with its middle half reversed, which keeps its ends, its sum and its sorted order.
func turned(xs []float64) []float64 {
	xs = slices.Clone(xs)
	slices.Reverse(xs[len(xs)/4 : len(xs)-len(xs)/4])
	return xs
}

// onLine is the metric of the points x.
func onLine(x []float64) [][]float64 {
	return symmetric(len(x), func(i, j int) float64 { return math.Abs(x[i] - x[j]) })
}
