package simplex

import (
	"math"
	"math/bits"
)

// A sieve finds the sinks y, with prices v, for which distance(x, y) + v may be below a bar u.
//
// For the Euclidean metric, or any larger one, that needs |x - y|² - (u - v)² < 0. Multiplied out,
// this is one dot product for each sink, which is cheap in float32. The squares in it are moved by
// more than the sum can err, so no sink is missed.
type sieve struct {
	costs   *Costs
	centre  []float64 // of the coordinates, and last of the prices
	scale   float64
	columns []float32 // for each 32 sinks: each coordinate, the price, and the square. Nil for other metrics.
	weights []float32
	masks   []uint32
	kept    costRow

	failures, rest int // of sift in a row, and the calls for which it will not try
}

// newSieve returns a sieve for the given prices, and for distances of about the given size.
func newSieve(c *Costs, prices []float64, size float64) *sieve {
	m, dim := len(c.sinks), len(c.sinks[0])
	s := &sieve{costs: c, scale: 1 / size}
	if (c.metric != Euclidean && c.metric != Manhattan) || dim > 1000 {
		return s
	}
	s.centre, s.weights, s.masks = make([]float64, dim+1), make([]float32, dim+2), make([]uint32, (m+31)/32)
	s.kept = costRow{make([]float64, padded(m/4+1)), make([]int32, padded(m/4+1))}
	median := func(a, b, c float64) float64 { return max(min(a, b), min(max(a, b), c)) }
	for k := range dim {
		s.centre[k] = median(c.sinks[0][k], c.sinks[m/2][k], c.sinks[m-1][k])
	}
	s.centre[dim] = median(prices[0], prices[m/2], prices[m-1])

	s.columns = make([]float32, 32*len(s.masks)*(dim+2))
	for j := range 32 * len(s.masks) {
		column, square := s.columns[j/32*32*(dim+2)+j%32:], float32(math.Inf(1))
		if j < m {
			square = s.place(c.sinks[j], prices[j])
			for k, y := range s.weights[:dim] {
				column[32*k] = -2 * y
			}
			column[32*dim] = 2 * s.weights[dim]
		}
		column[32*(dim+1)] = square
	}
	s.weights[dim+1] = 1
	return s
}

// place puts a point and its price u in s.weights, and returns a little less than |x|² - u².
// A point too far out for float32 is given -Inf, which puts it near to everything.
func (s *sieve) place(x []float64, u float64) float32 {
	square, centre, weights := 0.0, s.centre[:len(x)+1], s.weights[:len(x)+1]
	for k := range x {
		z := (x[k] - centre[k]) * s.scale
		weights[k] = float32(z)
		square += float64(z * z)
	}
	u = (u - centre[len(x)]) * s.scale
	weights[len(x)] = float32(u)
	size := square + float64(u*u)
	if !(size < 1e30) {
		clear(weights)
		return float32(math.Inf(-1))
	}
	return float32(square - float64(u*u) - float64(float64(len(x)+8)*0x1p-22*size) - 1e-30)
}

// row returns the costs from a source to at least those sinks that may be below the bar.
// The next call overwrites them.
func (s *sieve) row(source int, bar float64) costRow {
	if row, ok := s.sift(source, bar); ok {
		return row
	}
	return costRow{costs: s.costs.row(source)}
}

// sift is row, but gives up where the whole row would be quicker. The more often it has to, the more rows it does not try.
func (s *sieve) sift(source int, bar float64) (costRow, bool) {
	if s.rest--; s.columns == nil || s.rest >= 0 {
		return costRow{}, false
	}
	c, x, count := s.costs, s.costs.sources[source], 0
	screen(s.masks, s.weights, s.columns, -s.place(x, bar))
	for _, mask := range s.masks {
		count += bits.OnesCount32(mask)
	}
	if 4*count > len(c.sinks) { // whole rows are quicker by about that much
		s.failures++
		s.rest = min(s.failures/8, 16)
		return costRow{}, false
	}
	s.failures = 0
	row, k := costRow{s.kept.costs[:padded(count)], s.kept.sinks[:padded(count)]}, 0
	for block, mask := range s.masks {
		for ; mask != 0; mask, k = mask&(mask-1), k+1 {
			j := 32*block + bits.TrailingZeros32(mask)
			row.costs[k], row.sinks[k] = c.metric.Distance(x, c.sinks[j]), int32(j)
		}
	}
	for ; k < len(row.costs); k++ {
		row.costs[k], row.sinks[k] = math.Inf(1), 0
	}
	return row, true
}
