package sampler

import (
	"math"

	"github.com/mixbound/mixbound/internal/vec"
)

// mala proposes y = x + σz + (σ²/2) g'(x). Its limit is that of Roberts and
// Rosenthal (1998). With s = g'(x) + g'(y), the noise that would lead back from
// y to x is -(z + σs/2), so the log Hastings factor is -(σ/2) s (z + σs/4).
var mala = Sampler{
	Name:         "mala",
	Title:        "MALA",
	Exponent:     1.0 / 3,
	Sigma:        sixthRoot,
	MinDim:       1,
	limit:        langevinLimit(1),
	usesGradient: true,
	propose: func(t *tile) {
		t.stream.Normals(t.noise)
		vec.AddScaledPair(t.y, t.x, t.noise, t.gradX, t.sigma, t.sigma*t.sigma/2)
		t.factor.logDensity(&t.logDensity, t.gradY, t.y)
		vec.LangevinTerms(&t.logHastings, t.noise, t.gradX, t.gradY, -t.sigma*t.sigma/8, -t.sigma/2)
	},
	radial: func(sigma float64) (pull, spread, weight float64) {
		return -sigma * sigma / 2, sigma, -sigma * sigma / 8
	},
}

func sixthRoot(ell float64, dim int) float64  { return ell * vec.ExpOf(vec.LogOf(float64(dim))/-6) }
func fourthRoot(ell float64, dim int) float64 { return ell / math.Sqrt(math.Sqrt(float64(dim))) }

// langevinLimit is MALA's limit when a share of the coordinates moves.
func langevinLimit(share float64) func(Target) Limit {
	return func(t Target) Limit {
		k2 := t.expect(func(g [4]float64) float64 { return (5*g[3]*g[3] - 3*g[2]*g[2]*g[2]) / 48 })
		return normalLimit(math.Sqrt(share*k2), 3, share)
	}
}

// coldMALA has the smaller steps that MALA needs to leave the mode
// (Christensen, Roberts and Rosenthal 2005).
var coldMALA = mala.with(func(s *Sampler) {
	s.Name, s.Title, s.Exponent, s.Sigma, s.limit = "mala-cold", "MALA with variance ℓ²/√d", 0.5, fourthRoot, nil
})

// partialMALA moves a random subset of the coordinates (Neal and Roberts 2006).
// Elsewhere it takes the noise and both gradients to be 0.
var partialMALA = mala.with(func(s *Sampler) {
	s.Name, s.Title, s.Share, s.limit, s.radial = "mala-partial", "MALA on half", Fraction, langevinLimit(Fraction), nil
	s.propose = func(t *tile) {
		chosen, gradX, gradY, _ := t.spare()
		choose(chosen, t.stream)
		t.stream.Normals(t.noise)
		vec.Mul(t.noise, t.noise, chosen)
		vec.Mul(gradX, t.gradX, chosen)
		vec.AddScaledPair(t.y, t.x, t.noise, gradX, t.sigma, t.sigma*t.sigma/2)
		t.factor.logDensity(&t.logDensity, t.gradY, t.y)
		vec.Mul(gradY, t.gradY, chosen)
		vec.LangevinTerms(&t.logHastings, t.noise, gradX, gradY, -t.sigma*t.sigma/8, -t.sigma/2)
	}
})

// barker draws w = σz in each coordinate, and moves by +w with probability
// (1 + tanh(w g'(x)/2))/2, or else by -w (Vogrinc, Livingstone and Zanella 2023).
//
// For the move w that it made, let a = w g'(x) and b = w g'(y). The log Hastings
// factor is log(1 + e^-a) - log(1 + e^b) = (L(b) - L(a) - a - b)/2, where L is the
// logistic log density. L is even, and its derivative is -tanh(·/2). The log
// acceptance ratio is -w³ (g‴/12 + g'g″/4) to leading order, and E z⁶ = 15.
var barker = Sampler{
	Name:     "barker",
	Title:    "Barker",
	Exponent: 1.0 / 3,
	Sigma:    sixthRoot,
	MinDim:   1,
	limit: func(t Target) Limit {
		square := t.expect(func(g [4]float64) float64 {
			leading := g[3]/12 + g[1]*g[2]/4
			return 15 * leading * leading
		})
		return normalLimit(math.Sqrt(square), 3, 1)
	},
	usesGradient: true,
	propose: func(t *tile) {
		product, slope, sign, sums := t.spare()
		move, before, after := t.noise, &sums[0], &sums[1]
		t.stream.Normals(move)
		vec.Affine(move, move, t.sigma, 0)
		vec.Mul(product, move, t.gradX)
		vec.LogisticDensity(before, slope, product)

		t.stream.Uniforms(sign)
		vec.AddScaled(sign, sign, slope, 0.5) // below 1/2 with the probability of +w
		round(sign, sign, 0)
		vec.Affine(sign, sign, -2, 1)
		vec.Mul(move, move, sign)
		vec.AddScaled(t.y, t.x, move, 1)
		t.factor.logDensity(&t.logDensity, t.gradY, t.y)

		vec.Mul(product, move, t.gradY)
		vec.LogisticDensity(after, nil, product)
		vec.AddScaledPair(t.logHastings[:], t.logHastings[:], after[:], before[:], 0.5, -0.5)
		vec.LangevinTerms(&t.logHastings, move, t.gradX, t.gradY, 0, -0.5)
	},
}
