package chain

import "github.com/mixbound/mixbound/internal/vec"

// wideRow is a row of wide numbers, none above 1. While none needs a scale, it is added as plain floats.
type wideRow struct {
	fractions []float64
	scales    []int   // nil while all are 0
	least     float64 // no fraction but 0 is smaller
}

func newWideRow(n int, at func(j int) wide) wideRow {
	r := wideRow{fractions: make([]float64, n), least: 1}
	for j := range n {
		r.set(j, at(j))
	}
	return r
}

func (r *wideRow) at(j int) wide {
	if r.scales == nil {
		return wide{r.fractions[j], 0}
	}
	return wide{r.fractions[j], r.scales[j]}
}

// set stores x, unless it is 0.
func (r *wideRow) set(j int, x wide) {
	if x.isZero() {
		return
	}
	if r.scales == nil && x.scale != 0 {
		r.scales = make([]int, len(r.fractions))
	}
	if r.fractions[j], r.least = x.fraction, min(r.least, x.fraction); r.scales != nil {
		r.scales[j] = x.scale
	}
}

// addMultiple adds factor times row, which may be shorter than r.
func (r *wideRow) addMultiple(factor wide, row wideRow) {
	if factor.isZero() {
		return
	}
	if least := factor.times(wide{row.least, 0}); r.scales == nil && row.scales == nil && factor.scale == 0 && least.scale == 0 {
		sum := r.fractions[:len(row.fractions)]
		vec.AddScaled(sum, sum, row.fractions, factor.fraction)
		r.least = min(r.least, least.fraction)
		return
	}
	for j, fraction := range row.fractions {
		if x, sum := row.at(j), r.at(j); sum.scale == 0 && x.scale+factor.scale == 0 && !sum.isZero() {
			r.fractions[j] += float64(factor.fraction * fraction) // still the usual case, which stays in range
		} else if fraction != 0 {
			r.set(j, sum.plus(factor.times(x)))
		}
	}
}
