package checks

import (
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/oracle"
)

// reversibilityBound checks
//
//	a(n) ≤ A(n) ≤ Σ_j √Cov(1[X(0) ∈ C_j], 1[X(2n) ∈ C_j]) + 4δ
//
// for cells C_j of diameter at most δ that leave out a mass of at most δ. The
// covariances come from 2n steps of the transition matrix. Taking them as the
// variance after n steps would assume the identity that reversibility provides.
func reversibilityBound(t *trial) { t.requireReversibilityBound(t.reversibleChain()) }

func (t *trial) requireReversibilityBound(c *oracle.Chain) {
	p := let(t, "transition", t.seenThrough(c, max(2, t.size-t.knob[knobPoints].choice(2))))
	n := let(t, "n", 1+t.knob[knobStep].choice(3))
	cells, delta := partition(p, big.NewRat([]int64{0, 1, 4, 8}[t.knob[knobScale].choice(4)], 100))
	let(t, "cells", cells)
	slack := mul(whole(4), let(t, "δ", delta))

	covariances := vector(len(cells), func(j int) *big.Rat { return covariance(p, cells[j], 2*n) })
	if slices.ContainsFunc(covariances, func(c *big.Rat) bool { return c.Sign() < 0 }) {
		t.require(false, "the covariances %s are not all non-negative", list(covariances))
		return
	}
	d := t.at(p, n)[0]
	t.require(atMost(d.Average, d.AverageState), "a(n) = %s exceeds A(n) = %s", d.Average, d.AverageState)
	t.require(compareRootSum(covariances, sub(d.AverageState, slack)) >= 0,
		"A(n) = %s exceeds the bound from the covariances %s", d.AverageState, list(covariances))
	t.nonTrivial = d.AverageState.Sign() > 0 && compareRootSum(covariances, sub(farthest(p.Space()), slack)) < 0
}

// farthest returns the greatest KR distance between two laws on s.
func farthest(s *oracle.Space) *big.Rat { return least(s.Diameter(), whole(2)) }

// partition leaves out points while their mass is within limit, and gathers the
// others into cells of diameter within limit. It returns the least δ that fits.
func partition(p *oracle.Process, limit *big.Rat) (cells [][]int, delta *big.Rat) {
	s := p.Space()
	rest, width := new(big.Rat), new(big.Rat)
	for x := range s.Len() {
		if more := add(rest, p.Stationary(x)); atMost(more, limit) {
			rest = more
			continue
		}
		j := slices.IndexFunc(cells, func(cell []int) bool {
			return !slices.ContainsFunc(cell, func(y int) bool { return less(limit, s.Distance(x, y)) })
		})
		if j < 0 {
			j, cells = len(cells), append(cells, nil)
		}
		for _, y := range cells[j] {
			width = greatest(width, s.Distance(x, y))
		}
		cells[j] = append(cells[j], x)
	}
	return cells, greatest(rest, width)
}

// covariance returns Cov(1[X(0) ∈ cell], 1[X(lag) ∈ cell]) in stationarity.
func covariance(p *oracle.Process, cell []int, lag int) *big.Rat {
	c := p.Chain()
	kernel := matrix(c.Len(), c.Transition)
	inCell := vector(c.Len(), func(z int) *big.Rat { return indicator(slices.Contains(cell, p.Point(z))) })
	later := inCell
	for range lag {
		later = vector(c.Len(), func(z int) *big.Rat { return dot(kernel[z], later) })
	}
	start := vector(c.Len(), func(z int) *big.Rat { return mul(c.Stationary(z), inCell[z]) })
	mass := dot(start, inCell)
	return sub(dot(start, later), mul(mass, mass))
}

func dot(x, y []*big.Rat) *big.Rat {
	return sum(len(x), func(i int) *big.Rat { return mul(x[i], y[i]) })
}
