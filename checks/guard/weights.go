package guard

import (
	"math"
	"slices"
)

// span is the binary orders of magnitude that weights and positions cover:
// 12 decimal orders in double precision, and 5 in single.
func (g generator) span() int { return g.bits * 40 / double.bits }

// magnitude is positive, and spread evenly over the orders of the span, about 1.
func (g generator) magnitude() float64 {
	return math.Ldexp(1+g.Float64(), g.IntN(g.span()+1)-g.span()/2)
}

func choose[E any](g generator, among ...E) E { return among[g.IntN(len(among))] }

// total adds from left to right, which gives the same bits everywhere.
func total(xs []float64) (sum float64) {
	for _, x := range xs {
		sum += x
	}
	return sum
}

func (generator) ones(n int) []float64 { return slices.Repeat([]float64{1}, n) }

func (g generator) counts(n int) []float64 {
	return fill(n, func(int) float64 { return float64(1 + g.IntN(9)) })
}

// masses sum to 1, up to rounding.
func (g generator) masses(n int) []float64 {
	w := fill(n, func(int) float64 { return 0.01 + g.Float64() })
	return scaled(1/total(w), w)
}

// sparse weights are counts of which about half are 0.
func (g generator) sparse(n int) []float64 {
	w := fill(n, func(int) float64 { return float64(g.IntN(2) * (1 + g.IntN(9))) })
	w[g.IntN(n)]++
	return w
}

// wideWeights are integers spread over the whole span.
func (g generator) wideWeights(n int) []float64 {
	return fill(n, func(int) float64 { return math.Ceil(math.Ldexp(g.magnitude(), g.span()/2-1)) })
}

// nearlyNormalised weights miss a sum of 1 by single-precision rounding, or a little more.
func (g generator) nearlyNormalised(n int) []float64 {
	w := scaled(1+choose(g, 0, 0, 1e-7, -1e-6, 1e-4), g.masses(n))
	return fill(n, func(i int) float64 { return float64(float32(w[i])) })
}

// unnormalised weights have a sum far from 1.
func (g generator) unnormalised(n int) []float64 {
	return scaled(math.Ldexp(1, choose(g, -g.span(), -10, 3, g.span())), g.masses(n))
}

func (g generator) anyWeights(n int) []float64 {
	return choose(g, g.ones, g.counts, g.masses, g.sparse, g.wideWeights, g.nearlyNormalised, g.unnormalised)(n)
}

// toppedUp raises the largest of some integer weights until their sum is a power of two.
func toppedUp(w []float64) []float64 {
	_, exponent := math.Frexp(total(w) - 1)
	w[slices.Index(w, slices.Max(w))] += math.Ldexp(1, exponent) - total(w)
	return w
}

// nearlyEqual returns two lists of large integers, with one power of two for their sum, that differ by a few units.
func (g generator) nearlyEqual(n int) (a, b []float64) {
	a = scaled(math.Ldexp(1, choose(g, g.span()/4, g.span()/2, g.span()-6)), toppedUp(g.counts(n)))
	b = slices.Clone(a)
	for range 3 {
		b[g.IntN(n)]--
		b[g.IntN(n)]++
	}
	return a, b
}

// nearlyUniform weights are a large power of two, plus or minus 1. If n is a power of two, so is their sum.
func (g generator) nearlyUniform(n int) []float64 {
	base, order := math.Ldexp(1, choose(g, g.span()/2, g.span()/2, g.span()*5/8)), g.Perm(n)
	return fill(n, func(i int) float64 { return base + float64(2*(order[i]%2)-1) })
}
