package exact

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/internal/simplex"
)

// maxBits limits the size of a list of numbers over their common denominator: 256 MiB.
const maxBits = 1 << 31

// zero is shared, and never modified.
var zero = new(big.Int)

// Integers writes xs over their least common denominator.
func Integers(xs []*big.Rat) (numerators []*big.Int, unit *big.Int, err error) {
	if i := slices.Index(xs, nil); i >= 0 {
		return nil, nil, fmt.Errorf("number %d is missing", i)
	}
	unit = big.NewInt(1)
	var quotient, rest, shared big.Int
	for _, x := range xs {
		if x.IsInt() {
			continue
		}
		if quotient.QuoRem(unit, x.Denom(), &rest); rest.Sign() == 0 {
			continue
		}
		unit.Mul(unit, quotient.Quo(x.Denom(), shared.GCD(nil, nil, x.Denom(), &rest)))
		if int64(unit.BitLen())*int64(len(xs)) > maxBits {
			return nil, nil, fmt.Errorf("over their common denominator, %d numbers would pass the limit of %d MiB", len(xs), maxBits>>23)
		}
	}
	numerators = newInts(len(xs))
	for i, x := range xs {
		factor := unit
		if !x.IsInt() {
			factor, _ = quotient.QuoRem(unit, x.Denom(), &rest)
		}
		numerators[i].Mul(factor, x.Num())
	}
	return numerators, unit, nil
}

// A Pair holds two non-negative measures on the same atoms, in multiples of 1/Unit.
type Pair struct {
	Mu, Nu []*big.Int
	Unit   *big.Int
}

// Normalised returns the pair of the weights a and b, each divided by its sum. There are n and m of
// them, and nil weights are equal. If apart, b's atoms follow a's; otherwise they are the same atoms.
func Normalised(a []*big.Rat, n int, b []*big.Rat, m int, apart bool) (Pair, error) {
	mu, sumA, err := weights(a, n)
	if err != nil {
		return Pair{}, fmt.Errorf("first measure: %w", err)
	}
	nu, sumB, err := weights(b, m)
	if err != nil {
		return Pair{}, fmt.Errorf("second measure: %w", err)
	}
	shared := new(big.Int).GCD(nil, nil, sumA, sumB)
	sumA.Quo(sumA, shared)
	sumB.Quo(sumB, shared)
	for _, w := range mu {
		w.Mul(w, sumB)
	}
	for _, w := range nu {
		w.Mul(w, sumA)
	}
	if apart {
		none := slices.Repeat([]*big.Int{zero}, max(n, m))
		mu, nu = slices.Concat(mu, none[:m]), slices.Concat(none[:n], nu)
	}
	return Pair{mu, nu, shared.Mul(shared, sumA).Mul(shared, sumB)}, nil
}

func weights(given []*big.Rat, n int) (ws []*big.Int, sum *big.Int, err error) {
	if given == nil {
		given = slices.Repeat([]*big.Rat{big.NewRat(1, 1)}, n)
	}
	if n == 0 {
		return nil, nil, errors.New("there are no points")
	}
	if len(given) != n {
		return nil, nil, fmt.Errorf("there are %d points but %d weights", n, len(given))
	}
	if ws, _, err = Integers(given); err != nil {
		return nil, nil, err
	}
	sum = new(big.Int)
	for i, w := range ws {
		if w.Sign() < 0 {
			return nil, nil, fmt.Errorf("weight %d is negative", i)
		}
		sum.Add(sum, w)
	}
	if sum.Sign() == 0 {
		return nil, nil, errors.New("the weights sum to zero")
	}
	return ws, sum, nil
}

// newInts returns n zeros. Each has room for a short number beside it, which saves an allocation and a cache miss.
func newInts(n int) []*big.Int {
	store, xs := make([]struct {
		big.Int
		room [2]big.Word
	}, n), make([]*big.Int, n)
	for i := range store {
		xs[i] = store[i].SetBits(store[i].room[:0])
	}
	return xs
}

func indices(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

func bitLen(xs []*big.Int) (most int) {
	for _, x := range xs {
		most = max(most, x.BitLen())
	}
	return most
}

// sorted returns the indices of keys in the given order, which must refine that of the keys.
// Most comparisons are settled by the leading bits, which lie together in memory.
func sorted(keys []*big.Int, order func(i, j int) int) []int {
	type entry struct {
		lead  int64
		index int
	}
	entries, drop := make([]entry, len(keys)), uint(max(bitLen(keys)-62, 0))
	var lead big.Int
	for i, key := range keys {
		entries[i] = entry{lead.Rsh(key, drop).Int64(), i}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.lead != b.lead {
			return cmp.Compare(a.lead, b.lead)
		}
		return order(a.index, b.index)
	})
	all := make([]int, len(keys))
	for k, e := range entries {
		all[k] = e.index
	}
	return all
}

var masses = simplex.Masses[*big.Int]{
	Sub: func(a, b *big.Int) *big.Int {
		if a == b { // a shipment mostly takes all of some mass
			return zero
		}
		return new(big.Int).Sub(a, b)
	},
	Cmp:  (*big.Int).Cmp,
	Sign: (*big.Int).Sign,
}
