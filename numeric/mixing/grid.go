package mixing

import (
	"math"

	"github.com/mixbound/mixbound/internal/vec"
	"github.com/mixbound/mixbound/numeric/sampler"
)

// Grid cuts the line into cells of equal width. The two end cells also hold
// whatever lies beyond them.
type Grid struct {
	// Low is the left edge of the first cell.
	Low float64
	// Step is the width of a cell. It is a power of two, so that an optimal
	// test function takes values on a lattice of the same step.
	Step float64
	// Mass is the stationary probability of each cell.
	Mass []float64
	// Outside is the stationary probability beyond the end cells.
	Outside float64
	// Atomic says that the chain lives on the cells' centres, so that the
	// grid brings no error.
	Atomic bool
}

const (
	cellsPerSpread = 10
	cellsPerRange  = 50   // which asks for more only if the tails are lighter than normal
	tailMass       = 2e-5 // left beyond each end cell
)

// gridFor returns the grid for a continuous stationary law. Its edges are
// rounded to even multiples of the step, so they do not depend on the last
// bits of the quantiles.
func gridFor(cdf, quantile func(float64) float64) Grid {
	step := min(sampler.Spread(quantile)/cellsPerSpread, (quantile(1-tailMass)-quantile(tailMass))/cellsPerRange)
	return gridWith(math.Ldexp(1, int(math.Round(math.Log2(step)))), cdf, quantile)
}

// atomicGrid returns the grid of a law on 0, 1, 2, ...
func atomicGrid(mass []float64) Grid { return Grid{Low: -0.5, Step: 1, Mass: mass, Atomic: true} }

func gridWith(step float64, cdf, quantile func(float64) float64) Grid {
	low := 2 * step * math.Floor(quantile(tailMass)/(2*step))
	high := 2 * step * math.Ceil(quantile(1-tailMass)/(2*step))

	g := Grid{Low: low, Step: step, Outside: cdf(low) + 1 - cdf(high)}
	below := 0.0
	for edge := low + step; edge < high; edge += step {
		upTo := cdf(edge)
		g.Mass = append(g.Mass, upTo-below)
		below = upTo
	}
	g.Mass = append(g.Mass, 1-below)
	return g
}

// wide reports whether the cells are too wide to follow a test function, which
// can go from −1 to 1 within a distance of 2. The error of the grid is then
// linear in the step, wherever a law has an atom.
func (g Grid) wide() bool { return g.Step > 0.5 }

// centre returns the midpoint of a cell.
func (g Grid) centre(cell int) float64 { return g.Low + float64((float64(cell)+0.5)*g.Step) }

// locate returns the cell of each x, in dst if that is large enough.
func (g Grid) locate(dst []int32, x []float64) []int32 {
	if cap(dst) < len(x) {
		dst = make([]int32, len(x))
	}
	dst = dst[:len(x)]
	vec.Cells(dst, x, g.Low, 1/g.Step, int32(len(g.Mass)))
	return dst
}

// coarser returns the grid whose cells are pairs of g's.
func (g Grid) coarser() Grid {
	mass := make([]float64, (len(g.Mass)+1)/2)
	for i, m := range g.Mass {
		mass[i/2] += m
	}
	g.Step, g.Mass = 2*g.Step, mass
	return g
}

// tailBias bounds the error that comes from moving the tails into the end
// cells. Moving a mass m changes a KR distance by at most 2m, and it happens
// in three places: the start, the end and π.
func (g Grid) tailBias() float64 { return 3 * 2 * g.Outside }
