package mixing

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/mixbound/mixbound/numeric/sampler"
)

// tryKernel guesses how many steps a Kernel needs to run the diffusion for some
// time, from its mean squared move, which is the speed of its limit if it has
// one. It also returns the updates spent.
func (s Setup) tryKernel(ctx context.Context, kernel Kernel, seed uint64, time float64) (guess float64, updates int64, err error) {
	const enoughMoves, mostSteps = 50, 4096
	chains, err := s.kernelChains(ctx, kernel, max(valuesPerCall/2/s.Dim, 2*enoughMoves), sampler.Derive(seed, s.Name+"/trial", s.Dim, 0))
	if err != nil {
		return 0, 0, err
	}
	for steps := 1; steps <= mostSteps; steps *= 8 {
		chains.Restart()
		moved, jump := chains.call(steps)
		if updates += int64(steps * len(chains.shown)); chains.err != nil {
			return 0, updates, chains.err
		}
		if moved >= enoughMoves {
			guess = time * float64(steps) / jump
			steps = int(min(guess/4+1, mostSteps))
			return guess, updates + int64(steps*len(chains.shown)), chains.checkAlike(steps)
		}
	}
	return 0, updates, fmt.Errorf("in dimension %d with sigma %g, most of the sampler's chains had not moved after %d steps", s.Dim, s.Sigma, mostSteps)
}

// checkAlike refuses a kernel under which some coordinate clearly moves more or
// less than the rest. Pooling would then hide one that mixes slowly.
func (k *kernelChains) checkAlike(steps int) error {
	const standardErrors, slack = 7, 0.1
	k.Restart()
	moves := slices.Clone(k.shown)
	if k.call(steps); k.err != nil {
		return k.err
	}
	for i, x := range k.shown {
		moves[i] = math.Abs(x - moves[i])
	}
	mean, sd := stat.MeanStdDev(moves, nil)
	worst, share := 0, 1.0
	for i := range len(k.states[0]) {
		if own := stat.Mean(moves[i*k.Width():][:k.Width()], nil) / mean; math.Abs(own-1) > math.Abs(share-1) {
			worst, share = i, own
		}
	}
	if math.Abs(share-1) > slack+standardErrors*sd/mean/math.Sqrt(float64(k.Width())) {
		return fmt.Errorf("the sampler does not treat all coordinates alike, so they cannot be pooled: "+
			"in dimension %d, coordinate %d moves %.0f%% as far as the average", len(k.states[0]), worst+1, 100*share)
	}
	return nil
}
