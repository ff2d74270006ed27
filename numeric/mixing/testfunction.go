package mixing

import "math"

// fitter finds optimal test functions for signed measures on a grid.
//
// The problem is to maximise Σ w[j]·f[j] subject to |f[j]| ≤ 1 and
// |f[j+1] − f[j]| ≤ step. Its constraint matrix is totally unimodular, so when
// the step divides 2 some optimal f takes only the values −1, −1 + step, …, 1.
// A dynamic programme over those levels is then exact. A step above 2
// constrains nothing, and leaves the two levels ±1.
type fitter struct {
	levels int
	rise   float64   // between neighbouring levels
	best   []float64 // per cell, the best sum so far that ends at each level, between two −∞
}

func newFitter(g Grid) *fitter {
	rise := min(g.Step, 2)
	t := &fitter{levels: int(2/rise) + 1, rise: rise}
	t.best = make([]float64, (len(g.Mass)+1)*(t.levels+2))
	for j := range len(g.Mass) + 1 {
		t.column(j)[0], t.column(j)[t.levels+1] = math.Inf(-1), math.Inf(-1)
	}
	return t
}

// column holds the best sums over the first j cells.
func (t *fitter) column(j int) []float64 { return t.best[j*(t.levels+2):][:t.levels+2] }

// fit sets f to a test function that attains the KR norm of w.
func (t *fitter) fit(f, w []float64) {
	for j, weight := range w {
		before, after := t.column(j), t.column(j+1)
		for level := 1; level <= t.levels; level++ {
			after[level] = before[bestNear(before, level)] + weight*t.value(level)
		}
	}
	last, level := t.column(len(w)), 1
	for l := range last {
		if last[l] > last[level] {
			level = l
		}
	}
	for j := len(w) - 1; j >= 0; j-- {
		f[j] = t.value(level)
		level = bestNear(t.column(j), level)
	}
}

func (t *fitter) value(level int) float64 { return float64(level-1)*t.rise - 1 }

// bestNear returns the level within one of the given one that has the largest sum.
func bestNear(sums []float64, level int) int {
	switch here := sums[level]; {
	case sums[level-1] > here:
		return level - 1
	case sums[level+1] > here: // the sums are concave, so at most one neighbour is larger
		return level + 1
	}
	return level
}
