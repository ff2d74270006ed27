package sampler

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// A Limit describes a sampler as d grows, at proposal scale ell. With time
// counted in units of d^Exponent steps, one coordinate tends to a process that
// runs at speed v. Unless Distance says otherwise, that is the diffusion
//
//	dU = sqrt(v) dB + (v/2) g'(U) dt.
type Limit struct {
	// Acceptance returns the limiting acceptance rate a in stationarity, and Speed returns v.
	Acceptance, Speed func(ell float64) float64
	// Optimum returns the most efficient scale. It is rounded, which hides the
	// CPU's effect on the last few bits: a simulation may use it and still give
	// the same bits everywhere.
	Optimum func() (ell float64)
	// Distance, if not nil, returns the limit's a(n) as a function of v·n/d^Exponent.
	Distance func(ell float64) func(time float64) float64
	// Transient, if not nil, returns the limits from a cold start after
	// time·d^Exponent steps: the mean square of the coordinates, and the share
	// of all proposals so far that were accepted.
	Transient func(ell, time float64) (meanSquare, acceptance float64)
	// Roughness is c if a = 2Φ(-c ell^p / 2): sqrt(I) for RWM, and K for MALA.
	Roughness float64
}

// phi is the standard normal distribution function.
func phi(x float64) float64 { return distuv.UnitNormal.CDF(x) }

// normalLimit is the limit when the log acceptance ratio tends to a normal of
// standard deviation roughness·ell^power, and a share of the coordinates moves.
func normalLimit(roughness, power, share float64) Limit {
	acceptance := func(ell float64) float64 { return 2 * phi(-roughness*math.Pow(ell, power)/2) }
	return Limit{
		Roughness: roughness, Acceptance: acceptance,
		Speed: func(ell float64) float64 { return share * ell * ell * acceptance(ell) },
		Optimum: func() float64 {
			// With z = roughness ell^power / 2, the speed rises while 2Φ(-z) > power z φ(z).
			z := lastRise(func(z float64) bool { return 2*phi(-z) > power*z*distuv.UnitNormal.Prob(z) })
			return leadingBits(math.Pow(2*z/roughness, 1/power), 32)
		},
	}
}

// peak returns the ell below 16 at which an efficiency is greatest, to about six digits.
func peak(efficiency func(ell float64) float64) func() float64 {
	const nudge = 1e-4
	return func() float64 {
		return leadingBits(lastRise(func(ell float64) bool { return efficiency(ell*(1+nudge)) > efficiency(ell*(1-nudge)) }), 20)
	}
}

// lastRise finds by bisection the point in (0, 16) at which rising turns false.
func lastRise(rising func(float64) bool) float64 {
	low, high := 0.0, 16.0
	for range 60 {
		if x := (low + high) / 2; rising(x) {
			low = x
		} else {
			high = x
		}
	}
	return low
}

func leadingBits(x float64, bits int) float64 {
	fraction, exponent := math.Frexp(x)
	return math.Ldexp(math.Round(math.Ldexp(fraction, bits)), exponent-bits)
}

// normalMean returns E f(Z) for a standard normal Z and a smooth, bounded f.
func normalMean(f func(z float64) float64) (mean float64) {
	const step, nodes = 1.0 / 16, 144
	for i := -nodes; i <= nodes; i++ {
		z := float64(i) * step
		mean += step * distuv.UnitNormal.Prob(z) * f(z)
	}
	return mean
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
