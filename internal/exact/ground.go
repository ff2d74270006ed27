// Package exact finds KR, W1 and TV between rational measures, with the potential and the flow that
// prove them. It does not check its answers: package oracle does.
//
// All numbers are first written over common denominators, so the work is in integers. Atoms at one
// point share a site, and only the net mass of each site has to move. Sites on the line go to a
// solver of their own (line.go), and all others to the network simplex.
package exact

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/internal/simplex"
)

// rootBits is the number of binary places to which irrational distances are rounded down.
const rootBits = 128

// A Ground holds the distances between some atoms, in multiples of 1/unit. It is immutable.
type Ground struct {
	site []int        // of each atom
	rows [][]*big.Int // for each site, its coordinates (perhaps translated) or its row of the matrix
	unit *big.Int

	matrix bool
	line   bool // the sites lie on the line, in increasing order
	metric simplex.Metric

	rough  [][]float64 // rows divided by 2^shift
	shift  int
	radius *big.Int // more than the distance from site 0 to any other
}

// Matrix returns the ground whose distances are the entries of a square matrix.
// It does not check the axioms of a metric: see [Ground.CheckMetric].
func Matrix(rho [][]*big.Rat) (*Ground, error) {
	for i, row := range rho {
		if len(row) != len(rho) {
			return nil, fmt.Errorf("the distance matrix is not square: it has %d rows, and row %d has %d entries", len(rho), i, len(row))
		}
	}
	g, err := newGround(rho)
	if err != nil {
		return nil, err
	}
	g.matrix = true
	g.survey()
	return g, nil
}

// Points returns the ground of some points, which may repeat, under the metric with the given name.
func Points(name string, points [][]*big.Rat) (*Ground, error) {
	metric, err := simplex.MetricNamed(name)
	if err != nil {
		return nil, err
	}
	for i, x := range points {
		if len(x) != len(points[0]) {
			return nil, fmt.Errorf("point %d has %d coordinates, and point 0 has %d", i, len(x), len(points[0]))
		}
	}
	g, err := newGround(points)
	if err != nil {
		return nil, err
	}
	g.metric, g.line = metric, len(points[0]) == 1 && metric != simplex.Hamming
	g.merge()
	if metric == simplex.Hamming {
		g.label()
	}
	if !g.line {
		g.centre()
		g.survey()
	}
	if g.irrational() {
		g.unit.Lsh(g.unit, rootBits)
	}
	return g, nil
}

func newGround(table [][]*big.Rat) (*Ground, error) {
	if len(table) == 0 || len(table[0]) == 0 {
		return nil, errors.New("there are no points")
	}
	flat, unit, err := Integers(slices.Concat(table...))
	if err != nil {
		return nil, err
	}
	return &Ground{site: indices(len(table)), rows: slices.Collect(slices.Chunk(flat, len(table[0]))), unit: unit}, nil
}

func (g *Ground) irrational() bool { return !g.matrix && !g.line && g.metric == simplex.Euclidean }

// merge sorts the points, and keeps one of each.
func (g *Ground) merge() {
	points, first := g.rows, make([]*big.Int, len(g.rows))
	for i, x := range points {
		first[i] = x[0]
	}
	order := func(i, j int) int { return slices.CompareFunc(points[i], points[j], (*big.Int).Cmp) }
	g.rows = make([][]*big.Int, 0, len(points))
	previous := -1
	for _, i := range sorted(first, order) {
		if previous < 0 || order(previous, i) != 0 {
			g.rows = append(g.rows, points[i])
		}
		g.site[i], previous = len(g.rows)-1, i
	}
}

// label replaces coordinates by small integers that are equal where they were, which is all that Hamming sees.
func (g *Ground) label() {
	labels := map[string]int64{}
	for _, x := range g.rows {
		for _, coordinate := range x {
			key := coordinate.Text(32)
			labels[key] = cmp.Or(labels[key], int64(len(labels)+1))
			coordinate.SetInt64(labels[key])
		}
	}
	g.unit.SetInt64(1)
}

// centre removes from each coordinate any offset that dwarfs its range, and would waste a float's digits.
func (g *Ground) centre() {
	var offset, span big.Int
	for k := range g.rows[0] {
		least, most := g.rows[0][k], g.rows[0][k]
		for _, x := range g.rows {
			least, most = lesser(least, x[k]), greater(most, x[k])
		}
		if offset.Set(least); span.Sub(most, least).BitLen()+1 < offset.BitLen() {
			for _, x := range g.rows {
				x[k].Sub(x[k], &offset)
			}
		}
	}
}

// survey finds the rough rows and the radius.
func (g *Ground) survey() {
	for _, row := range g.rows {
		g.shift = max(g.shift, bitLen(row)-480) // so that squares are finite
	}
	g.radius, g.rough = new(big.Int), make([][]float64, len(g.rows))
	var z big.Int
	for i, row := range g.rows {
		g.rough[i] = make([]float64, len(row))
		for k, x := range row {
			g.rough[i][k] = simplex.Rough(x, g.shift)
		}
		if d := g.distance(&z, 0, i); d.Cmp(g.radius) > 0 {
			g.radius.Set(d)
		}
	}
	g.radius.Lsh(g.radius, 1).Add(g.radius, big.NewInt(1)) // room for a matrix that is a metric but for rounding
}

// distance returns the distance between two sites, rounded down. It may use z for the result,
// which must not be modified.
func (g *Ground) distance(z *big.Int, i, j int) *big.Int {
	if g.matrix {
		return g.rows[i][j]
	}
	if g.line {
		return z.Sub(g.rows[i][0], g.rows[j][0]).Abs(z)
	}
	var d big.Int
	z.SetInt64(0)
	for k, x := range g.rows[i] {
		d.Sub(x, g.rows[j][k]).Abs(&d)
		switch g.metric {
		case simplex.Euclidean:
			z.Add(z, d.Mul(&d, &d))
		case simplex.Manhattan:
			z.Add(z, &d)
		case simplex.Chebyshev:
			if d.Cmp(z) > 0 {
				z.Set(&d)
			}
		case simplex.Hamming:
			z.Add(z, d.SetInt64(int64(d.Sign())))
		}
	}
	if g.irrational() {
		z.Sqrt(z.Lsh(z, 2*rootBits))
	}
	return z
}

// Len returns the number of atoms.
func (g *Ground) Len() int { return len(g.site) }

// Distance returns the distance between two atoms, rounded down if it is irrational.
func (g *Ground) Distance(i, j int) *big.Rat {
	return new(big.Rat).SetFrac(g.distance(new(big.Int), g.site[i], g.site[j]), g.unit)
}

// Diameter returns the largest distance.
func (g *Ground) Diameter() *big.Rat {
	most, z := new(big.Int), new(big.Int)
	for i := range g.rows {
		for j := range i {
			if d := g.distance(z, i, j); d.Cmp(most) > 0 {
				most.Set(d)
			}
			if g.line {
				break // site 0 is an end
			}
		}
	}
	return new(big.Rat).SetFrac(most, g.unit)
}

// Coincident returns two atoms at distance zero, if there are any.
func (g *Ground) Coincident() (i, j int, found bool) {
	owner := make([]int, len(g.rows)) // one more than the first atom at each site
	for j, s := range g.site {
		if owner[s] > 0 {
			return owner[s] - 1, j, true
		}
		owner[s] = j + 1
		if g.matrix {
			if i := slices.IndexFunc(g.rows[j][:j], func(d *big.Int) bool { return d.Sign() == 0 }); i >= 0 {
				return i, j, true
			}
		}
	}
	return 0, 0, false
}
