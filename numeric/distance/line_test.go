package distance

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mixbound/mixbound/oracle"
)

var lineKinds = map[Kind]func(x, a, y, b []float64) (float64, error){KR: LineKR, W1: LineW1}

func ExampleLineKR() {
	// A quarter of the mass is 3 away. Destroying it and creating it again costs only 2.
	x, weights, y := []float64{3, 0}, []float64{1, 3}, []float64{0}
	kr, _ := LineKR(x, weights, y, nil)
	w1, _ := LineW1(x, weights, y, nil)
	fmt.Println(kr, w1)
	// Output: 0.5 0.75
}

// lineAgainstOracle requires both distances to 1e-9 of the certified value, and untouched arguments.
func lineAgainstOracle(t *testing.T, x, a, y, b []float64) {
	t.Helper()
	cloud := func(x, a []float64) oracle.Cloud {
		return oracle.Cloud{Points: slices.Collect(slices.Chunk(rationals(x), 1)), Weights: rationals(a)}
	}
	before := slices.Concat(x, a, y, b)
	for kind, solve := range lineKinds {
		want, err := oracle.Clouds(context.Background(), kind, Euclidean, cloud(x, a), cloud(y, b))
		if err != nil {
			t.Fatal(err)
		}
		got, err := solve(x, a, y, b)
		miss := new(big.Rat).Sub(new(big.Rat).SetFloat64(got), want.Low)
		if err != nil || miss.Abs(miss).Mul(miss, big.NewRat(1e9, 1)).Cmp(want.Low) > 0 {
			value, _ := want.Low.Float64()
			t.Fatalf("%s = %v, %v; want %v, for %.300s", kind, got, err, value, fmt.Sprint(x, a, y, b))
		}
	}
	if !slices.Equal(before, slices.Concat(x, a, y, b)) {
		t.Fatal("an argument was modified")
	}
}

func TestLineOnAwkwardMeasures(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	positions := []func() float64{
		func() float64 { return float64(r.IntN(12)) / 2 }, // ties, and gaps of exactly 2
		func() float64 { return 3 * r.NormFloat64() },
		func() float64 { return math.Ldexp(r.NormFloat64(), r.IntN(200)-100) },
		func() float64 { return float64(r.IntN(4)) + 0x1p-50*float64(r.IntN(9)) },
		func() float64 { return 1e30 * float64(r.IntN(3)-1) * float64(r.IntN(2)) },
	}
	weights := []func() float64{
		r.Float64,
		func() float64 { return float64(r.IntN(3)) },
		func() float64 { return math.Ldexp(r.Float64(), r.IntN(300)-150) },
		func() float64 { return math.MaxFloat64 * r.Float64() },
		func() float64 { return math.SmallestNonzeroFloat64 * float64(r.IntN(9)) },
	}
	draw := func() (x, a []float64) {
		position, weight := positions[r.IntN(len(positions))], weights[r.IntN(len(weights))]
		for range 1 + r.IntN(30) {
			x, a = append(x, position()), append(a, weight())
		}
		if r.IntN(2) == 0 {
			slices.Sort(x)
		}
		if slices.Max(a) == 0 {
			a = nil
		}
		return x, a
	}
	for range 1500 {
		x, a := draw()
		y, b := draw()
		if a != nil && r.IntN(2) == 0 { // equal but for a factor and a few last digits
			y, b = slices.Clone(x), slices.Clone(a)
			for i := range b {
				b[i] = max(b[i]*0.7, min(b[i], 1e-300))
			}
			i := r.IntN(len(y))
			y[i] += float64(r.IntN(2)) * 0x1p-52 * y[i]
		}
		lineAgainstOracle(t, x, a, y, b)
	}
}

func TestLineOnLargeFamilies(t *testing.T) {
	for family := range lineFamilies {
		x, a, y, b := lineSample(rand.New(rand.NewPCG(5, 5)), family, 3000)
		lineAgainstOracle(t, x, a, y, b)
	}
}

// Lengths come in ties and in every size, since trimming must not depend on which best G is found.
func TestLineTrimKeepsTheCost(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 8))
	for range 2000 {
		steps := make([]linePair, 2+r.IntN(20*lineTrimBlock))
		scale, memory := math.Ldexp(1, -r.IntN(10)), []float64{0, 0.9, 1}[r.IntN(3)]
		for i := 1; i < len(steps); i++ {
			gap := []float64{scale, scale, 1e-13, float64(1 + r.IntN(4))}[r.IntN(3)+r.IntN(200)/199]
			steps[i].key = steps[i-1].key + max(gap, 1e-12*steps[i-1].key)
			steps[i].value = math.Round(memory*steps[i-1].value) + float64(r.IntN(5)-2)
		}
		steps[len(steps)-1].value = 0
		s := lineSolver{steps: slices.Clone(steps)}
		got := s.trim()
		got += s.fit(s.steps)
		if want := s.fit(steps); math.Abs(got-want) > 1e-12*want {
			t.Fatalf("the cost is %v after trimming, and %v without", got, want)
		}
	}
}

func TestLineShiftedGrid(t *testing.T) {
	const n = 200_000 // enough for three layers of ranks, and for the sort's first pass
	var x, y []float64
	for _, i := range rand.New(rand.NewPCG(6, 6)).Perm(n) {
		x, y = append(x, float64(i)), append(y, float64(i)+0.5)
	}
	for kind, solve := range lineKinds {
		if got, err := solve(x, nil, y, nil); err != nil || math.Abs(got-0.5) > 1e-12 {
			t.Errorf("%s = %v, %v; want 0.5", kind, got, err)
		}
	}
}

func TestLineSort(t *testing.T) {
	var s lineSorter
	for family := range lineFamilies {
		for _, n := range []int{1, 2, lineSmallBucket, lineSmallBucket + 1, lineCachedPairs, lineCachedPairs + 1} {
			x, _, _, _ := lineSample(rand.New(rand.NewPCG(7, 7)), family, n)
			var keys []float64
			for _, p := range s.sorted(nil, lineAppend(nil, x, nil, 1)) {
				keys = append(keys, p.key)
			}
			if slices.Sort(x); !slices.Equal(keys, x) {
				t.Errorf("%s, %d: %.500s", lineFamilies[family].name, n, cmp.Diff(x, keys))
			}
		}
	}
}

func TestLineRefusals(t *testing.T) {
	one, huge := []float64{1}, math.MaxFloat64
	for want, c := range map[string][4][]float64{
		"first measure: there are no points":       {nil, nil, one, nil},
		"second measure: point 0 is NaN":           {one, nil, {math.NaN()}, nil},
		"first measure: point 1 is +Inf":           {{0, math.Inf(1)}, nil, one, nil},
		"first measure: there are 1 points but 2":  {one, {1, 1}, one, nil},
		"second measure: weight 1 is -1":           {one, nil, {0, 1}, {2, -1}},
		"first measure: weight 0 is NaN":           {one, {math.NaN()}, one, nil},
		"first measure: the weights sum to zero":   {{0, 1}, {0, 0}, one, nil},
		"the distance, or a mass or length in it,": {{0, 1}, {huge, 1e-300}, {0}, nil},
	} {
		for kind, solve := range lineKinds {
			if got, err := solve(c[0], c[1], c[2], c[3]); err == nil || !strings.HasPrefix(err.Error(), want) {
				t.Errorf("%s = %v, %v; want the error %q", kind, got, err, want)
			}
		}
	}
	if got, err := LineW1([]float64{-huge}, nil, []float64{huge}, nil); err == nil {
		t.Errorf("a W1 that overflows is %v", got)
	}
	if got, err := LineKR([]float64{-huge}, nil, []float64{huge}, nil); got != 2 {
		t.Errorf("KR across the whole range is %v, %v", got, err)
	}
}
