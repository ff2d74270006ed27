package study

import (
	"cmp"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/numeric/diffusion"
	"github.com/mixbound/mixbound/numeric/interval"
	"github.com/mixbound/mixbound/numeric/mixing"
)

// The tolerances that all targets share.
const (
	exponentTolerance   = 0.03
	acceptanceTolerance = 0.01
	curveTolerance      = 0.02
)

// series is one model measured in increasing dimensions. Its methods are the
// tests of a scaling result, which claims and negative controls both use.
type series struct {
	model
	results []mixing.Result
	// rate, if not 0, says that these dimensions are still short of the limit
	// by a multiple of d^(−rate), which is to be extrapolated away.
	rate float64
	// exact, if not nil, gives the acceptance rate in one dimension, where the
	// limit's is a poor guide. Steps are then counted at the limit's rate.
	exact func(ell float64, dim int) float64
}

// pace is the number of the limit's steps that make as many moves as one in a dimension.
func (s series) pace(dim int) float64 {
	if s.exact == nil {
		return 1
	}
	return s.exact(s.Ell, dim) / s.Acceptance
}

// stepsText names N(eps) as the tests use it.
func (s series) stepsText() string {
	if s.exact == nil {
		return fmt.Sprintf("N(%g)", eps)
	}
	return fmt.Sprintf("N(%g)·(exact acceptance rate / its limit)", eps)
}

// work is the cost of one step: in gradients if it takes several, and otherwise 1.
func (m model) work(dim int) float64 {
	if m.sampler.Gradients == nil {
		return 1
	}
	return float64(m.sampler.Gradients(m.sampler.Sigma(m.Ell, dim)))
}

// fittedDims is the number of dimensions, the largest, to which lines are fitted.
const fittedDims = 3

func (s series) dims() []int {
	dims := make([]int, len(s.results))
	for i, r := range s.results {
		dims[i] = r.Dim
	}
	return dims
}

// top keeps the n largest dimensions.
func (s series) top(n int) series {
	s.results = s.results[max(len(s.results)-n, 0):]
	return s
}

func (s series) last() mixing.Result { return s.results[len(s.results)-1] }

// iterations returns N(eps) in every dimension, if each curve reached eps.
func iterations(results []mixing.Result) ([]interval.Value, bool) {
	all := make([]interval.Value, len(results))
	for i, r := range results {
		var ok bool
		if all[i], ok = r.Curve.Iterations(eps); !ok {
			return nil, false
		}
	}
	return all, true
}

var notMixed = fmt.Sprintf("The distance had not clearly fallen to %g by the last step simulated", eps)

// exponent tests the slope of log N against log d in the largest dimensions.
func (s series) exponent(want float64) claim.Evidence { return s.top(fittedDims).slope(want) }

// slope tests the slope of log N against log d in all dimensions.
func (s series) slope(want float64) claim.Evidence {
	rule := near(want, exponentTolerance)
	n, ok := iterations(s.results)
	if !ok {
		return rule.undecided(notMixed)
	}
	for i, dim := range s.dims() {
		n[i] = n[i].Scale(s.pace(dim) * s.work(dim))
	}
	what := s.stepsText()
	if s.sampler.Gradients != nil {
		what = "the gradients in " + what + " steps"
	}
	quantity := fmt.Sprintf("On the %s target, the exponent of %s over %s", s.target.Title, what, rangeText(s.dims()))
	return rule.test(quantity, mixing.Exponent(s.dims(), n))
}

// inLimit estimates the limit of a quantity from its value in each dimension,
// and says where it comes from. With a rate of 0 that is the value in the
// largest dimension. Otherwise it is the intercept of a line in d^(−rate).
func (s series) inLimit(values []interval.Value) (interval.Value, string) {
	if s.rate == 0 {
		return values[len(values)-1], "at d = " + dimText(s.last().Dim)
	}
	var correction []float64
	for _, dim := range s.dims() {
		correction = append(correction, math.Pow(float64(dim), -s.rate))
	}
	limit := interval.Propagate(func(y []float64) float64 {
		intercept, _ := stat.LinearRegression(correction, y, nil, false)
		return intercept
	}, values...)
	return limit, fmt.Sprintf("extrapolated in 1/%s from %s", powerText(s.rate), rangeText(s.dims()))
}

// limitTests tests the constant, the acceptance rate and the curve against the limit's.
func (s series) limitTests(tolerance float64) ([]claim.Evidence, error) {
	if s = s.top(fittedDims); s.rate == 0 {
		s = s.top(1)
	}
	collapse, err := s.collapse()
	return []claim.Evidence{s.constant(tolerance), s.acceptance(), collapse}, err
}

func (s series) constant(tolerance float64) claim.Evidence {
	rule := nearRelative(s.Constant, tolerance)
	n, ok := iterations(s.results)
	if !ok {
		return rule.undecided(notMixed)
	}
	for i, dim := range s.dims() {
		n[i] = n[i].Scale(s.pace(dim) / s.SpeedUp(dim))
	}
	value, where := s.inLimit(n)
	return rule.test(fmt.Sprintf("%s, %s,", per(s.stepsText(), s.Exponent), where), value.Widen(diffusion.Accuracy*s.Constant))
}

func (s series) acceptance() claim.Evidence {
	last := s.last()
	if s.exact != nil {
		quantity := "Beside its exact value in that dimension, the acceptance rate at d = " + dimText(last.Dim)
		return near(s.exact(s.Ell, last.Dim), acceptanceTolerance).test(quantity, last.Acceptance)
	}
	var rates []interval.Value
	for _, r := range s.results {
		rates = append(rates, r.Acceptance)
	}
	value, where := s.inLimit(rates)
	return near(s.expectedAcceptance(last), acceptanceTolerance).test("The acceptance rate, "+where+",", value)
}

// expectedAcceptance is the limit of a result's acceptance rate.
func (m model) expectedAcceptance(r mixing.Result) float64 {
	return m.AcceptanceUpTo(m.sampler.Limit(m.target), r.Curve[len(r.Curve)-1].Step, r.Dim)
}

// collapse tests the curve against the diffusion's at each rescaled time,
// from the last back. It stops where the smallest dimension has made too few
// moves to resemble a diffusion.
func (s series) collapse() (claim.Evidence, error) {
	fewSteps := int(10 / cmp.Or(s.sampler.Share, 1)) // ten updates of a coordinate
	if s.Exponent == 0 {                             // the limit is itself a chain
		fewSteps = 1
	}
	var tests []claim.Evidence
	fromEnd := func(r mixing.Result, k int) mixing.Point { return r.Curve[len(r.Curve)-1-k] }
	for k := 0; fromEnd(s.results[0], k).Step >= fewSteps; k++ {
		var excess []interval.Value
		for _, r := range s.results {
			p := fromEnd(r, k)
			want, err := s.curve.Distance(s.pace(r.Dim) * s.diffusionTime(p.Step, r.Dim))
			if err != nil {
				return claim.Evidence{}, err
			}
			excess = append(excess, interval.Difference(p.Distance, interval.Exactly(want).Widen(diffusion.Accuracy*want)))
		}
		value, where := s.inLimit(excess)
		time := float64(fromEnd(s.last(), k).Step) / s.SpeedUp(s.last().Dim)
		quantity := fmt.Sprintf("At %s = %.2g, a(n) minus the limit's distance, %s,", per("n", s.Exponent), time, where)
		tests = append(tests, near(0, curveTolerance).test(quantity, value))
	}
	if len(tests) == 0 {
		return near(0, curveTolerance).undecided("The chains mix in too few steps to resemble a diffusion"), nil
	}
	return atEveryStep(tests), nil
}
