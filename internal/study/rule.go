package study

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/numeric/interval"
)

// A true claim raises a false alarm by being refuted, or by being left
// inconclusive. Each way is given half of the budget of 1 run in 1000. The
// first half is shared among at most maxDecisions comparisons. The second is
// met by effort: see docs/statistics.md.
const (
	maxDecisions = 500
	refuteLevel  = 1 - 0.0005/maxDecisions
)

// band is the range in which a claim puts a quantity.
type band struct {
	low, high float64
	text      string // as in "within 0.03 of 1"
}

func near(want, tolerance float64) band {
	return band{want - tolerance, want + tolerance, fmt.Sprintf("within %g of %.4g", tolerance, want)}
}

func nearRelative(want, tolerance float64) band {
	return band{want * (1 - tolerance), want * (1 + tolerance), fmt.Sprintf("within %g%% of %.4g", 100*tolerance, want)}
}

func atLeast(low float64) band { return band{low, math.Inf(1), fmt.Sprintf("above %.4g", low)} }
func atMost(high float64) band { return band{math.Inf(-1), high, fmt.Sprintf("below %.4g", high)} }

// test is the one decision rule. To support a claim the data must exclude
// everything outside its band, so too little data can only be inconclusive.
func (b band) test(quantity string, v interval.Value) claim.Evidence {
	estimate := claim.EstimateOf(v)
	if sum := estimate.Estimate + estimate.Low + estimate.High; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return b.undecided(quantity + " could not be estimated")
	}
	e := b.undecided(fmt.Sprintf("%s is %v", quantity, estimate))
	e.Estimate = &estimate
	low, high := v.Interval(refuteLevel)
	if spare := min(estimate.Low-b.low, b.high-estimate.High); spare >= 0 {
		e.Verdict, e.Margin = claim.Supported, standardErrors(spare, v)
	} else if spare := max(b.low-high, low-b.high); spare > 0 {
		e.Verdict, e.Margin = claim.Refuted, standardErrors(spare, v)
	}
	return e
}

// maxMargin stands for any margin too large to matter.
const maxMargin = 1000

func standardErrors(distance float64, v interval.Value) float64 {
	if distance >= maxMargin*v.StdErr {
		return maxMargin
	}
	return distance / v.StdErr
}

// undecided is the evidence of a test that settled nothing.
func (b band) undecided(summary string) claim.Evidence {
	return claim.Evidence{
		Kind: claim.Statistical, Verdict: claim.Inconclusive, Summary: summary + ".",
		Rule: fmt.Sprintf("Supported if the 99%% interval lies %s; refuted if the %.4f%% interval lies wholly outside that.", b.text, 100*refuteLevel),
	}
}

// deciding returns the test that decides a statement about all of them: the
// clearest refutation, or else an inconclusive test, or else the narrowest pass.
func deciding(tests []claim.Evidence) claim.Evidence {
	against := func(e claim.Evidence) float64 {
		if e.Verdict == claim.Refuted {
			return 1 + e.Margin
		}
		if e.Verdict == claim.Supported {
			return -1 - e.Margin
		}
		return 0
	}
	return slices.MaxFunc(tests, func(a, b claim.Evidence) int { return cmp.Compare(against(a), against(b)) })
}

// atEvery sums up one test that was made at several steps, or in several dimensions.
func atEvery(unit string, tests []claim.Evidence) claim.Evidence {
	e := deciding(tests)
	e.Summary += fmt.Sprintf(" That is the least favourable of %d %ss.", len(tests), unit)
	e.Rule += " Every " + unit + " must pass."
	return e
}

func atEveryStep(tests []claim.Evidence) claim.Evidence { return atEvery("step", tests) }
