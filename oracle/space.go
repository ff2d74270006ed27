package oracle

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/internal/exact"
	"github.com/mixbound/mixbound/oracle/certificate"
)

// A MetricError says why a matrix is not a metric. Its fields I and J are the row and the column of
// the entry at fault, from 0. Its method From(1) gives the message with indices counted from 1.
type MetricError = exact.MetricError

// A Space is a finite metric space with rational distances. It is immutable.
type Space struct {
	// The solver and the checker each read the distances for themselves.
	ground  *exact.Ground
	checker *certificate.Space
}

// NewSpace returns the space in which rho[i][j] is the distance between points i and j.
// If rho is square but no metric, the error is a [*MetricError], which names the axiom and the indices.
// It takes cubic time.
func NewSpace(rho [][]*big.Rat) (*Space, error) {
	ground, err := metricGround(context.Background(), rho)
	if err != nil {
		return nil, err
	}
	if i, j, found := ground.Coincident(); found {
		return nil, &MetricError{Axiom: exact.Positive, I: i, J: j}
	}
	checker, err := certificate.Matrix(rho)
	if err != nil {
		return nil, err
	}
	return &Space{ground, checker}, nil
}

func metricGround(ctx context.Context, rho [][]*big.Rat) (*exact.Ground, error) {
	ground, err := exact.Matrix(rho)
	if err != nil {
		return nil, err
	}
	return ground, ground.CheckMetric(ctx)
}

// Line returns the space of the given points, which must be distinct, under |x - y|.
// It takes linear memory, and distances on it take O(n log n) operations.
func Line(points []*big.Rat) (*Space, error) {
	column := slices.Collect(slices.Chunk(points, 1))
	ground, err := exact.Points(string(certificate.Euclidean), column)
	if err != nil {
		return nil, err
	}
	if i, j, found := ground.Coincident(); found {
		return nil, fmt.Errorf("points %d and %d are not distinct: both are %s", i, j, points[i].RatString())
	}
	checker, err := certificate.Points(certificate.Euclidean, column)
	if err != nil {
		return nil, err
	}
	return &Space{ground, checker}, nil
}

// Len returns the number of points.
func (s *Space) Len() int { return s.ground.Len() }

// Distance returns the distance between points i and j.
func (s *Space) Distance(i, j int) *big.Rat { return s.ground.Distance(i, j) }

// Diameter returns the largest distance.
func (s *Space) Diameter() *big.Rat { return s.ground.Diameter() }

// Truncate returns the same points under min(rho, level). It checks the axioms afresh.
func (s *Space) Truncate(level *big.Rat) (*Space, error) {
	if level == nil || level.Sign() <= 0 {
		return nil, errors.New("the truncation level must be positive")
	}
	rho := make([][]*big.Rat, s.Len())
	for i := range rho {
		rho[i] = make([]*big.Rat, s.Len())
		for j := range rho {
			if rho[i][j] = s.Distance(i, j); rho[i][j].Cmp(level) > 0 {
				rho[i][j] = level
			}
		}
	}
	return NewSpace(rho)
}
