package chain

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mixbound/mixbound/numeric/distance"
)

// Space is a finite metric space. It is immutable.
type Space struct {
	size    int
	points  []float64        // on the line, or else
	matrix  *distance.Matrix // any metric
	lattice lattice          // the points again, if all are whole numbers
}

// Line returns the space of the given points, which must be distinct, under
// |x - y|. One KR there takes O(n log n) time, and O(n) on whole numbers.
func Line(points []float64) (*Space, error) {
	if len(points) == 0 {
		return nil, errors.New("a space needs at least one point")
	}
	for i, x := range points {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return nil, fmt.Errorf("point %d is %v", i, x)
		}
		if twin := slices.Index(points, x); twin < i {
			return nil, fmt.Errorf("points %d and %d are both %v", twin, i, x)
		}
	}
	return &Space{size: len(points), points: slices.Clone(points), lattice: newLattice(points)}, nil
}

// NewSpace returns the space in which rho[i][j] is the distance between points
// i and j, after the checks of [distance.NewMatrix]. Distinct points must not
// be at distance 0. One KR there is a transport problem.
func NewSpace(ctx context.Context, rho [][]float64) (*Space, error) {
	matrix, err := distance.NewMatrix(ctx, rho)
	if err != nil {
		return nil, err
	}
	for i, row := range rho {
		if twin := slices.Index(row, 0); twin < i {
			return nil, fmt.Errorf("not a metric: points %d and %d are at distance 0", twin, i)
		}
	}
	return &Space{size: len(rho), matrix: matrix}, nil
}

// Len returns the number of points.
func (s *Space) Len() int { return s.size }

// kr returns the norm of a measure of total mass 0: the mass of its positive
// part, times the distance between its two parts taken as laws.
func (s *Space) kr(ctx context.Context, mu []float64) (value float64, err error) {
	if s.lattice != nil {
		return s.lattice.kr(mu), nil
	}
	var up, down float64
	for _, mass := range mu {
		up, down = up+max(mass, 0), down+max(-mass, 0)
	}
	if up == 0 || down == 0 {
		return 0, nil // any mass is rounding
	}
	if s.matrix != nil {
		value, err = s.inMatrix(ctx, mu, up, down)
	} else {
		value, err = s.onLine(mu, up, down)
	}
	return value * (up + down) / 2, err
}

func (s *Space) onLine(mu []float64, up, down float64) (float64, error) {
	buffer := make([]float64, 2*s.size)
	points, weights := buffer[:s.size], buffer[s.size:]
	// The positive atoms fill the buffers from the left, the others from the right.
	left, right := 0, s.size
	for x, mass := range mu {
		if mass > 0 {
			points[left], weights[left] = s.points[x], mass/up
			left++
		} else {
			right--
			points[right], weights[right] = s.points[x], -mass/down
		}
	}
	return distance.LineKR(points[:left], weights[:left], points[left:], weights[left:])
}

func (s *Space) inMatrix(ctx context.Context, mu []float64, up, down float64) (float64, error) {
	a, b := make([]float64, s.size), make([]float64, s.size)
	for x, mass := range mu {
		a[x], b[x] = max(mass, 0)/up, max(-mass, 0)/down
	}
	solution, err := s.matrix.Solve(ctx, distance.KR, a, b)
	return solution.Value, err
}
