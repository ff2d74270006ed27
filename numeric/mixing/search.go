package mixing

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/mixbound/mixbound/internal/vec"
	"github.com/mixbound/mixbound/numeric/interval"
	"github.com/mixbound/mixbound/numeric/sampler"
)

const (
	// searchUpdates is the work that finding N(ε) may add to named steps.
	searchUpdates = 1e11
	// Below this acceptance the limit is no guide to a finite dimension.
	rareAcceptance = 0.05
	// A distance has stalled if twice as many steps leave this share of it.
	stalled = 0.97
	// maxEntries bounds the size of one batch's tables.
	maxEntries = 50_000_000
	// maxGrowth bounds the factor by which the default pairs grow, if noise hides N(ε).
	maxGrowth = 16
	// looseInterpolation is the share of N(ε) that unrecorded steps may leave open.
	looseInterpolation = 0.01
	// If proposals are shorter than shortMove cells, or the cells are wide, a
	// step that has more than maxUnresolved allowed for that gets a finer grid.
	shortMove, maxUnresolved = 1.5, 0.002
)

// search looks for N(ε) in one dimension. Steps must be chosen before a chain
// is run, so it guesses, and runs again if the guess was poor.
type search struct {
	*measurer
	setup      Setup
	effort     Effort
	guess      float64 // of N(ε)
	experiment Experiment
	reaching   bool // the experiment goes past the guess
	run        Run
}

func (m *measurer) newSearch(ctx context.Context, dim int) (*search, error) {
	sigma, ell := m.Sampler.Sigma(m.Ell, dim), m.Ell
	if m.Power != nil {
		sigma = m.Ell * vec.ExpOf(-*m.Power/2*vec.LogOf(float64(dim)))
		ell = sigma / m.Sampler.Sigma(1, dim)
	}
	s := &search{measurer: m, effort: m.effort, setup: Setup{
		Name: "measure/" + m.Sampler.Name + "/" + m.Target.Name, Sampler: m.Sampler, Target: m.Target,
		Dim: dim, Sigma: sigma, Direct: m.Direct || m.Kernel != nil,
	}}
	s.run = Run{Sigma: sigma, Prediction: Predict(m.Sampler, m.Target, ell, m.mixingTime), Reduced: s.setup.Reduced()}
	if err := s.firstGuess(ctx); err != nil {
		return nil, err
	}
	return s, s.aim(ctx)
}

// firstGuess trusts the limit where it can, and otherwise tries a few steps.
func (s *search) firstGuess(ctx context.Context) error {
	s.guess = s.run.Prediction.Iterations(s.setup.Dim)
	switch {
	case s.Kernel != nil:
		var err error
		s.guess, s.run.Updates, err = s.setup.tryKernel(ctx, s.Kernel, s.Seed, s.mixingTime)
		return err
	case !(s.run.Prediction.Acceptance >= rareAcceptance):
		result, err := s.aside(ctx, s.named("trial").Pooled([]int{0, 1}, Effort{Pairs: MinPairs}))
		if guess := s.mixingTime / (s.setup.Sigma * s.setup.Sigma * result.Acceptance.Estimate); !(guess > s.guess) {
			s.guess = guess
		}
		return err
	}
	return nil
}

// named returns the setup with streams of its own.
func (s *search) named(purpose string) Setup {
	setup := s.setup
	setup.Name += "/" + purpose
	return setup
}

// total is the number of coordinate updates in an experiment, whole blocks counted.
func (s *search) total(e Experiment) float64 {
	_, pooled := e.Method.(Pooled) // A(n) has no reduction
	width := s.Sampler.Width(sampler.Config{Target: s.Target, Dim: e.Dim}, pooled && s.setup.Reduced())
	if s.Kernel != nil {
		width = kernelWidth(e)
	}
	e.Chains = ceilDiv(e.Chains, width) * width
	return e.Cost() * float64(e.Batches)
}

// plan counts an experiment in the work that progress is measured against.
func (s *search) plan(e Experiment) Experiment {
	s.planned.Add(int64(s.total(e)))
	return e
}

// aside runs an experiment other than the main one.
func (s *search) aside(ctx context.Context, e Experiment) (Result, error) {
	result, err := s.simulate(ctx, s.plan(e))
	s.run.Updates += result.Updates
	return result, err
}

func (s *search) pooled(ctx context.Context, setup Setup, steps []int, effort Effort) Experiment {
	if s.Kernel != nil {
		return setup.kernelExperiment(ctx, s.Kernel, steps, effort.Pairs)
	}
	return setup.Pooled(steps, effort)
}

// aim designs the main experiment around the guess.
func (s *search) aim(ctx context.Context) error {
	if s.guess = max(s.guess, 1); !(s.guess < MaxUpdates) {
		s.guess = MaxUpdates // a larger guess would be refused too, and might overflow
	}
	with := func(steps []int) Experiment {
		return s.pooled(ctx, s.setup, slices.Compact(slices.Sorted(slices.Values(slices.Concat(steps, s.Steps)))), s.effort)
	}
	s.experiment, s.reaching = with(CurveSteps(s.guess)), true
	if len(s.Steps) > 0 {
		if named := with([]int{0, 1}); s.total(s.experiment) > s.total(named)+searchUpdates {
			s.experiment, s.reaching = named, false
		}
	}
	if !fitsInMemory(s.experiment) {
		cells := len(s.experiment.Grid.Mass)
		return fmt.Errorf("this target needs %d cells, so at most about %d steps can be reported", cells, maxEntries/(cells*cells))
	}
	cost := s.total(s.experiment)
	if s.State {
		cost += s.total(s.stateExperiment())
	}
	if cost > MaxUpdates {
		return fmt.Errorf("dimension %d at ell %g needs %.1g or more coordinate updates, and the limit is %.0g: "+
			"choose a smaller dimension, an ell nearer %g, earlier steps or fewer pairs",
			s.setup.Dim, s.Ell, cost, MaxUpdates, OptimalEll(s.Sampler, s.Target))
	}
	s.plan(s.experiment)
	return nil
}

func fitsInMemory(e Experiment) bool {
	return len(e.Steps)*len(e.Grid.Mass)*len(e.Grid.Mass) <= maxEntries
}

func (s *search) finish(ctx context.Context) error {
	if err := s.locate(ctx); err != nil {
		return err
	}
	s.run.Curve = slices.DeleteFunc(s.run.Curve, func(p Point) bool { return len(s.Steps) > 0 && !slices.Contains(s.Steps, p.Step) })
	if err := s.sharpen(ctx); err != nil || !s.State {
		return err
	}
	state, err := s.aside(ctx, s.stateExperiment())
	s.run.StateCurve = state.Curve
	return err
}

// locate runs the main experiment: twice as far each time that N(ε) lies
// beyond it, with more pairs if noise hides it, and once more if it lies far
// from the steps that were recorded.
func (s *search) locate(ctx context.Context) error {
	lastDistance, centred := math.Inf(1), false
	for {
		result, err := s.simulate(ctx, s.experiment)
		if err != nil {
			return err
		}
		result.Updates += s.run.Updates
		s.run.Result, s.run.Iterations = result, nil
		s.run.Prediction.Acceptance = s.run.Prediction.AcceptanceUpTo(s.Sampler.Limit(s.Target), s.experiment.horizon(), s.setup.Dim)
		if low, _ := result.Curve[0].Distance.Interval(interval.Level); low <= s.Eps {
			return fmt.Errorf("eps %g is within the noise of the distance at step 0", s.Eps)
		}
		n, found := result.Curve.Iterations(s.Eps)
		if found {
			s.run.Iterations = &n
		}
		last := result.Curve[len(result.Curve)-1].Distance
		low, high := last.Interval(interval.Level)
		flat := last.Estimate > stalled*lastDistance
		switch {
		case found && !centred && result.Curve.interpolationBias(n.Estimate) > looseInterpolation*n.Estimate:
			s.guess, centred = n.Estimate, true
		case found || !s.reaching:
			return nil
		case low <= s.Eps && (flat || high-low > s.Eps):
			if !s.defaultEffort || s.effort.Pairs >= maxGrowth*s.Pairs {
				return fmt.Errorf("eps %g is below the noise of %d pairs on this target: choose more pairs or a larger eps", s.Eps, s.effort.Pairs)
			}
			s.effort.Pairs, lastDistance = 4*s.effort.Pairs, math.Inf(1)
		case flat:
			return nil
		default:
			s.guess, lastDistance = 2*s.guess, last.Estimate
		}
		if err := s.aim(ctx); err != nil {
			return err
		}
	}
}

// sharpen measures again, on a finer grid, the steps at which the chain had
// moved too little for the usual one. They are early, so this costs little.
func (s *search) sharpen(ctx context.Context) error {
	grid, finer := s.experiment.Grid, 2.0
	if grid.wide() {
		finer = 4
	} else if s.setup.Sigma > shortMove*grid.Step {
		return nil
	}
	var steps, places []int
	for k, p := range s.run.Curve {
		if p.unresolved > maxUnresolved {
			steps, places = append(steps, p.Step), append(places, k)
		}
	}
	if len(steps) == 0 {
		return nil
	}
	experiment := s.pooled(ctx, s.named("fine"), steps, Effort{Pairs: s.Pairs})
	experiment.Grid = gridWith(grid.Step/finer, s.setup.cdf(), s.Target.Quantile)
	if !fitsInMemory(experiment) {
		return nil
	}
	fine, err := s.aside(ctx, experiment)
	width := func(p Point) float64 { return p.Distance.Upper - p.Distance.Lower }
	for i, p := range fine.Curve {
		if width(p) < width(s.run.Curve[places[i]]) { // more cells bring more sampling bias
			s.run.Curve[places[i]] = p
		}
	}
	return err
}

func (s *search) stateExperiment() Experiment {
	steps := s.Steps
	if len(steps) == 0 {
		steps = s.experiment.Steps
	}
	return s.named("state").GivenState(steps, 4*s.Pairs)
}
