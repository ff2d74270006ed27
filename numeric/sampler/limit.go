package sampler

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// A Limit describes a sampler as d grows, at proposal scale ell. One coordinate,
// with time counted in units of d^Exponent steps, tends to the diffusion
//
//	dU = sqrt(v) dB + (v/2) g'(U) dt,   v = ell² a,   a = 2Φ(-Roughness ell^Power / 2),
//
// and the acceptance rate tends to a.
type Limit struct {
	Roughness float64 // sqrt(I) for RWM, K for MALA
	Power     float64 // 1 for RWM, 3 for MALA
}

// Acceptance returns the limiting acceptance rate a.
func (l Limit) Acceptance(ell float64) float64 {
	return 2 * distuv.UnitNormal.CDF(-l.Roughness*math.Pow(ell, l.Power)/2)
}

// Speed returns the diffusion's speed v.
func (l Limit) Speed(ell float64) float64 { return ell * ell * l.Acceptance(ell) }

// Optimum returns the scale at which the speed is greatest. It is rounded to 32
// significant bits, which hides the CPU's effect on the last few: a simulation
// may use it and still give the same bits everywhere.
func (l Limit) Optimum() (ell float64) {
	// With z = Roughness ell^Power / 2, the speed rises while 2Φ(-z) > Power z φ(z).
	low, high := 0.0, 16.0
	for range 60 {
		z := (low + high) / 2
		if 2*distuv.UnitNormal.CDF(-z) > l.Power*z*distuv.UnitNormal.Prob(z) {
			low = z
		} else {
			high = z
		}
	}
	fraction, exponent := math.Frexp(math.Pow(2*low/l.Roughness, 1/l.Power))
	return math.Ldexp(math.Round(fraction*0x1p32), exponent-32)
}

// expect returns the mean of f(Derivatives(X)) under the target. It uses the
// trapezoidal rule in u, where x = median + spread*sinh(u). For a smooth density
// the error falls exponentially with the step, even if the tails are polynomial.
func (t Target) expect(f func(g [4]float64) float64) float64 {
	if t.mean != nil {
		return t.mean(f)
	}
	const step, nodes = 1.0 / 32, 400
	median := t.Quantile(0.5)
	spread := (t.Quantile(0.75) - t.Quantile(0.25)) / 2
	level := t.Derivatives(median)[0]
	var sum, mass float64
	for i := -nodes; i <= nodes; i++ {
		u := float64(i) * step
		g := t.Derivatives(median + spread*math.Sinh(u))
		if weight := math.Exp(g[0]-level) * math.Cosh(u); weight > 0 {
			sum += weight * f(g)
			mass += weight
		}
	}
	return sum / mass
}
