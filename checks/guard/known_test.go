package guard

import "testing"

// A known input that is not fair would be left out in silence.
func TestKnownInputsAreFair(t *testing.T) {
	for _, kind := range []Kind{KR, W1} {
		for _, input := range knownInputs(kind, Matrix) {
			for _, c := range []precision{double, single} {
				p := c.round(input.Problem)
				if truth, err := solve(p); err != nil || !c.fair(p, truth) {
					t.Errorf("%v is not fair with %d bits: error %v", p, c.bits, err)
				}
			}
		}
	}
}

// Thirds do not sum to 1, and KR's dual charges for the difference even where all points coincide.
func TestKRIsNotHeldToZeroAfterRounding(t *testing.T) {
	zeros, thirds, first := []float64{0, 0, 0}, []float64{1, 1, 1}, []float64{1, 0, 0}
	if double.fair(Problem{Kind: KR, Cost: [][]float64{zeros, zeros, zeros}, A: thirds, B: first}, truth{}) {
		t.Error("a matrix on which rounding decides the verdict is called fair")
	}
	if got := double.allowance(Problem{Kind: KR, X: zeros, A: thirds, Y: zeros, B: first}, 0); got < 0x1p-53 || got > 1e-13 {
		t.Errorf("on the line, the error allowed is %g", got)
	}
	if got := double.allowance(Problem{Kind: KR, X: zeros, A: first, Y: zeros, B: first}, 0); got != 0 {
		t.Errorf("with nothing to round, the error allowed is %g", got)
	}
}
