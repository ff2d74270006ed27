package chain

import (
	"context"
	"math"
)

// Late in a run one eigenvector usually dominates, and all rows of the excess
// are multiples of one. KR is a norm that is at most the sum of the absolute
// masses, so for any measures μ and ν and any number c,
//
//	|KR(μ) - |c| KR(ν)| ≤ Σ |μ(x) - c ν(x)|.
//
// Each step therefore solves for its largest row ν, and for another row only if
// this bound fails to settle it.

// shortcutTolerance is the relative error that the bound must rule out.
const shortcutTolerance = 1e-11

// norm computes KR on a space, for measures of total mass 0.
type norm struct {
	space *Space
	known []float64 // ν
	peak  int       // where |ν| is greatest
	value float64   // KR(ν)
}

func (s *Space) normFor(ctx context.Context, rows [][]float64) (norm, error) {
	n, greatest := norm{space: s, known: rows[0]}, 0.0
	for _, row := range rows {
		for x, mass := range row {
			if math.Abs(mass) > greatest {
				n.known, n.peak, greatest = row, x, math.Abs(mass)
			}
		}
	}
	var err error
	n.value, err = s.kr(ctx, n.known)
	return n, err
}

func (n norm) of(ctx context.Context, mu []float64) (float64, error) {
	if n.known[n.peak] == 0 {
		return 0, nil // so is every row
	}
	c := mu[n.peak] / n.known[n.peak]
	guess := math.Abs(c) * n.value
	slack := float64(shortcutTolerance * guess)
	for x, mass := range mu {
		if slack -= math.Abs(mass - float64(c*n.known[x])); slack < 0 {
			return n.space.kr(ctx, mu)
		}
	}
	return guess, nil
}
