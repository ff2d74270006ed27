package mixing

import (
	"math"
	"slices"

	"github.com/mixbound/mixbound/internal/vec"
)

// A Statistic is a function of a coordinate's start and end.
type Statistic string

// The statistics.
const (
	Square      Statistic = "square"       // Xₙ²
	SquaredJump Statistic = "squared-jump" // (Xₙ − X₀)²
)

// Mean estimates the mean of a statistic over the watched coordinates, which
// then stands in the curve in place of a distance. Its grid has a single cell.
// A table's one count is the batch's mean in whole units, rounded up, and at
// most 16: so counts stay integers.
type Mean struct{ Of Statistic }

const meanUnit = 0x1p-28

func (Mean) shape(Grid) (tables, rows int) { return 1, 1 }
func (Mean) rowsAreCells() bool            { return false }

func (Mean) bracket(_ view, batches [][]Table) (lower, upper []float64) {
	for _, tables := range batches {
		units := float64(tables[0][0].Count)
		lower, upper = append(lower, (units-1)*meanUnit), append(upper, units*meanUnit)
	}
	return lower, upper
}

func (m Mean) count(w *walk) ([]Table, error) {
	sums, blocks := make([]vec.Sums, len(w.Steps)), w.blocks(w.Chains)
	origin := make([]float64, len(w.chains.Watched()))
	squares, cells := slices.Clone(origin), make([]int32, len(origin))
	for range blocks {
		w.restart()
		if m.Of == SquaredJump {
			copy(origin, w.chains.Watched())
		}
		for k, step := range w.Steps {
			if _, err := w.advanceTo(step, cells); err != nil {
				return nil, err
			}
			vec.AddScaled(squares, w.chains.Watched(), origin, -1)
			vec.Mul(squares, squares, squares)
			vec.AddTerms(&sums[k], squares, 1)
		}
	}
	tables := make([]Table, len(sums))
	for k := range sums {
		units := math.Floor(sums[k].Total()/float64(blocks*len(origin))/meanUnit) + 1
		if !(units < math.MaxUint32) {
			units = math.MaxUint32
		}
		tables[k] = Table{{Count: uint32(units)}}
	}
	return tables, nil
}
