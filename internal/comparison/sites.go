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

func (n *numbering) of(x table.Number) int {
	if n.first == nil {
		n.first, n.others = map[float64]numbered{}, map[string]int{}
	}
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
	var names numbering
	var key []byte
	known := map[string]int{}
	for _, side := range c.Sides {
		for point := range slices.Chunk(side.Coordinates, side.Dimension) {
			key = key[:0]
			for _, x := range point {
				key = binary.AppendUvarint(key, uint64(names.of(x)))
			}
			site, seen := known[string(key)]
			if !seen {
				site, known[string(key)], points = len(points), len(points), append(points, point)
			}
			sites = append(sites, site)
		}
	}
	return sites, points
}
