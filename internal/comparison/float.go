package comparison

// The solvers are accurate for the floats that they are given, but a typed 0.1
// is no float. Rounding moves each atom and changes each weight by about one
// part in 10¹⁶, which can be all of the answer: between 0.1 and 0.1 + 10⁻²⁰, or
// between weights that differ in their twelfth digit. So Float bounds what the
// rounding can have done, and makes up to three attempts:
//
//  1. Round the numbers as they are.
//  2. Cancel the mass that the two sides share, and move the origin into the
//     data, both exactly. Then round.
//  3. Solve exactly.
//
// Two histograms on the same points with nearly equal weights would fail the
// first attempt, so they begin by cancelling row against row.

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/internal/table"
	"github.com/mixbound/mixbound/numeric/distance"
)

const (
	// roundingTolerance is the share of 1e-9 that the solvers leave for the rounding of their input.
	roundingTolerance = 4e-10
	// roundoff bounds the relative error of a rounded number, with room for the bounds' own rounding.
	roundoff = 0x1.1p-53
	// tiny bounds the error of a number that underflows.
	tiny = math.SmallestNonzeroFloat64
)

// Float returns the distance to a relative 1e-9. It is a rational only so that it has no limits of range.
func (c *Comparison) Float(ctx context.Context) (*big.Rat, error) {
	solve := c.solveClouds
	var first [2]rounded
	if c.matrix != nil {
		m, err := c.floatMatrix(ctx)
		if err != nil {
			return nil, err
		}
		solve = func(ctx context.Context, r [2]rounded) (float64, bool) { return c.solveMatrix(ctx, m, r) }
		first = [2]rounded{roundWeights(c.histogram(0)), roundWeights(c.histogram(1))}
	} else {
		first = c.round()
	}
	cancelled := func(sites []int, points [][]table.Number) (*big.Rat, bool, error) {
		parts, excess, err := c.cancel(sites, points)
		if err != nil || excess.Sign() == 0 {
			return excess, true, err
		}
		if value, ok := solve(ctx, parts); ok {
			return excess.Mul(excess, new(big.Rat).SetFloat64(value)), true, nil
		}
		return nil, ctx.Err() != nil, ctx.Err()
	}
	if c.nearlyEqualHistograms(first) {
		if value, done, err := cancelled(c.rowSites()); done {
			return value, err
		}
	}
	if value, ok := solve(ctx, first); ok {
		return new(big.Rat).SetFloat64(value), nil
	}
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if value, done, err := cancelled(c.sites()); done {
		return value, err
	}

	if err := c.within(true); err != nil {
		return nil, fmt.Errorf("%w, and float64 cannot give this distance to a relative 1e-9", err)
	}
	exactly := c.Exact
	if c.matrix != nil {
		exactly = c.nearlyMetric
	}
	p, err := exactly(ctx)
	if err != nil {
		return nil, err
	}
	return p.High, nil
}

// A rounded is one side in float64.
type rounded struct {
	coordinates, weights []float64
	dimension            int
	// moved and reweighted report that some coordinate, or some weight, is not exact.
	moved, reweighted bool
}

func (r rounded) cloud() distance.Cloud {
	return distance.Cloud{Points: rows(r.coordinates, r.dimension), Weights: r.weights}
}

// discrete reports that only the equality of coordinates matters.
func (c *Comparison) discrete() bool { return c.Kind == distance.TV || c.Metric == distance.Hamming }

func (c *Comparison) round() (r [2]rounded) {
	names := newNumbering(0)
	for i, side := range c.Sides {
		r[i].dimension = side.Dimension
		r[i].weights, r[i].reweighted = floats(side.Weights)
		if !c.discrete() {
			r[i].coordinates, r[i].moved = floats(side.Coordinates)
			continue
		}
		r[i].coordinates = make([]float64, len(side.Coordinates))
		for k, x := range side.Coordinates {
			r[i].coordinates[k] = float64(names.of(x))
		}
	}
	return r
}

func floats(numbers []table.Number) (xs []float64, inexact bool) {
	if numbers == nil {
		return nil, false
	}
	xs = make([]float64, len(numbers))
	for i, n := range numbers {
		xs[i], inexact = n.Float(), inexact || !n.IsFloat()
	}
	return xs, inexact
}

func roundWeights(weights []*big.Rat) (r rounded) {
	for _, w := range weights {
		x, same := w.Float64()
		r.weights, r.reweighted = append(r.weights, x), r.reweighted || !same
	}
	return r
}

// solveClouds reports whether it has the distance. Whatever a solver refuses,
// such as a number that overflows, is left to the next attempt.
func (c *Comparison) solveClouds(ctx context.Context, r [2]rounded) (value float64, ok bool) {
	if r[0].dimension == 1 && !c.discrete() { // as Between would, without a slice for each point
		line := distance.LineKR
		if c.Kind == distance.W1 {
			line = distance.LineW1
		}
		value, err := line(r[0].coordinates, r[0].weights, r[1].coordinates, r[1].weights)
		return value, err == nil && c.cloudError(r) <= roundingTolerance*value
	}
	value, err := distance.Between(ctx, c.Kind, c.Metric, r[0].cloud(), r[1].cloud())
	return value, err == nil && c.cloudError(r) <= roundingTolerance*value
}

// cloudError bounds the distance of both sides from their typed selves.
func (c *Comparison) cloudError(r [2]rounded) (bound float64) {
	for _, side := range r {
		size := func(i int) (sum float64) { // at least the distance of point i from the origin
			for _, x := range side.coordinates[i*side.dimension:][:side.dimension] {
				sum += math.Abs(x)
			}
			return sum
		}
		n := len(side.coordinates) / side.dimension
		if side.moved {
			mean, _ := side.average(n, size)
			bound += roundoff*mean + float64(side.dimension)*tiny
		}
		if c.Metric == distance.Hamming {
			size = func(int) float64 { return float64(side.dimension) }
		}
		bound += c.weightError(side, n, size)
	}
	return bound
}

// weightError bounds the effect of rounding the weights, which is a roundoff times
// the mean deviation of a test function. That is at most 1, or for W1 twice the
// mean of reach(i), the distance of point i from any fixed point.
func (c *Comparison) weightError(r rounded, n int, reach func(i int) float64) float64 {
	if !r.reweighted {
		return 0
	}
	if c.Kind != distance.W1 {
		reach = func(int) float64 { return 0.5 }
	}
	mean, underflow := r.average(n, reach)
	return 2*roundoff*mean + 4*underflow
}

// average returns the mean of f ≥ 0 under the weights, and a bound on what underflow hides of it.
func (r rounded) average(n int, f func(i int) float64) (mean, underflow float64) {
	largest := 1.0
	if r.weights != nil {
		largest = slices.Max(r.weights)
	}
	var total, most float64
	for i := range n {
		weight, value := 1.0, f(i)
		if r.weights != nil {
			weight = r.weights[i] / largest
		}
		total, mean, most = total+weight, mean+weight*value, max(most, value)
	}
	return mean / total, float64(n) * max(tiny/largest, tiny) * most
}

func (c *Comparison) floatMatrix(ctx context.Context) (*distance.Matrix, error) {
	rho := make([][]float64, len(c.matrix.Entries))
	for i, row := range c.matrix.Entries {
		rho[i], _ = floats(row)
		for j, d := range rho[i] {
			if math.IsInf(d, 0) || math.Abs(d) < 0x1p-1022 && row[j].Sign() != 0 {
				return nil, fmt.Errorf("%s: %.40s is beyond the range of float64; give --exact", c.matrix.Where(i), row[j])
			}
		}
	}
	m, err := distance.NewMatrix(ctx, rho)
	return m, c.locate(err)
}

// solveMatrix is solveClouds for a matrix, whose own rounding changes the distance by a relative roundoff.
func (c *Comparison) solveMatrix(ctx context.Context, m *distance.Matrix, r [2]rounded) (value float64, ok bool) {
	s, err := m.Solve(ctx, c.Kind, r[0].weights, r[1].weights)
	if err != nil {
		return 0, false
	}
	bound := 0.0
	for _, side := range r {
		centre := c.matrix.Entries[slices.Index(side.weights, slices.Max(side.weights))]
		bound += c.weightError(side, len(centre), func(i int) float64 { return centre[i].Float() })
	}
	return s.Value, bound <= roundingTolerance*s.Value
}
