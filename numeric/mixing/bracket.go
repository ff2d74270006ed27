package mixing

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/mixbound/mixbound/numeric/interval"
)

// view reads tables on the grid that they were counted on, or on a coarser one.
type view struct {
	grid      Grid
	counted   uint32 // cells in a row of a table
	rowShift  uint   // 1 merges pairs of rows
	cellShift uint   // 1 merges pairs of cells
	size      int    // rows × cells after merging
	fitter    *fitter
}

func newView(g Grid, rows int, rowShift, cellShift uint) view {
	v := view{grid: g, counted: uint32(len(g.Mass)), rowShift: rowShift, cellShift: cellShift}
	if cellShift > 0 {
		v.grid = g.coarser()
	}
	v.size = ((rows-1)>>rowShift + 1) * len(v.grid.Mass)
	v.fitter = newFitter(v.grid)
	return v
}

func (v view) index(e Entry) int {
	return int(e.Index/v.counted>>v.rowShift)*len(v.grid.Mass) + int(e.Index%v.counted>>v.cellShift)
}

// fit returns, for each row of the tables' sum, the test function that is
// optimal for the row's law minus π. Each is shifted so that π(f) = 0.
func (v view) fit(tables ...Table) []float64 {
	all := make([]float64, v.size)
	for _, table := range tables {
		for _, e := range table {
			all[v.index(e)] += float64(e.Count)
		}
	}
	cells := len(v.grid.Mass)
	excess := make([]float64, cells)
	for start := 0; start < len(all); start += cells {
		row := all[start:][:cells] // counts on the way in, and f on the way out
		total := dot(row, nil)
		if total == 0 {
			continue
		}
		floats.AddScaledTo(excess, row, -total, v.grid.Mass)
		v.fitter.fit(row, excess)
		floats.AddConst(-dot(row, v.grid.Mass), row)
	}
	return all
}

// dot returns Σ x·w, or Σ x if w is nil, adding in order. The order of gonum's
// sums depends on alignment, which could break a tie between test functions
// differently in two runs.
func dot(x, w []float64) float64 {
	sum := 0.0
	for i, term := range x {
		if w != nil {
			term = float64(term * w[i])
		}
		sum += term
	}
	return sum
}

// mean returns the mean of the test functions f over a table.
func (v view) mean(f []float64, table Table) float64 {
	var sum, total float64
	for _, e := range table {
		sum += f[v.index(e)] * float64(e.Count)
		total += float64(e.Count)
	}
	return sum / total
}

// bracket returns two values for each table: the mean of the test functions
// fitted to the other half of the tables, and of those fitted to all of them.
func (v view) bracket(tables []Table) (lower, upper []float64) {
	half := len(tables) / 2
	whole, first, second := v.fit(tables...), v.fit(tables[:half]...), v.fit(tables[half:]...)
	for i, table := range tables {
		other := first
		if i < half {
			other = second
		}
		lower = append(lower, v.mean(other, table))
		upper = append(upper, v.mean(whole, table))
	}
	return lower, upper
}

// between turns the batches' values below and above a distance into an estimate.
func between(lowers, uppers []float64) interval.Value {
	lower, upper := interval.Mean(lowers), interval.Mean(uppers)
	// Where noise decides the test functions, fitting one half and evaluating
	// the other is correlated with doing the reverse, and that can double the
	// variance. The share of the distance that the bracket spans says how far
	// noise decides.
	share := 1.0
	if lower.Estimate > 0 {
		share = max(0, 1-lower.Estimate/upper.Estimate)
	}
	return interval.Value{
		Estimate: (lower.Estimate + upper.Estimate) / 2,
		Lower:    lower.Estimate,
		Upper:    upper.Estimate,
		StdErr:   max(lower.StdErr*math.Sqrt(1+share), upper.StdErr),
		DF:       upper.DF,
	}
}

// refine allows for discretisation, given the estimate on a grid twice as wide
// as g. It also returns the part of the allowance that a finer grid would save.
func refine(g Grid, tables []Table, fine, coarse interval.Value) (refined interval.Value, unresolved float64) {
	change := fine.Estimate - coarse.Estimate
	fine.Lower += min(change, 0)
	fine.Upper += max(change, 0)
	if g.wide() {
		fine.Estimate += change
		unresolved = max(change, 0)
	} else {
		fine.Estimate += change / 3
		unresolved = blur(g, tables)
	}
	fine.Upper += unresolved
	return fine.Widen(g.tailBias()), unresolved
}

// blur bounds what a grid misses of laws that are about as narrow as a cell.
//
// The best test function for such a law peaks a little to one side of the
// start, within the cell. A grid cannot place it there, and nor can a coarser
// one, so refine does not see the loss. For normal moves it is at most 30% of
// the mean move, and the mean move is the step times the share that lands
// beside the fullest cell. The bound is half of that, and fades as the fullest
// cell empties, which is when refine takes over.
func blur(g Grid, tables []Table) float64 {
	cells := uint32(len(g.Mass))
	var sum, all float64
	for _, table := range tables {
		for len(table) > 0 {
			var total, beside float64
			n, fullest := 0, table[0]
			for ; n < len(table) && table[n].Index/cells == fullest.Index/cells; n++ {
				total += float64(table[n].Count)
				if table[n].Count > fullest.Count {
					fullest = table[n]
				}
			}
			for _, e := range table[:n] {
				if e.Index+1 == fullest.Index || e.Index == fullest.Index+1 {
					beside += float64(e.Count)
				}
			}
			share := float64(fullest.Count) / total
			sum, all, table = sum+share*share*beside, all+total, table[n:]
		}
	}
	return g.Step / 2 * sum / all
}
