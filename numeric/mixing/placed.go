package mixing

import (
	"errors"
	"slices"

	"github.com/mixbound/mixbound/internal/vec"
	"github.com/mixbound/mixbound/numeric/sampler"
)

// placeable chains can be put at chosen starts, as a [sampler.Block] can.
type placeable interface {
	sampler.Chains
	Set(states []float64)
}

func (w *walk) placeable() (placeable, error) {
	chains, ok := w.chains.(placeable)
	if !ok {
		return nil, errors.New("these chains cannot be placed at a chosen start")
	}
	return chains, nil
}

// countFrom runs the block from where it stands, and counts the cell of its
// i-th watched value in row rows[i] of tables[k], for each step k.
func (w *walk) countFrom(rows []int32, tables [][]uint32, scratch []int32) error {
	w.now = 0
	for k, step := range w.Steps {
		cells, err := w.advanceTo(step, scratch)
		if err != nil {
			return err
		}
		vec.CountPairs(tables[k], rows, cells[:len(rows)], int32(len(w.Grid.Mass)))
	}
	return nil
}

// Definition estimates a(n) with no pooling. The first coordinate starts at a
// quadrature node, the others are drawn afresh, and only the first is watched.
// The nodes are the cells' centres, and each starts a share of the chains equal
// to its cell's mass.
type Definition struct{ byStartCell }

func (Definition) count(w *walk) ([]Table, error) {
	chains, err := w.placeable()
	if err != nil {
		return nil, err
	}
	mass, width := w.Grid.Mass, chains.Width()
	tables := denseTables(len(w.Steps), len(mass)*len(mass))
	starts, rows, scratch := make([]float64, width), make([]int32, width), make([]int32, len(chains.Watched()))
	blocks := w.blocks(w.Chains)
	node, upTo := 0, mass[0]
	for block := range blocks {
		for c := range width {
			rank := (float64(block*width+c) + 0.5) / float64(blocks*width)
			for rank > upTo && node+1 < len(mass) {
				node++
				upTo += mass[node]
			}
			starts[c], rows[c] = w.Grid.centre(node), int32(node)
		}
		w.restart()
		chains.Set(starts)
		if err := w.countFrom(rows, tables, scratch); err != nil {
			return nil, err
		}
	}
	return sparse(tables), nil
}

// GivenState estimates A(n). A batch draws some whole starting states, and
// shares its chains among them as replicas. Each coordinate of each state is a
// row of its own. The chains must watch their whole state.
type GivenState struct {
	States int
	// Coordinates is the number of coordinates of each state that are counted.
	Coordinates int
}

func (s GivenState) shape(Grid) (tables, rows int) { return 2, s.States * s.Coordinates }
func (GivenState) rowsAreCells() bool              { return false }

// bracket fits test functions within each batch, since batches share no start.
func (GivenState) bracket(v view, batches [][]Table) (lower, upper []float64) {
	for _, halves := range batches {
		low, high := v.bracket(halves)
		lower, upper = append(lower, (low[0]+low[1])/2), append(upper, (high[0]+high[1])/2)
	}
	return lower, upper
}

func (s GivenState) count(w *walk) ([]Table, error) {
	chains, err := w.placeable()
	if err != nil {
		return nil, err
	}
	width, size := chains.Width(), s.States*s.Coordinates*len(w.Grid.Mass)
	halves := [2][][]uint32{denseTables(len(w.Steps), size), denseTables(len(w.Steps), size)}
	rows, scratch := make([]int32, s.Coordinates*width), make([]int32, len(chains.Watched()))
	for state := range s.States {
		w.restart()
		start := slices.Clone(chains.Watched())
		for i := range start {
			start[i] = start[i-i%width] // every replica starts where the first chain does
		}
		for i := range rows {
			rows[i] = int32(state*s.Coordinates + i/width)
		}
		for block := range 2 * w.blocks(max(w.Chains/s.States/2, 1)) {
			chains.Set(start)
			if err := w.countFrom(rows, halves[block%2], scratch); err != nil {
				return nil, err
			}
		}
	}
	var tables [][]uint32
	for k := range w.Steps {
		tables = append(tables, halves[0][k], halves[1][k])
	}
	return sparse(tables), nil
}
