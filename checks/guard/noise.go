package guard

import (
	"context"
	"math"
	"slices"
)

// These experiments take one short step from the origin of the standard normal law. There even
// single precision shows the proposal's noise as it was drawn, and nearly every step is accepted.

// compareTinySteps catches a floor on sigma, or an epsilon added to its square. It tests only the
// length of the step, which printing to a fixed number of decimals hardly changes.
func (t *trial) compareTinySteps(ctx context.Context) error {
	tests := newTests(Law, []string{"the length of the step"})
	twin := newReference(t.target, t.sampler, t.dim, t.sigma)
	origin := twin.at(t.start)
	length := func(y []float64) float64 { return min(math.Abs(y[0])/t.sigma, 3) }
	return t.sequentially(tests, func() error {
		ends, err := t.advance(ctx, t.request(slices.Repeat([][]float64{t.start}, t.chains)))
		for _, y := range ends {
			tests[0].add(length(y) - length(twin.run(t.rng, origin, 1).x))
		}
		return err
	})
}

// largeNoise is reached by one normal number in 92,000. Generators that work from 23 bits reach 5.2.
const largeNoise = 4.4

// awaitLargeNoise catches noise that is clipped, truncated or read from a small table. Given that a
// chain moves, its coordinates are independent and normal, with variance σ²/(1 + σ²) for RWM and
// σ²/(1 + σ⁴/4) for MALA. So a large one must come, and a right kernel is done as soon as it does.
func (t *trial) awaitLargeNoise(ctx context.Context) error {
	rate := math.Erfc(largeNoise/math.Sqrt2) / 2 // half the true one, which allows for those variances and for a coarse generator
	enough := int(math.Ceil(-math.Log(t.level) / rate))
	large := func(y float64) bool { return math.Abs(y) > largeNoise*t.sigma }
	for seen := 0; seen < enough; {
		if t.cases*t.dim > 2*enough {
			return nil // it seldom moves, which is for other experiments to judge
		}
		ends, err := t.advance(ctx, t.request(slices.Repeat([][]float64{t.start}, t.chains)))
		if err != nil {
			return err
		}
		for _, y := range ends {
			if slices.ContainsFunc(y, large) {
				return nil
			}
			seen += t.dim * bit(movedCoordinates(t.start, y, t.sigma) > 0)
		}
	}
	t.recordWrongLaw(failf(Law, "%sno coordinate took a step above %g sigma in %d draws, where %.0f should have: is the noise clipped?",
		t.claim(Law), largeNoise, enough, 2*rate*float64(enough)))
	return nil
}
