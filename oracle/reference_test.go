package oracle_test

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/mixbound/mixbound/oracle"
)

// A tinyCase has distances in halves and masses in whole units, so that search settles it.
type tinyCase struct {
	halves [][]int64
	mu, nu []int64
}

func newTinyCase(rng *rand.Rand) tinyCase {
	n := 1 + rng.IntN(5)
	c := tinyCase{make([][]int64, n), make([]int64, n), make([]int64, n)}
	for i := range n {
		c.halves[i] = make([]int64, n)
		for j := range i {
			c.halves[i][j] = 1 + rng.Int64N(7)
			c.halves[j][i] = c.halves[i][j]
		}
	}
	for k := range n {
		for i := range n {
			for j := range n {
				c.halves[i][j] = min(c.halves[i][j], c.halves[i][k]+c.halves[k][j])
			}
		}
	}
	for range rng.IntN(7) {
		c.mu[rng.IntN(n)]++
		c.nu[rng.IntN(n)]++
	}
	return c
}

// searchKR tries every test function with values in halves. The constraints are differences with
// bounds in halves, so every vertex is among them. The result is in halves.
func searchKR(halves [][]int64, mass, f []int64) int64 {
	i, best := len(f), int64(-1<<40)
	if i == len(mass) {
		return 0
	}
	for v := int64(-2); v <= 2; v++ {
		lipschitz := true
		for j, w := range f {
			lipschitz = lipschitz && max(v-w, w-v) <= halves[i][j]
		}
		if lipschitz {
			best = max(best, v*mass[i]+searchKR(halves, mass, append(f, v)))
		}
	}
	return best
}

// searchW1 tries every matching of the units of mu with those of nu. The result is in halves.
func searchW1(halves [][]int64, mu, nu []int64) int64 {
	for i := range mu {
		if mu[i] == 0 {
			continue
		}
		best := int64(1 << 40)
		for j := range nu {
			if nu[j] > 0 {
				mu[i], nu[j] = mu[i]-1, nu[j]-1
				best = min(best, halves[i][j]+searchW1(halves, mu, nu))
				mu[i], nu[j] = mu[i]+1, nu[j]+1
			}
		}
		return best
	}
	return 0
}

func over(denominator int64, numerators ...int64) []*big.Rat {
	xs := make([]*big.Rat, len(numerators))
	for i, n := range numerators {
		xs[i] = big.NewRat(n, denominator)
	}
	return xs
}

// sure returns a value that the test takes for granted.
func sure[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestDistancesAgreeWithSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		c := newTinyCase(rng)
		var rho [][]*big.Rat
		for _, row := range c.halves {
			rho = append(rho, over(2, row...))
		}
		space := sure(oracle.NewSpace(rho))
		mu, nu := sure(oracle.NewMeasure(space, over(3, c.mu...))), sure(oracle.NewMeasure(space, over(3, c.nu...)))
		if got, want := sure(oracle.W1(mu, nu)).Value, big.NewRat(searchW1(c.halves, c.mu, c.nu), 6); got.Cmp(want) != 0 {
			t.Fatalf("%v: W1 = %v, want %v", c, got, want)
		}
		signed, size := make([]int64, len(rho)), int64(0)
		for i := range signed {
			signed[i] = rng.Int64N(9) - 4
			size += max(signed[i], -signed[i])
		}
		sigma := sure(oracle.NewMeasure(space, over(3, signed...)))
		if got, want := sure(oracle.KR(sigma)).Value, big.NewRat(searchKR(c.halves, signed, nil), 6); got.Cmp(want) != 0 {
			t.Fatalf("%v on %v: KR = %v, want %v", signed, c.halves, got, want)
		}
		if got, want := sure(oracle.TV(sigma)).Value, big.NewRat(size, 3); got.Cmp(want) != 0 {
			t.Fatalf("%v: TV = %v, want %v", signed, got, want)
		}
	}
}
