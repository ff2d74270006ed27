package checks

import (
	"context"
	"fmt"
	"maps"
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/fixtures"
	"github.com/mixbound/mixbound/oracle"
)

// Refutation is what one instance of a counterexample shows when recomputed.
type Refutation struct {
	// Values are the results, named as in the fixture.
	Values Values
	// Violation says how they contradict the statement. It is empty if they do not.
	Violation string
	// Mismatch says where they differ from the record. It is empty if they agree.
	Mismatch string
}

// Values holds exact numbers and curves by name.
type Values = map[string][]*big.Rat

// refuters recompute an instance and put the false statement to it. They are
// never shown the recorded values.
var refuters = map[string]func(*trial, fixtures.Instance) Values{
	"false-w1-bounded":          farMasses,
	"false-truncation-level":    truncatedMasses,
	"false-fixed-start":         risingStart,
	"false-coordinate-monotone": risingCoordinate,
	"false-without-markov":      cyclicShift,
	"false-stationary-start":    multiplyModOne,
}

// Refute recomputes each instance of a counterexample.
func Refute(ctx context.Context, subject Subject, c fixtures.Counterexample) ([]Refutation, error) {
	refuter, ok := refuters[c.Claim]
	if !ok {
		return nil, fmt.Errorf("no statement has the ID %q", c.Claim)
	}
	refutations := make([]Refutation, len(c.Instances))
	for i, instance := range c.Instances {
		r, recorded := &refutations[i], instance.Values
		instance.Values = nil
		t := trial{ctx: ctx, subject: subject}
		if err := t.run(func(t *trial) { r.Values = refuter(t, instance) }); err != nil {
			return nil, err
		}
		r.Violation = t.violation
		for _, name := range slices.Sorted(maps.Keys(recorded)) {
			if !slices.EqualFunc(r.Values[name], recorded[name], equal) {
				r.Mismatch = fmt.Sprintf("%s is %s, but the record has %s", name, list(r.Values[name]), list(recorded[name]))
			}
		}
	}
	return refutations, nil
}

// twoPoints returns the points 0 and distance on the line.
func twoPoints(distance *big.Rat) *oracle.Space {
	return must(oracle.Line([]*big.Rat{whole(0), distance}))
}

func unitMasses(s *oracle.Space) (mu, nu oracle.Measure) {
	at := func(x int) oracle.Measure {
		return must(oracle.NewMeasure(s, vector(s.Len(), func(y int) *big.Rat { return indicator(x == y) })))
	}
	return at(0), at(1)
}

func farMasses(t *trial, in fixtures.Instance) Values {
	mu, nu := unitMasses(twoPoints(in.Distance))
	t.requireKRIsW1(mu, nu, mu.Space())
	return Values{"W1": {t.w1(mu, nu)}, "KR": {t.kr(mu.Sub(nu))}}
}

func truncatedMasses(t *trial, in fixtures.Instance) Values {
	mu, nu := unitMasses(twoPoints(in.Distance))
	cutMu, cutNu := unitMasses(t.truncate(mu.Space(), in.Level))
	kr, cutKR, cutW1 := t.kr(mu.Sub(nu)), t.kr(cutMu.Sub(cutNu)), t.w1(cutMu, cutNu)
	t.require(equal(kr, cutKR), "at level %s, KR falls from %s to %s", in.Level, kr, cutKR)
	t.require(equal(kr, cutW1), "at level %s, W₁ = %s but KR = %s", in.Level, cutW1, kr)
	return Values{"KR": {kr}, "truncated KR": {cutKR}, "truncated W1": {cutW1}}
}

func risingStart(t *trial, in fixtures.Instance) Values {
	curves := t.upTo(must(fixtures.Chain(in.Chain)), in.Steps)
	t.requireNonIncreasing(fmt.Sprint("the distance from state ", in.Start), fromState(curves, in.Start))
	return Values{"from start": fromState(curves, in.Start), "a": average(curves)}
}

func risingCoordinate(t *trial, in fixtures.Instance) Values {
	curves := t.upTo(must(fixtures.Chain(in.Chain)), in.Steps)
	t.requireNonIncreasing("a", average(curves))
	return Values{"a": average(curves), "A": averageState(curves)}
}

// deterministic returns the chain that moves from z to next(z), with the uniform law.
func deterministic(states int, next func(z int) int) *oracle.Chain {
	uniform := vector(states, func(int) *big.Rat { return whole(1) })
	return must(oracle.NewChain(matrix(states, func(i, j int) *big.Rat { return indicator(j == next(i)) }), uniform))
}

// fromUniform returns the paper's TV between a law and the uniform one.
func fromUniform(law []*big.Rat) *big.Rat {
	return sum(len(law), func(i int) *big.Rat { return abs(sub(law[i], big.NewRat(1, int64(len(law))))) })
}

// cyclicShift rotates d fair bits and watches the lowest. "dependence" is the
// distance of its first d values from iid fair bits. The statement is refuted
// if that is 0 and the distance still comes back to where it began.
func cyclicShift(t *trial, in fixtures.Instance) Values {
	states := 1 << in.D
	rotate := func(z int) int { return z>>1 | (z&1)<<(in.D-1) }
	p := must(deterministic(states, rotate).Observe(twoPoints(whole(1)), vector(states, func(z int) int { return z & 1 })))

	words := vector(states, func(int) *big.Rat { return new(big.Rat) })
	for start := range states {
		word := 0
		for n, z := 0, start; n < in.D; n, z = n+1, rotate(z) {
			word = 2*word + p.Point(z)
		}
		words[word].Add(words[word], p.Chain().Stationary(start))
	}
	a, dependence := average(t.upTo(p, in.Steps)), fromUniform(words)
	if dependence.Sign() == 0 {
		t.requireNoRelapse(a)
	}
	return Values{"a": a, "dependence": {dependence}}
}

// multiplyModOne treats x -> dx mod 1 in two exact ways.
//
// On [0, 1) itself, the map takes each of the 3d intervals [k/3d, (k+1)/3d)
// onto the third number k mod 3. That gives the joint law of the thirds that
// hold X(0) and X(1), and "dependence" is its distance from independence.
//
// On the grid {k/m}, for m prime to d, the map is a permutation and so a finite
// chain, whose curve the oracle computes. It is (1 - 1/m²)/3 at every step; as
// m grows, that tends to the continuum's 1/3.
func multiplyModOne(t *trial, in fixtures.Instance) Values {
	joint := vector(9, func(int) *big.Rat { return new(big.Rat) })
	for k := range 3 * in.D {
		pair := joint[3*(k/in.D)+k%3]
		pair.Add(pair, big.NewRat(1, int64(3*in.D)))
	}
	dependence := fromUniform(joint)

	grid := must(oracle.Line(vector(in.Grid, func(k int) *big.Rat { return big.NewRat(int64(k), int64(in.Grid)) })))
	p := must(deterministic(in.Grid, func(k int) int { return in.D * k % in.Grid }).Observe(grid, nil))
	a := average(t.upTo(p, in.Steps))
	if atMost(dependence, big.NewRat(2, int64(in.D))) {
		t.require(less(a[in.Steps], a[0]) || a[0].Sign() == 0, "at d = %d, a(%d) = %s is no less than a(0)", in.D, in.Steps, a[in.Steps])
	}
	return Values{"a": a, "dependence": {dependence}}
}
