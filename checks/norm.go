package checks

import (
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/oracle"
)

// totalMass returns Σ|μ(x)|.
func totalMass(mu oracle.Measure) *big.Rat {
	return sum(mu.Space().Len(), func(x int) *big.Rat { return abs(mu.Mass(x)) })
}

func isZero(mu oracle.Measure) bool {
	return !slices.ContainsFunc(masses(mu), func(m *big.Rat) bool { return m.Sign() != 0 })
}

// signedMeasure returns the case's first signed measure.
func (t *trial) signedMeasure() oracle.Measure {
	return let(t, "μ", t.signed(let(t, "metric", t.space(t.size)), columnFirst, columnSecond))
}

func definite(t *trial) {
	mu := t.signedMeasure()
	t.nonTrivial = !isZero(mu)
	kr := t.kr(mu)
	t.require(kr.Sign() == totalMass(mu).Sign(), "KR(μ) = %s", kr)
}

func homogeneous(t *trial) {
	mu := t.signedMeasure()
	c := quo(t.column[columnThird][0].length(), t.column[columnFourth][0].length())
	c = let(t, "c", mul(c, whole([]int{2, -1, -3, 5, -1, 7, -2, 1000, -1, 0}[t.knob[knobScale].choice(10)])))
	t.nonTrivial = !isZero(mu) && c.Sign() != 0 && !equal(c, whole(1))
	got, want := t.kr(mu.Scale(c)), mul(abs(c), t.kr(mu))
	t.require(equal(got, want), "KR(cμ) = %s, but |c|·KR(μ) = %s", got, want)
}

func subadditive(t *trial) {
	mu := t.signedMeasure()
	nu := let(t, "ν", t.signed(mu.Space(), columnThird, columnFourth))
	t.nonTrivial = !isZero(mu) && !isZero(nu)
	joint, parts := t.kr(mu.Add(nu)), add(t.kr(mu), t.kr(nu))
	t.require(atMost(joint, parts), "KR(μ + ν) = %s exceeds KR(μ) + KR(ν) = %s", joint, parts)
}

func belowTV(t *trial) {
	mu := t.signedMeasure()
	t.nonTrivial = !isZero(mu)
	kr, tv := t.kr(mu), t.tv(mu)
	t.require(atMost(kr, tv), "KR(μ) = %s exceeds the paper's TV(μ) = %s", kr, tv)
	t.require(equal(tv, totalMass(mu)), "the paper's TV(μ) is given as %s, but Σ|μ(x)| = %s", tv, totalMass(mu))
}
