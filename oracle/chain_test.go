package oracle_test

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mixbound/mixbound/oracle"
)

// fractions reads "1/2 1/2".
func fractions(text string) []*big.Rat {
	var xs []*big.Rat
	for field := range strings.FieldsSeq(text) {
		x, _ := new(big.Rat).SetString(field)
		xs = append(xs, x)
	}
	return xs
}

// kernel reads "0 1; 1 0".
func kernel(text string) [][]*big.Rat {
	var rows [][]*big.Rat
	for row := range strings.SplitSeq(text, ";") {
		rows = append(rows, fractions(row))
	}
	return rows
}

func listed[T any](n int, entry func(int) T) []T {
	xs := make([]T, n)
	for i := range xs {
		xs[i] = entry(i)
	}
	return xs
}

var sameFraction = cmp.Transformer("fraction", func(x *big.Rat) string {
	if x == nil {
		return "none"
	}
	return x.RatString()
})

func TestStationaryLaws(t *testing.T) {
	for name, c := range map[string]struct {
		transition, named, want string
		reversible              bool
		period                  int
	}{
		"one state":       {"1", "", "1", true, 1},
		"two states":      {"3/4 1/4; 1/2 1/2", "", "2/3 1/3", true, 1},
		"Ehrenfest's urn": {"0 1 0 0; 1/3 0 2/3 0; 0 2/3 0 1/3; 0 0 1 0", "", "1/8 3/8 3/8 1/8", true, 2},
		"a cycle":         {"0 1 0; 0 0 1; 1 0 0", "", "1/3 1/3 1/3", false, 3},
		"transient":       {"1/2 1/2 0; 0 1/3 2/3; 0 1 0", "", "0 3/5 2/5", true, 1},
		"reducible":       {"1 0 0; 0 0 1; 0 1 0", "2 1 1", "1/2 1/4 1/4", true, 2},
	} {
		chain := sure(oracle.NewChain(kernel(c.transition), fractions(c.named)))
		if diff := cmp.Diff(fractions(c.want), listed(chain.Len(), chain.Stationary), sameFraction); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
		if chain.Reversible() != c.reversible || chain.Period() != c.period {
			t.Errorf("%s: reversible %t with period %d, want %t and %d", name, chain.Reversible(), chain.Period(), c.reversible, c.period)
		}
	}
}

func TestChainRefusals(t *testing.T) {
	chain := func(transition, law string) error {
		_, err := oracle.NewChain(kernel(transition), fractions(law))
		return err
	}
	metropolis := func(target, proposal string) error {
		_, err := oracle.MetropolisHastings(fractions(target), kernel(proposal))
		return err
	}
	flip := sure(oracle.NewChain(kernel("0 1; 1 0"), nil))
	observe := func(points string, shown []int) error {
		_, err := flip.Observe(sure(oracle.Line(fractions(points))), shown)
		return err
	}
	_, backwards := sure(flip.Observe(sure(oracle.Line(fractions("0 1"))), nil)).Curves(t.Context(), 2, 1)
	for want, err := range map[string]error{
		"row 2 (state 1) sums to 0.999, not 1": chain("1 0; 0.333 0.666", ""),
		"has 1 entries for 2 states":           chain("1 0; 1", ""),
		"negative entry -1 for state 1":        chain("2 -1; 0 1", ""),
		"no entry for state 0":                 chain("x 1; 0 1", ""),
		"reducible (states 0 and 1":            chain("1 0; 0 1", ""),
		"state 0 from 0.25 to 0.75":            chain("0 1; 1 0", "1 3"),
		"stationary has no mass":               chain("0 1; 1 0", "0 0"),
		"target has 3 entries":                 metropolis("1 1 1", "0 1; 1 0"),
		"proposal row 1 (state 0) sums to 2/3": metropolis("1 1", "1/3 1/3; 1 0"),
		"2 states but the space has 3 points":  observe("0 1 2", nil),
		"sends state 1 to point 2":             observe("0 1", []int{0, 2}),
		"1 follows 2":                          backwards,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestMetropolisHastingsByHand(t *testing.T) {
	// The proposal is asymmetric, 0 -> 2 has no way back, and state 3 has no weight.
	chain := sure(oracle.MetropolisHastings(fractions("2 1 1 0"), kernel("0 1/2 1/4 1/4; 1/4 0 3/4 0; 0 1/2 1/2 0; 1/2 1/2 0 0")))
	got := listed(4, func(i int) []*big.Rat { return listed(4, func(j int) *big.Rat { return chain.Transition(i, j) }) })
	if diff := cmp.Diff(kernel("7/8 1/8 0 0; 1/4 1/4 1/2 0; 0 1/2 1/2 0; 1/2 1/2 0 0"), got, sameFraction); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestEachCoordinateOfAProductIsItsFactor(t *testing.T) {
	a := sure(oracle.NewChain(kernel("3/4 1/4; 1/2 1/2"), nil))
	b := sure(oracle.NewChain(kernel("0 1 0; 0 1/3 2/3; 1/5 0 4/5"), nil))
	for factor, shown := range map[*oracle.Chain][]int{a: {0, 0, 0, 1, 1, 1}, b: {0, 1, 2, 0, 1, 2}} {
		space := sure(oracle.Line(fractions("0 1/2 3")[:factor.Len()]))
		want := sure(sure(factor.Observe(space, nil)).Curves(t.Context(), 3))[0]
		got := sure(sure(oracle.Product(a, b).Observe(space, shown)).Curves(t.Context(), 3))[0]
		want.FromState = listed(6, func(z int) *big.Rat { return want.FromState[shown[z]] })
		if diff := cmp.Diff(want, got, sameFraction); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

// distancesByPaths applies the definitions to a sum over every path of n steps.
func distancesByPaths(p *oracle.Process, n int) oracle.Distances {
	c, points := p.Chain(), p.Space().Len()
	var follow func(law []*big.Rat, z, left int, mass *big.Rat)
	follow = func(law []*big.Rat, z, left int, mass *big.Rat) {
		if left == 0 {
			law[p.Point(z)].Add(law[p.Point(z)], mass)
			return
		}
		for next := range c.Len() {
			follow(law, next, left-1, new(big.Rat).Mul(mass, c.Transition(z, next)))
		}
	}
	law := func(steps int, start func(z int) *big.Rat) oracle.Measure {
		mass := listed(points, func(int) *big.Rat { return new(big.Rat) })
		for z := range c.Len() {
			follow(mass, z, steps, start(z))
		}
		return sure(oracle.NewMeasure(p.Space(), mass))
	}
	pi := law(0, c.Stationary)
	distance := func(from func(z int) bool, weight func(z int) *big.Rat) *big.Rat {
		mu := law(n, func(z int) *big.Rat {
			if from(z) {
				return weight(z)
			}
			return new(big.Rat)
		})
		return sure(oracle.KR(mu.Scale(new(big.Rat).Inv(mu.Total())).Sub(pi))).Value
	}
	d := oracle.Distances{Average: new(big.Rat), AverageState: new(big.Rat), FromPoint: make([]*big.Rat, points)}
	for start := range c.Len() {
		d.FromState = append(d.FromState, distance(func(z int) bool { return z == start }, func(int) *big.Rat { return big.NewRat(1, 1) }))
		d.AverageState.Add(d.AverageState, new(big.Rat).Mul(c.Stationary(start), d.FromState[start]))
	}
	for x := range points {
		if pi.Mass(x).Sign() > 0 {
			d.FromPoint[x] = distance(func(z int) bool { return p.Point(z) == x }, c.Stationary)
			d.Average.Add(d.Average, new(big.Rat).Mul(pi.Mass(x), d.FromPoint[x]))
		}
	}
	return d
}

func TestCurvesAgreeWithSumsOverPaths(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	space := sure(oracle.Line(fractions("0 7/2 1/3")))
	for range 40 {
		states := 2 + rng.IntN(3)
		rows := listed(states, func(int) []*big.Rat {
			weights := listed(states, func(int) int64 { return rng.Int64N(3) })
			weights[0]++ // every state reaches 0, so the stationary law is unique
			var total int64
			for _, w := range weights {
				total += w
			}
			return listed(states, func(j int) *big.Rat { return big.NewRat(weights[j], total) })
		})
		p := sure(sure(oracle.NewChain(rows, nil)).Observe(space, listed(states, func(int) int { return rng.IntN(3) })))
		want := []oracle.Distances{distancesByPaths(p, 0), distancesByPaths(p, 1), distancesByPaths(p, 3)}
		if diff := cmp.Diff(want, sure(p.Curves(t.Context(), 0, 1, 3)), sameFraction); diff != "" {
			t.Fatalf("%v (-want +got):\n%s", rows, diff)
		}
	}
}

func TestAChainIsNotAliased(t *testing.T) {
	rows, law := kernel("1/2 1/2; 1/2 1/2"), fractions("1 1")
	chain := sure(oracle.NewChain(rows, law))
	if diff := cmp.Diff(kernel("1/2 1/2; 1/2 1/2; 1 1"), append(rows, law), sameFraction); diff != "" {
		t.Errorf("the arguments changed:\n%s", diff)
	}
	for _, x := range []*big.Rat{rows[0][0], law[0], chain.Transition(0, 0), chain.Stationary(0)} {
		x.SetInt64(7)
	}
	if diff := cmp.Diff(fractions("1/2 1/2"), []*big.Rat{chain.Transition(0, 0), chain.Stationary(0)}, sameFraction); diff != "" {
		t.Errorf("the chain changed:\n%s", diff)
	}
}

func TestCurvesStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	p := sure(sure(oracle.NewChain(kernel("1/3 2/3; 1 0"), nil)).Observe(sure(oracle.Line(fractions("0 1"))), nil))
	if _, err := p.Curves(ctx, 1<<30); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
