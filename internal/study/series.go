package study

import (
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

// exponent tests the slope of log N against log d.
func (s series) exponent(want float64) claim.Evidence {
	s = s.top(fittedDims)
	rule := near(want, exponentTolerance)
	n, ok := iterations(s.results)
	if !ok {
		return rule.undecided(notMixed)
	}
	quantity := fmt.Sprintf("On the %s target, the exponent of N(%g) over %s", s.target.Title, eps, rangeText(s.dims()))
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
		n[i] = n[i].Scale(1 / s.SpeedUp(dim))
	}
	value, where := s.inLimit(n)
	return rule.test(fmt.Sprintf("N(%g)/%s, %s,", eps, powerText(s.Exponent), where), value.Widen(diffusion.Accuracy*s.Constant))
}

func (s series) acceptance() claim.Evidence {
	var rates []interval.Value
	for _, r := range s.results {
		rates = append(rates, r.Acceptance)
	}
	value, where := s.inLimit(rates)
	return near(s.Acceptance, acceptanceTolerance).test("The acceptance rate, "+where+",", value)
}

// collapse tests the curve against the diffusion's at each rescaled time,
// from the last back. It stops where the smallest dimension has made too few
// moves to resemble a diffusion.
func (s series) collapse() (claim.Evidence, error) {
	const fewSteps = 10
	var tests []claim.Evidence
	fromEnd := func(r mixing.Result, k int) mixing.Point { return r.Curve[len(r.Curve)-1-k] }
	for k := 0; fromEnd(s.results[0], k).Step >= fewSteps; k++ {
		var excess []interval.Value
		for _, r := range s.results {
			p := fromEnd(r, k)
			want, err := s.curve.Distance(s.diffusionTime(p.Step, r.Dim))
			if err != nil {
				return claim.Evidence{}, err
			}
			excess = append(excess, interval.Difference(p.Distance, interval.Exactly(want).Widen(diffusion.Accuracy*want)))
		}
		value, where := s.inLimit(excess)
		time := float64(fromEnd(s.last(), k).Step) / s.SpeedUp(s.last().Dim)
		quantity := fmt.Sprintf("At n = %.2g·%s, a(n) minus the diffusion's distance, %s,", time, powerText(s.Exponent), where)
		tests = append(tests, near(0, curveTolerance).test(quantity, value))
	}
	if len(tests) == 0 {
		return near(0, curveTolerance).undecided("The chains mix in too few steps to resemble a diffusion"), nil
	}
	return atEveryStep(tests), nil
}
