package oracle

import (
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/oracle/certificate"
)

// A Space is a finite metric space with rational distances. It is immutable.
type Space struct {
	rho     [][]*big.Int
	unit    *big.Int
	checker *certificate.Space
}

// NewSpace returns the space in which rho[i][j] is the distance between points i and j.
// If rho is no metric, the error names the axiom that fails and the indices.
func NewSpace(rho [][]*big.Rat) (*Space, error) {
	n := len(rho)
	if n == 0 {
		return nil, errors.New("a space needs at least one point")
	}
	for i, row := range rho {
		if len(row) != n || slices.Contains(row, nil) {
			return nil, fmt.Errorf("the distance matrix is not square: row %d does not have %d entries", i, n)
		}
	}
	flat, unit := scale(slices.Concat(rho...))
	s := &Space{rho: slices.Collect(slices.Chunk(flat, n)), unit: unit}
	for i, row := range s.rho {
		for j, d := range row {
			switch {
			case i == j && d.Sign() != 0:
				return nil, fmt.Errorf("not a metric: the diagonal entry (%d, %d) is not zero", i, j)
			case i != j && d.Sign() <= 0:
				return nil, fmt.Errorf("not a metric: the distance (%d, %d) is not positive", i, j)
			case d.Cmp(s.rho[j][i]) != 0:
				return nil, fmt.Errorf("not a metric: the distances (%d, %d) and (%d, %d) are not symmetric", i, j, j, i)
			}
		}
	}
	var sum big.Int
	for i := range n {
		for j := range i {
			for k := range n {
				if s.rho[i][j].Cmp(sum.Add(s.rho[i][k], s.rho[j][k])) > 0 {
					return nil, fmt.Errorf("not a metric: the triangle inequality fails from %d to %d through %d", j, i, k)
				}
			}
		}
	}
	var err error
	s.checker, err = certificate.Matrix(rho)
	return s, err
}

// Line returns the space of the given points, which must be distinct, under |x - y|.
func Line(points []*big.Rat) (*Space, error) {
	rho := make([][]*big.Rat, len(points))
	for i, x := range points {
		for _, y := range points {
			d := new(big.Rat).Sub(x, y)
			rho[i] = append(rho[i], d.Abs(d))
		}
	}
	return NewSpace(rho)
}

// Len returns the number of points.
func (s *Space) Len() int { return len(s.rho) }

// Distance returns the distance between points i and j.
func (s *Space) Distance(i, j int) *big.Rat { return new(big.Rat).SetFrac(s.rho[i][j], s.unit) }

// Diameter returns the largest distance.
func (s *Space) Diameter() *big.Rat {
	return new(big.Rat).SetFrac(slices.MaxFunc(slices.Concat(s.rho...), (*big.Int).Cmp), s.unit)
}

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

func scale(xs []*big.Rat) ([]*big.Int, *big.Int) {
	unit, g := big.NewInt(1), new(big.Int)
	for _, x := range xs {
		unit.Mul(unit, g.Quo(x.Denom(), g.GCD(nil, nil, unit, x.Denom())))
	}
	out := make([]*big.Int, len(xs))
	for i, x := range xs {
		out[i] = new(big.Int).Mul(x.Num(), g.Quo(unit, x.Denom()))
	}
	return out, unit
}
