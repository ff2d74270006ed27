package mixing

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"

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
	if !(math.Abs(got.Estimate-1.0/3) <= 1e-12) {
		t.Errorf("the exponent is %+v, want 1/3", got)
	}
}

// Each edge of this band is an exponential, so its crossing is known, and interpolation is exact.
func TestIterationsSpanTheCrossingsOfTheBand(t *testing.T) {
	crossing := func(factor float64) float64 { return 100 * math.Log(factor/0.1) }
	for _, c := range []struct{ lower, upper float64 }{{0.8, 1.01}, {0.99, 1.2}} {
		var curve Curve
		for _, step := range []int{0, 100, 190, 290} {
			v := interval.Value{Estimate: 1, Lower: c.lower, Upper: c.upper, StdErr: 0.02, DF: 15}
			curve = append(curve, Point{Step: step, Distance: v.Scale(math.Exp(-float64(step) / 100))})
		}
		n, _ := curve.Iterations(0.1)
		edge, _ := curve[0].Distance.Interval(interval.Level)
		low, _ := n.Interval(interval.Level)
		got, want := []float64{n.Estimate, n.Lower, n.Upper, low}, []float64{crossing(1), crossing(c.lower), crossing(c.upper), crossing(edge)}
		if !cmp.Equal(got, want, toRounding) {
			t.Errorf("%+v: got %v, want %v", c, got, want)
		}
	}
}

func TestIterationsReachTheLaterEdgeOfAFlatteningBand(t *testing.T) {
	curve := curveOf(func(n float64) float64 { return math.Exp(-n / 10) }, 0.02, upFrom(0, 40)...)
	n, _ := curve.Iterations(0.1)
	want := -10 * math.Log(0.1-0.02*n.Multiplier(interval.Level))
	if _, high := n.Interval(interval.Level); !(math.Abs(high-want) <= 0.02) {
		t.Errorf("the interval ends at %g, want %g", high, want)
	}
}

func TestTheAllowanceForUnrecordedSteps(t *testing.T) {
	// If log a(n) is a parabola, the allowance is the error of interpolation, to first order.
	bent := func(n float64) float64 { return math.Exp(-n/100 - n*n/1e6) }
	n, _ := curveOf(bent, 0, 0, 70, 200, 260).Iterations(bent(220))
	if miss := 220 - n.Estimate; !(math.Abs((n.Upper-n.Estimate)/miss-1) <= 0.01) {
		t.Errorf("N = %+v, which misses by %g", n, miss)
	}
	if n, _ := curveOf(bent, 0, 0, 70, 200, 201).Iterations(bent(200.5)); n.Lower != n.Upper {
		t.Errorf("no step is missing, but N = %+v", n)
	}
	// Nothing is known of the bend before the first recorded step after the start.
	for _, crossing := range []float64{20, 90} {
		n, _ := curveOf(bent, 0, 10, 100, 200).Iterations(bent(crossing))
		if !cmp.Equal(min(10-n.Lower, n.Upper-100), 0.0, toRounding) {
			t.Errorf("N = %+v, want it to reach just from 10 to 100", n)
		}
	}
}
