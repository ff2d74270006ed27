package mutants

import (
	"errors"
	"math"
	"slices"

	"github.com/mixbound/mixbound/checks/guard"
)

// misreading returns the distance that alters a valid problem before solving it.
func misreading(solve solver, alter func(*guard.Problem)) guard.Distance {
	return checked(func(p guard.Problem) guard.Answer {
		alter(&p)
		return guard.Answer{Value: solve(p).Value}
	})
}

// misreporting returns the distance that alters the right answer.
func misreporting(solve solver, alter func(guard.Problem, *guard.Answer)) guard.Distance {
	return func(p guard.Problem) (guard.Answer, error) {
		answer, err := checked(solve)(p)
		if err == nil {
			alter(p, &answer)
		}
		return answer, err
	}
}

// recosting returns the distance that maps each cost, given the largest, before solving.
func recosting(f func(cost, largest float64) float64) guard.Distance {
	return misreading(transport, func(p *guard.Problem) {
		largest := slices.Max(slices.Concat(p.Cost...))
		p.Cost = mapCosts(p.Cost, func(c float64) float64 { return f(c, largest) })
	})
}

func wrongDistance(name, source string, kind guard.Kind, space guard.Space, f guard.Distance) Entry {
	return Entry{Name: name, Source: source, Subject: describe(kind, space), Mutant: true, run: onInputs(kind, space, f)}
}

func wrongOnLine() []Entry {
	w1 := func(name, source string, f guard.Distance) Entry {
		return wrongDistance(name, source, guard.W1, guard.Line, f)
	}
	kr := func(name string, f guard.Distance) Entry { return wrongDistance(name, "", guard.KR, guard.Line, f) }
	right := checked(area)
	return []Entry{
		w1("points sorted, weights not", "POT 138", misreading(area, func(p *guard.Problem) { slices.Sort(p.X); slices.Sort(p.Y) })),
		w1("an iteration cap hit silently", "POT 24", checked(func(p guard.Problem) guard.Answer { return quantilesWithin(p, 3000) })),
		w1("single-precision masses that miss 1 are taken as they are", "POT 342", func(p guard.Problem) (guard.Answer, error) {
			answer, err := right(p)
			if err == nil && math.Abs(sum(p.A)-1) < 1e-6 {
				p.B = normalised(p.B)
				answer = area(p)
			}
			return answer, err
		}),
		w1("zero masses shift the indices", "R transport 0.12", misreading(area, func(p *guard.Problem) {
			p.A = slices.DeleteFunc(p.A, func(w float64) bool { return w == 0 })
			p.X = p.X[:len(p.A)]
		})),
		w1("the first measure passed twice", "OpenCvSharp 710", misreading(area, func(p *guard.Problem) { p.Y, p.B = p.X, p.A })),
		w1("zero total mass gives a number", "OpenCV 5311", func(p guard.Problem) (guard.Answer, error) {
			if sum(p.B) == 0 {
				return guard.Answer{}, nil
			}
			return right(p)
		}),
		w1("negative for near measures", "GeomLoss 24", misreporting(area, func(_ guard.Problem, a *guard.Answer) {
			if a.Value > 0 && a.Value < 1e-5 {
				a.Value -= 1e-5
			}
		})),
		w1("duplicates dropped", "", misreading(area, func(p *guard.Problem) {
			seen := map[float64]bool{}
			for i, x := range p.X {
				if seen[x] && p.A[i] < 1 {
					p.A[i] = 0
				}
				seen[x] = seen[x] || p.A[i] > 0
			}
			p.A = normalised(p.A)
		})),
		w1("a histogram read as samples", "SciPy 15832", misreading(area, func(p *guard.Problem) {
			if one := func(float64) float64 { return 1 }; slices.Equal(p.X, p.Y) {
				p.X, p.A, p.Y, p.B = p.A, normalised(mapped(p.A, one)), p.B, normalised(mapped(p.B, one))
			}
		})),
		w1("the caller's weights are overwritten", "gonum v0.17.0", misreporting(area, func(p guard.Problem, _ *guard.Answer) { copy(p.A, normalised(p.A)) })),
		w1("a panic on a zero weight", "gonum v0.17.0", misreading(area, func(p *guard.Problem) {
			if slices.Contains(p.A, 0) {
				panic("weights must be positive")
			}
		})),
		w1("points cast to single precision", "", misreading(area, func(p *guard.Problem) {
			p.X = mapped(p.X, func(x float64) float64 { return float64(float32(x)) })
		})),
		w1("weights under 1e-10 dropped", "", misreading(area, func(p *guard.Problem) {
			for i, w := range p.B {
				if w < 1e-10 {
					p.B[i] = 0
				}
			}
		})),
		w1("measures of unequal size refused", "", func(p guard.Problem) (guard.Answer, error) {
			if len(p.X) != len(p.Y) {
				return guard.Answer{}, errors.New("sizes differ")
			}
			return right(p)
		}),
		w1("too large by one part in 10^8", "", misreporting(area, func(_ guard.Problem, a *guard.Answer) { a.Value *= 1 + 1e-8 })),
		kr("min(W1, 2)", misreporting(area, func(_ guard.Problem, a *guard.Answer) { a.Value = min(a.Value, 2) })),
		kr("the monotone plan, with its costs capped", checked(quantiles)),
	}
}

func wrongOnMatrices() []Entry {
	w1 := func(name, source string, f guard.Distance) Entry {
		return wrongDistance(name, source, guard.W1, guard.Matrix, f)
	}
	right := checked(transport)
	return []Entry{
		w1("an iteration cap hit silently", "POT 24", checked(func(p guard.Problem) guard.Answer { return transportWithin(p, 100) })),
		w1("integer costs give a zero plan", "POT 345", misreporting(transport, func(p guard.Problem, a *guard.Answer) {
			if costs := slices.Concat(p.Cost...); slices.Equal(costs, mapped(costs, math.Trunc)) {
				*a = guard.Answer{}
			}
		})),
		w1("huge unused costs swamp the rest", "POT 229", recosting(func(c, largest float64) float64 { return c + largest - largest })),
		w1("the potential is infeasible at atoms of zero mass", "POT pull 123", misreporting(transport, func(p guard.Problem, a *guard.Answer) {
			for i := range a.Potential {
				if p.A[i] == 0 && p.B[i] == 0 {
					a.Potential[i] = 0
				}
			}
		})),
		w1("lengths differ, and a number comes back", "POT 114", func(p guard.Problem) (guard.Answer, error) {
			if n := len(p.A); n == len(p.B) && n < len(p.Cost) {
				p.A, p.B = slices.Concat(p.A, make([]float64, len(p.Cost)-n)), slices.Concat(p.B, make([]float64, len(p.Cost)-n))
			}
			return right(p)
		}),
		hangs(),
		w1("the cost assumed to be a metric", "pyemd 36", misreading(transport, func(p *guard.Problem) {
			for i := range p.A {
				common := min(p.A[i], p.B[i])
				p.A[i], p.B[i] = p.A[i]-common, p.B[i]-common
			}
		})),
		w1("an absolute tolerance of 1e-10", "gonum v0.17.0", recosting(func(c, _ float64) float64 {
			if c > 0 && c < 1e-10 {
				return 1e-10
			}
			return c
		})),
		w1("costs rounded to a millionth of the largest", "", recosting(func(c, largest float64) float64 {
			if c == 0 {
				return 0
			}
			return math.Round(c/largest*1e6) * largest / 1e6
		})),
		w1("the measures swapped", "", misreading(transport, func(p *guard.Problem) { p.A, p.B = p.B, p.A })),
		w1("the right value with the independent coupling", "", misreporting(transport, func(p guard.Problem, a *guard.Answer) {
			for i, mass := range normalised(p.A) {
				a.Coupling[i] = mapped(normalised(p.B), func(w float64) float64 { return w * mass })
			}
		})),
		wrongDistance("the metric truncated at 1", "", guard.KR, guard.Matrix, recosting(func(c, _ float64) float64 { return min(c, 1) })),
	}
}
