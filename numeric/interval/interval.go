// Package interval holds estimates whose error has two parts, a bias that is
// bracketed and noise that is measured, and carries both through a formula.
package interval

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Level is the confidence of every interval that mixbound prints.
const Level = 0.99

// Value is an estimate of some quantity. Lower is an estimate that is biased
// downward and Upper one that is biased upward, so that without noise they
// would bracket the truth. StdErr is their noise, with DF degrees of freedom.
type Value struct {
	Estimate     float64
	Lower, Upper float64
	StdErr, DF   float64
}

// Exactly returns a value that has no error.
func Exactly(x float64) Value { return Value{Estimate: x, Lower: x, Upper: x} }

// Mean estimates the common mean of at least two independent, nearly normal batches.
func Mean(batches []float64) Value {
	mean, sd := stat.MeanStdDev(batches, nil)
	n := float64(len(batches))
	return Value{Estimate: mean, Lower: mean, Upper: mean, StdErr: sd / math.Sqrt(n), DF: n - 1}
}

// Widen returns v with room for a further bias of either sign.
func (v Value) Widen(bias float64) Value {
	v.Lower -= bias
	v.Upper += bias
	return v
}

// Multiplier is the number of standard errors by which an interval at the
// given confidence reaches beyond the bracket.
func (v Value) Multiplier(level float64) float64 {
	if v.StdErr == 0 {
		return 0
	}
	return distuv.StudentsT{Sigma: 1, Nu: v.DF}.Quantile((1 + level) / 2)
}

// Interval covers the truth with at least the given confidence.
func (v Value) Interval(level float64) (low, high float64) {
	noise := v.Multiplier(level) * v.StdErr
	return v.Lower - noise, v.Upper + noise
}

// Propagate estimates f of several independent values, by the delta method.
// Biases are added at their worst, since they need not cancel. Noise is added
// in quadrature, with Welch and Satterthwaite's degrees of freedom.
func Propagate(f func(x []float64) float64, inputs ...Value) Value {
	x := make([]float64, len(inputs))
	for i, in := range inputs {
		x[i] = in.Estimate
	}
	y := f(x)
	out := Value{Estimate: y, Lower: y, Upper: y}
	var variance, spread float64
	for i, in := range inputs {
		change := func(to float64) float64 {
			x[i] = to
			defer func() { x[i] = in.Estimate }()
			return f(x) - y
		}
		down, up := change(in.Lower), change(in.Upper)
		out.Lower += min(down, up, 0)
		out.Upper += max(down, up, 0)
		if in.StdErr > 0 {
			noise := change(in.Estimate + in.StdErr)
			variance += noise * noise
			spread += math.Pow(noise, 4) / in.DF
		}
	}
	if spread > 0 {
		out.StdErr, out.DF = math.Sqrt(variance), variance*variance/spread
	}
	return out
}

// Difference estimates a − b for independent a and b.
func Difference(a, b Value) Value {
	return Propagate(func(x []float64) float64 { return x[0] - x[1] }, a, b)
}

// Scale returns v multiplied by c ≥ 0.
func (v Value) Scale(c float64) Value {
	return Value{Estimate: c * v.Estimate, Lower: c * v.Lower, Upper: c * v.Upper, StdErr: c * v.StdErr, DF: v.DF}
}
