package certificate

import (
	"errors"
	"math/big"
)

// maxBits limits the size of a list of numbers over their common denominator: 1 GiB.
const maxBits = 1 << 33

var one = big.NewInt(1)

// integers writes xs over their least common denominator that is a multiple of base.
func integers(xs []*big.Rat, base *big.Int) (numerators []*big.Int, unit *big.Int, err error) {
	unit = new(big.Int).Set(base)
	var q, r big.Int
	for _, x := range xs {
		if x == nil {
			return nil, nil, errors.New("a number is missing")
		}
		if x.IsInt() {
			continue
		}
		if q.QuoRem(unit, x.Denom(), &r); r.Sign() != 0 {
			unit.Mul(unit, q.Quo(x.Denom(), r.GCD(nil, nil, &r, x.Denom())))
			if int64(unit.BitLen())*int64(len(xs)) > maxBits {
				return nil, nil, errors.New("the common denominator is too large")
			}
		}
	}
	numerators = zeros(len(xs))
	for i, x := range xs {
		if x.IsInt() {
			numerators[i].Mul(x.Num(), unit)
		} else {
			q.QuoRem(unit, x.Denom(), &r)
			numerators[i].Mul(x.Num(), &q)
		}
	}
	return numerators, unit, nil
}

// zeros gives each number room for two words beside it, which saves an allocation and a cache miss.
func zeros(n int) []*big.Int {
	store, xs := make([]struct {
		big.Int
		room [2]big.Word
	}, n), make([]*big.Int, n)
	for i := range xs {
		xs[i] = store[i].SetBits(store[i].room[:0])
	}
	return xs
}

func total(xs []*big.Int) *big.Int {
	sum := new(big.Int)
	for _, x := range xs {
		sum.Add(sum, x)
	}
	return sum
}

// rounded returns xs over unit in floating point, each within 3 roundings and in the same order.
func rounded(xs []*big.Int, unit *big.Int) []float64 {
	out := make([]float64, len(xs))
	var x, u, q big.Float
	u.SetPrec(53).SetInt(unit)
	small, _ := u.Float64()
	for i, n := range xs {
		if n.IsInt64() && unit.IsInt64() {
			out[i] = float64(n.Int64()) / small
		} else {
			out[i], _ = q.SetPrec(53).Quo(x.SetPrec(53).SetInt(n), &u).Float64()
		}
	}
	return out
}
