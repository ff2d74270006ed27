package study

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/numeric/interval"
	"github.com/mixbound/mixbound/numeric/mixing"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func noisy(x, stdErr float64) interval.Value {
	v := interval.Exactly(x)
	v.StdErr, v.DF = stdErr, 15
	return v
}

func TestTheDecisionRule(t *testing.T) {
	for name, test := range map[string]struct {
		value interval.Value
		want  claim.Verdict
	}{
		"precise and right":            {noisy(1.01, 0.002), claim.Supported},
		"right, with too little data":  {noisy(1, 0.02), claim.Inconclusive},
		"right, with too much bias":    {noisy(1, 0).Widen(0.04), claim.Inconclusive},
		"outside, but maybe by chance": {noisy(1.05, 0.004), claim.Inconclusive},
		"clearly above":                {noisy(1.05, 0.002), claim.Refuted},
		"clearly below":                {noisy(0.9, 0), claim.Refuted},
		"not a number":                 {noisy(math.NaN(), 0), claim.Inconclusive},
	} {
		if got := near(1, 0.03).test("x", test.value).Verdict; got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestOneBadStepDecides(t *testing.T) {
	at := func(x, stdErr float64) claim.Evidence { return near(0, 1).test("x", noisy(x, stdErr)) }
	tests := []claim.Evidence{at(0, 0.01), at(0, 5), at(3, 0.01)}
	for n, want := range []claim.Verdict{claim.Supported, claim.Inconclusive, claim.Refuted} {
		if got := atEveryStep(tests[:n+1]).Verdict; got != want {
			t.Errorf("%d steps: got %s, want %s", n+1, got, want)
		}
	}
}

// ideal returns what a model's chains would give if they followed the limit
// at some multiple of its speed.
func ideal(m model, speed, stdErr float64, dims ...int) series {
	s := series{model: m}
	for _, dim := range dims {
		r := mixing.Result{Dim: dim, Acceptance: noisy(m.Acceptance, stdErr)}
		for _, n := range mixing.CurveSteps(m.Iterations(dim)) {
			r.Curve = append(r.Curve, mixing.Point{Step: n, Distance: noisy(must(m.curve.Distance(speed*m.diffusionTime(n, dim))), stdErr)})
		}
		s.results = append(s.results, r)
	}
	return s
}

func TestLimitTestsSeeAWrongSpeedAndTooLittleData(t *testing.T) {
	m := must(rwmNormal.model(0))
	const supported, refuted, inconclusive = claim.Supported, claim.Refuted, claim.Inconclusive
	for name, test := range map[string]struct {
		series series
		want   []claim.Verdict // the constant, the acceptance rate and the curve
	}{
		"right":           {ideal(m, 1, 1e-5, 1000), []claim.Verdict{supported, supported, supported}},
		"3% too fast":     {ideal(m, 1.03, 1e-5, 1000), []claim.Verdict{refuted, supported, supported}},
		"15% too slow":    {ideal(m, 0.85, 1e-5, 1000), []claim.Verdict{refuted, supported, refuted}},
		"too little data": {ideal(m, 1, 0.02, 1000), []claim.Verdict{inconclusive, inconclusive, inconclusive}},
	} {
		var got []claim.Verdict
		for _, e := range must(test.series.limitTests(0.02)) {
			got = append(got, e.Verdict)
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestExtrapolationRemovesOnlyTheStatedRate(t *testing.T) {
	s := series{rate: 1.0 / 3, results: []mixing.Result{{Dim: 8}, {Dim: 64}, {Dim: 1000}}}
	got, _ := s.inLimit([]interval.Value{interval.Exactly(2.5), interval.Exactly(2.75), interval.Exactly(2.9)})
	if math.Abs(got.Estimate-3) > 1e-12 {
		t.Errorf("3 − d^(−1/3) tends to %g", got.Estimate)
	}
}

func TestACubicFindsThePeakOfTheSpeed(t *testing.T) {
	for _, s := range []sweep{rwmSweep, malaSweep, narrowSweep} {
		m := must(s.model(0))
		var iterations, acceptance []float64
		for _, ell := range s.ells[s.margin : len(s.ells)-s.margin] {
			iterations, acceptance = append(iterations, m.at(ell).Constant), append(acceptance, m.at(ell).Acceptance)
		}
		if got := fastest(iterations, acceptance); math.Abs(got-m.Acceptance) > cubicError {
			t.Errorf("%s: the cubic peaks at %.4f, and the speed at %.4f", s.sampler, got, m.Acceptance)
		}
	}
}

func TestEveryProfileHasASoundDesign(t *testing.T) {
	type key struct {
		name string
		dim  int
	}
	for _, p := range profiles {
		seen, decisions := map[key]mixing.Experiment{}, 0
		for _, s := range All() {
			experiments := must(s.Design(p)).Experiments
			for _, e := range experiments {
				if old, ok := seen[key{e.Name, e.Dim}]; ok && !cmp.Equal(old, e, cmpopts.IgnoreFields(e, "Start"), cmpopts.IgnoreUnexported(mixing.Pooled{})) {
					t.Errorf("%s: two different experiments are called %s at d = %d", p, e.Name, e.Dim)
				}
				seen[key{e.Name, e.Dim}] = e
			}
			if s.Claim.Control { // refuting it is no alarm
				continue
			}
			// A study makes at most one comparison a step and three more, or two in each dimension and one more.
			most := 1 + 2*len(experiments)
			for _, e := range experiments {
				most = max(most, 3+len(e.Steps))
			}
			decisions += most
		}
		if decisions > maxDecisions {
			t.Errorf("%s may make %d comparisons, and the false-alarm rate allows %d", p, decisions, maxDecisions)
		}
	}
}
