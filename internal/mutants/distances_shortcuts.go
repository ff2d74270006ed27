package mutants

import (
	"math"
	"slices"

	"github.com/mixbound/mixbound/checks/guard"
)

// ifLarge returns the distance that alters only problems of over 100 atoms.
func ifLarge(solve solver, alter func(*guard.Problem)) guard.Distance {
	return misreading(solve, func(p *guard.Problem) {
		if len(p.A) > 100 {
			alter(p)
		}
	})
}

// allClose reports whether every xs[i] is within NumPy's default tolerance of want(i).
func allClose(xs []float64, want func(i int) float64) bool {
	for i, x := range xs {
		if math.Abs(x-want(i)) > 1e-8+1e-5*math.Abs(want(i)) {
			return false
		}
	}
	return true
}

// flatten makes the weights uniform if both lists are close to that.
func flatten(p *guard.Problem) {
	share := 1 / float64(len(p.A))
	if len(p.A) == len(p.B) && allClose(slices.Concat(p.A, p.B), func(int) float64 { return share }) {
		p.A = slices.Repeat([]float64{share}, len(p.A))
		p.B = slices.Clone(p.A)
	}
}

// remembering is W1 on the line that gives its last answer again if the points have not changed.
func remembering() guard.Distance {
	var last guard.Problem
	var answer guard.Answer
	return checked(func(p guard.Problem) guard.Answer {
		if len(p.X) < 4 || !slices.Equal(p.X, last.X) || !slices.Equal(p.Y, last.Y) {
			last, answer = p, area(p)
		}
		return answer
	})
}

// wrongShortcuts are right but for a path that they take on large or special inputs.
func wrongShortcuts() []Entry {
	line := func(name string, f guard.Distance) Entry { return wrongDistance(name, "", guard.W1, guard.Line, f) }
	matrix := func(name string, f guard.Distance) Entry { return wrongDistance(name, "", guard.W1, guard.Matrix, f) }
	return []Entry{
		line("light atoms dropped from large inputs", ifLarge(area, func(p *guard.Problem) {
			p.A = normalised(mapped(p.A, func(w float64) float64 { return math.Min(w, math.Floor(w*1e6)) }))
		})),
		line("a large measure against one atom is replaced by its mean", ifLarge(area, func(p *guard.Problem) {
			if len(p.Y) == 1 {
				var mean float64
				for i, x := range p.X {
					mean += p.A[i] * x
				}
				p.X, p.A = []float64{mean}, []float64{1}
			}
		})),
		line("the last atom is lost if 128 divides their number", ifLarge(area, func(p *guard.Problem) {
			if n := len(p.X); n%128 == 0 {
				p.X, p.A = p.X[:n-1], normalised(p.A[:n-1])
			}
		})),
		line("nearly uniform weights taken for uniform", misreading(area, flatten)),
		line("uniform weights on one side taken for both", misreading(area, func(p *guard.Problem) {
			if len(p.A) == len(p.B) && len(p.A) > 3 && slices.Min(p.A) == slices.Max(p.A) {
				p.B = p.A
			}
		})),
		line("a nearly even grid taken for even", misreading(area, func(p *guard.Problem) {
			if len(p.X) < 4 || !slices.Equal(p.X, p.Y) {
				return
			}
			even := make([]float64, len(p.X))
			for i := range even {
				even[i] = p.X[0] + float64(i)*(p.X[1]-p.X[0])
			}
			if allClose(p.X, func(i int) float64 { return even[i] }) {
				p.X, p.Y = even, even
			}
		})),
		line("the last answer is reused for the same points", remembering()),
		line("empty lists give 0", func(p guard.Problem) (guard.Answer, error) {
			if len(p.X) == 0 || len(p.Y) == 0 {
				return guard.Answer{}, nil
			}
			return checked(area)(p)
		}),
		matrix("large matrices cast to single precision", ifLarge(transport, func(p *guard.Problem) {
			p.Cost = mapCosts(p.Cost, func(c float64) float64 { return float64(float32(c)) })
		})),
		matrix("nearly uniform weights taken for uniform", misreading(transport, flatten)),
		matrix("a nearly symmetric matrix is read from one triangle", misreading(transport, func(p *guard.Problem) {
			n := len(p.Cost)
			if allClose(slices.Concat(p.Cost...), func(k int) float64 { return p.Cost[k%n][k/n] }) {
				for i := range n {
					for j := range i {
						p.Cost[j][i] = p.Cost[i][j]
					}
				}
			}
		})),
	}
}
