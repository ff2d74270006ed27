package checks

import "math/big"

// Arithmetic that leaves its operands alone, so that formulas read as formulas.

func whole(n int) *big.Rat       { return big.NewRat(int64(n), 1) }
func add(x, y *big.Rat) *big.Rat { return new(big.Rat).Add(x, y) }
func sub(x, y *big.Rat) *big.Rat { return new(big.Rat).Sub(x, y) }
func mul(x, y *big.Rat) *big.Rat { return new(big.Rat).Mul(x, y) }
func quo(x, y *big.Rat) *big.Rat { return new(big.Rat).Quo(x, y) }
func abs(x *big.Rat) *big.Rat    { return new(big.Rat).Abs(x) }

func equal(x, y *big.Rat) bool  { return x.Cmp(y) == 0 }
func less(x, y *big.Rat) bool   { return x.Cmp(y) < 0 }
func atMost(x, y *big.Rat) bool { return x.Cmp(y) <= 0 }

func least(x, y *big.Rat) *big.Rat {
	if less(y, x) {
		return y
	}
	return x
}

func greatest(x, y *big.Rat) *big.Rat {
	if less(x, y) {
		return y
	}
	return x
}

func power(base int64, exponent int) *big.Rat {
	return new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(base), big.NewInt(int64(exponent)), nil))
}

func vector[T any](n int, entry func(i int) T) []T {
	v := make([]T, n)
	for i := range v {
		v[i] = entry(i)
	}
	return v
}

func matrix(n int, entry func(i, j int) *big.Rat) [][]*big.Rat {
	return vector(n, func(i int) []*big.Rat { return vector(n, func(j int) *big.Rat { return entry(i, j) }) })
}

func sum(n int, term func(i int) *big.Rat) *big.Rat {
	total := new(big.Rat)
	for i := range n {
		if x := term(i); x.Sign() != 0 {
			total.Add(total, x)
		}
	}
	return total
}

// normalised divides weights by their sum. If all are 0, it puts unit mass at fallback.
func normalised(weights []*big.Rat, fallback int) []*big.Rat {
	total := sum(len(weights), func(i int) *big.Rat { return weights[i] })
	return vector(len(weights), func(i int) *big.Rat {
		if total.Sign() == 0 {
			return indicator(i == fallback)
		}
		return quo(weights[i], total)
	})
}

func indicator(holds bool) *big.Rat {
	if holds {
		return whole(1)
	}
	return new(big.Rat)
}

// compareRootSum returns the sign of Σ √squares[i] - x, exactly.
//
// It encloses each root ever more tightly. A rational root is enclosed exactly,
// and a sum of square roots of which one is irrational is irrational itself, so
// the enclosure of the sum ends by being x or by leaving x out.
func compareRootSum(squares []*big.Rat, x *big.Rat) int {
	for bits := uint(16); ; bits *= 2 {
		low, high := new(big.Rat), new(big.Rat)
		for _, square := range squares {
			// √(p/q) = √(p q 4^bits) / (q 2^bits)
			scaled := new(big.Int).Mul(square.Num(), square.Denom())
			root := new(big.Int).Sqrt(scaled.Lsh(scaled, 2*bits))
			unit := new(big.Int).Lsh(square.Denom(), bits)
			low.Add(low, new(big.Rat).SetFrac(root, unit))
			if new(big.Int).Mul(root, root).Cmp(scaled) != 0 {
				root.Add(root, big.NewInt(1))
			}
			high.Add(high, new(big.Rat).SetFrac(root, unit))
		}
		if sign := low.Cmp(x); sign == high.Cmp(x) {
			return sign
		}
	}
}
