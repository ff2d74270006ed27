//go:build coq

package emit

import (
	"math/big"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/mixbound/mixbound/fixtures"
	"github.com/mixbound/mixbound/oracle"
)

// must panics on an error, which here means that a test's own input is invalid.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func rats(values ...int64) []*big.Rat {
	out := make([]*big.Rat, len(values))
	for i, v := range values {
		out[i] = big.NewRat(v, 1)
	}
	return out
}

func solved(space *oracle.Space, mass []*big.Rat) Case {
	mu := must(oracle.NewMeasure(space, mass))
	return Case{mu, must(oracle.KR(mu))}
}

// fixtureCases returns law - pi for every fixture chain, from every state, over
// its first steps; and the point masses of the counterexamples.
func fixtureCases(t *testing.T) []Case {
	t.Helper()
	var cases []Case
	for _, file := range must(os.ReadDir("../../fixtures/chains")) {
		process := must(fixtures.Chain(strings.TrimSuffix(file.Name(), ".json")))
		for start := range process.Chain().Len() {
			cases = append(cases, walk(process, start, 4)...)
		}
	}
	for _, counterexample := range must(fixtures.Counterexamples()) {
		for _, instance := range counterexample.Instances {
			if instance.Distance == nil {
				continue
			}
			space := must(oracle.Line([]*big.Rat{new(big.Rat), instance.Distance}))
			cases = append(cases, solved(space, rats(1, -1)))
			if instance.Level != nil {
				cases = append(cases, solved(must(space.Truncate(instance.Level)), rats(1, -1)))
			}
		}
	}
	if len(cases) == 0 {
		t.Fatal("there are no fixtures")
	}
	return cases
}

func walk(process *oracle.Process, start, steps int) []Case {
	chain, space := process.Chain(), process.Space()
	law := rats(make([]int64, chain.Len())...)
	law[start].SetInt64(1)
	var cases []Case
	for range steps + 1 {
		gap, next := rats(make([]int64, space.Len())...), rats(make([]int64, chain.Len())...)
		for z, p := range law {
			x := gap[process.Point(z)]
			x.Add(x, p).Sub(x, chain.Stationary(z))
			for y := range next {
				next[y].Add(next[y], new(big.Rat).Mul(p, chain.Transition(z, y)))
			}
		}
		cases, law = append(cases, solved(space, gap)), next
	}
	return cases
}

// randomCase draws a shortest-path metric with distances either side of 2, and
// a signed measure. Half of the measures have total mass zero.
func randomCase(r *rand.Rand) Case {
	n := 1 + r.IntN(9)
	denominators := []int64{1, 2, 3, 7, 1<<61 - 1}
	fraction := func(limit int64) *big.Rat {
		q := denominators[r.IntN(len(denominators))]
		return big.NewRat(1+r.Int64N(limit*q), q)
	}
	rho, mass := make([][]*big.Rat, n), rats(make([]int64, n)...)
	total := new(big.Rat)
	for i := range n {
		rho[i] = rats(make([]int64, n)...)
		for j := range i {
			rho[i][j] = fraction(3)
			rho[j][i] = rho[i][j]
		}
		total.Add(total, mass[i].Mul(fraction(2), big.NewRat(r.Int64N(5)-2, 1)))
	}
	for k := range n {
		for i := range n {
			for j := range n {
				if via := new(big.Rat).Add(rho[i][k], rho[k][j]); via.Cmp(rho[i][j]) < 0 {
					rho[i][j] = via
				}
			}
		}
	}
	if r.IntN(2) == 0 {
		mass[0].Sub(mass[0], total)
	}
	return solved(must(oracle.NewSpace(rho)), mass)
}
