package distance

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mixbound/mixbound/internal/exact"
	"github.com/mixbound/mixbound/internal/simplex"
)

// matrixRounding is the relative amount by which a matrix may miss symmetry and the triangle
// inequality. It covers distances that were computed in float64 and saved with 15 digits.
const matrixRounding = 1e-13

// A MetricError says why a matrix is not a metric. Its fields I and J are the row and the column of
// the entry at fault, from 0. Its method From(1) gives the message with indices counted from 1.
type MetricError = exact.MetricError

// A Matrix holds the distances between the points of a finite metric space. It is immutable.
type Matrix struct {
	rho [][]float64
}

// NewMatrix checks that rho is a metric, and keeps a copy. Distinct points may be at distance zero,
// and symmetry and the triangle inequality may be off by a relative 1e-13, as rounding leaves them.
// If rho is square but no metric, the error is a [*MetricError]. It takes cubic time.
func NewMatrix(ctx context.Context, rho [][]float64) (*Matrix, error) {
	if len(rho) == 0 {
		return nil, errors.New("there are no points")
	}
	for i, row := range rho {
		if len(row) != len(rho) {
			return nil, fmt.Errorf("the distance matrix is not square: it has %d rows, and row %d has %d entries", len(rho), i, len(row))
		}
	}
	rho = slices.Collect(slices.Chunk(slices.Concat(rho...), len(rho)))
	for i, row := range rho {
		for j, d := range row {
			switch {
			case !(d >= 0 && d <= math.MaxFloat64):
				return nil, &MetricError{Axiom: exact.NonNegative, I: i, J: j}
			case i == j && d != 0:
				return nil, &MetricError{Axiom: exact.ZeroDiagonal, I: i, J: j}
			case j < i && d != rho[j][i]:
				least := min(d, rho[j][i])
				if math.Abs(d-rho[j][i]) > matrixRounding*least {
					return nil, &MetricError{Axiom: exact.Symmetric, I: i, J: j}
				}
				row[j], rho[j][i] = least, least
			}
		}
	}
	err := simplex.Detours(ctx, rho, 1-matrixRounding, 0, func(i, j int) error {
		via := i
		for k := range rho {
			if rho[i][k]+rho[j][k] < rho[i][via]+rho[j][via] {
				via = k
			}
		}
		return &MetricError{Axiom: exact.Triangle, I: i, J: j, Via: via}
	})
	if err != nil {
		return nil, err
	}
	return &Matrix{rho}, nil
}

// Solve returns a distance between the weights a and b, one for each point. They are divided by
// their sum, and nil means equal weights. The value is within a relative 1e-9 of the distance
// between exactly these floats, or there is an error. No argument is modified.
func (m *Matrix) Solve(ctx context.Context, kind Kind, a, b []float64) (Solution, error) {
	n := len(m.rho)
	if err := checkKind(kind); err != nil {
		return Solution{}, err
	}
	pair, err := normalise(a, n, b, n, false)
	if err != nil {
		return Solution{}, err
	}
	g := ground{site: make([]int, n), sites: n, scale: 1, radius: slices.Max(m.rho[0])}
	for i := range g.site {
		g.site[i] = i
	}
	if g.radius > 0x1p900 {
		g.scale, g.radius = 0x1p-124, g.radius*0x1p-124
	}
	g.costs = func(sources, sinks []int) *simplex.Costs { return simplex.MatrixCosts(m.rho, sources, sinks, g.scale) }
	if s, accurate, err := g.solve(ctx, kind, pair, true); accurate || err != nil {
		return s, err
	}

	exactPair, err := exact.Normalised(rationals(a), n, rationals(b), n, false)
	if err != nil {
		return Solution{}, err
	}
	exactGround, err := exact.Matrix(rationalRows(m.rho))
	if err != nil {
		return Solution{}, err
	}
	return solveExactly(ctx, kind, exactGround, exactPair)
}
