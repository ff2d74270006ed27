package distance

// Each solver falls back on exact arithmetic if its own bound on the error is
// too large. So a right answer shows neither that the bound is sound nor that
// the floats ever suffice. These tests look at the first attempt itself.

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/mixbound/mixbound/internal/simplex"
)

func exactSum(xs ...float64) *big.Rat {
	sum := new(big.Rat)
	for _, x := range rationals(xs) {
		sum.Add(sum, x)
	}
	return sum
}

// missBy returns |sum of got − want|.
func missBy(want *big.Rat, got ...float64) float64 {
	miss, _ := new(big.Rat).Sub(exactSum(got...), want).Float64()
	return math.Abs(miss)
}

func shares(weights []float64) []*big.Rat {
	all, total := rationals(weights), exactSum(weights...)
	for _, w := range all {
		w.Quo(w, total)
	}
	return all
}

// closeWeights returns weights on 0, 1, 2, ..., and a multiple of them that is off in the last digits.
func closeWeights(r *rand.Rand, n int) (x, a, b []float64) {
	factor, size := math.Exp(3*r.NormFloat64()), math.Exp(30*r.NormFloat64())
	for i := range n {
		w := size * math.Exp(8*r.NormFloat64())
		x, a, b = append(x, float64(i)), append(a, w), append(b, w*factor)
	}
	return x, a, b
}

func TestTheLinesNoiseBoundsTheErrorOfF(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 11))
	for range 40 {
		x, a, b := closeWeights(r, 2+r.IntN(3*lineBlock))
		massA, _ := lineMass(x, a)
		massB, _ := lineMass(x, b)
		var s lineSolver
		s.steps = s.sorter.atoms(nil, x, a, x, b)
		s.accumulate(massA, massB)
		// The sums of the masses alone may be wrong by lineBlock² roundoffs squared each.
		least := 2 * lineBlock * lineBlock * lineRoundoff * lineRoundoff * s.total
		if !(s.noise >= least && s.noise <= 16*least) || !massA.moderate() {
			t.Fatalf("the noise is %g, of a mass of %g", s.noise, s.total)
		}
		f, mu, nu, total := new(big.Rat), shares(a), shares(b), exactSum(a...)
		for i, step := range s.steps {
			f.Add(f, mu[i]).Sub(f, nu[i])
			if miss := missBy(new(big.Rat).Mul(f, total), step.value); !(miss <= s.noise+2*lineRoundoff*math.Abs(step.value)) {
				t.Fatalf("F at %d of %d points is off by %g, and the noise is %g", i, len(x), miss, s.noise)
			}
		}
	}
}

func TestTheNoiseOfNormalisingBoundsItsError(t *testing.T) {
	r := rand.New(rand.NewPCG(12, 12))
	for _, n := range []int{1, 2, 3, 7, 50, 4000} {
		_, a, b := closeWeights(r, n)
		pair, err := normalise(a, n, b, n, false)
		if err != nil {
			t.Fatal(err)
		}
		miss := 0.0
		for i, want := range slices.Concat(shares(a), shares(b)) {
			mass := []simplex.Fixed{pair.mu[i%n], pair.nu[i%n]}[i/n]
			high := mass.Float()
			middle, low := mass.Sub(simplex.NewFixed(high)).Split()
			miss += missBy(want, high, middle, low)
		}
		// divide promises each measure this much.
		if promised := 0x1p-100 + float64(n*n)*0x1p-119; !(miss <= 2*promised && 2*promised <= pair.noise && pair.noise <= 4*promised) {
			t.Errorf("%d weights are off by %g in all, and the noise is %g", n, miss, pair.noise)
		}
	}
}

func equalWeights(t *testing.T, n int) fixedPair {
	t.Helper()
	pair, err := normalise(nil, n, nil, n, true)
	if err != nil {
		t.Fatal(err)
	}
	return pair
}

func TestFloatsSufficeForOrdinaryCloudsOfAnyScale(t *testing.T) {
	r := rand.New(rand.NewPCG(13, 13))
	for _, scale := range []float64{1, 1e-200, -1e-200, 1e200, -1e200} {
		var points [2][][]float64
		for i := range 40 {
			points[i%2] = append(points[i%2], []float64{scale * r.Float64(), scale * r.Float64()})
		}
		for _, kind := range []Kind{KR, W1, TV} {
			s, accurate, err := pointGround(simplex.Euclidean, points[0], points[1]).solve(t.Context(), kind, equalWeights(t, 20), true)
			if !accurate || err != nil {
				t.Fatalf("%s at scale %g needs exact arithmetic, or fails: %v", kind, scale, err)
			}
			if dual := (floats.Sum(s.Potential[:20]) - floats.Sum(s.Potential[20:])) / 20; !(math.Abs(dual/s.Value-1) <= 1e-9) {
				t.Errorf("%s at scale %g is %v, but its potential gives %v", kind, scale, s.Value, dual)
			}
		}
	}
}

// Half of the mass moves by 1, beside a point that is 100 away.
func TestNoiseInMassesOrCostsIsChargedToTheGap(t *testing.T) {
	for _, scale := range []float64{1e-6, 1e6} {
		for _, c := range []struct {
			noise    float64
			terms    int
			accurate bool
		}{{1e-13, 1000, true}, {1e-10, 4, false}, {0, 1 << 24, false}} {
			g, pair := pointGround(simplex.Euclidean, [][]float64{{0, 0}, {100 * scale, 0}}, [][]float64{{0, scale}, {100 * scale, 0}}), equalWeights(t, 2)
			g.terms, pair.noise = c.terms, c.noise
			if _, accurate, err := g.solve(t.Context(), W1, pair, false); accurate != c.accurate || err != nil {
				t.Errorf("scale %g, %+v: got %v, %v", scale, c, accurate, err)
			}
		}
	}
}

// A share of 2⁻ᵏ goes a long way, so W1 can be in range when that share has lost its digits.
func TestAShareThatUnderflowsIsRefusedOrRight(t *testing.T) {
	for k := 990; k <= 1100; k++ {
		want := math.Ldexp(math.Pi/3, 500-k)
		got, err := LineW1([]float64{0, 0x1p500}, []float64{3 * 0x1p500, math.Ldexp(math.Pi, 500-k)}, []float64{0}, nil)
		if err == nil && !(math.Abs(got/want-1) <= 1e-9) || err != nil && k <= 1030 {
			t.Errorf("a share of 2^-%d: got %v, %v; want %v", k, got, err, want)
		}
	}
	// No share underflows here, so the long way over which no mass goes is no cause to refuse.
	if got, err := LineW1([]float64{0, 1e300}, nil, []float64{1e-30, 1e300}, nil); got != 1e-30/2 {
		t.Errorf("got %v, %v; want 5e-31", got, err)
	}
}
