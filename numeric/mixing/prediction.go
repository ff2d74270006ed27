package mixing

import (
	"math"

	"github.com/mixbound/mixbound/numeric/sampler"
)

// Prediction is what the diffusion limit says of a sampler, with no fitted constant.
type Prediction struct {
	// Ell is the scale ℓ of the proposal.
	Ell float64
	// Exponent is α, in N(ε) ≈ Constant · d^α.
	Exponent, Constant float64
	// Acceptance and Speed are those of the limit.
	Acceptance, Speed float64
}

// OptimalEll returns the ℓ at which the limit is fastest, rounded for use in a design.
func OptimalEll(s sampler.Sampler, target sampler.Target) float64 {
	return Round(s.Limit(target).Optimum(), 6)
}

// Predict applies the theory, given the time S(ε) that the target's diffusion
// takes at unit speed.
func Predict(s sampler.Sampler, target sampler.Target, ell, time float64) Prediction {
	limit := s.Limit(target)
	return Prediction{
		Ell: ell, Exponent: s.Exponent, Constant: time / limit.Speed(ell),
		Acceptance: limit.Acceptance(ell), Speed: limit.Speed(ell),
	}
}

// SpeedUp returns d^α, the number of steps in one unit of the limit's time.
func (p Prediction) SpeedUp(dim int) float64 { return math.Pow(float64(dim), p.Exponent) }

// Iterations returns the predicted N(ε).
func (p Prediction) Iterations(dim int) float64 { return p.Constant * p.SpeedUp(dim) }

// AcceptanceUpTo returns the predicted share of proposals accepted up to a
// step. It differs from Acceptance after a cold start only.
func (p Prediction) AcceptanceUpTo(limit sampler.Limit, step, dim int) float64 {
	if limit.Transient == nil {
		return p.Acceptance
	}
	_, acceptance := limit.Transient(p.Ell, float64(step)/p.SpeedUp(dim))
	return acceptance
}
