package checks

import (
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/oracle"
)

// On a fixed finite space, weak convergence is convergence in total variation.
// To tell them apart, the sequences here live in S × [0, ∞), under the metric
// ρ(x,y) + |s-t|. The law μ lies at height 0, and the k-th term has its atoms
// higher up. Whether a sequence converges weakly is plain from how it is made,
// with no appeal to KR. Each term has finite support, so its KR is exact.

// atom is a mass at a height above a point of S.
type atom struct {
	point        int
	height, mass *big.Rat
}

func atHeight(height *big.Rat, mass []*big.Rat) []atom {
	return vector(len(mass), func(x int) atom { return atom{x, height, mass[x]} })
}

// terms returns the indices k at which a sequence is tried: one small, one huge.
func (t *trial) terms() []*big.Rat {
	return []*big.Rat{whole(4 + int(t.knob[knobStep])), power(10, 30)}
}

// gap returns term - law, for a term with no atom at height 0.
func gap(rho [][]*big.Rat, term []atom, law []*big.Rat) oracle.Measure {
	atoms := append(atHeight(new(big.Rat), vector(len(law), func(x int) *big.Rat { return new(big.Rat).Neg(law[x]) })), term...)
	atoms = slices.DeleteFunc(atoms, func(a atom) bool { return a.mass.Sign() == 0 })
	s := must(oracle.NewSpace(matrix(len(atoms), func(i, j int) *big.Rat {
		return add(rho[atoms[i].point][atoms[j].point], abs(sub(atoms[i].height, atoms[j].height)))
	})))
	return must(oracle.NewMeasure(s, vector(len(atoms), func(i int) *big.Rat { return atoms[i].mass })))
}

// leaking returns law at height 1/k, but for a share of its mass at height k.
func leaking(law []*big.Rat, share, k *big.Rat) []atom {
	kept := vector(len(law), func(x int) *big.Rat { return mul(law[x], sub(whole(1), share)) })
	return append(atHeight(quo(whole(1), k), kept), atom{0, k, share})
}

// convergent lets μ descend from height 1/k. In half of the cases a mass 1/k
// also flies off to height k, which keeps W1 at 1 or more. A test function in
// Lip11 gains at most 1/k from the descent and 2/k from the flight.
func convergent(t *trial) {
	rho := let(t, "metric", t.metric(t.size))
	law := let(t, "μ", normalised(t.weights(columnFirst, t.size), 0))
	leaks := let(t, "a mass 1/k is at height k", t.knob[knobVariant].choice(2) == 1)
	t.nonTrivial = true
	for _, k := range t.terms() {
		difference := gap(rho, leaking(law, quo(indicator(leaks), k), k), law)
		kr, tv := t.kr(difference), t.tv(difference)
		t.nonTrivial = t.nonTrivial && equal(tv, whole(2))
		t.require(atMost(kr, quo(whole(3), k)), "with μ at height 1/k and k = %s, KR(μₖ − μ) = %s exceeds 3/k", k, kr)
	}
}

// divergent takes sequences that one function in Lip11 keeps away from μ.
func divergent(t *trial) {
	rho := let(t, "metric", t.metric(t.size))
	law := let(t, "μ", normalised(t.weights(columnFirst, t.size), 0))
	other := normalised(t.weights(columnSecond, t.size), t.size-1)

	// The sequence descends to another law ν, as some cone min(ρ(x,·), 2) - 1 may show.
	term := func(k *big.Rat) []atom { return atHeight(quo(whole(1), k), other) }
	floor := new(big.Rat)
	for x := range rho {
		floor = greatest(floor, abs(sum(t.size, func(y int) *big.Rat { return mul(least(rho[x][y], whole(2)), sub(other[y], law[y])) })))
	}
	if floor.Sign() > 0 && t.knob[knobVariant].choice(2) == 1 {
		let(t, "ν, which is at height 1/k", other)
	} else {
		// It is not tight, as min(height, 2) - 1 shows.
		share := let(t, "the mass at height k", quo(whole(1), add(t.column[columnThird][0].weight(), whole(1))))
		term, floor = func(k *big.Rat) []atom { return leaking(law, share, k) }, mul(whole(2), share)
	}
	t.nonTrivial = floor.Sign() > 0
	for _, k := range t.terms() {
		kr := t.kr(gap(rho, term(k), law))
		t.require(atMost(floor, kr), "at k = %s, KR(μₖ − μ) = %s is below %s, which one test function attains", k, kr, floor)
	}
}
