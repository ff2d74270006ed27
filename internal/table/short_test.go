package table

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"testing"
)

func TestShortDecimalsAgreeWithTheStandardLibrary(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	scale, _ := new(big.Rat).SetString("1e27")
	taken := 0
	for range 20000 {
		x := r.NormFloat64() * math.Pow10(r.IntN(24)-12)
		tie := (1<<52+r.Uint64N(1<<52))*1000 + 499 + r.Uint64N(3) // at or beside the midpoint of two floats
		for _, text := range []string{
			fmt.Sprint(x), fmt.Sprintf("%.18e", x), fmt.Sprintf("%+.*f", r.IntN(30), x),
			fmt.Sprintf("%dE-3", tie), fmt.Sprintf("%de-%d", r.Uint64()>>r.IntN(64), r.IntN(30)),
		} {
			n, err := parseNumber(text)
			float, _ := strconv.ParseFloat(text, 64)
			want, _ := new(big.Rat).SetString(text)
			if err != nil || n.Float() != float || n.Rat().String() != want.String() {
				t.Fatalf("%s: got %v and %v, %v", text, n.Float(), n.Rat(), err)
			}
			if z := new(big.Int); n.Scaled(z) {
				if taken++; want.Mul(want, scale).RatString() != z.String() {
					t.Fatalf("%s is scaled to %v", text, z)
				}
			}
		}
	}
	if taken < 50000 {
		t.Errorf("only %d numbers took the short path", taken)
	}
	if (Number{float: 0.1}).Scaled(new(big.Int)) {
		t.Error("an array's 0.1 was taken as 1/10")
	}
	for _, text := range []string{"1.2345678:", "1.234567/8x", "1.234567\xb9", "1.5e", "1.5e+", "1.5e1_0", "1..5", "--1.5"} {
		if _, ok := scanShort(text); ok {
			t.Errorf("%q was taken as a decimal", text)
		}
	}
}
