package exact

import (
	"context"
	"fmt"
	"math/big"

	"github.com/mixbound/mixbound/internal/simplex"
)

// An Axiom is one of the conditions for a matrix to be a metric.
type Axiom int

// The axioms.
const (
	NonNegative Axiom = iota
	Positive
	ZeroDiagonal
	Symmetric
	Triangle
)

// A MetricError says why a matrix is not a metric. Indices count from 0.
type MetricError struct {
	Axiom Axiom
	I, J  int // the row and the column of the entry at fault
	Via   int // for the triangle inequality, the point through which the way is shorter
}

func (e *MetricError) Error() string { return e.From(0) }

// From returns the message, with rows and columns counted from first.
func (e *MetricError) From(first int) string {
	i, j, via := e.I+first, e.J+first, e.Via+first
	return "not a metric: " + [...]string{
		NonNegative:  fmt.Sprintf("the distance (%d, %d) is negative or not finite", i, j),
		Positive:     fmt.Sprintf("the distance (%d, %d) between distinct points is not positive", i, j),
		ZeroDiagonal: fmt.Sprintf("the diagonal entry (%d, %d) is not zero", i, j),
		Symmetric:    fmt.Sprintf("the distances (%d, %d) and (%d, %d) are not symmetric", i, j, j, i),
		Triangle: fmt.Sprintf("the triangle inequality fails: the distance (%d, %d) exceeds (%d, %d) plus (%d, %d)",
			i, j, i, via, via, j),
	}[e.Axiom]
}

// CheckMetric returns a [*MetricError] unless the matrix is a metric, in which atoms may coincide.
func (g *Ground) CheckMetric(ctx context.Context) error {
	small := true // sums are exact in floating point
	for i, row := range g.rows {
		small = small && bitLen(row) <= 52
		for j, d := range row {
			switch {
			case d.Sign() < 0:
				return &MetricError{Axiom: NonNegative, I: i, J: j}
			case i == j && d.Sign() != 0:
				return &MetricError{Axiom: ZeroDiagonal, I: i, J: j}
			case j < i && d.Cmp(g.rows[j][i]) != 0:
				return &MetricError{Axiom: Symmetric, I: i, J: j}
			}
		}
	}
	factor, margin := 1+0x1p-48, 0x1p-1000
	if small {
		factor, margin = 1, 0
	}
	var sum big.Int
	return simplex.Detours(ctx, g.rough, factor, margin, func(i, j int) error {
		bar, from, to := factor*g.rough[i][j]+margin, g.rough[i], g.rough[j]
		for k := range from {
			if from[k]+to[k] <= bar && sum.Add(g.rows[i][k], g.rows[j][k]).Cmp(g.rows[i][j]) < 0 {
				return &MetricError{Axiom: Triangle, I: i, J: j, Via: k}
			}
		}
		return nil
	})
}
