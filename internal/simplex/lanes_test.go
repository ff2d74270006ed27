package simplex

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// awkward returns numbers of which about half are tied.
func awkward(rng *rand.Rand, n int) []float64 {
	xs := make([]float64, n)
	for i := range xs {
		if xs[i] = rng.NormFloat64(); rng.IntN(2) == 0 {
			xs[i] = math.Round(xs[i]) + 0
		}
	}
	return xs
}

func awkwardPoints(rng *rand.Rand, n, dim int) [][]float64 {
	return slices.Collect(slices.Chunk(awkward(rng, n*dim), dim))
}

func TestRowsHaveTheSameBitsEveryWay(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for metric := Euclidean; metric <= Hamming; metric++ {
		for n := 1; n <= 3*lanes+1; n++ {
			dim := 1 + rng.IntN(11)
			c := PointCosts(metric, awkwardPoints(rng, 1, dim), awkwardPoints(rng, n, dim))
			got, portable := c.row(0), make([]float64, c.width)
			distancesPortable(metric, portable, c.sources[0], c.blocks)
			for j := range n {
				if want := c.At(0, j); got[j] != want || portable[j] != want {
					t.Fatalf("metric %d, sink %d of %d: %v in vectors, %v in portable code, %v alone", metric, j, n, got[j], portable[j], want)
				}
			}
		}
	}
}

func TestKernelsMatchTheirTwins(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	narrowed := func(xs []float64) (ys []float32) {
		for _, x := range xs {
			ys = append(ys, float32(x))
		}
		return ys
	}
	for trial := range 300 {
		blocks := 1 + trial%5
		a, b := awkward(rng, blocks*lanes), awkward(rng, blocks*lanes)
		for k := rng.IntN(len(b) + 1); k < len(b); k++ {
			b[k] = math.Inf(1)
		}
		var got, want offer
		got.cheapest(a, b)
		want.cheapestPortable(a, b)
		if diff := cmp.Diff(want, got, cmp.AllowUnexported(offer{})); diff != "" {
			t.Fatal(diff)
		}
		if least := slices.Min(want.least[:]); leastSum(a, b) != least || leastSumPortable(a, b) != least {
			t.Fatalf("the least sums are %v and %v, not %v", leastSum(a, b), leastSumPortable(a, b), least)
		}

		weights := narrowed(awkward(rng, 1+trial%7))
		columns := narrowed(awkward(rng, 32*blocks*len(weights)))
		masks, portable := make([]uint32, blocks), make([]uint32, blocks)
		screen(masks, weights, columns, 0)
		screenPortable(portable, weights, columns, 0)
		if diff := cmp.Diff(portable, masks); diff != "" {
			t.Fatal(diff)
		}
	}
}

// A sink that the sieve missed would leave a wrong value with nothing to show for it.
func TestTheSieveMissesNoSink(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	sieved := 0
	for trial := range 4000 {
		dim, size := 1+rng.IntN(10), math.Pow(10, float64(rng.IntN(61)-30))
		points, prices := awkwardPoints(rng, 71, dim), awkward(rng, 70)
		for _, x := range points[:2+rng.IntN(20)] { // some are far from the rest
			x[0] += math.Pow(10, float64(trial%12))
		}
		c := PointCosts(Metric(trial%2), points[:1], points[1:])
		bar := math.Nextafter(c.At(0, 0)+prices[0], math.Inf(1))
		row := newSieve(c, prices, size).row(0, bar)
		if row.sinks == nil {
			continue
		}
		sieved++
		for j, price := range prices {
			if k := slices.Index(row.sinks, int32(j)); c.At(0, j)+price < bar && (k < 0 || row.costs[k] != c.At(0, j)) {
				t.Fatalf("trial %d: sink %d was missed", trial, j)
			}
		}
	}
	if sieved < 400 {
		t.Errorf("only %d rows were sieved", sieved)
	}
}

func TestFixedAgreesWithBigIntegers(t *testing.T) {
	rng := rand.New(rand.NewPCG(4, 4))
	units := func(x float64) *big.Int {
		z, _ := big.NewFloat(math.Ldexp(x, 124)).Int(nil)
		return z
	}
	for range 5000 {
		x, y := math.Ldexp(rng.Float64(), -rng.IntN(140)), math.Ldexp(rng.Float64()-0.5, -rng.IntN(140))
		got, want := NewFixed(x).Sub(NewFixed(y)), new(big.Int).Sub(units(x), units(y))
		held := new(big.Int).Lsh(big.NewInt(got.high), 64)
		if held.Add(held, new(big.Int).SetUint64(got.low)).Cmp(want) != 0 || got.Sign() != want.Sign() || got.Add(NewFixed(y)) != NewFixed(x) {
			t.Fatalf("%v - %v is %v units, want %v", x, y, held, want)
		}
		if rough, _ := new(big.Float).SetInt(want).Float64(); math.Abs(Rough(want, 124)*0x1p124-rough) > 0x1p-51*math.Abs(rough) {
			t.Fatalf("%v is roughly %v", want, Rough(want, 0))
		}
	}
}
