package chain

import (
	"cmp"
	"math"
	"slices"
)

// States usually sit at whole numbers, and there KR needs no solver. The
// constraints |f| ≤ 1 and |f(x) - f(y)| ≤ |x - y| bound values and differences
// by whole numbers, so some optimal f takes only the values -1, 0 and 1. One
// pass from left to right keeps the best sum that ends in each of the three.
// The indicator of the positive atoms is feasible, so the answer is at least
// half of Σ|μ(x)|, and rounding is small beside it.

// lattice lists points at whole numbers from left to right.
type lattice []site

type site struct {
	point int
	// adjacent says that the site before is 1 away, so f cannot jump between -1 and 1.
	adjacent bool
}

// newLattice returns nil unless every point is a whole number.
func newLattice(points []float64) lattice {
	l := make(lattice, len(points))
	for i, x := range points {
		if x != math.Trunc(x) {
			return nil
		}
		l[i].point = i
	}
	slices.SortFunc(l, func(a, b site) int { return cmp.Compare(points[a.point], points[b.point]) })
	for i := 1; i < len(l); i++ {
		l[i].adjacent = points[l[i].point]-points[l[i-1].point] == 1
	}
	return l
}

func (l lattice) kr(mu []float64) float64 {
	var low, middle, high float64
	for _, s := range l {
		low, high = max(low, middle), max(high, middle)
		middle = max(low, high)
		if !s.adjacent {
			low, high = middle, middle
		}
		low, high = low-mu[s.point], high+mu[s.point]
	}
	return max(low, middle, high)
}
