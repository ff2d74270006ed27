package mixing

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mixbound/mixbound/numeric/interval"
	"github.com/mixbound/mixbound/numeric/sampler"
)

func ExampleMeasure() {
	mala, _ := sampler.Named("mala")
	normal, _ := sampler.TargetNamed("normal")
	m, _ := Measure(context.Background(), Options{Sampler: mala, Target: normal, Dims: []int{1e6, 1e9}})
	fmt.Printf("N(0.1) grows like d^%.1f, and is %.1f·d^(1/3) in the limit\n", m.Exponent.Estimate, m.Prediction.Constant)
	// Output: N(0.1) grows like d^0.3, and is 2.2·d^(1/3) in the limit
}

func options(samplerName, targetName string, dims ...int) Options {
	return Options{
		Sampler: must(sampler.Named(samplerName)), Target: must(sampler.TargetNamed(targetName)),
		Dims: dims, Pairs: 200_000, Workers: 2,
	}
}

// In a high dimension the diffusion is the truth at all but the first steps,
// and these run from moves shorter than a cell to long after mixing.
func TestDefaultAccuracy(t *testing.T) {
	o := options("mala", "normal", 1e10)
	o.Pairs, o.Steps = 0, []int{0, 5, 20, 100, 1000, 4700, 30_000}
	m := must(Measure(t.Context(), o))
	run := m.Runs[0]
	for _, p := range run.Curve {
		moves := autoregression{rho: math.Exp(-m.Prediction.Ell * m.Prediction.Ell / 2 / m.Prediction.SpeedUp(run.Dim)), moves: m.Prediction.Acceptance}
		steps := p.Step
		if steps > 20 { // the number of moves hardly varies, so one long step will do
			moves, steps = autoregression{rho: math.Pow(moves.rho, float64(steps)*moves.moves), moves: 1}, 1
		}
		truth := moves.distance(t, steps)
		if low, high := p.Distance.Interval(interval.Level); !(math.Abs(p.Distance.Estimate-truth) <= 0.005) || high-low > 0.03 {
			t.Errorf("a(%d) = %.4f in [%.4f, %.4f], want %.4f", p.Step, p.Distance.Estimate, low, high, truth)
		}
	}
	if len(run.Curve) != len(o.Steps) || !(math.Abs(run.Acceptance.Estimate-m.Prediction.Acceptance) <= 0.003) {
		t.Errorf("got %d steps and acceptance %+v", len(run.Curve), run.Acceptance)
	}
}

func TestWorkersChangeNothingAndTheSeedDoes(t *testing.T) {
	o := options("rwm", "logistic", 3, 7)
	o.State, o.Steps = true, []int{1, 5}
	first := must(Measure(t.Context(), o))
	o.Workers = 5
	if diff := cmp.Diff(first.Runs, must(Measure(t.Context(), o)).Runs, cmp.AllowUnexported(Point{})); diff != "" {
		t.Error(diff)
	}
	o.Dims, o.State = o.Dims[:1], false
	same := must(Measure(t.Context(), o)).Runs[0].Acceptance
	o.Seed++
	if same != first.Runs[0].Acceptance || cmp.Equal(same, must(Measure(t.Context(), o)).Runs[0].Acceptance) {
		t.Error("the acceptance rate must change with the seed, and with nothing else")
	}
}

// The limit predicts millions of steps here, where a few hundred are needed.
func TestAPoorPredictionIsCorrected(t *testing.T) {
	o := options("rwm", "normal", 3)
	o.Ell = 10
	m := must(Measure(t.Context(), o))
	if n := m.Runs[0].Iterations; n == nil || n.Estimate > m.Prediction.Iterations(3)/100 || n.Upper > 1.2*n.Lower {
		t.Errorf("N = %+v", n)
	}
}

func TestNamedStepsAreReportedForAChainThatNeverMixes(t *testing.T) {
	o := options("rwm", "normal", 100)
	o.Ell, o.Steps = 30, []int{5, 0, 5}
	run := must(Measure(t.Context(), o)).Runs[0]
	if run.Iterations != nil || len(run.Curve) != 2 || run.Curve[1].Distance.Lower < 1 {
		t.Errorf("got %+v", run)
	}
}

func TestImpossibleRequestsAreRefused(t *testing.T) {
	for want, change := range map[string]func(*Options){
		"at least 2 for rwm":    func(o *Options) { o.Dims = []int{1} },
		"given twice":           func(o *Options) { o.Dims = []int{5, 6, 5} },
		"every coordinate":      func(o *Options) { o.Dims, o.Direct = []int{1e7}, true },
		"ell must be positive":  func(o *Options) { o.Ell = math.NaN() },
		"below the noise":       func(o *Options) { o.Eps = 0.01 },
		"distance at the start": func(o *Options) { o.Eps = 1.5 },
		"dimension 5000000000":  func(o *Options) { o.Dims = []int{5e9} },
		"at ell 1e+100":         func(o *Options) { o.Ell = 1e100 },
		"cannot be negative":    func(o *Options) { o.Steps = []int{-1} },
		"coordinate updates":    func(o *Options) { o.Dims, o.Ell = []int{1000}, 1e-6 },
	} {
		o := options("rwm", "normal", 10)
		change(&o)
		if _, err := Measure(t.Context(), o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that says %q", err, want)
		}
	}
}

func TestCancellingStopsTheWork(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	o := options("rwm", "normal", 1e8)
	o.Progress = func(_, _ int64) { cancel() }
	if _, err := Measure(ctx, o); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
