package guard

import (
	"context"
	"slices"
)

// sameAfter sends one request twice, for the experiment's steps and for another
// number. It returns the starts, and the reply if both were the same.
func (t *trial) sameAfter(ctx context.Context, steps int) (starts, ends [][]float64, err error) {
	r := t.request(t.target.draws(t.rng, t.chains, t.dim))
	first, err := t.advance(ctx, r)
	if err != nil {
		return nil, nil, err
	}
	r.Steps = steps
	second, err := t.advance(ctx, r)
	if err != nil || !slices.EqualFunc(first, second, slices.Equal) {
		return nil, nil, err
	}
	return r.States, second, nil
}

// varySteps catches a kernel that takes one step however many it is asked for. It
// excuses one that forgets its start in a step, for which that makes no difference.
func (t *trial) varySteps(ctx context.Context) error {
	starts, ends, err := t.sameAfter(ctx, 1)
	stayed := 0
	for i, y := range ends {
		stayed += bit(movedCoordinates(starts[i], y, t.sigma) == 0)
	}
	if min(stayed, len(ends)-stayed) < tries {
		return err
	}
	return failf(Movement, "1 step and %d steps gave the same states, with %d of %d chains still at their start", t.steps, stayed, t.chains)
}

// addStep catches RWM or MALA that rounds the number of steps to whole blocks, or caps it.
// One more step of the kernel moves no chain, while one of the reference, from the same
// states, moves many. For a right kernel each of those was as likely to be the other way round.
func (t *trial) addStep(ctx context.Context) error {
	_, ends, err := t.sameAfter(ctx, t.steps+1)
	twin, moved := newReference(t.target, t.sampler, t.dim, t.sigma), 0
	for _, y := range ends {
		moved += bit(movedCoordinates(y, twin.run(t.rng, twin.at(y), 1).x, t.sigma) > 0)
	}
	if moved >= tries {
		t.recordWrongLaw(failf(Law, "%s%d steps and %d steps gave the same states", t.claim(Law), t.steps, t.steps+1))
	}
	return err
}
