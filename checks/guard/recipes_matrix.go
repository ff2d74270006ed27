package guard

import (
	"math"
	"math/bits"
	"slices"
)

// Most metrics here are integers times a power of two. They satisfy the triangle
// inequality exactly, so no program has cause to refuse them.

// symmetric returns the matrix with a zero diagonal and the given entries off it.
func symmetric(n int, entry func(i, j int) float64) [][]float64 {
	cost := table(n, func(int, int) float64 { return 0 })
	for i := range n {
		for j := range i {
			cost[i][j] = entry(i, j)
			cost[j][i] = cost[i][j]
		}
	}
	return cost
}

func rescaled(exponent int, cost [][]float64) [][]float64 {
	return table(len(cost), func(i, j int) float64 { return math.Ldexp(cost[i][j], exponent) })
}

// cityBlocks is the Manhattan distance between distinct points of a grid, about 8 wide.
func (g generator) cityBlocks(n int) [][]float64 {
	const side = 64
	cells := g.Perm(side * side)
	return symmetric(n, func(i, j int) float64 {
		return (math.Abs(float64(cells[i]/side-cells[j]/side)) + math.Abs(float64(cells[i]%side-cells[j]%side))) / 8
	})
}

// paths is the shortest-path metric of a complete graph.
func paths(n int, edge func(i, j int) float64) [][]float64 {
	cost := symmetric(n, edge)
	for k := range n {
		for i := range n {
			for j := range n {
				cost[i][j] = min(cost[i][j], cost[i][k]+cost[k][j])
			}
		}
	}
	return cost
}

func (g generator) smallIntegers(n int) [][]float64 {
	return paths(n, func(int, int) float64 { return float64(1 + g.IntN(7)) })
}

// longFractions has distances about 2 that use most of the precision.
func (g generator) longFractions(n int) [][]float64 {
	return rescaled(2-g.span(), paths(n, func(int, int) float64 { return float64(1 + g.Int64N(1<<g.span())) }))
}

// nearTies has distances that differ only in their late digits, so that many plans are nearly optimal.
func (g generator) nearTies(n int) [][]float64 {
	unit := math.Ldexp(1, -choose(g, g.span()/3, g.span()*2/3))
	return symmetric(n, func(int, int) float64 { return 1 + float64(float64(g.IntN(16))*unit) })
}

// wideLine is the metric of points on a line whose gaps cover the whole span.
func (g generator) wideLine(n int) [][]float64 {
	x, order := g.wideWeights(n), g.Perm(n)
	for i := 1; i < n; i++ {
		x[i] += x[i-1]
	}
	return rescaled(-g.span()/2, symmetric(n, func(i, j int) float64 { return math.Abs(x[order[i]] - x[order[j]]) }))
}

func (g generator) euclidean(n int) [][]float64 {
	x, y := g.scattered(n), g.scattered(n)
	return symmetric(n, func(i, j int) float64 {
		return math.Sqrt(float64((x[i]-x[j])*(x[i]-x[j])) + float64((y[i]-y[j])*(y[i]-y[j])))
	})
}

func (g generator) anyMetric(n int) [][]float64 {
	return choose(g, g.cityBlocks, g.smallIntegers, g.longFractions, g.nearTies, g.wideLine)(n)
}

func matrix(cost [][]float64, weights func(int) []float64) Problem {
	return Problem{Cost: cost, A: weights(len(cost)), B: weights(len(cost))}
}

// dyadic makes integer weights that are divided by their sum without rounding.
func dyadic(weights func(int) []float64) func(int) []float64 {
	return func(n int) []float64 { return toppedUp(weights(n)) }
}

func (g generator) mixedMatrix(n int) Problem {
	return matrix(g.anyMetric(n), choose(g, g.anyWeights, dyadic(g.sparse), dyadic(g.wideWeights)))
}

// noMetric has costs from 0 to 2, so that KR and W1 have the same optimum.
func (g generator) noMetric(cost [][]float64) Problem {
	_, exponent := math.Frexp(slices.Max(slices.Concat(cost...)))
	return matrix(rescaled(1-exponent, cost), dyadic(choose(g, g.counts, g.sparse)))
}

var matrixRecipes = []recipe{
	{"integers", "integer arithmetic", func(g generator, n int) Problem { return matrix(g.smallIntegers(n), g.counts) }},
	{"points in the plane", "a plan that is not optimal", func(g generator, n int) Problem { return matrix(g.euclidean(n), g.masses) }},
	{"equal weights on two halves", "degenerate pivots", func(g generator, n int) Problem {
		p := matrix(g.cityBlocks(n), g.ones)
		clear(p.A[:n/2])
		clear(p.B[n-n/2:])
		return p
	}},
	{"long fractions", "costs rounded to a grid, or to single precision", func(g generator, n int) Problem { return matrix(g.longFractions(n), g.counts) }},
	{"nearly tied costs", "stopping near the optimum", func(g generator, n int) Problem { return matrix(g.nearTies(n), g.counts) }},
	{"zero weights", "atoms of zero mass shift the indices, or spoil the potential", func(g generator, n int) Problem {
		return matrix(g.cityBlocks(n), dyadic(g.sparse))
	}},
	{"equal measures", "a distance from a measure to itself", func(g generator, n int) Problem {
		a := toppedUp(g.sparse(n))
		return Problem{Cost: g.anyMetric(n), A: a, B: scaled(choose(g, 1.0, 4), a)}
	}},
	{"nearly equal weights", "small differences of mass dropped", func(g generator, n int) Problem {
		a, b := g.nearlyEqual(n)
		return Problem{Cost: g.cityBlocks(n), A: a, B: b}
	}},
	{"nearly uniform weights", "weights that are close to uniform taken for uniform", func(g generator, n int) Problem {
		return matrix(g.cityBlocks(1<<(bits.Len(uint(n))-1)), g.nearlyUniform)
	}},
	{"costs over many orders of magnitude", "a tolerance relative to the largest cost", func(g generator, n int) Problem {
		return matrix(g.wideLine(n), dyadic(g.counts))
	}},
	{"weights over many orders of magnitude", "light atoms dropped", func(g generator, n int) Problem {
		return matrix(g.anyMetric(n), dyadic(g.wideWeights))
	}},
	{"huge unused costs", "huge costs swamp the rest", func(g generator, n int) Problem {
		// Two clusters, the even points and the odd, each with the same mass under both measures.
		near, huge := g.cityBlocks(n), choose(g, 1e9, 1e12, 1e15, 1e30)
		a := toppedUp(g.counts(n))
		b := slices.Clone(a)
		for i := range n {
			j := i%2 + 2*g.IntN(i/2+1)
			b[i], b[j] = b[j], b[i]
		}
		return Problem{A: a, B: b, Cost: symmetric(n, func(i, j int) float64 { return max(near[i][j], huge*indicator(i%2 != j%2)) })}
	}},
	{"a tiny scale", "an absolute tolerance", func(g generator, n int) Problem {
		return matrix(rescaled(-choose(g, g.span()/2, g.span()), g.cityBlocks(n)), dyadic(g.counts))
	}},
	{"a huge scale", "overflow, or a finite stand-in for infinity", func(g generator, n int) Problem {
		return matrix(rescaled(choose(g, g.span()/2, g.span()), g.cityBlocks(n)), g.counts)
	}},
	{"weights that do not sum to 1", "weights not divided by their sum", func(g generator, n int) Problem { return matrix(g.cityBlocks(n), g.unnormalised) }},
	{"weights that nearly sum to 1", "a sum near 1 taken for 1, or refused", func(g generator, n int) Problem {
		return matrix(g.cityBlocks(n), g.nearlyNormalised)
	}},
	{"coincident points", "no return when costs are 0", func(g generator, n int) Problem {
		x := g.integers(n)
		return g.noMetric(symmetric(n, func(i, j int) float64 { return math.Abs(math.Floor(x[i]/4) - math.Floor(x[j]/4)) }))
	}},
	{"no triangle inequality", "common mass cancelled, or mass routed through a third point", func(g generator, n int) Problem {
		x := g.shuffled(n)
		return g.noMetric(symmetric(n, func(i, j int) float64 { return (x[i] - x[j]) * (x[i] - x[j]) }))
	}},
	{"costs that are not symmetric", "the matrix transposed, or assumed to be a metric", func(g generator, n int) Problem {
		diagonal := g.IntN(2)
		return g.noMetric(table(n, func(i, j int) float64 { return float64(4+g.IntN(5)) * indicator(i != j || diagonal == 1) }))
	}},
	{"costs that are nearly symmetric", "a matrix that is close to symmetric taken for symmetric", func(g generator, n int) Problem {
		cost := g.smallIntegers(n)
		return g.noMetric(table(n, func(i, j int) float64 { return cost[i][j] + math.Ldexp(indicator(i < j), -g.span()/2) }))
	}},
	{"zero mass", "a number for a measure that does not exist", func(g generator, n int) Problem { return g.massless(matrix(g.smallIntegers(n), g.counts)) }},
	{"mismatched lengths", "a number for lists that do not match", func(g generator, n int) Problem {
		n = min(n+1, 3)
		lengths := choose(g, [2]int{n - 1, n}, [2]int{n, n - 1}, [2]int{n - 1, n - 1}, [2]int{n + 1, n}, [2]int{n, n + 1}, [2]int{n + 1, n + 1})
		return Problem{Cost: g.smallIntegers(n), A: g.counts(lengths[0]), B: g.counts(lengths[1])}
	}},
}
