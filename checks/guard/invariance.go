package guard

import (
	"context"
	"slices"
)

// A comparison holds the tests that a kernel's output has the statistics of its twins.
type comparison struct {
	tests        []*test
	theirs, twin []float64 // the statistics of the current pair
}

func (c *comparison) add() {
	for i, e := range c.tests {
		e.add(c.theirs[i] - c.twin[i])
	}
}

// invariance compares states with fresh exact draws.
type invariance struct {
	comparison
	view  stateView
	exact []float64 // scratch
}

func (t *trial) newInvariance() *invariance {
	view := stateView{t.scale(t.dim), make([]float64, t.dim)}
	return &invariance{comparison{tests: newTests(Invariance, view.names())}, view, make([]float64, t.dim)}
}

// observe takes the rows of the latest reply, from first on.
func (c *invariance) observe(t *trial, ends [][]float64, first int) {
	for i := first; i < len(ends); i++ {
		t.target.Draw(t.rng, c.exact)
		c.theirs = c.view.measure(c.theirs[:0], ends[i], t.logDensities[i])
		c.twin = c.view.measure(c.twin[:0], c.exact, t.target.logDensity(c.exact))
		c.add()
	}
}

// stepLaw compares moves with those of the reference from the same starts.
type stepLaw struct {
	comparison
	view     moveView
	from, to *site // scratch
}

func (t *trial) newStepLaw() *stepLaw {
	view := moveView{newReference(t.target, t.sampler, t.dim, t.sigma), t.steps, make([]float64, t.dim)}
	return &stepLaw{comparison{tests: newTests(Law, view.names())}, view, newSite(t.dim), newSite(t.dim)}
}

func (c *stepLaw) observe(t *trial, starts, ends [][]float64, first int) {
	for i := first; i < len(ends); i++ {
		if i == first || t.start == nil {
			c.view.visit(c.from, starts[i], t.target.LogDensity(starts[i]))
		}
		c.theirs = c.view.measure(c.theirs[:0], c.from, c.view.visit(c.to, ends[i], t.logDensities[i]))
		c.twin = c.view.measure(c.twin[:0], c.from, c.view.run(t.rng, c.from, t.steps))
		c.add()
	}
}

// compareMoves tests invariance if the starts are stationary, and the law of the
// steps if a sampler is claimed.
func (t *trial) compareMoves(ctx context.Context) error {
	states, moves := t.newInvariance(), t.newStepLaw()
	var tests []*test
	var fixed [][]float64
	if t.start == nil {
		tests = states.tests
	} else {
		fixed = slices.Repeat([][]float64{t.start}, t.chains)
	}
	if t.sampler != Any {
		tests = slices.Concat(tests, moves.tests)
	}
	return t.sequentially(tests, func() error {
		starts := fixed
		if t.start == nil {
			starts = t.target.draws(t.rng, t.chains, t.dim)
		}
		ends, err := t.advance(ctx, t.request(starts))
		if err != nil {
			return err
		}
		first := 0
		if t.lastOnly {
			first = t.chains - 1
		}
		if t.start == nil {
			states.observe(t, ends, first)
		}
		if t.sampler != Any && !t.wrongLaw {
			moves.observe(t, starts, ends, first)
		}
		return nil
	})
}

// boundBias is the largest test of invariance. Its chains are just long enough
// for RWM to all but forget its start, so it sees most of an error in the stationary law.
func (t *trial) boundBias(ctx context.Context) error {
	states, scores := t.newInvariance(), newTests(Invariance, scoreNames)
	err := t.sequentially(slices.Concat(states.tests, scores), func() error {
		ends, err := t.advance(ctx, t.request(t.target.draws(t.rng, t.chains, t.dim)))
		if err != nil {
			return err
		}
		states.observe(t, ends, 0)
		if t.target.cdf != nil {
			for _, y := range ends {
				location, spread := normalScores(t.target.cdf, y)
				scores[0].add(location)
				scores[1].add(spread)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	mean, square := states.tests[shapeMean].bound(), states.tests[shapeVariance].bound()
	t.bias = []Bias{{
		Target: t.target.Name, Dim: t.dim, Steps: t.steps, Draws: t.cases * t.dim,
		Mean: rounded(mean, 2), Variance: rounded(square+mean*mean, 2),
	}}
	return nil
}
