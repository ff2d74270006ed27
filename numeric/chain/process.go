package chain

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/mixbound/mixbound/internal/markov"
	"github.com/mixbound/mixbound/internal/vec"
)

// The law of X(n) from each start tends to π, so subtracting π from it would
// leave only rounding once the distance is near 1e-16. Instead the difference
// itself is moved forward. Row z of the excess is law(X(n) | Z(0) = z) - π, and
// one step multiplies the excess by P on the left. Its π-average is 0, and is
// put back to 0 after each step, because rounding in that one direction never
// decays. Errors then shrink along with the excess.

// negligible is the size below which an entry of the excess becomes 0. It keeps
// clear of subnormal numbers, which are slow.
const negligible = 1e-290

// Process is a chain Z seen through a map φ from its states to the points of a
// metric space: X = φ(Z). Unless φ is one-to-one, X need not be Markov.
type Process struct {
	chain *Chain
	space *Space
	point []int
	mass  []float64    // the stationary law of Z
	law   []float64    // π, the stationary law of X
	moves [][]weighted // the rows of P
	given [][]weighted // the law of Z(0) given X(0) = x; empty if π(x) = 0
}

// weighted is one term of a law with few atoms.
type weighted struct {
	state  int
	weight float64
}

// Observe returns the process in which state z shows the point observe[z] of
// space. If observe is nil, state z shows point z.
func (c *Chain) Observe(space *Space, observe []int) (*Process, error) {
	point, err := markov.Observation(observe, c.Len(), space.Len())
	if err != nil {
		return nil, err
	}
	p := &Process{chain: c, space: space, point: point, moves: make([][]weighted, c.Len()), given: make([][]weighted, space.Len())}
	law := make([]wide, space.Len())
	for z, x := range point {
		law[x] = law[x].plus(c.law[z])
	}
	for _, mass := range law {
		p.law = append(p.law, mass.float())
	}
	for z, x := range point {
		p.mass = append(p.mass, c.Stationary(z))
		if !c.law[z].isZero() {
			p.given[x] = append(p.given[x], weighted{z, c.law[z].over(law[x]).float()})
		}
		for next, probability := range c.rows[z] {
			if probability > negligible {
				p.moves[z] = append(p.moves[z], weighted{next, probability})
			}
		}
	}
	return p, nil
}

// Chain returns the underlying chain Z.
func (p *Process) Chain() *Chain { return p.chain }

// Space returns the space in which X moves.
func (p *Process) Space() *Space { return p.space }

// Stationary returns π(x), the stationary probability that X is at point x.
func (p *Process) Stationary(x int) float64 { return p.law[x] }

// Distances says how far a process is from stationarity after n steps.
type Distances struct {
	// Average is the paper's distance, a(n) = E KR(law(X(n) | X(0)) - π).
	Average float64
	// AverageState is A(n) = E KR(law(X(n) | Z(0)) - π).
	AverageState float64
	// FromState[z] is KR(law(X(n) | Z(0) = z) - π).
	FromState []float64
	// FromPoint[x] is KR(law(X(n) | X(0) = x) - π), with Z(0) otherwise
	// stationary. It is NaN where π(x) = 0.
	FromPoint []float64
}

// Curves returns the distances at steps 0 to last. A step costs one product of
// the transition matrix, zeros aside, with a states × points matrix, and at most
// one KR for each state and each point.
//
// Each value is within a relative 1e-9 of the truth, give or take about 1e-15
// for each step taken. That second part normally decays with the distances.
func (p *Process) Curves(ctx context.Context, last int) ([]Distances, error) {
	if last < 0 {
		return nil, fmt.Errorf("the number of steps must not be negative, not %d", last)
	}
	var curves []Distances
	for d, err := range p.Walk(ctx) {
		if err != nil {
			return nil, err
		}
		if curves = append(curves, d); len(curves) > last {
			break
		}
	}
	return curves, nil
}

// Walk yields the distances at steps 0, 1, 2, ... until the first error.
func (p *Process) Walk(ctx context.Context) iter.Seq2[Distances, error] {
	return func(yield func(Distances, error) bool) {
		excess, next := p.firstExcess(), grid(p.chain.Len(), p.space.Len())
		for {
			d, err := p.distances(ctx, excess)
			mixed := err == nil && slices.Max(d.FromState) == 0
			if !yield(d, err) || err != nil {
				return
			}
			if mixed {
				continue // the excess is 0, and stays so
			}
			// An error here is the context's, which distances then reports.
			_ = p.each(ctx, (len(next)+band-1)/band, func(i int) error {
				first, end := i*band, min((i+1)*band, len(next))
				mix(next[first:end], p.moves[first:end], excess)
				return nil
			})
			p.centre(next)
			excess, next = next, excess
		}
	}
}

func (p *Process) firstExcess() [][]float64 {
	excess := grid(p.chain.Len(), p.space.Len())
	for z, row := range excess {
		for x, mass := range p.law {
			if x != p.point[z] {
				row[x] = -mass
				row[p.point[z]] += mass // 1 - π(x) would cancel
			}
		}
	}
	return excess
}

// band is the number of rows that are mixed together. It is small enough for them to stay in the cache.
const band = 16

// mix sets each sum to the mixture of rows that its law gives. The laws advance
// in step, so that those of a dense matrix fetch each row only once between them.
func mix(sums [][]float64, laws [][]weighted, rows [][]float64) {
	longest := 0
	for i, sum := range sums {
		clear(sum)
		longest = max(longest, len(laws[i]))
	}
	for k := 0; k < longest; k += 2 {
		for i, sum := range sums {
			if law := laws[i]; k+1 < len(law) {
				vec.AddScaledPair(sum, sum, rows[law[k].state], rows[law[k+1].state], law[k].weight, law[k+1].weight)
			} else if k < len(law) {
				vec.AddScaled(sum, sum, rows[law[k].state], law[k].weight)
			}
		}
	}
}

func (p *Process) centre(excess [][]float64) {
	mean := make([]float64, p.space.Len())
	for z, row := range excess {
		vec.AddScaled(mean, mean, row, p.mass[z])
	}
	for _, row := range excess {
		for x := range row {
			if row[x] -= mean[x]; math.Abs(row[x]) < negligible {
				row[x] = 0
			}
		}
	}
}

func (p *Process) distances(ctx context.Context, excess [][]float64) (Distances, error) {
	d := Distances{FromState: make([]float64, len(excess)), FromPoint: make([]float64, len(p.law))}
	norm, err := p.space.normFor(ctx, excess)
	if err != nil {
		return Distances{}, err
	}
	err = p.each(ctx, len(excess), func(z int) (err error) {
		d.FromState[z], err = norm.of(ctx, excess[z])
		return err
	})
	if err != nil {
		return Distances{}, err
	}
	err = p.each(ctx, len(p.law), func(x int) (err error) {
		switch start := p.given[x]; len(start) {
		case 0:
			d.FromPoint[x] = math.NaN()
		case 1:
			d.FromPoint[x] = d.FromState[start[0].state]
		default:
			row := grid(1, len(p.law))
			mix(row, p.given[x:x+1], excess)
			d.FromPoint[x], err = norm.of(ctx, row[0])
		}
		return err
	})
	if err != nil {
		return Distances{}, err
	}
	d.Average, d.AverageState = mean(p.law, d.FromPoint), mean(p.mass, d.FromState)
	return d, nil
}

func mean(law, values []float64) float64 {
	sum := 0.0
	for i, mass := range law {
		if mass > 0 {
			sum += float64(mass * values[i])
		}
	}
	return sum
}

// each calls work for 0 to n-1, on every core if the process is large enough to gain by it.
func (p *Process) each(ctx context.Context, n int, work func(i int) error) error {
	workers := 1
	if p.chain.Len()*p.space.Len() >= 1024 {
		workers = runtime.GOMAXPROCS(0)
	}
	share := func(first int) error {
		for i := first; i < n; i += workers {
			if err := cmp.Or(ctx.Err(), work(i)); err != nil {
				return err
			}
		}
		return nil
	}
	if workers == 1 {
		return share(0)
	}
	var group errgroup.Group
	for first := range workers {
		group.Go(func() error { return share(first) })
	}
	return group.Wait()
}
