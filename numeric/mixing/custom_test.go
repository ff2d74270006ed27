package mixing

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mixbound/mixbound/numeric/interval"
	"github.com/mixbound/mixbound/numeric/sampler"
)

func customOptions(samplerName, expression string, dim int) Options {
	o := options(samplerName, "normal", dim)
	o.Target = must(sampler.FromLogDensity(expression)).Target
	return o
}

func TestAnExpressionMeasuresAsItsBuiltInTargetDoes(t *testing.T) {
	for expression, target := range map[string]string{"1000-(x-50)^2/2": "normal", "x-2*log(1+exp(x))": "logistic"} {
		own, builtIn := must(Measure(t.Context(), customOptions("mala", expression, 27))), must(Measure(t.Context(), options("mala", target, 27)))
		if !(math.Abs(own.Prediction.Constant/builtIn.Prediction.Constant-1) <= 1e-4) || own.Prediction.Ell != builtIn.Prediction.Ell {
			t.Errorf("%s: predicted %+v, want %+v", expression, own.Prediction, builtIn.Prediction)
		}
		for k, p := range own.Runs[0].Curve {
			if low, high := interval.Difference(p.Distance, builtIn.Runs[0].Curve[k].Distance).Interval(0.9999); low > 0 || high < 0 {
				t.Errorf("%s: a(%d) differs by [%g, %g]", expression, p.Step, low, high)
			}
		}
	}
}

// At scale 1000 KR is total variation, to about 0.001. Starting from x, the
// diffusion's law crosses the target's at the two roots of a quadratic.
func TestAWideTarget(t *testing.T) {
	totalVariation := func(time float64) float64 {
		rho, sum := math.Exp(-time/2), 0.0
		for x := 0.005; x < 6; x += 0.01 {
			given := distuv.Normal{Mu: rho * x, Sigma: math.Sqrt(1 - rho*rho)}
			reach := given.Sigma * math.Sqrt(x*x-2*math.Log(given.Sigma)) / rho
			within := func(cdf func(float64) float64) float64 { return cdf(x/rho+reach) - cdf(x/rho-reach) }
			sum += 0.02 * distuv.UnitNormal.Prob(x) * 2 * (within(given.CDF) - within(distuv.UnitNormal.CDF))
		}
		return sum
	}
	o := customOptions("rwm", "-(x/1000)^2/2", 100)
	o.Pairs, o.Steps = 600_000, []int{0, 100, 250}
	m := must(Measure(t.Context(), o))
	time := func(step float64) float64 { return m.Prediction.Speed / 1e6 * step / 100 }
	if got := totalVariation(time(m.Prediction.Iterations(100))); !(math.Abs(got-0.1) <= 0.001) {
		t.Errorf("at the predicted N(0.1) the diffusion is at %.4f", got)
	}
	for _, p := range m.Runs[0].Curve {
		want := 2 - 2/(1000*math.SqrtPi)
		if p.Step > 0 {
			want = totalVariation(time(float64(p.Step)))
		}
		// At d = 100 the chain is within about 0.005 of its limit.
		if !covers(p.Distance.Widen(0.005), want) || !(math.Abs(p.Distance.Estimate-want) <= 0.015) {
			t.Errorf("a(%d) = %+v, want %.4f", p.Step, p.Distance, want)
		}
	}
}

func TestTargetsBeyondReachAreRefusedByName(t *testing.T) {
	for want, o := range map[string]Options{
		"tails are heavy":                 customOptions("rwm", "-log(1+x^2)", 10),
		"between the target's":            customOptions("rwm", "log(exp(-(x-9)^2/2)+exp(-(x+9)^2/2))", 10),
		"no optimal ell":                  customOptions("mala", "-abs(x)-x^2/2", 10),
		"below the noise of 200000 pairs": customOptions("rwm", "-2*log(1+(x/30)^2/3)", 10),
		"distance at the start":           customOptions("rwm", "-(1000*x)^2", 10),
	} {
		if _, err := Measure(t.Context(), o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
