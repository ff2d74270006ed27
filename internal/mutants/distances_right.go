package mutants

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/mixbound/mixbound/checks/guard"
	"github.com/mixbound/mixbound/numeric/distance"
)

func rightDistances() []Entry {
	right := func(name string, kind guard.Kind, space guard.Space, f guard.Distance) Entry {
		return Entry{Name: name, Subject: describe(kind, space), run: onInputs(kind, space, f)}
	}
	return []Entry{
		right("the area between the CDFs", guard.W1, guard.Line, checked(area)),
		right("matching quantiles", guard.W1, guard.Line, checked(quantiles)),
		right("this project's LineKR", guard.KR, guard.Line, lineKR),
		right("shortest augmenting paths, with a certificate", guard.W1, guard.Matrix, checked(transport)),
		right("shortest augmenting paths, with a certificate", guard.KR, guard.Matrix, checked(transport)),
	}
}

func lineKR(p guard.Problem) (guard.Answer, error) {
	value, err := distance.LineKR(p.X, p.A, p.Y, p.B)
	return guard.Answer{Value: value}, err
}

// A solver is given a valid problem of its own, whose weights sum to 1.
type solver func(guard.Problem) guard.Answer

// checked refuses invalid problems, and passes a normalised copy of the others to solve.
func checked(solve solver) guard.Distance {
	return func(p guard.Problem) (guard.Answer, error) {
		if len(p.A) != len(p.X)+len(p.Cost) || len(p.B) != len(p.Y)+len(p.Cost) {
			return guard.Answer{}, errors.New("lengths differ")
		}
		if sum(p.A) == 0 || sum(p.B) == 0 {
			return guard.Answer{}, errors.New("no mass")
		}
		p.A, p.B = normalised(p.A), normalised(p.B)
		p.X, p.Y, p.Cost = slices.Clone(p.X), slices.Clone(p.Y), mapCosts(p.Cost, func(c float64) float64 { return c })
		return solve(p), nil
	}
}

func sum(xs []float64) (total float64) {
	for _, x := range xs {
		total += x
	}
	return total
}

func mapped(xs []float64, f func(float64) float64) []float64 {
	out := make([]float64, len(xs))
	for i, x := range xs {
		out[i] = f(x)
	}
	return out
}

func normalised(weights []float64) []float64 {
	total := sum(weights)
	return mapped(weights, func(w float64) float64 { return w / total })
}

func mapCosts(cost [][]float64, f func(float64) float64) (out [][]float64) {
	for _, row := range cost {
		out = append(out, mapped(row, f))
	}
	return out
}

type atom struct{ at, mass float64 }

func sortedAtoms(points, masses []float64) []atom {
	atoms := make([]atom, len(points))
	for i := range atoms {
		atoms[i] = atom{points[i], masses[i]}
	}
	slices.SortFunc(atoms, func(a, b atom) int { return cmp.Compare(a.at, b.at) })
	return atoms
}

// area is W1 on the line.
func area(p guard.Problem) guard.Answer {
	atoms := sortedAtoms(slices.Concat(p.X, p.Y), slices.Concat(p.A, mapped(p.B, func(w float64) float64 { return -w })))
	var excess, value float64
	for i, a := range atoms[:len(atoms)-1] {
		excess += a.mass
		value += math.Abs(excess) * (atoms[i+1].at - a.at)
	}
	return guard.Answer{Value: value}
}

// quantiles is W1 on the line. For KR it is the cost of the same plan, which is too high.
func quantiles(p guard.Problem) guard.Answer { return quantilesWithin(p, math.MaxInt) }

func quantilesWithin(p guard.Problem, iterations int) guard.Answer {
	from, to := sortedAtoms(p.X, p.A), sortedAtoms(p.Y, p.B)
	var value float64
	for ; len(from) > 0 && len(to) > 0 && iterations > 0; iterations-- {
		mass := min(from[0].mass, to[0].mass)
		value += mass * ground(p.Kind, math.Abs(from[0].at-to[0].at))
		from[0].mass -= mass
		to[0].mass -= mass
		if from[0].mass == 0 {
			from = from[1:]
		} else {
			to = to[1:]
		}
	}
	return guard.Answer{Value: value}
}

func ground(kind guard.Kind, distance float64) float64 {
	if kind == guard.KR {
		return min(distance, 2)
	}
	return distance
}
