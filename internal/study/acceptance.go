package study

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/integrate/quad"
)

// cubeAcceptance is the chance that no coordinate leaves the unit cube, for steps of at most ell/d ≤ 1.
func cubeAcceptance(ell float64, dim int) float64 {
	return math.Exp(float64(dim) * math.Log1p(-ell/float64(dim)/2))
}

// barkerRates holds the values of barkerAcceptance, which tests ask for often.
var barkerRates sync.Map

// barkerAcceptance is the acceptance rate of Barker's proposal on the normal
// target, for d of about 30 or more.
//
// The log ratio L is a sum of d independent terms l = log cosh(wx/2) − log cosh(wy/2),
// for the move w from x to y. Since min(1, e^L) = e^(L/2) e^(−|L|/2), Fourier's
// formula for the last factor gives (1/π) ∫₀^∞ (E e^(l/2) cos tl)^d / (1/4 + t²) dt.
func barkerAcceptance(ell float64, dim int) float64 {
	key := [2]float64{ell, float64(dim)}
	if rate, ok := barkerRates.Load(key); ok {
		return rate.(float64)
	}
	const step, nodes, reach = 0.25, 32, 16
	sigma := ell * math.Pow(float64(dim), -1.0/6)
	var terms, weights []float64
	for i := range nodes { // l is unchanged if x and w both change sign
		for j := -nodes; j <= nodes; j++ {
			x, z := (float64(i)+0.5)*step, float64(j)*step
			w := sigma * z
			terms = append(terms, math.Log(math.Cosh(w*x/2)/math.Cosh(w*(x+w)/2)))
			weights = append(weights, step*step/math.Pi*math.Exp(-(x*x+z*z)/2)*2/(1+math.Exp(w*x)))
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
	rate := (quad.Fixed(integrand, 0, 2, 24, nil, 0) + quad.Fixed(integrand, 2, reach, 24, nil, 0)) / math.Pi
	barkerRates.Store(key, rate)
	return rate
}
