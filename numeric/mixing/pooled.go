package mixing

import (
	"cmp"
	"slices"

	"github.com/mixbound/mixbound/internal/vec"
)

// Pooled estimates a(n) from every watched coordinate of stationary chains.
type Pooled struct {
	byStartCell
	// Windows above 1 lets a chain give further pairs for a short lag n, from
	// steps n to 2n, 2n to 3n and so on. That helps in high dimensions, where
	// there are few chains and each accept decision moves all coordinates.
	Windows int
}

// byStartCell is the shape of a(n): a row for each cell that X_0 can be in.
type byStartCell struct{}

func (byStartCell) shape(g Grid) (tables, rows int) { return 1, len(g.Mass) }
func (byStartCell) rowsAreCells() bool              { return true }

func (byStartCell) bracket(v view, batches [][]Table) (lower, upper []float64) {
	return v.bracket(slices.Concat(batches...))
}

// window is one stretch of a chain that gives pairs for a recorded step.
type window struct {
	lag         int // index into Steps
	end         int
	first, last bool
}

// windows lists the windows of all steps, in the order in which they end.
func (p Pooled) windows(steps []int) []window {
	var all []window
	horizon := steps[len(steps)-1]
	for lag, n := range steps {
		count := 1
		if n > 0 {
			count = min(max(p.Windows, 1), horizon/n)
		}
		for i := 1; i <= count; i++ {
			all = append(all, window{lag: lag, end: i * n, first: i == 1, last: i == count})
		}
	}
	slices.SortStableFunc(all, func(a, b window) int { return cmp.Compare(a.end, b.end) })
	return all
}

func (p Pooled) count(w *walk) ([]Table, error) {
	cells := len(w.Grid.Mass)
	tables := denseTables(len(w.Steps), cells*cells)
	windows := p.windows(w.Steps)
	opened := make([][]int32, len(w.Steps)) // where each lag's open window began
	var start, later []int32
	var err error
	for range w.blocks(w.Chains) {
		w.restart()
		start = w.Grid.locate(start, w.chains.Watched())
		here := start
		for _, win := range windows {
			if win.end > w.now {
				if later, err = w.advanceTo(win.end, later); err != nil {
					return nil, err
				}
				here = later
			}
			from := opened[win.lag]
			if win.first {
				from = start
			}
			vec.CountPairs(tables[win.lag], from, here, int32(cells))
			if !win.last {
				opened[win.lag] = append(opened[win.lag][:0], here...)
			}
		}
	}
	return sparse(tables), nil
}
