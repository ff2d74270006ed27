package mixing

import (
	"context"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/mixbound/mixbound/numeric/diffusion"
	"github.com/mixbound/mixbound/numeric/interval"
)

// Measurement is the outcome of [Measure].
type Measurement struct {
	// Prediction holds for the sampler's own scaling; see also each [Run].
	Prediction Prediction
	// Diffusion is the curve of the limit at unit speed.
	Diffusion *diffusion.Curve
	Runs      []Run
	// Exponent is the slope of log N(ε) against log d. It is nil unless N(ε)
	// is known in every dimension, and there are several.
	Exponent *interval.Value
}

// Run is the measurement in one dimension. Its Updates count everything that
// was simulated for it.
type Run struct {
	Result
	// Sigma is the proposal's standard deviation, and Prediction what the limit says of it.
	Sigma      float64
	Prediction Prediction
	// Reduced says that the two-number reduction was simulated.
	Reduced bool
	// Iterations is N(ε). It is nil if the distance stops falling above ε, or
	// if steps were named and the chain mixes too slowly to follow any further.
	Iterations *interval.Value
	// StateCurve is A(n), if it was asked for.
	StateCurve Curve
}

// leastUpdates is about a second's work. A small problem is given that much by
// default, and gets narrower intervals for it.
const leastUpdates = 1e9

// Measure estimates a(n) and N(ε) for a sampler in some dimensions. The result
// depends on the seed, and not on the number of workers.
func Measure(ctx context.Context, o Options) (Measurement, error) {
	m := &measurer{Options: o, defaultEffort: o.Pairs == 0}
	if m.defaultEffort {
		m.effort.Updates = leastUpdates
	}
	if err := m.complete(); err != nil {
		return Measurement{}, err
	}
	m.effort.Pairs = m.Pairs
	curve, err := diffusion.For(m.Sampler, m.Target, m.Ell)
	if err != nil {
		return Measurement{}, err
	}
	if m.mixingTime, err = curve.Time(m.Eps); err != nil {
		return Measurement{}, err
	}

	// Every dimension is designed before any is simulated, so that a refusal comes at once.
	searches := make([]*search, len(m.Dims))
	for i, dim := range m.Dims {
		if searches[i], err = m.newSearch(ctx, dim); err != nil {
			return Measurement{}, err
		}
	}
	out := Measurement{Prediction: Predict(m.Sampler, m.Target, m.Ell, m.mixingTime), Diffusion: curve}
	var iterations []interval.Value
	for _, s := range searches {
		if err := s.finish(ctx); err != nil {
			return Measurement{}, err
		}
		out.Runs = append(out.Runs, s.run)
		if s.run.Iterations != nil {
			iterations = append(iterations, *s.run.Iterations)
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
	defaultEffort bool
	mixingTime    float64 // S(ε)
	done, planned atomic.Int64
}

func (m *measurer) simulate(ctx context.Context, e Experiment) (Result, error) {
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
			if err = ctx.Err(); err == nil {
				counts[b], err = e.Run(ctx, m.Seed, b, progress)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return Result{}, err
	}
	return e.Estimate(counts)
}
