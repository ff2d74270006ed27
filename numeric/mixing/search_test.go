package mixing

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mixbound/mixbound/numeric/interval"
)

// searchFor designs the search in the first dimension, with a given S(ε).
func searchFor(t *testing.T, o Options, mixingTime float64) (*search, error) {
	t.Helper()
	m := &measurer{Options: o, mixingTime: mixingTime, effort: Effort{Pairs: o.Pairs}}
	if err := m.complete(); err != nil {
		t.Fatal(err)
	}
	return m.newSearch(t.Context(), o.Dims[0])
}

// S(0.1) on the normal target.
const normalTime = 3.42

func TestAnotherPowerSetsTheScale(t *testing.T) {
	o := options("mala", "normal", 4096)
	o.Ell, o.Power = 4, new(0.5)
	if run := must(searchFor(t, o, normalTime)).run; !cmp.Equal([]float64{run.Sigma, run.Prediction.Ell}, []float64{0.5, 2}, toRounding) {
		t.Errorf("sigma is %g, which is ell %g", run.Sigma, run.Prediction.Ell)
	}
}

// Where the limit accepts next to nothing, a step runs the diffusion for σ² times
// the real acceptance rate. For RWM in dimension 2 that is 1 − σ/√(4 + σ²).
func TestTheFirstGuessComesFromATrialIfTheLimitIsNoGuide(t *testing.T) {
	o := options("rwm", "normal", 2)
	o.Ell = 8
	if got, want := must(searchFor(t, o, 100)).guess, 100/(64*(1-8/math.Sqrt(68))); !(math.Abs(got/want-1) <= 0.3) {
		t.Errorf("got %g, want about %g", got, want)
	}
}

func TestTheSearchRecoversFromAGuessThatIsFarOut(t *testing.T) {
	o := options("mala", "normal", 1e6)
	for _, factor := range []float64{1.0 / 8, 1 / 1.4, 40} { // at 1/1.4 the curve ends at ε
		s := must(searchFor(t, o, factor*normalTime))
		want := s.guess / factor
		if err := s.finish(t.Context()); err != nil {
			t.Fatal(err)
		}
		if n := s.run.Iterations; n == nil || !covers(*n, want) || n.Upper > 1.2*n.Lower {
			t.Errorf("from %g times the truth: N = %+v, want %g", factor, n, want)
		}
		if done := s.done.Load(); done != s.planned.Load() || done != s.run.Updates {
			t.Errorf("%d updates done, %d planned and %d reported", done, s.planned.Load(), s.run.Updates)
		}
	}
}

func TestNamedStepsAreFollowedToNOnlyIfThatIsCheap(t *testing.T) {
	for dim, want := range map[int]bool{1e5: true, 1e9: false} {
		o := options("rwm", "normal", dim)
		o.Steps = []int{7}
		if s := must(searchFor(t, o, normalTime)); s.reaching != want || s.experiment.horizon() > 7 != want || !slices.Contains(s.experiment.Steps, 7) {
			t.Errorf("d = %d: steps %v", dim, s.experiment.Steps)
		}
	}
}

func TestDesignsThatAreTooLargeAreRefused(t *testing.T) {
	o := customOptions("rwm", "-2*log(1+x^2/3)", 10)
	cells := len(must(searchFor(t, o, normalTime)).experiment.Grid.Mass)
	o.Steps = upFrom(0, maxEntries/(cells*cells))
	must(searchFor(t, o, normalTime))
	o.Steps = upFrom(0, len(o.Steps)+1)
	_, err := searchFor(t, o, normalTime)
	requireError(t, err, fmt.Sprintf("at most about %d steps", len(o.Steps)-1))

	o = options("rwm", "normal", 1e5)
	must(searchFor(t, o, normalTime))
	o.State = true
	_, err = searchFor(t, o, normalTime)
	requireError(t, err, "coordinate updates")
}

func TestStateIsMeasuredAtTheStepsOfTheCurve(t *testing.T) {
	o := options("rwm", "normal", 4)
	s := must(searchFor(t, o, normalTime))
	if diff := cmp.Diff(s.experiment.Steps, s.stateExperiment().Steps); diff != "" {
		t.Error(diff)
	}
	o.Steps, o.Pairs = []int{2, 3}, 1e7
	e := must(searchFor(t, o, normalTime)).stateExperiment()
	if !slices.Equal(e.Steps, o.Steps) || e.Chains*e.Batches*e.Dim < 4*o.Pairs {
		t.Errorf("%d chains at steps %v", e.Chains, e.Steps)
	}
}

func TestDefaultPairsGrowUntilNShowsAboveTheNoise(t *testing.T) {
	for pairs, want := range map[int]string{MinPairs: "", 100: "below the noise of 1600 pairs"} {
		s := must(searchFor(t, options("mala", "normal", 1000), normalTime))
		s.defaultEffort, s.Pairs, s.effort.Pairs, s.Eps = true, pairs, pairs, 0.05
		if err := s.aim(t.Context()); err != nil {
			t.Fatal(err)
		}
		if err := s.locate(t.Context()); want != "" {
			requireError(t, err, want)
		} else if err != nil || s.run.Iterations == nil || s.effort.Pairs <= pairs {
			t.Errorf("from %d pairs to %d: N = %+v, %v", pairs, s.effort.Pairs, s.run.Iterations, err)
		}
	}
}

// After 20 steps the moves are about half a cell long.
func TestShortMovesAreMeasuredAgainOnAFinerGrid(t *testing.T) {
	o := options("mala", "normal", 1e12)
	o.Steps, o.Pairs = []int{0, 20}, 1e6
	s := must(searchFor(t, o, normalTime/1000))
	s.run.Result = must(s.simulate(t.Context(), s.experiment))
	before := slices.Clone(s.run.Curve)
	if err := s.sharpen(t.Context()); err != nil {
		t.Fatal(err)
	}
	last := len(before) - 1
	if old, got := before[last].Distance, s.run.Curve[last].Distance; got.Upper-got.Lower > 0.7*(old.Upper-old.Lower) || s.run.Curve[0] != before[0] {
		t.Errorf("the curve went from %+v to %+v", before, s.run.Curve)
	}
}

// Conditioning on more can only add to the distance, and at step 0 adds nothing.
func TestOneDimensionGivesBothCurvesAndNoExponent(t *testing.T) {
	o := options("mala", "normal", 30)
	o.Pairs, o.Eps, o.State = MinPairs, 0.5, true
	m := must(Measure(t.Context(), o))
	run := m.Runs[0]
	if m.Exponent != nil || run.Iterations == nil || len(run.Curve) < 3 || len(run.StateCurve) != len(run.Curve) {
		t.Fatalf("got %+v, and the exponent %+v", run, m.Exponent)
	}
	for k, p := range run.Curve {
		if low, high := interval.Difference(run.StateCurve[k].Distance, p.Distance).Interval(0.9999); high < 0 || k == 0 && low > 0 {
			t.Errorf("A(%d) − a(%[1]d) lies in [%g, %g]", p.Step, low, high)
		}
	}
}

func TestThePlannedWorkIsTheWorkDone(t *testing.T) {
	reduced, direct, own, bits := options("rwm", "normal", 200), options("mala", "logistic", 600), options("rwm", "normal", 9), options("flip", "bernoulli", 20)
	reduced.State, reduced.Steps, own.Kernel = true, []int{1}, metropolis
	for _, o := range []Options{reduced, direct, own, bits} {
		o.Pairs, o.Eps = 12_345, 0.3
		var done, planned int64
		o.Workers, o.Progress = 1, func(d, p int64) { done, planned = d, p }
		s := must(searchFor(t, o, 1))
		if err := s.finish(t.Context()); err != nil || done != planned || planned != s.planned.Load() {
			t.Errorf("%s on %s: %d updates done of %d, and %v", o.Sampler.Name, o.Target.Name, done, s.planned.Load(), err)
		}
	}
}
