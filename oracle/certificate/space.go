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
	metric Metric     // empty for a matrix
	site   []int      // of each atom
	atom   []int      // one at each site
	exact  []*big.Int // a row for each site: its coordinates, in increasing order of the first, or its row of the matrix
	width  int        // of a row
	unit   *big.Int   // the denominator of exact
	rough  []float64  // exact over unit, rounded
	line   bool       // the sites lie on the line
}

func (s *Space) row(site int) []*big.Int { return s.exact[site*s.width:][:s.width] }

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
	for i := range rho {
		for j := range i + 1 {
			here, there := i*s.width+j, j*s.width+i
			d, mirror := s.exact[here], s.exact[there]
			if d.Cmp(mirror) > 0 {
				d, mirror = mirror, d
			}
			if d.Sign() < 0 || (i == j && d.Sign() != 0) || gap.Sub(mirror, d).Mul(gap, digits).Cmp(d) > 0 {
				return nil, fmt.Errorf("entry (%d, %d) of the matrix is not a distance", i, j)
			}
			least := min(s.rough[here], s.rough[there])
			s.exact[here], s.exact[there], s.rough[here], s.rough[there] = d, d, least, least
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
	s := &Space{metric: metric, unit: all.unit, width: all.width, site: make([]int, len(points))}
	s.line = len(points[0]) == 1 && metric != Hamming
	type key struct {
		first float64 // rounding keeps the order
		atom  int
	}
	keys := make([]key, len(points))
	for i := range keys {
		keys[i] = key{all.rough[i*all.width], i}
	}
	order := func(a, b key) int {
		if a.first != b.first {
			return cmp.Compare(a.first, b.first)
		}
		return slices.CompareFunc(all.row(a.atom), all.row(b.atom), (*big.Int).Cmp)
	}
	slices.SortFunc(keys, order)
	for k, key := range keys {
		if k == 0 || order(keys[k-1], key) != 0 {
			s.atom = append(s.atom, key.atom)
		}
		s.site[key.atom] = len(s.atom) - 1
	}
	flat := zeros(len(s.atom) * all.width) // a copy, so that neighbours lie together in memory
	for site, atom := range s.atom {
		for k, x := range all.row(atom) {
			flat[site*all.width+k].Set(x)
		}
	}
	s.exact, s.rough = flat, rounded(flat, s.unit)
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
	s := &Space{exact: flat, width: len(table[0]), unit: unit, rough: rounded(flat, unit), atom: make([]int, len(table))}
	for i, row := range table {
		if len(row) != s.width {
			return nil, fmt.Errorf("row %d has %d entries, and row 0 has %d", i, len(row), s.width)
		}
		s.atom[i] = i
	}
	return s, nil
}

// A ruler measures a space in multiples of 1/unit.
type ruler struct {
	*Space
	unit, factor      *big.Int // unit is factor times the space's own
	sum, term, square big.Int
}

// distance returns the distance between two sites, rounded down, and whether that is exact.
// The next call overwrites the result.
func (r *ruler) distance(i, j int) (d *big.Int, exact bool) {
	d, squared := r.measure(i, j)
	if !squared {
		return d, true
	}
	root := new(big.Int).Sqrt(d)
	return root, r.square.Mul(root, root).Cmp(d) == 0
}

// spans reports whether the distance between two sites is at least a length, which is not negative.
func (r *ruler) spans(i, j int, length *big.Int) bool {
	d, squared := r.measure(i, j)
	if squared {
		length = r.square.Mul(length, length)
	}
	return d.Cmp(length) >= 0
}

// measure returns the distance between two sites or, where that takes a root, its square.
func (r *ruler) measure(i, j int) (d *big.Int, squared bool) {
	if r.metric == "" {
		return r.sum.Mul(r.row(i)[j], r.factor), false
	}
	sum, term := r.sum.SetInt64(0), &r.term
	for k, x := range r.row(i) {
		term.Sub(x, r.row(j)[k]).Abs(term)
		switch {
		case r.line || r.metric == Manhattan:
			sum.Add(sum, term)
		case r.metric == Euclidean:
			sum.Add(sum, r.square.Mul(term, term))
		case r.metric == Chebyshev && term.Cmp(sum) > 0:
			sum.Set(term)
		case r.metric == Hamming && term.Sign() != 0:
			sum.Add(sum, r.Space.unit)
		}
	}
	term.Mul(sum, r.factor)
	if r.line || r.metric != Euclidean {
		return term, false
	}
	return sum.Mul(term, r.factor), true
}

// roughDistances sets out[k] to the distance between sites i and first+k in floating point. Rounding
// makes it too large by less than 1e-15 (dimension + 4) times the sum of the sites' absolute
// coordinates, or times the entry of the matrix, as long as nothing overflows or underflows.
func (s *Space) roughDistances(out []float64, i, first int) {
	here := s.rough[i*s.width:][:s.width]
	if s.metric == "" {
		copy(out, here[first:])
		return
	}
	clear(out)
	for k, x := range here {
		others, width := s.rough[first*s.width+k:], s.width
		switch s.metric {
		case Euclidean:
			for j := range out {
				d := x - others[j*width]
				out[j] += d * d
			}
		case Manhattan:
			for j := range out {
				out[j] += math.Abs(x - others[j*width])
			}
		case Chebyshev:
			for j := range out {
				out[j] = max(out[j], math.Abs(x-others[j*width]))
			}
		case Hamming:
			for j := range out {
				if math.Abs(x-others[j*width]) > 0 {
					out[j]++
				}
			}
		}
	}
	if s.metric == Euclidean {
		for j, square := range out {
			out[j] = math.Sqrt(square)
		}
	}
}
