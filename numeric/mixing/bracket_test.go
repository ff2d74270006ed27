package mixing

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/floats"

	"github.com/mixbound/mixbound/numeric/distance"
	"github.com/mixbound/mixbound/numeric/interval"
)

var toRounding = cmpopts.EquateApprox(0, 1e-12)

func tableOf(counts ...uint32) Table { return sparse([][]uint32{counts})[0] }

// Fitted and evaluated on one table, the test functions give the KR distance of
// each row's empirical law, averaged over the rows.
func TestAViewGivesTheEmpiricalDistance(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		rows, cells, rowShift, cellShift := 1+rng.IntN(5), 2+rng.IntN(8), rng.UintN(2), rng.UintN(2)
		g := Grid{Step: 0.25, Mass: make([]float64, cells)}
		points, stationary := make([]float64, cells), make([]float64, cells)
		for j := range cells {
			g.Mass[j] = rng.Float64()
		}
		floats.Scale(1/floats.Sum(g.Mass), g.Mass)
		for j, mass := range g.Mass {
			points[j] = float64(j<<cellShift) * g.Step
			stationary[j>>cellShift] += mass
		}
		counts, laws, total := make([]uint32, rows*cells), map[int][]float64{}, 0.0
		for row := range rows {
			if row > 0 && rng.IntN(3) == 0 {
				continue
			}
			if laws[row>>rowShift] == nil {
				laws[row>>rowShift] = make([]float64, cells)
			}
			for j := range cells {
				counts[row*cells+j] = 1 + rng.Uint32N(9)
				laws[row>>rowShift][j>>cellShift] += float64(counts[row*cells+j])
				total += float64(counts[row*cells+j])
			}
		}
		want := 0.0
		for _, law := range laws {
			want += floats.Sum(law) / total * must(distance.LineKR(points, law, points, stationary))
		}
		v, table := newView(g, rows, rowShift, cellShift), tableOf(counts...)
		if got := v.mean(v.fit(table), table); !cmp.Equal(got, want, toRounding) {
			t.Fatalf("counts %v in %d rows, shifts %d and %d: got %v, want %v", counts, rows, rowShift, cellShift, got, want)
		}
	}
}

// On two equally likely cells a test function is ±1/2, and favours the fuller cell.
func TestTheLowerValuesComeFromTheOtherHalf(t *testing.T) {
	v := newView(atomicGrid([]float64{0.5, 0.5}), 1, 0, 0)
	lower, upper := v.bracket([]Table{tableOf(4, 0), tableOf(4, 0), tableOf(1, 3), tableOf(0, 4)})
	if diff := cmp.Diff([][]float64{{-0.5, -0.5, -0.25, -0.5}, {0.5, 0.5, -0.25, -0.5}}, [][]float64{lower, upper}); diff != "" {
		t.Error(diff)
	}

	lower, upper = GivenState{}.bracket(v, [][]Table{{tableOf(4, 0), tableOf(1, 3)}, {tableOf(0, 4), tableOf(1, 3)}})
	if diff := cmp.Diff([][]float64{{-0.375, 0.375}, {0.125, 0.375}}, [][]float64{lower, upper}); diff != "" {
		t.Errorf("fitted within each batch: %s", diff)
	}
}

func TestNoiseGrowsWithTheShareThatTheBracketSpans(t *testing.T) {
	for _, c := range []struct{ lower, upper, upperErr, want float64 }{
		{4, 4, 0.5, 1}, {5, 4, 0.5, 1}, {3, 4, 0.5, math.Sqrt(1.25)}, {0, 0, 0.5, math.Sqrt2}, {-2, 4, 0.5, math.Sqrt2}, {3, 4, 2, 2},
	} {
		got := between([]float64{c.lower - 1, c.lower + 1}, []float64{c.upper - c.upperErr, c.upper + c.upperErr})
		want := interval.Value{Estimate: (c.lower + c.upper) / 2, Lower: c.lower, Upper: c.upper, StdErr: c.want, DF: 1}
		if diff := cmp.Diff(want, got, toRounding); diff != "" {
			t.Errorf("%+v: %s", c, diff)
		}
	}
}

// The truth is 1. The grid's error is 1/100 either way, and grows with the square
// of a narrow cell's width and in proportion to a wide one's.
func TestRefiningRemovesTheGridsError(t *testing.T) {
	spreadOut := []Table{tableOf(1, 0, 1)}
	for _, c := range []struct{ step, outside, fine, coarse, lower, upper, unresolved float64 }{
		{0.5, 0, 0.99, 0.96, 0.99, 1.02, 0},
		{0.5, 0, 1.01, 1.04, 0.98, 1.01, 0},
		{0.5, 0.001, 1, 1, 0.994, 1.006, 0},
		{1, 0, 0.99, 0.98, 0.99, 1.01, 0.01},
		{1, 0, 1.01, 1.02, 1, 1.01, 0},
	} {
		g := Grid{Step: c.step, Mass: make([]float64, 3), Outside: c.outside}
		got, unresolved := refine(g, spreadOut, interval.Exactly(c.fine), interval.Exactly(c.coarse))
		if !cmp.Equal(got, interval.Value{Estimate: 1, Lower: c.lower, Upper: c.upper}, toRounding) || !cmp.Equal(unresolved, c.unresolved, toRounding) {
			t.Errorf("%+v: got %+v and %v", c, got, unresolved)
		}
	}
}

func TestBlurCountsWhatLandsBesideTheFullestCell(t *testing.T) {
	tables := []Table{
		tableOf(
			1, 2, 12, 1, // 3 beside a cell that holds 3/4
			8, 0, 0, 0, // the cell before the fullest is in another row
		),
		tableOf(0, 0, 0, 0, 4, 1, 3, 0), // 1 beside a cell that holds 1/2
	}
	want := 0.25 / 2 * (3*9.0/16 + 1.0/4) / 32
	if got := blur(Grid{Step: 0.25, Mass: make([]float64, 4)}, tables); !cmp.Equal(got, want, toRounding) {
		t.Errorf("got %v, want %v", got, want)
	}
}
