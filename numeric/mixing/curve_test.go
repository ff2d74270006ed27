package mixing

import (
	"math"
	"testing"

	"github.com/mixbound/mixbound/numeric/interval"
)

func curveOf(distance func(n float64) float64, stdErr float64, steps ...int) Curve {
	var c Curve
	for _, n := range steps {
		v := interval.Exactly(distance(float64(n)))
		v.StdErr, v.DF = stdErr, 15
		c = append(c, Point{Step: n, Distance: v})
	}
	return c
}

func TestIterationsAllowForUnrecordedSteps(t *testing.T) {
	bent := func(n float64) float64 { return 1 / (1 + n/100) } // 0.1 at n = 900
	for _, steps := range [][]int{CurveSteps(900), CurveSteps(750), CurveSteps(3000), {0, 2000}} {
		if n, ok := curveOf(bent, 0, steps...).Iterations(0.1); !ok || !covers(n, 900) {
			t.Errorf("steps %v: N = %+v, %v; want 900", steps, n, ok)
		}
	}
}

func TestIterationsAreUnknownUnlessTheWholeBandCrosses(t *testing.T) {
	decay := func(n float64) float64 { return math.Exp(-n) }
	for name, c := range map[string]Curve{
		"stops short":      curveOf(decay, 0, 0, 1, 2),
		"too noisy":        curveOf(decay, 0.03, 0, 1, 2, 3),
		"starts below eps": curveOf(func(n float64) float64 { return decay(n) / 20 }, 0, 0, 1),
	} {
		if n, ok := c.Iterations(0.1); ok {
			t.Errorf("%s: N = %+v", name, n)
		}
	}
}

func TestExponentOfAPowerLaw(t *testing.T) {
	got := Exponent([]int{8, 1000, 27}, []interval.Value{interval.Exactly(10), interval.Exactly(50), interval.Exactly(15)})
	if math.Abs(got.Estimate-1.0/3) > 1e-12 {
		t.Errorf("the exponent is %+v, want 1/3", got)
	}
}
