package checks

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/internal/markov"
	"github.com/mixbound/mixbound/oracle"
)

// lastStep is the end of the curves that are checked: usually 6, at times 16.
func (t *trial) lastStep() int { return []int{6, 6, 6, 6, 6, 16}[t.knob[knobStep].choice(6)] }

func average(curves []oracle.Distances) []*big.Rat {
	return vector(len(curves), func(n int) *big.Rat { return curves[n].Average })
}

func averageState(curves []oracle.Distances) []*big.Rat {
	return vector(len(curves), func(n int) *big.Rat { return curves[n].AverageState })
}

func fromState(curves []oracle.Distances, z int) []*big.Rat {
	return vector(len(curves), func(n int) *big.Rat { return curves[n].FromState[z] })
}

func (t *trial) requireNonIncreasing(name string, curve []*big.Rat) {
	for n := 1; n < len(curve); n++ {
		t.require(atMost(curve[n], curve[n-1]), "%s rises from %s at step %d to %s at step %d", name, curve[n-1], n-1, curve[n], n)
	}
}

// monotone requires a to be non-increasing for c seen whole, and returns its ends.
func (t *trial) monotone(c *oracle.Chain) (first, last *big.Rat) {
	a := average(t.upTo(let(t, "transition", t.seenWhole(c)), t.lastStep()))
	t.requireNonIncreasing("a", a)
	return a[0], a[len(a)-1]
}

func monotoneReversible(t *trial) {
	c := t.reversibleChain()
	t.nonTrivial = !equal(t.monotone(c)) && c.Reversible()
}

func monotoneNonReversible(t *trial) {
	c := t.chain(unrestricted)
	t.nonTrivial = !equal(t.monotone(c)) && !c.Reversible()
}

func monotonePeriodic(t *trial) {
	c := t.chain(cyclic, bipartite, cyclic, permutation)
	first, _ := t.monotone(c)
	t.nonTrivial = first.Sign() > 0 && c.Period() > 1
}

func stateMonotone(t *trial) {
	points := 2 + t.knob[knobPoints].choice(t.size/2)
	c := t.chain(unrestricted, network, metropolis, cyclic, bipartite, permutation)
	curves := t.upTo(let(t, "transition", t.seenThrough(c, points)), t.lastStep())
	for n, d := range curves {
		t.require(atMost(d.Average, d.AverageState), "a(%d) = %s exceeds A(%[1]d) = %[3]s", n, d.Average, d.AverageState)
		t.nonTrivial = t.nonTrivial || less(d.Average, d.AverageState)
	}
	t.requireNonIncreasing("A", averageState(curves))
}

// The rest are false.

// ergodic reports whether c is irreducible and aperiodic. The searches keep to
// such chains, so that what they find owes nothing to a degenerate one.
func ergodic(c *oracle.Chain) bool {
	classes := markov.ClosedClasses(c.Len(), func(i, j int) bool { return c.Transition(i, j).Sign() > 0 })
	return len(classes[0]) == c.Len() && c.Period() == 1
}

func fixedStart(t *trial) {
	c := t.chain(unrestricted, network)
	if t.nonTrivial = ergodic(c); !t.nonTrivial {
		return
	}
	curves := t.upTo(let(t, "transition", t.seenWhole(c)), 2)
	for z := range c.Len() {
		t.requireNonIncreasing(fmt.Sprint("the distance from state ", z), fromState(curves, z))
	}
}

// coordinateMonotone watches the first of two bits, each with weights (1, w).
func coordinateMonotone(t *trial) {
	w := add(t.column[columnThird][0].weight(), whole(1))
	target := let(t, "target", []*big.Rat{whole(1), w, w, mul(w, w)})
	c := must(oracle.MetropolisHastings(target, let(t, "proposal", t.kernel(t.conductance, stay))))
	if t.nonTrivial = ergodic(c); !t.nonTrivial {
		return
	}
	p := let(t, "transition", must(c.Observe(t.space(2), []int{0, 0, 1, 1})))
	t.requireNonIncreasing("a", average(t.upTo(p, 2)))
}

func noRelapse(t *trial) {
	p := let(t, "transition", t.seenThrough(t.chain(permutation), 2))
	t.requireNoRelapse(average(t.upTo(p, t.size)))
}

func (t *trial) requireNoRelapse(a []*big.Rat) {
	mixed := slices.IndexFunc(a, func(x *big.Rat) bool { return x.Sign() == 0 })
	if t.nonTrivial = mixed > 0; !t.nonTrivial {
		return
	}
	for n := mixed + 1; n < len(a); n++ {
		t.require(less(a[n], a[0]), "a(%d) = 0, yet a(%d) = %s = a(0)", mixed, n, a[n])
	}
}
