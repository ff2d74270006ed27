package guard

import (
	"context"
	"math"
	"slices"

	"github.com/mixbound/mixbound/internal/protocol"
)

// repeatRequests sends requests again, at once and after others. The seeds at
// both ends of the range are among them, since 0 is often taken for "no seed".
// The last pair starts where the reply before ended, as if to resume its chains.
func (t *trial) repeatRequests(ctx context.Context) error {
	r := t.request(t.target.draws(t.rng, t.chains, t.dim))
	const greatest = protocol.SeedLimit - 1
	for _, seeds := range [][]uint64{{r.Seed, r.Seed, 0, greatest, r.Seed, 0, greatest}, {1, 1}} {
		first := map[uint64][][]float64{}
		var ends [][]float64
		for _, r.Seed = range seeds {
			var err error
			if ends, err = t.advance(ctx, r); err != nil {
				return err
			}
			if first[r.Seed] == nil {
				first[r.Seed] = ends
			}
			for i, y := range ends {
				if x := first[r.Seed][i]; movedCoordinates(x, y, t.sigma) > 0 {
					return failf(Determinism, "the same request, with seed %d, took chain %d to %s and then to %s", r.Seed, i, brief(x), brief(y))
				}
			}
		}
		r.States = ends
	}
	return nil
}

// A valid kernel may be as lazy as it likes, so "moves" needs a definition: in a
// run of 100 + 10d steps, at one of three step sizes at least, a chain moves with
// probability 1/2 or more, and a chain that moves changes any given coordinate,
// or sum or difference of two, with probability 1/2 or more. Such a kernel misses this many
// tries in a row with probability 2^-48, far below its share of the false-alarm rate.
const tries = 48

var strides = [...]float64{1, 0.25, 0.05}

// stays reports whether a coordinate is still where it was. Far from the origin an
// ordinary step is as small as the rounding of single precision, and gets the benefit of the doubt.
func (t *trial) stays(x, y float64) bool {
	return !differs(x, y, t.sigma) && math.Abs(y-x) <= t.sigma/100
}

// untilMoved makes a few short runs, which is all that most kernels need, and
// then long ones at each step size, until settled returns true.
func (t *trial) untilMoved(ctx context.Context, rounds int, settled func(starts, ends [][]float64, long bool, size int) bool) (bool, error) {
	for round := range 1 + rounds {
		for size, stride := range strides {
			r := t.request(t.target.draws(t.rng, t.chains, t.dim))
			r.Sigma = rounded(stride*t.sigma, 2)
			if round > 0 {
				r.Steps = 100 + 10*t.dim
			}
			ends, err := t.advance(ctx, r)
			if err != nil {
				return false, err
			}
			if settled(r.States, ends, round > 0, size) {
				return true, nil
			}
		}
	}
	return false, nil
}

// awaitChains requires that each row of a request moves sooner or later.
func (t *trial) awaitChains(ctx context.Context) error {
	moved := make([]bool, t.chains)
	ok, err := t.untilMoved(ctx, tries, func(starts, ends [][]float64, _ bool, _ int) bool {
		for i := range moved {
			moved[i] = moved[i] || !slices.EqualFunc(starts[i], ends[i], t.stays)
		}
		return !slices.Contains(moved, false)
	})
	switch {
	case ok || err != nil:
		return err
	case !slices.Contains(moved, true):
		return failf(Movement, "no chain ever moved, in %d runs at three step sizes", t.cases)
	}
	return failf(Movement, "chain %d of %d (counting from 0) never moved, though others did", slices.Index(moved, false), t.chains)
}

// findStuckRows requires that each row of a large request moves, by short runs alone: a long
// one of so many chains could outlast the timeout. The rows of a right kernel are exchangeable,
// so those that have not yet moved are as likely as any others to be among the next that do.
func (t *trial) findStuckRows(ctx context.Context) error {
	const runs = 48
	moved, stuck, chance := make([]bool, t.chains), t.chains, 1.0
	for run := 0; run < runs && stuck > 0; run++ {
		r := t.request(t.target.draws(t.rng, t.chains, t.dim))
		r.Sigma = rounded(strides[run%len(strides)]*t.sigma, 2)
		ends, err := t.advance(ctx, r)
		if err != nil {
			return err
		}
		movers, freed := 0, 0
		for i, x := range r.States {
			if movedCoordinates(x, ends[i], t.sigma) > 0 {
				movers, freed, moved[i] = movers+1, freed+bit(!moved[i]), true
			}
		}
		if freed > 0 {
			stuck, chance = stuck-freed, 1
			continue
		}
		if chance *= chanceApart(stuck, movers, t.chains); chance <= t.level/runs { // any of the runs could have begun the streak
			return failf(Movement, "chain %d of %d (counting from 0) never moved, though others did", slices.Index(moved, false), t.chains)
		}
	}
	return nil
}

// chanceApart bounds the probability that a given a rows, and b chosen at random, of n have none in common.
func chanceApart(a, b, n int) float64 {
	return math.Pow(1-float64(max(a, b))/float64(n), float64(min(a, b)))
}

// A tie is two coordinates whose steps have so far been equal, or with sign -1 opposite.
type tie struct {
	j, k int
	sign float64
}

func (c tie) broken(from, to []float64, sigma float64) bool {
	return differs(to[c.j]-from[c.j], c.sign*(to[c.k]-from[c.k]), sigma)
}

// farthestTie is how far apart two coordinates may be and still be compared.
const farthestTie = 256

// awaitCoordinates requires that each coordinate moves sooner or later, and not
// always with or against another. It excuses a kernel that seldom moves at all in
// this dimension, such as an independence sampler.
func (t *trial) awaitCoordinates(ctx context.Context) error {
	moved := make([]bool, t.dim)
	var ties []tie
	exact := t.target.draws(t.rng, 2, t.dim)
	for j := range t.dim {
		for k := j + 1; k < min(t.dim, j+1+farthestTie); k++ {
			for _, c := range []tie{{j, k, 1}, {j, k, -1}} {
				if c.broken(exact[0], exact[1], t.sigma) { // the target itself may tie them, as on a simplex
					ties = append(ties, c)
				}
			}
		}
	}
	var moves [len(strides)]int // long runs that moved, by step size
	ok, err := t.untilMoved(ctx, 1+tries/t.chains, func(starts, ends [][]float64, long bool, size int) bool {
		for i, x := range starts {
			if long && movedCoordinates(x, ends[i], t.sigma) > 0 {
				moves[size]++
			}
			for j := range moved {
				moved[j] = moved[j] || !t.stays(x[j], ends[i][j])
			}
			ties = slices.DeleteFunc(ties, func(c tie) bool { return c.broken(x, ends[i], t.sigma) })
		}
		return !slices.Contains(moved, false) && len(ties) == 0
	})
	if ok || err != nil || slices.Min(moves[:]) < tries {
		return err
	}
	if j := slices.Index(moved, false); j >= 0 {
		return failf(Movement, "coordinate %d of %d (counting from 0) never moved, though others did", j, t.dim)
	}
	return failf(Movement, "coordinates %d and %d always took steps of the same size: is one random number used for both?", ties[0].j, ties[0].k)
}
