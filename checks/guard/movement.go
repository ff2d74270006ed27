package guard

import (
	"context"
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
			moved[i] = moved[i] || movedCoordinates(starts[i], ends[i], t.sigma) > 0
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
				moved[j] = moved[j] || differs(x[j], ends[i][j], t.sigma)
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

// sameAfter sends one request twice, for the experiment's steps and for another
// number. If the replies are the same, it also counts the chains still at their start.
func (t *trial) sameAfter(ctx context.Context, steps int) (same bool, stayed int, err error) {
	r := t.request(t.target.draws(t.rng, t.chains, t.dim))
	first, err := t.advance(ctx, r)
	if err != nil {
		return false, 0, err
	}
	r.Steps = steps
	second, err := t.advance(ctx, r)
	if err != nil || !slices.EqualFunc(first, second, slices.Equal) {
		return false, 0, err
	}
	for i, x := range r.States {
		stayed += bit(movedCoordinates(x, second[i], t.sigma) == 0)
	}
	return true, stayed, nil
}

// varySteps catches a kernel that takes one step however many it is asked for. It
// excuses one that forgets its start in a step, for which that makes no difference.
func (t *trial) varySteps(ctx context.Context) error {
	same, stayed, err := t.sameAfter(ctx, 1)
	if !same || min(stayed, t.chains-stayed) < tries {
		return err
	}
	return failf(Movement, "1 step and %d steps gave the same states, with %d of %d chains still at their start", t.steps, stayed, t.chains)
}

// addStep catches RWM or MALA that rounds the number of steps to whole blocks, or caps it.
// The steps are so short that nearly all are accepted, so one more must move some chain.
func (t *trial) addStep(ctx context.Context) error {
	same, stayed, err := t.sameAfter(ctx, t.steps+1)
	if same && t.chains-stayed >= tries {
		t.recordWrongLaw(failf(Law, "%s%d steps and %d steps gave the same states", t.claim(Law), t.steps, t.steps+1))
	}
	return err
}
