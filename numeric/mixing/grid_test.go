package mixing

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/gonum/stat/distuv"
)

func TestGridsOfKnownLaws(t *testing.T) {
	// A tenth of the normal's interquartile range is 0.135, and its tails of 2e-5 begin at 4.11.
	normal := Grid{Low: -4.25, Step: 0.125, Mass: make([]float64, 68), Outside: math.Erfc(4.25 / math.Sqrt2)}
	for j := range 34 {
		mass := math.Erfc(float64(j)/8/math.Sqrt2) / 2
		if j < 33 {
			mass -= math.Erfc(float64(j+1)/8/math.Sqrt2) / 2
		}
		normal.Mass[34+j], normal.Mass[33-j] = mass, mass
	}
	if diff := cmp.Diff(normal, gridFor(distuv.UnitNormal.CDF, distuv.UnitNormal.Quantile), toRounding); diff != "" {
		t.Error(diff)
	}

	// A fiftieth of this range is nearest to 1/64.
	law := distuv.Uniform{Min: 3, Max: 4}
	if g := gridFor(law.CDF, law.Quantile); g.Low != 3 || g.Step != 1.0/64 || len(g.Mass) != 64 || g.Outside != 0 {
		t.Errorf("uniform on (3, 4): got %+v", g)
	}
}

func TestTheEndCellsHoldWhatLiesBeyond(t *testing.T) {
	g := Grid{Low: -1, Step: 0.5, Mass: make([]float64, 4)}
	got := g.locate(nil, []float64{-7, g.centre(0), -0.5, g.centre(2), 0.99, 7})
	if diff := cmp.Diff([]int32{0, 0, 1, 2, 3, 3}, got); diff != "" || g.centre(2) != 0.25 {
		t.Errorf("the third centre is %g; %s", g.centre(2), diff)
	}
}
