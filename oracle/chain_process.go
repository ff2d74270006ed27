package oracle

import (
	"context"
	"fmt"
	"iter"
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/internal/markov"
)

// Process is a chain Z seen through a map φ from its states to the points of a
// metric space: X = φ(Z). Unless φ is one-to-one, X need not be Markov.
type Process struct {
	chain *Chain
	space *Space
	point []int
	shown []scaledRow // the law of X(0) given Z(0) = z: unit mass at φ(z)
	given []scaledRow // the law of Z(0) given X(0) = x; its denominator is 0 if π(x) is
	law   scaledRow   // π, the stationary law of X
}

// Observe returns the process in which state z shows the point observe[z] of
// space. If observe is nil, state z shows point z.
func (c *Chain) Observe(space *Space, observe []int) (*Process, error) {
	point, err := markov.Observation(observe, c.Len(), space.Len())
	if err != nil {
		return nil, err
	}
	p := &Process{chain: c, space: space, point: point, shown: make([]scaledRow, c.Len()), given: make([]scaledRow, space.Len())}
	for x := range p.given {
		p.given[x] = scaledRow{num: make([]big.Int, c.Len()), den: new(big.Int)}
	}
	for z, x := range point {
		p.shown[z] = scaledRow{num: make([]big.Int, space.Len()), den: big.NewInt(1)}
		p.shown[z].num[x].SetInt64(1)
		p.given[x].den.Add(p.given[x].den, p.given[x].num[z].Set(&c.stationary.num[z]))
	}
	p.law = c.stationary.times(p.shown)
	return p, nil
}

// Chain returns the underlying chain Z.
func (p *Process) Chain() *Chain { return p.chain }

// Space returns the space in which X moves.
func (p *Process) Space() *Space { return p.space }

// Point returns the point that a state shows.
func (p *Process) Point(state int) int { return p.point[state] }

// Stationary returns π(x), the stationary probability that X is at point x.
func (p *Process) Stationary(x int) *big.Rat { return p.law.at(x) }

// Distances says how far a process is from stationarity after n steps.
type Distances struct {
	// Average is the paper's distance, a(n) = E KR(law(X(n) | X(0)) - π).
	Average *big.Rat
	// AverageState is A(n) = E KR(law(X(n) | Z(0)) - π).
	AverageState *big.Rat
	// FromState[z] is KR(law(X(n) | Z(0) = z) - π).
	FromState []*big.Rat
	// FromPoint[x] is KR(law(X(n) | X(0) = x) - π), with Z(0) otherwise
	// stationary. It is nil where π(x) = 0.
	FromPoint []*big.Rat
}

// Curves returns the distances at the given steps, which must not decrease.
// Each costs one certified KR for every state, and one more for every point
// that several states show. Digits grow in proportion to the step.
func (p *Process) Curves(ctx context.Context, steps ...int) ([]Distances, error) {
	curves := make([]Distances, 0, len(steps))
	for d, err := range p.Walk(ctx, slices.Values(steps)) {
		if err != nil {
			return nil, err
		}
		curves = append(curves, d)
	}
	return curves, nil
}

// Walk is Curves one step at a time. It stops after the first error.
func (p *Process) Walk(ctx context.Context, steps iter.Seq[int]) iter.Seq2[Distances, error] {
	return func(yield func(Distances, error) bool) {
		laws, now := p.shown, 0
		for step := range steps {
			if step < now {
				yield(Distances{}, fmt.Errorf("steps must be neither negative nor decreasing, but %d follows %d", step, now))
				return
			}
			for ; now < step && ctx.Err() == nil; now++ {
				laws = p.chain.stepBack(laws)
			}
			d, err := p.distances(ctx, laws)
			if !yield(d, err) || err != nil {
				return
			}
		}
	}
}

// stepBack takes the laws of X(n) from each state to those of X(n+1), by
// conditioning on the first step.
func (c *Chain) stepBack(laws []scaledRow) []scaledRow {
	next := make([]scaledRow, len(laws))
	for z, row := range c.rows {
		next[z] = row.times(laws)
	}
	return next
}

// distances measures the laws of X(n) from each state.
func (p *Process) distances(ctx context.Context, laws []scaledRow) (Distances, error) {
	d := Distances{FromState: make([]*big.Rat, len(laws)), FromPoint: make([]*big.Rat, p.space.Len())}
	var err error
	for z, law := range laws {
		if twin := slices.IndexFunc(laws[:z], law.equal); twin >= 0 {
			d.FromState[z] = new(big.Rat).Set(d.FromState[twin])
		} else if d.FromState[z], err = p.distance(ctx, law); err != nil {
			return Distances{}, err
		}
	}
	for x, start := range p.given {
		if start.den.Sign() == 0 {
			continue
		}
		if only := slices.IndexFunc(start.num, func(w big.Int) bool { return w.Cmp(start.den) == 0 }); only >= 0 {
			d.FromPoint[x] = new(big.Rat).Set(d.FromState[only])
		} else if d.FromPoint[x], err = p.distance(ctx, start.times(laws)); err != nil {
			return Distances{}, err
		}
	}
	d.Average, d.AverageState = p.law.mean(d.FromPoint), p.chain.stationary.mean(d.FromState)
	return d, nil
}

// distance returns KR(law - π). The solver is given the numerators alone.
func (p *Process) distance(ctx context.Context, law scaledRow) (*big.Rat, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	excess := law.minus(p.law)
	mass := make([]*big.Rat, len(excess.num))
	for x := range mass {
		mass[x] = new(big.Rat).SetInt(&excess.num[x])
	}
	measure, err := NewMeasure(p.space, mass)
	if err != nil {
		return nil, err
	}
	solution, err := KR(measure)
	if err != nil {
		return nil, err
	}
	return new(big.Rat).SetFrac(solution.Value.Num(), excess.den.Mul(excess.den, solution.Value.Denom())), nil
}

// mean returns the expectation of values under the law r. Values where r has
// no mass are not read.
func (r scaledRow) mean(values []*big.Rat) *big.Rat {
	column := make([]scaledRow, len(values))
	for i, v := range values {
		column[i].num = make([]big.Int, 1)
		if r.num[i].Sign() != 0 {
			column[i].num[0].Set(v.Num())
			column[i].den = v.Denom()
		}
	}
	return r.times(column).at(0)
}
