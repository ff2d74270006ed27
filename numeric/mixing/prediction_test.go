package mixing

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// At ℓ = 2 on the normal target, MALA accepts at the rate 2Φ(−1).
func TestPredictionForMALA(t *testing.T) {
	o, acceptance := options("mala", "normal"), math.Erfc(1/math.Sqrt2)
	p := Predict(o.Sampler, o.Target, 2, 12)
	if diff := cmp.Diff(Prediction{Ell: 2, Exponent: 1.0 / 3, Constant: 3 / acceptance, Acceptance: acceptance, Speed: 4 * acceptance}, p, toRounding); diff != "" {
		t.Error(diff)
	}
	if !cmp.Equal(p.Iterations(1000), 30/acceptance, toRounding) || p.AcceptanceUpTo(o.Sampler.Limit(o.Target), 5, 1000) != p.Acceptance {
		t.Errorf("N = %v", p.Iterations(1000))
	}
}

// At the mode, RWM's log ratio is −ℓ²/2. A hundred steps in a trillion dimensions do not leave it.
func TestPredictedAcceptanceAfterAColdStart(t *testing.T) {
	o := options("rwm", "normal-mode")
	if got := Predict(o.Sampler, o.Target, 2, 1).AcceptanceUpTo(o.Sampler.Limit(o.Target), 100, 1e12); !(math.Abs(got-math.Exp(-2)) <= 1e-9) {
		t.Errorf("got %v", got)
	}
}
