package mutants

import (
	"math"
	"slices"

	"github.com/mixbound/mixbound/checks/guard"
)

// wrongGuesses take an input for one with more structure than it has, or mishandle a structure that it does have.
func wrongGuesses() []Entry {
	line := func(name string, f guard.Distance) Entry { return wrongDistance(name, "", guard.W1, guard.Line, f) }
	sorted := func(xs []float64) []float64 { return slices.Sorted(slices.Values(xs)) }
	return []Entry{
		line("the check for sorted points misses the last", misreading(area, func(p *guard.Problem) {
			if n := len(p.X); n > 8 && slices.IsSorted(p.X[:n-1]) {
				slices.Sort(p.X)
			}
		})),
		line("the same points and the same weights taken for equal measures", misreading(area, func(p *guard.Problem) {
			if len(p.X) > 3 && slices.Equal(sorted(p.X), sorted(p.Y)) && slices.Equal(sorted(p.A), sorted(p.B)) {
				p.Y, p.B = p.X, p.A
			}
		})),
		line("1e-30 added to the sum of the weights", misreporting(area, func(p guard.Problem, a *guard.Answer) { a.Value *= 1 - 1e-30/(sum(p.A)+1e-30) })),
		line("ties counted in a byte", misreading(area, func(p *guard.Problem) {
			ties := map[float64]int{}
			for i, x := range p.X {
				if ties[x]++; ties[x] > math.MaxUint8 {
					p.A[i] = 0
				}
			}
		})),
		line("a sort by bits puts -0 before every other point", misreading(area, func(p *guard.Problem) {
			for i, x := range p.X {
				if x == 0 && math.Signbit(x) {
					p.X[i] = slices.Min(p.X)
				}
			}
		})),
		line("a buffer keeps atoms of a much larger input", reusingBuffer()),
		wrongDistance("equal distances taken for 1", "", guard.W1, guard.Matrix, misreading(transport, func(p *guard.Problem) {
			if len(p.Cost) > 4 && len(slices.Compact(sorted(slices.Concat(p.Cost...)))) == 2 {
				p.Cost = mapCosts(p.Cost, func(c float64) float64 { return min(math.Ceil(c), 1) })
			}
		})),
	}
}

// reusingBuffer is W1 on the line whose path for large inputs reads a stale atom, once its buffer has held far more.
func reusingBuffer() guard.Distance {
	var longest []float64
	return misreading(area, func(p *guard.Problem) {
		if n := len(p.X); n > len(longest) {
			longest = p.X
		} else if n > 400 && len(longest) > max(2*n, 2000) {
			p.X[n-1] = longest[n]
		}
	})
}
