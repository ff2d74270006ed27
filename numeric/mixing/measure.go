package mixing

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/mixbound/mixbound/numeric/diffusion"
	"github.com/mixbound/mixbound/numeric/interval"
)

// Measurement is the outcome of [Measure].
type Measurement struct {
	Prediction Prediction
	Runs       []Run
	// Exponent is the slope of log N(ε) against log d. It is nil unless N(ε)
	// is known in every dimension, and there are several.
	Exponent *interval.Value
}

// Run is the measurement in one dimension. Its Updates count everything that
// was simulated for it.
type Run struct {
	Result
	// Reduced says that the two-number reduction was simulated.
	Reduced bool
	// Iterations is N(ε). It is nil only if steps were named, and the chain
	// mixes too slowly to follow it any further.
	Iterations *interval.Value
	// StateCurve is A(n), if it was asked for.
	StateCurve Curve
}

const (
	// leastUpdates is about a second's work. A small problem is given that
	// much by default, and gets narrower intervals for it.
	leastUpdates = 1e9
	// searchUpdates is the work that finding N(ε) may add to named steps.
	searchUpdates = 1e11
	// Below this acceptance the limit is no guide to a finite dimension.
	rareAcceptance = 0.05
	// If proposals are shorter than shortMove cells, a step whose allowance
	// for that is above maxBlur gets a finer grid.
	shortMove, maxBlur = 1.5, 0.002
)

// Measure estimates a(n) and N(ε) for a sampler in some dimensions. The result
// depends on the seed, and not on the number of workers.
func Measure(ctx context.Context, o Options) (Measurement, error) {
	m := &measurer{Options: o}
	if o.Pairs == 0 {
		m.effort.Updates = leastUpdates
	}
	if err := m.complete(); err != nil {
		return Measurement{}, err
	}
	m.effort.Pairs = m.Pairs
	curve, err := diffusion.New(m.Target)
	if err != nil {
		return Measurement{}, err
	}
	if m.mixingTime, err = curve.Time(m.Eps); err != nil {
		return Measurement{}, err
	}
	m.prediction = Predict(m.Sampler, m.Target, m.Ell, m.mixingTime)

	// Every dimension is designed before any is simulated, so that a refusal comes at once.
	jobs := make([]job, len(m.Dims))
	for i, dim := range m.Dims {
		if jobs[i], err = m.design(ctx, dim); err != nil {
			return Measurement{}, err
		}
	}
	out := Measurement{Prediction: m.prediction}
	var iterations []interval.Value
	for _, j := range jobs {
		run, err := m.finish(ctx, j)
		if err != nil {
			return Measurement{}, err
		}
		out.Runs = append(out.Runs, run)
		if run.Iterations != nil {
			iterations = append(iterations, *run.Iterations)
		}
	}
	if len(iterations) > 1 && len(iterations) == len(m.Dims) {
		out.Exponent = new(Exponent(m.Dims, iterations))
	}
	return out, nil
}

type measurer struct {
	Options
	effort        Effort
	mixingTime    float64 // S(ε)
	prediction    Prediction
	done, planned atomic.Int64
}

// job is the search for N(ε) in one dimension.
type job struct {
	setup      Setup
	guess      float64 // of N(ε)
	experiment Experiment
	searching  bool  // the experiment reaches past the guess
	spent      int64 // updates before the experiment
}

func (m *measurer) design(ctx context.Context, dim int) (job, error) {
	j := job{guess: m.prediction.Iterations(dim), setup: Setup{
		Name: "measure/" + m.Sampler.Name + "/" + m.Target.Name, Sampler: m.Sampler, Target: m.Target,
		Dim: dim, Sigma: m.Sampler.Sigma(m.Ell, dim), Direct: m.Direct,
	}}
	if m.prediction.Acceptance < rareAcceptance {
		trial := j.setup
		trial.Name += "/trial"
		experiment := trial.Pooled([]int{0, 1}, Effort{Pairs: MinPairs})
		m.plan(experiment)
		result, err := m.run(ctx, experiment)
		if err != nil {
			return job{}, err
		}
		j.spent = result.Updates
		j.guess = min(j.guess, m.mixingTime/(trial.Sigma*trial.Sigma*result.Acceptance.Estimate))
	}
	return j, m.aim(&j)
}

// aim designs a job's experiment around its guess.
func (m *measurer) aim(j *job) error {
	j.guess = min(max(j.guess, 1), MaxUpdates) // a larger guess would be refused too, and might overflow
	with := func(steps []int) Experiment {
		return j.setup.Pooled(slices.Compact(slices.Sorted(slices.Values(slices.Concat(steps, m.Steps)))), m.effort)
	}
	j.experiment, j.searching = with(CurveSteps(j.guess)), true
	if len(m.Steps) > 0 {
		if named := with([]int{0}); total(j.experiment) > total(named)+searchUpdates {
			j.experiment, j.searching = named, false
		}
	}
	cost := total(j.experiment)
	if m.State {
		cost += total(m.stateExperiment(*j))
	}
	if cost > MaxUpdates {
		return fmt.Errorf("dimension %d at ell %g needs %.1g or more coordinate updates, and the limit is %.0g: "+
			"choose a smaller dimension, an ell nearer %g, earlier steps or fewer pairs",
			j.setup.Dim, m.Ell, cost, MaxUpdates, OptimalEll(m.Sampler, m.Target))
	}
	m.plan(j.experiment)
	return nil
}

// finish runs a job, looking twice as far each time that N(ε) lies beyond it.
func (m *measurer) finish(ctx context.Context, j job) (Run, error) {
	run := Run{Reduced: j.setup.Reduced()}
	for {
		var err error
		if run.Result, err = m.run(ctx, j.experiment); err != nil {
			return Run{}, err
		}
		j.spent += run.Updates
		if low, _ := run.Curve[0].Distance.Interval(interval.Level); low <= m.Eps {
			return Run{}, fmt.Errorf("eps %g is within the noise of the distance at step 0", m.Eps)
		}
		if n, ok := run.Curve.Iterations(m.Eps); ok {
			run.Iterations = &n
		}
		if run.Iterations != nil || !j.searching {
			break
		}
		j.guess *= 2
		if err := m.aim(&j); err != nil {
			return Run{}, err
		}
	}
	run.Updates, run.Curve = j.spent, m.reported(run.Curve)
	if err := m.sharpen(ctx, j.setup, &run); err != nil {
		return Run{}, err
	}
	if m.State {
		experiment := m.stateExperiment(j)
		m.plan(experiment)
		state, err := m.run(ctx, experiment)
		if err != nil {
			return Run{}, err
		}
		run.Updates, run.StateCurve = run.Updates+state.Updates, state.Curve
	}
	return run, nil
}

// sharpen measures again, on a finer grid, the steps at which the chain had
// moved too little for the usual one. They are early, so this costs little.
func (m *measurer) sharpen(ctx context.Context, setup Setup, run *Run) error {
	step := GridFor(m.Target.CDF, m.Target.Quantile).Step
	if setup.Sigma > shortMove*step {
		return nil
	}
	var steps, places []int
	for k, p := range run.Curve {
		if p.blur > maxBlur {
			steps, places = append(steps, p.Step), append(places, k)
		}
	}
	if len(steps) == 0 {
		return nil
	}
	setup.Name += "/fine"
	experiment := setup.Pooled(steps, Effort{Pairs: m.Pairs})
	experiment.Grid = gridWith(step/2, m.Target.CDF, m.Target.Quantile)
	m.plan(experiment)
	fine, err := m.run(ctx, experiment)
	for i, p := range fine.Curve {
		run.Curve[places[i]] = p
	}
	run.Updates += fine.Updates
	return err
}

func (m *measurer) stateExperiment(j job) Experiment {
	j.setup.Name += "/state"
	steps := m.Steps
	if len(steps) == 0 {
		steps = j.experiment.Steps
	}
	return j.setup.GivenState(steps, 4*m.Pairs)
}

// reported keeps the steps that were asked for.
func (m *measurer) reported(c Curve) Curve {
	return slices.DeleteFunc(c, func(p Point) bool { return len(m.Steps) > 0 && !slices.Contains(m.Steps, p.Step) })
}

func total(e Experiment) float64 { return e.Cost() * float64(e.Batches) }

func (m *measurer) plan(e Experiment) { m.planned.Add(int64(total(e))) }

func (m *measurer) run(ctx context.Context, e Experiment) (Result, error) {
	progress := func(updates int64) {
		if done := m.done.Add(updates); m.Progress != nil {
			m.Progress(done, max(done, m.planned.Load()))
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(m.Workers)
	counts := make([]Counts, e.Batches)
	for b := range counts {
		group.Go(func() (err error) {
			counts[b], err = e.Run(ctx, m.Seed, b, progress)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return Result{}, err
	}
	return e.Estimate(counts)
}
