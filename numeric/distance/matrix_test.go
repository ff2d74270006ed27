package distance

import (
	"math"
	"testing"
)

func TestAsymmetryIsJudgedRelativeToTheEntry(t *testing.T) {
	for _, d := range []float64{1e-6, 1e6} {
		for off, refused := range map[float64]bool{1e-14: false, 1e-12: true} {
			if _, err := NewMatrix(t.Context(), [][]float64{{0, d}, {d * (1 + off), 0}}); err != nil != refused {
				t.Errorf("%g, off by a relative %g: got %v", d, off, err)
			}
		}
	}
}

func TestAMatrixAndWeightsMayHoldTheLargestFloat(t *testing.T) {
	const most = math.MaxFloat64
	m, err := NewMatrix(t.Context(), [][]float64{{0, most}, {most, 0}})
	if err != nil {
		t.Fatal(err)
	}
	for kind, want := range map[Kind]float64{W1: most / 2, KR: 1, TV: 1} {
		if got, err := m.Solve(t.Context(), kind, []float64{most, most}, []float64{most, 0}); err != nil || !(math.Abs(got.Value/want-1) <= 1e-9) {
			t.Errorf("%s = %v, %v; want %v", kind, got.Value, err, want)
		}
	}
}
