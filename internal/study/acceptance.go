package study

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/integrate/quad"

	"github.com/mixbound/mixbound/numeric/sampler"
)

// cubeAcceptance is the chance that no coordinate leaves the unit cube, for steps of at most ell/d ≤ 1.
func cubeAcceptance(ell float64, dim int) float64 {
	return math.Exp(float64(dim) * math.Log1p(-ell/float64(dim)/2))
}

// barkerAcceptance is the acceptance rate of Barker's proposal on the normal
// target. A move by w from x has the log ratio log cosh(wx/2) − log cosh(w(x+w)/2).
var barkerAcceptance = remembered(func(ell float64, dim int) float64 {
	sigma := ell * math.Pow(float64(dim), -1.0/6)
	return productAcceptance(dim, func(x, z float64) (logRatio, weight float64) {
		w := sigma * z
		return math.Log(math.Cosh(w*x/2) / math.Cosh(w*(x+w)/2)), 2 / (1 + math.Exp(w*x))
	})
})

// partialMALAAcceptance is that of MALA's partial updates on the normal target.
var partialMALAAcceptance = remembered(func(ell float64, dim int) float64 {
	sigma := ell * math.Pow(float64(dim), -1.0/6)
	return productAcceptance(dim, func(x, z float64) (logRatio, weight float64) {
		y := x + sigma*z - sigma*sigma/2*x
		return sigma * sigma / 8 * (x*x - y*y), sampler.Fraction
	})
})

// remembered computes each rate once, since the tests ask for them often.
func remembered(rate func(ell float64, dim int) float64) func(float64, int) float64 {
	var known sync.Map
	return func(ell float64, dim int) float64 {
		once, _ := known.LoadOrStore([2]float64{ell, float64(dim)}, sync.OnceValue(func() float64 { return rate(ell, dim) }))
		return once.(func() float64)()
	}
}

// productAcceptance is the acceptance rate on the normal target, for d of about
// 30 or more, of a proposal that treats the coordinates independently. For a
// coordinate x and a standard normal z, term gives the move's log ratio l, and
// the weight that z has in the proposal. Any weight left over has l = 0.
//
// For the sum L of d such terms, min(1, e^L) = e^(L/2) e^(−|L|/2). Fourier's
// formula for the last factor gives (1/π) ∫₀^∞ (E e^(l/2) cos tl)^d / (1/4 + t²) dt.
func productAcceptance(dim int, term func(x, z float64) (logRatio, weight float64)) float64 {
	const step, nodes, reach = 0.25, 32, 16
	var terms, weights []float64
	for i := range nodes { // a term is unchanged if x and z both change sign
		for j := -nodes; j <= nodes; j++ {
			x, z := (float64(i)+0.5)*step, float64(j)*step
			l, weight := term(x, z)
			terms, weights = append(terms, l), append(weights, step*step/math.Pi*math.Exp(-(x*x+z*z)/2)*weight)
		}
	}
	integrand := func(t float64) float64 {
		// As E e^l = 1, the mean's shortfall from 1 can be summed with no cancellation.
		short := 0.0
		for k, l := range terms {
			rise, sin := math.Expm1(l/2), math.Sin(t*l/2)
			short += weights[k] * (rise*rise/2 + 2*(1+rise)*sin*sin)
		}
		return math.Exp(float64(dim)*math.Log1p(-short)) / (0.25 + t*t)
	}
	return (quad.Fixed(integrand, 0, 2, 24, nil, 0) + quad.Fixed(integrand, 2, reach, 24, nil, 0)) / math.Pi
}
