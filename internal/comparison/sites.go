package comparison

import (
	"encoding/binary"
	"slices"

	"github.com/mixbound/mixbound/internal/table"
)

// A numbering gives equal numbers, however they were typed, the same small
// integer, and unequal ones different integers even if they round to one float.
type numbering struct {
	first  map[float64]numbered // the first number that rounded to each float
	others map[string]int       // the rest, by their exact value
}

type numbered struct {
	table.Number
	name int
}

func newNumbering(expected int) numbering {
	return numbering{make(map[float64]numbered, min(expected, 1<<16)), map[string]int{}}
}

// of returns x's integer. They count up from 0, in the order of first appearance.
func (n numbering) of(x table.Number) int {
	next := len(n.first) + len(n.others)
	first, seen := n.first[x.Float()]
	if !seen {
		n.first[x.Float()] = numbered{x, next}
		return next
	}
	if first.Number == x || first.Rat().Cmp(x.Rat()) == 0 {
		return first.name
	}
	key := x.Rat().RatString()
	if _, seen := n.others[key]; !seen {
		n.others[key] = next
	}
	return n.others[key]
}

// sites returns the distinct points, and the one at which each atom of the two
// sides lies. The points of a matrix have no coordinates.
func (c *Comparison) sites() (sites []int, points [][]table.Number) {
	if c.matrix != nil {
		return slices.Concat(c.points[0], c.points[1]), make([][]table.Number, len(c.matrix.Entries))
	}
	a := c.Sides[0]
	names := newNumbering(len(a.Coordinates))
	known := map[string]int{}
	var key []byte
	locate := func(point []table.Number) int {
		if len(point) == 1 {
			return names.of(point[0])
		}
		key = key[:0]
		for _, x := range point {
			key = binary.AppendUvarint(key, uint64(names.of(x)))
		}
		site, seen := known[string(key)]
		if !seen {
			site, known[string(key)] = len(points), len(points)
		}
		return site
	}
	sites, points = make([]int, 0, a.Len()+c.Sides[1].Len()), make([][]table.Number, 0, a.Len())
	for _, side := range c.Sides {
		for i := range side.Len() {
			point := side.Coordinates[i*a.Dimension:][:a.Dimension]
			if side != a && i < a.Len() && slices.Equal(point, a.Coordinates[i*a.Dimension:][:a.Dimension]) { // as in two histograms
				sites = append(sites, sites[i])
				continue
			}
			site := locate(point)
			if sites = append(sites, site); site == len(points) {
				points = append(points, point)
			}
		}
	}
	return sites, points
}

// rowSites is sites for two sides that list the same points. It leaves repeated points apart.
func (c *Comparison) rowSites() (sites []int, points [][]table.Number) {
	points = rows(c.Sides[0].Coordinates, c.Sides[0].Dimension)
	sites = make([]int, 2*len(points))
	for atom := range sites {
		sites[atom] = atom % len(points)
	}
	return sites, points
}
