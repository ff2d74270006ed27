package mixing

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/mixbound/mixbound/numeric/interval"
)

// Point is the distance to stationarity after some steps.
type Point struct {
	Step     int
	Distance interval.Value
	// unresolved is the part of the bracket that allows for detail finer than a cell.
	unresolved float64
}

// Curve is a distance at increasing steps, starting from step 0.
type Curve []Point

// Iterations estimates N(eps), the step at which the curve first falls to eps.
// It interpolates the logarithm of the distance, which is nearly straight. It
// reports false unless the whole interval starts above eps and falls to it.
func (c Curve) Iterations(eps float64) (interval.Value, bool) {
	low := func(v interval.Value) float64 { x, _ := v.Interval(interval.Level); return x }
	high := func(v interval.Value) float64 { _, x := v.Interval(interval.Level); return x }
	earliest, startsAbove := c.crossing(eps, low)
	latest, falls := c.crossing(eps, high)
	if !startsAbove || !falls {
		return interval.Value{}, false
	}
	n := interval.Value{DF: c[0].Distance.DF, StdErr: 1}
	n.Estimate, _ = c.crossing(eps, func(v interval.Value) float64 { return v.Estimate })
	n.Lower, _ = c.crossing(eps, func(v interval.Value) float64 { return v.Lower })
	n.Upper, _ = c.crossing(eps, func(v interval.Value) float64 { return v.Upper })
	// The noise is set so that the interval holds the crossings of both edges of the band.
	n.StdErr = max(n.Lower-earliest, latest-n.Upper) / n.Multiplier(interval.Level)
	return n.Widen(c.interpolationBias(n.Estimate)), true
}

// logDistance keeps the logarithm finite where noise takes a distance to zero.
func logDistance(x float64) float64 { return math.Log(max(x, 1e-9)) }

// crossing finds where one side of the curve first falls to eps.
func (c Curve) crossing(eps float64, side func(interval.Value) float64) (float64, bool) {
	k := slices.IndexFunc(c, func(p Point) bool { return side(p.Distance) <= eps })
	if k < 1 {
		return 0, false
	}
	before, after := logDistance(side(c[k-1].Distance)), logDistance(side(c[k].Distance))
	return float64(c[k-1].Step) + float64(c[k].Step-c[k-1].Step)*(before-math.Log(eps))/(before-after), true
}

// interpolationBias allows for the steps that were not recorded around step n,
// from how much the curve bends there.
func (c Curve) interpolationBias(n float64) float64 {
	k := max(slices.IndexFunc(c, func(p Point) bool { return float64(p.Step) >= n }), 1)
	from, to := float64(c[k-1].Step), float64(c[k].Step)
	if to-from == 1 {
		return 0
	}
	if k == 1 {
		return max(n-from, to-n)
	}
	slope := func(i int) float64 {
		fall := logDistance(c[i].Distance.Estimate) - logDistance(c[i-1].Distance.Estimate)
		return fall / float64(c[i].Step-c[i-1].Step)
	}
	bend := (slope(k) - slope(k-1)) / (to - float64(c[k-2].Step))
	return math.Abs(bend / slope(k) * (n - from) * (to - n))
}

// Exponent estimates the slope of log N against log d by least squares, from
// independent estimates in at least two different dimensions. Its interval is
// for the slope over those dimensions, which need not be the slope in the limit.
func Exponent(dims []int, iterations []interval.Value) interval.Value {
	logDim, logN := make([]float64, len(dims)), make([]float64, len(dims))
	for i, d := range dims {
		logDim[i] = math.Log(float64(d))
	}
	return interval.Propagate(func(n []float64) float64 {
		for i := range n {
			logN[i] = logDistance(n[i])
		}
		_, slope := stat.LinearRegression(logDim, logN, nil, false)
		return slope
	}, iterations...)
}
