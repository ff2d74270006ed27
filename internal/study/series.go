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
}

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
	rule := near(want, exponentTolerance)
	n, ok := iterations(s.results)
	if !ok {
		return rule.undecided(notMixed)
	}
	quantity := fmt.Sprintf("On the %s target, the exponent of N(%g) over %s", s.target.Title, eps, rangeText(s.dims()))
	return rule.test(quantity, mixing.Exponent(s.dims(), n))
}

// constant tests N/d^α against the prediction. With a rate of 0 it uses the
// largest dimension. Otherwise it fits c + b·d^(−rate) to all, and uses c.
func (s series) constant(tolerance, rate float64) claim.Evidence {
	rule := nearRelative(s.Constant, tolerance)
	if rate == 0 {
		s = s.top(1)
	}
	n, ok := iterations(s.results)
	if !ok {
		return rule.undecided(notMixed)
	}
	correction := make([]float64, len(n))
	for i, dim := range s.dims() {
		n[i], correction[i] = n[i].Scale(1/s.SpeedUp(dim)), math.Pow(float64(dim), -rate)
	}
	quantity, value := fmt.Sprintf("N(%g)/%s at d = %s", eps, powerText(s.Exponent), dimText(s.last().Dim)), n[0]
	if rate > 0 {
		quantity = fmt.Sprintf("N(%g)/%s, extrapolated from %s with an error like 1/%s,", eps, powerText(s.Exponent), rangeText(s.dims()), powerText(rate))
		value = interval.Propagate(func(y []float64) float64 {
			intercept, _ := stat.LinearRegression(correction, y, nil, false)
			return intercept
		}, n...)
	}
	return rule.test(quantity, value.Widen(diffusion.Accuracy*s.Constant))
}

// acceptance tests the acceptance rate in the largest dimension.
func (s series) acceptance() claim.Evidence {
	return near(s.Acceptance, acceptanceTolerance).test("The acceptance rate at d = "+dimText(s.last().Dim), s.last().Acceptance)
}

// collapse tests the curve in the largest dimension against the diffusion's.
// It leaves out the first few steps, in which a chain has made too few moves
// to resemble a diffusion in any dimension.
func (s series) collapse() (claim.Evidence, error) {
	const fewSteps = 10
	var tests []claim.Evidence
	r := s.last()
	for _, p := range r.Curve {
		if p.Step > 0 && p.Step < fewSteps {
			continue
		}
		want, err := s.curve.Distance(s.diffusionTime(p.Step, r.Dim))
		if err != nil {
			return claim.Evidence{}, err
		}
		excess := interval.Difference(p.Distance, interval.Value{Estimate: want, Lower: want, Upper: want}.Widen(diffusion.Accuracy*want))
		quantity := fmt.Sprintf("At d = %s, a(%d) minus the diffusion's distance", dimText(r.Dim), p.Step)
		tests = append(tests, near(0, curveTolerance).test(quantity, excess))
	}
	return atEveryStep(tests), nil
}
