package guard

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Optimal plans and potentials are not unique, so they are verified and never compared.

// probabilities returns the weights divided by their sum.
func probabilities(weights []float64) []float64 {
	return floats.ScaleTo(make([]float64, len(weights)), 1/floats.SumCompensated(weights), weights)
}

// checkCoupling verifies that plan has the marginals of p and costs its exact value.
func (c precision) checkCoupling(p Problem, plan [][]float64, value float64) *Failure {
	a, b := probabilities(p.A), probabilities(p.B)
	if len(plan) != len(a) || slices.ContainsFunc(plan, func(row []float64) bool { return len(row) != len(b) }) {
		return failf(Coupling, "the coupling is not %d rows of %d", len(a), len(b))
	}
	slack := c.tolerance + c.rounding(p)
	var cost float64
	columns := make([]float64, len(b))
	for i, row := range plan {
		for j, mass := range row {
			if !(mass >= -slack) {
				return failf(Coupling, "the coupling has mass %v in row %d, column %d", mass, i, j)
			}
			cost += mass * p.cost(i, j)
		}
		if sum := floats.SumCompensated(row); !(math.Abs(sum-a[i]) <= slack) {
			return failf(Coupling, "row %d of the coupling sums to %v, not %v", i, sum, a[i])
		}
		floats.Add(columns, row)
	}
	for j, sum := range columns {
		if math.Abs(sum-b[j]) > slack {
			return failf(Coupling, "column %d of the coupling sums to %v, not %v", j, sum, b[j])
		}
	}
	if math.Abs(cost-value) > c.allowance(p, value) {
		return failf(Coupling, "the coupling costs %v, but the optimum is %v", cost, value)
	}
	return nil
}

// checkPotential verifies that f is 1-Lipschitz, atoms of zero mass included, and
// that it or -f attains the exact value. It has an entry for each row of a matrix,
// or for each of X and then each of Y. For KR it may be off centre: what is checked
// is that its values lie within 2 of each other.
func (c precision) checkPotential(p Problem, f []float64, value float64) *Failure {
	points := slices.Concat(p.X, p.Y)
	size, offset := len(points), len(p.X)
	distance := func(i, j int) float64 { return p.capped(math.Abs(points[i] - points[j])) }
	if p.space() == Matrix {
		size, distance = len(p.Cost), p.cost
	}
	if len(f) != size || !finite(f...) {
		return failf(Potential, "the potential is not %d finite numbers", size)
	}
	noise := c.rounding(p) * floats.Norm(f, math.Inf(1))
	for i := range f {
		for j := range i {
			if gap, most := math.Abs(f[i]-f[j]), distance(i, j); gap > most*(1+c.tolerance)+noise {
				return failf(Potential, "the potential is not feasible: entries %d and %d differ by %v, where at most %v is allowed", j, i, gap, most)
			}
		}
	}
	a, b := probabilities(p.A), probabilities(p.B)
	attained := math.Abs(floats.Dot(a, f[:len(a)]) - floats.Dot(b, f[offset:]))
	if math.Abs(attained-value) > c.allowance(p, value)+noise {
		return failf(Potential, "the potential attains %v, but the optimum is %v", attained, value)
	}
	return nil
}
