package distance_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mixbound/mixbound/numeric/distance"
	"github.com/mixbound/mixbound/oracle"
	"github.com/mixbound/mixbound/oracle/certificate"
)

var (
	everyKind   = []distance.Kind{distance.KR, distance.W1, distance.TV}
	everyMetric = []distance.Metric{distance.Euclidean, distance.Manhattan, distance.Chebyshev, distance.Hamming}
)

func asRationals(xs []float64) (rs []*big.Rat) {
	for _, x := range xs {
		rs = append(rs, new(big.Rat).SetFloat64(x))
	}
	return rs
}

func asRationalRows(rows [][]float64) (rs [][]*big.Rat) {
	for _, row := range rows {
		rs = append(rs, asRationals(row))
	}
	return rs
}

func copyRows(rows [][]float64) (copied [][]float64) {
	for _, row := range rows {
		copied = append(copied, slices.Clone(row))
	}
	return copied
}

func copyCloud(c distance.Cloud) distance.Cloud {
	return distance.Cloud{Points: copyRows(c.Points), Weights: slices.Clone(c.Weights)}
}

func nineDigits(got float64, want *big.Rat) bool {
	w, _ := want.Float64()
	return math.Abs(got-w) <= 1e-9*w
}

// bothPaths solves a problem in floats and exactly, and holds one against the other. It returns the
// exact answer, and the width of the bounds that the float path's evidence gives.
func bothPaths(t *testing.T, kind distance.Kind, metric distance.Metric, a, b distance.Cloud) (oracle.Enclosure, float64) {
	t.Helper()
	before := []distance.Cloud{copyCloud(a), copyCloud(b)}
	x, y := oracle.Cloud{Points: asRationalRows(a.Points), Weights: asRationals(a.Weights)},
		oracle.Cloud{Points: asRationalRows(b.Points), Weights: asRationals(b.Weights)}
	want, err := oracle.Clouds(t.Context(), kind, metric, x, y)
	if err != nil {
		t.Fatalf("exact %s, %s: %v", kind, metric, err)
	}
	got, err := distance.Solve(t.Context(), kind, metric, a, b)
	if err != nil || !nineDigits(got.Value, want.Low) {
		t.Fatalf("%s, %s: got %v, %v, want %s", kind, metric, got.Value, err, new(big.Float).SetRat(want.Low).Text('g', 17))
	}
	if value, err := distance.Between(t.Context(), kind, metric, a, b); err != nil || value != got.Value {
		t.Errorf("%s, %s: Between gives %v, %v, but Solve gives %v", kind, metric, value, err, got.Value)
	}
	if diff := cmp.Diff(before, []distance.Cloud{a, b}); diff != "" {
		t.Errorf("the input was modified:\n%s", diff)
	}
	problem, err := certificate.Clouds(kind, metric, x.Points, x.Weights, y.Points, y.Weights)
	if err != nil {
		t.Fatal(err)
	}
	return want, enclosed(t, problem, got, want.Low, want.High)
}

func enclosed(t *testing.T, problem *certificate.Problem, s distance.Solution, atLeast, atMost *big.Rat) (width float64) {
	t.Helper()
	low, high, err := problem.Enclose(s.Witness())
	if err != nil || low.Cmp(atMost) > 0 || high.Cmp(atLeast) < 0 {
		t.Fatalf("the bounds %v, %v (%v) miss %v", low, high, err, atLeast)
	}
	width, _ = high.Sub(high, low).Float64()
	return width
}

// bothMatrixPaths is bothPaths for a distance matrix.
func bothMatrixPaths(t *testing.T, kind distance.Kind, rho [][]float64, a, b []float64) (*big.Rat, float64) {
	t.Helper()
	before := copyRows(append([][]float64{a, b}, rho...))
	want, err := oracle.Histograms(t.Context(), kind, asRationalRows(rho), asRationals(a), asRationals(b))
	if err != nil {
		t.Fatalf("exact %s: %v", kind, err)
	}
	m, err := distance.NewMatrix(t.Context(), rho)
	if err != nil {
		t.Fatal(err)
	}
	got, err := m.Solve(t.Context(), kind, a, b)
	if err != nil || !nineDigits(got.Value, want.Value) {
		t.Fatalf("%s: got %v, %v, want %v", kind, got.Value, err, want.Value)
	}
	if diff := cmp.Diff(before, append([][]float64{a, b}, rho...)); diff != "" {
		t.Errorf("the input was modified:\n%s", diff)
	}
	problem, err := certificate.Histograms(kind, asRationalRows(rho), asRationals(a), asRationals(b))
	if err != nil {
		t.Fatal(err)
	}
	return want.Value, enclosed(t, problem, got, want.Value, want.Value)
}

// along returns points on the last axis of a space of the given dimension.
func along(dim int, positions, weights []float64) distance.Cloud {
	c := distance.Cloud{Weights: weights}
	for _, x := range positions {
		c.Points = append(c.Points, append(make([]float64, dim-1), x))
	}
	return c
}

// These are the kinds of input on which other libraries have returned a wrong W1.
func TestKnownFaultsOnPoints(t *testing.T) {
	type list = []float64
	var shuffled, shifted list
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(300) {
		shuffled, shifted = append(shuffled, float64(i)), append(shifted, float64(len(shifted))+0.5)
	}
	third, s := float64(float32(1)/3), 0x1p-40
	for _, c := range []struct {
		name       string
		x, a, y, b list
		want       string
	}{
		{"points sorted, weights not", list{3, 0}, list{0.25, 0.75}, list{0}, nil, "3/4"},
		{"iteration cap", shuffled, nil, shifted, nil, "1/2"},
		{"float32 masses", list{0, 1, 2}, list{third, third, third}, list{1}, nil, "2/3"},
		{"dual at an atom with no mass", list{0, 5}, list{1, 0}, list{5}, nil, "5"},
		{"zero masses shift indices", list{0, 1, 5}, list{0, 1, 0}, list{0, 1, 5}, list{0, 0, 1}, "4"},
		{"coincident points", list{7, 7, 7}, list{third, third, third}, list{7, 7, 7}, list{1, 0, 0}, "0"},
		{"first measure passed twice", list{0}, nil, list{1}, nil, "1"},
		{"near measures", list{0}, nil, list{0x1p-20}, nil, "1/1048576"},
		{"duplicates dropped", list{0, 0, 4}, nil, list{1}, nil, "5/3"},
		{"histogram read as samples", list{0, 1}, list{1, 0}, list{0, 1}, list{0, 1}, "1"},
		{"weights overwritten", list{0, 1}, list{1, 3}, list{0}, nil, "3/4"},
		{"costs below a tolerance", list{0, 10 * s}, nil, list{s, 11 * s}, nil, "1/1099511627776"},
		{"negative zero", list{0}, nil, list{math.Copysign(0, -1)}, nil, "0"},
		{"weights in proportion", list{0, 1, 2}, list{1, 2, 4}, list{2, 1, 0}, list{12, 6, 3}, "0"},
		{"weights one ulp apart", list{0, 1}, list{1, 1}, list{0, 1}, list{1, 1 + 0x1p-52}, "1/18014398509481986"},
		{"weights whose sum overflows", list{0, 1}, list{1e308, 1e308}, list{0}, list{5e-324}, "1/2"},
		{"a far cluster in balance", list{0, 1, 1e30}, nil, list{0, 1e30}, list{2, 1}, "1/3"},
	} {
		for dim := 1; dim <= 3; dim++ {
			t.Run(fmt.Sprint(c.name, " in ", dim), func(t *testing.T) {
				a, b := along(dim, c.x, c.a), along(dim, c.y, c.b)
				for _, metric := range everyMetric[:3] {
					if got, _ := bothPaths(t, distance.W1, metric, a, b); !got.Exact() || got.Low.RatString() != c.want {
						t.Errorf("%s: W1 is in [%v, %v], want %s", metric, got.Low, got.High, c.want)
					}
				}
				bothPaths(t, distance.KR, distance.Euclidean, a, b)
				bothPaths(t, distance.TV, distance.Euclidean, a, b)
			})
		}
	}
}

func TestKnownFaultsOnMatrices(t *testing.T) {
	const h = 1e30
	for _, c := range []struct {
		name string
		rho  [][]float64
		a, b []float64
		want string
	}{
		{"integer costs", [][]float64{{0, 3}, {3, 0}}, []float64{0.5, 0.5}, []float64{0.25, 0.75}, "3/4"},
		{"huge unused costs", [][]float64{{0, 1, h}, {1, 0, h}, {h, h, 0}}, nil, []float64{2, 0, 1}, "1/3"},
		{"the largest costs", [][]float64{{0, 1, 1e308}, {1, 0, 1e308}, {1e308, 1e308, 0}}, nil, []float64{2, 0, 1}, "1/3"},
		{"coincident points", [][]float64{{0, 0, 0}, {0, 0, 0}, {0, 0, 0}}, nil, []float64{1, 0, 0}, "0"},
		{"one point", [][]float64{{0}}, nil, nil, "0"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got, _ := bothMatrixPaths(t, distance.W1, c.rho, c.a, c.b); got.RatString() != c.want {
				t.Errorf("W1 = %v, want %s", got, c.want)
			}
			bothMatrixPaths(t, distance.KR, c.rho, c.a, c.b)
		})
	}
}

func TestBothPathsRefuseBadMatrices(t *testing.T) {
	const h = 1e30
	line := [][]float64{{0, 1, 2}, {1, 0, 1}, {2, 1, 0}}
	for _, c := range []struct {
		rho  [][]float64
		a    []float64
		want string
	}{
		{[][]float64{{3, 1}, {1, 2}}, nil, "diagonal entry (0, 0)"},
		{[][]float64{{5, 1, h}, {1, 5, h}, {h, h, 1}}, nil, "diagonal entry (0, 0)"},
		{[][]float64{{1, 2}, {2, 1}}, nil, "diagonal entry (0, 0)"},
		{[][]float64{{0, -1}, {-1, 0}}, nil, "(0, 1) is negative"},
		{[][]float64{{0, 1}, {1 + 1e-11, 0}}, nil, "(1, 0) and (0, 1) are not symmetric"},
		{[][]float64{{0, 1, 2 + 1e-11}, {1, 0, 1}, {2 + 1e-11, 1, 0}}, nil, "(2, 0) exceeds (2, 1) plus (1, 0)"},
		{[][]float64{{0, 1, 3, h}, {1, 0, 1, h}, {3, 1, 0, h}, {h, h, h, 0}}, nil, "(2, 0) exceeds (2, 1) plus (1, 0)"},
		{[][]float64{{0, 1}, {1}}, nil, "not square"},
		{nil, nil, "no points"},
		{line, []float64{1, 1}, "3 points but 2 weights"},
		{line, []float64{0, 0, 0}, "sum to zero"},
		{line, []float64{2, -1, 0}, "weight 1 is"},
	} {
		m, err := distance.NewMatrix(t.Context(), c.rho)
		if err == nil {
			_, err = m.Solve(t.Context(), distance.W1, c.a, nil)
		}
		_, exactErr := oracle.Histograms(t.Context(), distance.W1, asRationalRows(c.rho), asRationals(c.a), nil)
		for _, err := range []error{err, exactErr} {
			if err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("%v, %v: got %v, want %q", c.rho, c.a, err, c.want)
			}
		}
	}
}

func TestBadCloudsAreRefused(t *testing.T) {
	good := distance.Cloud{Points: [][]float64{{0, 0}}}
	for want, c := range map[string]distance.Cloud{
		"no points":              {},
		"has 3 coordinates":      {Points: [][]float64{{1, 2, 3}}},
		"coordinate NaN":         {Points: [][]float64{{1, math.NaN()}}},
		"coordinate -Inf":        {Points: [][]float64{{math.Inf(-1), 0}}},
		"weight 0 is NaN":        {Points: good.Points, Weights: []float64{math.NaN()}},
		"sum to zero":            {Points: good.Points, Weights: []float64{0}},
		"1 points but 2 weights": {Points: good.Points, Weights: []float64{1, 1}},
		"too large or too small": {Points: [][]float64{{1.5e308, 1.5e308}}},
	} {
		if _, err := distance.Between(t.Context(), distance.W1, distance.Euclidean, good, c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := distance.Between(t.Context(), "w2", distance.Euclidean, good, good); err == nil {
		t.Error("an unknown distance was accepted")
	}
	if _, err := distance.Between(t.Context(), distance.KR, "cosine", good, good); err == nil {
		t.Error("an unknown metric was accepted")
	}
}

func TestAMatrixMayBeOffByRounding(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	x, a, b := make([]float64, 40), make([]float64, 40), make([]float64, 40)
	for i := range x {
		x[i], a[i], b[i] = math.Exp(rng.NormFloat64()), rng.Float64(), rng.Float64()
	}
	rho := make([][]float64, len(x))
	for i := range rho {
		for j := range x {
			rho[i] = append(rho[i], math.Abs(x[i]-x[j])*(1+1e-15*rng.Float64()))
		}
	}
	var fault *oracle.MetricError
	if _, err := oracle.NewSpace(asRationalRows(rho)); !errors.As(err, &fault) {
		t.Fatalf("the matrix was meant to be no exact metric: %v", err)
	}
	m, err := distance.NewMatrix(t.Context(), rho)
	if err != nil {
		t.Fatal(err)
	}
	got, err := m.Solve(t.Context(), distance.W1, a, b)
	if want, _ := distance.LineW1(x, a, x, b); err != nil || math.Abs(got.Value-want) > 1e-12*want {
		t.Errorf("got %v, %v, want %v", got.Value, err, want)
	}
	problem, err := certificate.Histograms(distance.W1, asRationalRows(rho), asRationals(a), asRationals(b))
	if err != nil {
		t.Fatal(err)
	}
	if width := enclosed(t, problem, got, big.NewRat(0, 1), big.NewRat(10, 1)); width > 1e-9*got.Value {
		t.Errorf("the bounds are %g apart", width)
	}
}

// A cloudFamily turns two normal clouds of the same size into a harder pair.
// If it is tame, evidence in float64 can pin the answer to nine digits.
type cloudFamily struct {
	name string
	tame bool
	bend func(rng *rand.Rand, a, b *distance.Cloud)
}

func eachCoordinate(f func(i int, x float64) float64, clouds ...*distance.Cloud) {
	for _, c := range clouds {
		for i, point := range c.Points {
			for k, x := range point {
				point[k] = f(i, x)
			}
		}
	}
}

var cloudFamilies = []cloudFamily{
	{"normal", true, func(*rand.Rand, *distance.Cloud, *distance.Cloud) {}},
	{"samples", true, func(rng *rand.Rand, a, b *distance.Cloud) {
		a.Weights, b.Weights, b.Points = nil, nil, b.Points[rng.IntN(2)*len(b.Points)/3:]
	}},
	{"ties and zeros", true, func(rng *rand.Rand, a, b *distance.Cloud) {
		eachCoordinate(func(_ int, x float64) float64 { return math.Round(2 * x) }, a, b)
		for i := range a.Weights[1:] {
			a.Weights[i+1], b.Weights[i] = float64(rng.IntN(3)), float64(rng.IntN(3))
		}
	}},
	{"heavy tails", true, func(rng *rand.Rand, a, b *distance.Cloud) {
		eachCoordinate(func(_ int, x float64) float64 { return x / rng.NormFloat64() }, a, b)
	}},
	{"weights nearly equal", true, func(rng *rand.Rand, a, b *distance.Cloud) {
		*b = copyCloud(*a)
		size := math.Pow(10, -float64(rng.IntN(17)))
		for i := range b.Weights {
			b.Weights[i] *= 3 + size*rng.Float64()
		}
	}},
	{"points nearly equal", false, func(rng *rand.Rand, a, b *distance.Cloud) {
		*b = copyCloud(*a)
		size := math.Pow(10, -float64(rng.IntN(17)))
		eachCoordinate(func(_ int, x float64) float64 { return x + size*rng.NormFloat64() }, b)
	}},
	{"scales over 30 orders", false, func(_ *rand.Rand, a, b *distance.Cloud) {
		eachCoordinate(func(i int, x float64) float64 { return x * math.Pow(1e15, float64(i%3-1)) }, a, b)
		for i := range a.Weights {
			a.Weights[i] /= math.Pow(1e15, float64(i%3))
			b.Weights[i] /= math.Pow(1e15, float64(i%3))
		}
	}},
	{"far clusters in balance", false, func(_ *rand.Rand, a, b *distance.Cloud) {
		b.Weights = a.Weights
		for i := range a.Points {
			if i%2 == 1 {
				a.Points[i][0], b.Points[i][0] = 1e30, 1e30
			}
		}
	}},
	{"huge or tiny", false, func(rng *rand.Rand, a, b *distance.Cloud) {
		size := math.Pow(1e100, float64(rng.IntN(7)-3))
		eachCoordinate(func(_ int, x float64) float64 { return x * size }, a, b)
	}},
}

func normalCloud(rng *rand.Rand, n, dim int) distance.Cloud {
	var c distance.Cloud
	for range n {
		c.Points, c.Weights = append(c.Points, make([]float64, dim)), append(c.Weights, 0.01+rng.Float64())
	}
	eachCoordinate(func(int, float64) float64 { return rng.NormFloat64() }, &c)
	return c
}

func TestFloatsAgreeWithTheOracle(t *testing.T) {
	for _, family := range cloudFamilies {
		t.Run(family.name, func(t *testing.T) {
			rng := rand.New(rand.NewPCG(3, 3))
			for trial := range 96 {
				kind, metric := everyKind[trial%3], everyMetric[trial%4]
				n, dim := 1+rng.IntN(1+rng.IntN(60)), 1+rng.IntN(4)
				a, b := normalCloud(rng, n, dim), normalCloud(rng, n, dim)
				family.bend(rng, &a, &b)
				want, width := bothPaths(t, kind, metric, a, b)
				if value, _ := want.Low.Float64(); family.tame && width > 1e-9*value {
					t.Errorf("%s, %s, %d points in %d: the evidence leaves %g open, of %g", kind, metric, n, dim, width, value)
				}
			}
		})
	}
}

func TestMatricesAgreeWithTheOracle(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	for trial := range 90 {
		// The largest of some random heights between two points is an ultrametric, whatever their sizes.
		n, spread := 2+rng.IntN(50), []float64{1, 12}[trial%2]
		heights, rho := make([]float64, n), make([][]float64, n)
		for i := range heights {
			heights[i], rho[i] = math.Exp(spread*rng.NormFloat64()), make([]float64, n)
			for j := range i {
				rho[i][j] = slices.Max(heights[j:i])
				rho[j][i] = rho[i][j]
			}
		}
		a, b := normalCloud(rng, n, 1).Weights, normalCloud(rng, n, 1).Weights
		if trial%4 == 1 { // mass moves only between two neighbours, however near
			b = slices.Clone(a)
			b[0], b[1] = b[1], b[0]
		}
		want, width := bothMatrixPaths(t, everyKind[trial%3], rho, a, b)
		if value, _ := want.Float64(); spread == 1 && width > 1e-9*value {
			t.Errorf("trial %d: the evidence leaves %g open, of %g", trial, width, value)
		}
	}
}

func TestCloudsStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	rng := rand.New(rand.NewPCG(5, 5))
	if _, err := distance.Between(ctx, distance.KR, distance.Euclidean, normalCloud(rng, 50, 2), normalCloud(rng, 50, 2)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// Points on a line in the plane make the simplex stall and raise its toll, and clouds that lie apart
// make every source bid for the same sinks. The solvers for the line share no code with it.
func TestCloudsOnASlantingLineAgreeWithTheLine(t *testing.T) {
	const n = 900 // more costs than the simplex stores
	rng := rand.New(rand.NewPCG(8, 8))
	for _, apart := range []float64{0, 1, 40} {
		var along, weights [2][]float64
		var clouds [2]distance.Cloud
		for side := range clouds {
			for range n {
				s := math.Round((rng.NormFloat64()+apart*float64(side))*0x1p30) / 0x1p32
				along[side], weights[side] = append(along[side], 5*s), append(weights[side], rng.Float64())
				clouds[side].Points = append(clouds[side].Points, []float64{3 * s, 4 * s})
			}
			clouds[side].Weights = weights[side]
		}
		for kind, line := range map[distance.Kind]func(x, a, y, b []float64) (float64, error){distance.KR: distance.LineKR, distance.W1: distance.LineW1} {
			want, lineErr := line(along[0], weights[0], along[1], weights[1])
			got, err := distance.Between(t.Context(), kind, distance.Euclidean, clouds[0], clouds[1])
			if err != nil || lineErr != nil || math.Abs(got-want) > 1e-9*want {
				t.Errorf("%s, %v apart: got %v, %v; want %v, %v", kind, apart, got, err, want, lineErr)
			}
		}
	}
}

// A few points against many start from a guess, and many dimensions keep more of their costs. The oracle's answers are certified.
func TestLopsidedCloudsAgreeWithTheOracle(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	draw := func(n, dim int) (c distance.Cloud, exact oracle.Cloud) {
		for range n {
			var point []float64
			var rational []*big.Rat
			for range dim {
				x := math.Round(rng.NormFloat64()*64/float64(dim)) / 32
				point, rational = append(point, x), append(rational, new(big.Rat).SetFloat64(x))
			}
			weight := float64(rng.IntN(4) << rng.IntN(12))
			if len(c.Points) == 0 {
				weight++
			}
			c.Points, c.Weights = append(c.Points, point), append(c.Weights, weight)
			exact.Points, exact.Weights = append(exact.Points, rational), append(exact.Weights, big.NewRat(int64(weight), 1))
		}
		return c, exact
	}
	for _, shape := range []struct{ n, m, dim int }{{1, 700, 2}, {7, 1500, 2}, {1500, 7, 3}, {30, 900, 17}} {
		a, exactA := draw(shape.n, shape.dim)
		b, exactB := draw(shape.m, shape.dim)
		for _, kind := range []distance.Kind{distance.KR, distance.W1} {
			e, err := oracle.Clouds(t.Context(), kind, distance.Manhattan, exactA, exactB)
			if err != nil {
				t.Fatal(err)
			}
			want, _ := e.Low.Float64()
			if got, err := distance.Between(t.Context(), kind, distance.Manhattan, a, b); err != nil || math.Abs(got-want) > 1e-9*want {
				t.Errorf("%s, %v: got %v, %v; want %v", kind, shape, got, err, want)
			}
		}
	}
}
