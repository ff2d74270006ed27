package oracle

import "math/big"

// scaledRow is a vector of rationals over one positive denominator, not
// necessarily in lowest terms. Sums of products then need no greatest common
// divisors, which are most of the cost of big.Rat. A row is never modified
// once it is built.
type scaledRow struct {
	num []big.Int
	den *big.Int
}

func newScaledRow(entries []*big.Rat) scaledRow {
	row := scaledRow{num: make([]big.Int, len(entries)), den: big.NewInt(1)}
	for _, x := range entries {
		if !x.IsInt() {
			growToMultiple(row.den, x.Denom())
		}
	}
	for j, x := range entries {
		if x.Sign() != 0 {
			row.num[j].Mul(row.num[j].Quo(row.den, x.Denom()), x.Num())
		}
	}
	return row
}

// growToMultiple sets z to the least common multiple of z and x.
func growToMultiple(z, x *big.Int) {
	if z.Cmp(x) != 0 {
		factor := new(big.Int).GCD(nil, nil, z, x)
		z.Mul(z, factor.Quo(x, factor))
	}
}

func (r scaledRow) at(j int) *big.Rat { return new(big.Rat).SetFrac(&r.num[j], r.den) }

// sum returns the sum of the numerators.
func (r scaledRow) sum() *big.Int {
	sum := new(big.Int)
	for j := range r.num {
		sum.Add(sum, &r.num[j])
	}
	return sum
}

// tensor returns the products r(i) s(j), with j running fastest.
func (r scaledRow) tensor(s scaledRow) scaledRow {
	t := scaledRow{num: make([]big.Int, len(r.num)*len(s.num)), den: new(big.Int).Mul(r.den, s.den)}
	for k := range t.num {
		t.num[k].Mul(&r.num[k/len(s.num)], &s.num[k%len(s.num)])
	}
	return t
}

// times returns the row vector r times the matrix with the given rows.
func (r scaledRow) times(matrix []scaledRow) scaledRow {
	den := big.NewInt(1)
	for i, row := range matrix {
		if r.num[i].Sign() != 0 {
			growToMultiple(den, row.den)
		}
	}
	product := scaledRow{num: make([]big.Int, len(matrix[0].num)), den: new(big.Int).Mul(r.den, den)}
	var weight, term big.Int
	for i, row := range matrix {
		if r.num[i].Sign() == 0 {
			continue
		}
		weight.Mul(term.Quo(den, row.den), &r.num[i])
		for j := range row.num {
			if row.num[j].Sign() != 0 {
				product.num[j].Add(&product.num[j], term.Mul(&weight, &row.num[j]))
			}
		}
	}
	return product
}

// minus returns r - s.
func (r scaledRow) minus(s scaledRow) scaledRow {
	d := scaledRow{num: make([]big.Int, len(r.num)), den: new(big.Int).Mul(r.den, s.den)}
	var term big.Int
	for j := range d.num {
		d.num[j].Sub(d.num[j].Mul(&r.num[j], s.den), term.Mul(&s.num[j], r.den))
	}
	return d
}

// equal reports whether r and s are written alike.
func (r scaledRow) equal(s scaledRow) bool {
	for j := range r.num {
		if r.num[j].Cmp(&s.num[j]) != 0 {
			return false
		}
	}
	return r.den.Cmp(s.den) == 0
}
