package certificate

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
)

// A Metric names a distance between points with coordinates.
type Metric string

// The named metrics.
const (
	Euclidean Metric = "euclidean" // the root of the sum of the squared differences
	Manhattan Metric = "manhattan" // the sum of the absolute differences
	Chebyshev Metric = "chebyshev" // the largest absolute difference
	Hamming   Metric = "hamming"   // the number of coordinates that differ
)

// rootBits is the number of binary places to which an irrational distance is bounded.
const rootBits = 128

// A Space is the checker's own record of the distances between some atoms. Atoms with the same
// coordinates share a site. A Space is immutable.
type Space struct {
	metric Metric       // empty for a matrix
	site   []int        // of each atom
	atom   []int        // one at each site
	unit   *big.Int     // the denominator of rows
	rows   [][]*big.Int // for each site, its coordinates or its row of the matrix
	rough  [][]float64  // rows over unit, rounded
	line   bool         // the sites lie on the line, in increasing order
}

// Matrix returns the space in which rho[i][j] is the distance between atoms i and j. It must be
// non-negative, with a zero diagonal, and symmetric to 12 digits; of two entries that differ, the
// smaller counts. The triangle inequality is not checked, and no bound relies on it: where it fails,
// the bounds are those for the lengths of the shortest paths.
func Matrix(rho [][]*big.Rat) (*Space, error) {
	s, err := newSpace(rho)
	if err != nil {
		return nil, err
	}
	if len(rho[0]) != len(rho) {
		return nil, errors.New("the distance matrix is not square")
	}
	gap, digits := new(big.Int), big.NewInt(1e12)
	for i, row := range s.rows {
		for j, d := range row[:i+1] {
			mirror := s.rows[j][i]
			if d.Cmp(mirror) > 0 {
				d, mirror = mirror, d
			}
			if d.Sign() < 0 || (i == j && d.Sign() != 0) || gap.Sub(mirror, d).Mul(gap, digits).Cmp(d) > 0 {
				return nil, fmt.Errorf("entry (%d, %d) of the matrix is not a distance", i, j)
			}
			least := min(s.rough[i][j], s.rough[j][i])
			row[j], s.rows[j][i], s.rough[i][j], s.rough[j][i] = d, d, least, least
		}
	}
	s.site = s.atom
	return s, nil
}

// Points returns the space of the given points, which may repeat, under a named metric.
func Points(metric Metric, points [][]*big.Rat) (*Space, error) {
	if !slices.Contains([]Metric{Euclidean, Manhattan, Chebyshev, Hamming}, metric) {
		return nil, fmt.Errorf("unknown metric %q", metric)
	}
	all, err := newSpace(points)
	if err != nil {
		return nil, err
	}
	s := &Space{metric: metric, unit: all.unit, site: make([]int, len(points))}
	s.line = len(points[0]) == 1 && metric != Hamming
	order := func(i, j int) int {
		if c := cmp.Compare(all.rough[i][0], all.rough[j][0]); c != 0 {
			return c // rounding keeps the order
		}
		return slices.CompareFunc(all.rows[i], all.rows[j], (*big.Int).Cmp)
	}
	slices.SortFunc(all.atom, order)
	for k, i := range all.atom {
		if k == 0 || order(all.atom[k-1], i) != 0 {
			s.atom, s.rows, s.rough = append(s.atom, i), append(s.rows, all.rows[i]), append(s.rough, all.rough[i])
		}
		s.site[i] = len(s.atom) - 1
	}
	return s, nil
}

func newSpace(table [][]*big.Rat) (*Space, error) {
	if len(table) == 0 || len(table[0]) == 0 {
		return nil, errors.New("the space is empty")
	}
	flat, unit, err := integers(slices.Concat(table...), one)
	if err != nil {
		return nil, err
	}
	s, width := &Space{unit: unit}, len(table[0])
	for i, row := range table {
		if len(row) != width {
			return nil, fmt.Errorf("row %d has %d entries, and row 0 has %d", i, len(row), width)
		}
		s.atom = append(s.atom, i)
	}
	s.rows = slices.Collect(slices.Chunk(flat, width))
	s.rough = slices.Collect(slices.Chunk(rounded(flat, unit), width))
	return s, nil
}

// A ruler measures a space in multiples of 1/unit.
type ruler struct {
	*Space
	unit, factor *big.Int // unit is factor times the space's own
	sum, term    big.Int
}

// distance returns the distance between two sites, rounded down, and whether that is exact.
// The next call overwrites the result.
func (r *ruler) distance(i, j int) (d *big.Int, exact bool) {
	if r.metric == "" {
		return r.sum.Mul(r.rows[i][j], r.factor), true
	}
	sum, term := r.sum.SetInt64(0), &r.term
	for k, x := range r.rows[i] {
		term.Sub(x, r.rows[j][k]).Abs(term)
		switch {
		case r.line || r.metric == Manhattan:
			sum.Add(sum, term)
		case r.metric == Euclidean:
			sum.Add(sum, term.Mul(term, term))
		case r.metric == Chebyshev && term.Cmp(sum) > 0:
			sum.Set(term)
		case r.metric == Hamming && term.Sign() != 0:
			sum.Add(sum, r.Space.unit)
		}
	}
	term.Mul(sum, r.factor)
	if r.line || r.metric != Euclidean {
		return term, true
	}
	root := new(big.Int).Sqrt(sum.Mul(term, r.factor))
	return root, term.Mul(root, root).Cmp(sum) == 0
}

// roughDistance returns the distance between two sites in floating point. Rounding makes it too
// large by less than 1e-15 (dimension + 4) times the sum of the sites' absolute coordinates, or
// times the entry of the matrix, as long as nothing overflows or underflows.
func (s *Space) roughDistance(i, j int) float64 {
	if s.metric == "" {
		return s.rough[i][j]
	}
	sum, y := 0.0, s.rough[j]
	for k, x := range s.rough[i] {
		switch d := math.Abs(x - y[k]); s.metric {
		case Euclidean:
			sum += d * d
		case Manhattan:
			sum += d
		case Chebyshev:
			sum = max(sum, d)
		case Hamming:
			if d > 0 {
				sum++
			}
		}
	}
	if s.metric == Euclidean {
		return math.Sqrt(sum)
	}
	return sum
}
