package chain

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func (x wide) big() *big.Float {
	return new(big.Float).SetMantExp(big.NewFloat(x.fraction), unitBits*x.scale)
}

func agree(got wide, want *big.Float) bool {
	ratio, _ := new(big.Float).Quo(got.big(), want).Float64()
	return math.Abs(ratio-1) < 1e-15
}

// farApart returns a number from 2^-1000 to 1, as both types.
func farApart(rng *rand.Rand) (wide, *big.Float) {
	x := math.Ldexp(1+rng.Float64(), -1-rng.IntN(1000))
	return widen(x), big.NewFloat(x)
}

func TestWideNumbersAgreeWithBigFloats(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		x, bigX := farApart(rng)
		y, bigY := farApart(rng)
		z, bigZ := farApart(rng)
		product := new(big.Float).Mul(bigX, bigY)
		sum := newWideRow(1, func(int) wide { return z })
		sum.addMultiple(x, newWideRow(1, func(int) wide { return y }))
		if !agree(x, bigX) || !agree(x.times(y), product) || !agree(x.over(y), new(big.Float).Quo(bigX, bigY)) ||
			!agree(x.plus(y), new(big.Float).Add(bigX, bigY)) || !agree(sum.at(0), new(big.Float).Add(bigZ, product)) {
			t.Fatalf("x = %v, y = %v, z = %v", bigX, bigY, bigZ)
		}
	}
}

// A product that leaves the range of plain floats must gain a scale, however many additions led to it,
// and whatever else the sum holds.
func TestRepeatedMultiplesOfARowDoNotUnderflow(t *testing.T) {
	for _, c := range []struct {
		start, factor float64
		sum           []float64 // to which each multiple is added
		steps         int
	}{
		{1, 0x1p-100, []float64{0}, 30},
		{0x1p-200, 0x1p-200, []float64{0, 0x1p-200}, 8},
	} {
		row, want := newWideRow(len(c.sum), func(int) wide { return widen(c.start) }), big.NewFloat(c.start)
		for range c.steps {
			next := newWideRow(len(c.sum), func(j int) wide { return widen(c.sum[j]) })
			next.addMultiple(widen(c.factor), row)
			if row = next; !agree(row.at(0), want.Mul(want, big.NewFloat(c.factor))) {
				t.Fatalf("%+v: got %v, want %v", c, row.at(0), want)
			}
		}
	}
}

func TestRowsThatNearlySumToOneAreDividedByTheirSum(t *testing.T) {
	rows, err := stochasticRows("transition", [][]float64{{1 + Tolerance/2}})
	if err != nil || rows[0][0] != 1 {
		t.Errorf("got %v, %v", rows, err)
	}
}
