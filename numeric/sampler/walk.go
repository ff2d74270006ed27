package sampler

import (
	"math"

	"github.com/mixbound/mixbound/internal/vec"
)

// rwm proposes y = x + σz. Its limit is that of Roberts, Gelman and Gilks (1997).
var rwm = randomWalk("rwm", "RWM", func(t *tile) { t.stream.Normals(t.noise) }, 1).with(func(s *Sampler) {
	s.radial = func(sigma float64) (pull, spread, weight float64) { return 0, sigma, -0.5 }
})

// uniformRWM has uniform steps of RWM's variance, and RWM's limit (Neal and Roberts 2011).
var uniformRWM = randomWalk("rwm-uniform", "RWM with uniform steps", func(t *tile) {
	root3 := math.Sqrt(3)
	t.stream.Uniforms(t.noise)
	vec.Affine(t.noise, t.noise, 2*root3, -root3)
}, 1)

// shortRWM has steps that are uniform on (-ell/d, ell/d), as a discontinuous
// target needs (Neal, Roberts and Yuen 2012).
var shortRWM = uniformRWM.with(func(s *Sampler) {
	s.Name, s.Title, s.Exponent, s.MinDim, s.limit = "rwm-short", "RWM with steps of order 1/d", 2, 1, nil
	s.Sigma = func(ell float64, dim int) float64 { return ell / (math.Sqrt(3) * float64(dim)) }
})

// Fraction is the chance that a partial update moves a given coordinate.
const Fraction = 0.5

// partialRWM moves a random subset of the coordinates (Neal and Roberts 2006).
var partialRWM = randomWalk("rwm-partial", "RWM on half", func(t *tile) {
	chosen, _, _, _ := t.spare()
	choose(chosen, t.stream)
	t.stream.Normals(t.noise)
	vec.Mul(t.noise, t.noise, chosen)
}, Fraction)

// randomWalk proposes y = x + σ·noise. In a share of the coordinates the noise
// is symmetric with variance 1, and in the rest it is 0.
func randomWalk(name, title string, draw func(*tile), share float64) Sampler {
	return Sampler{
		Name: name, Title: title, Exponent: 1, MinDim: 2, Share: share,
		Sigma: func(ell float64, dim int) float64 { return ell / math.Sqrt(float64(dim-1)) },
		limit: func(t Target) Limit {
			information := t.expect(func(g [4]float64) float64 { return g[1] * g[1] })
			return normalLimit(math.Sqrt(share*information), 1, share)
		},
		propose: func(t *tile) {
			draw(t)
			vec.AddScaled(t.y, t.x, t.noise, t.sigma)
			t.factor.logDensity(&t.logDensity, nil, t.y)
		},
	}
}

// with returns an edited copy of the sampler.
func (s Sampler) with(edit func(*Sampler)) Sampler {
	edit(&s)
	return s
}

// choose sets each element to 1 with probability Fraction, and otherwise to 0.
func choose(chosen []float64, stream *vec.Stream) {
	stream.Uniforms(chosen)
	round(chosen, chosen, Fraction-0.5)
}

// round sets dst to the integers nearest x + shift, which must be below 2^51 in size.
func round(dst, x []float64, shift float64) {
	const noFraction = 0x1.8p52 // numbers near this have no bits below the point
	vec.Affine(dst, x, 1, shift)
	vec.Affine(dst, dst, 1, noFraction)
	vec.Affine(dst, dst, 1, -noFraction)
}
