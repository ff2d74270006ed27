package checks

import (
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/oracle"
)

func (t *trial) truncate(s *oracle.Space, level *big.Rat) *oracle.Space {
	return must(t.subject.Truncate(s, level))
}

func truncatedMetric(t *trial) {
	s := let(t, "metric", t.wideSpace())
	t.nonTrivial = wide(s)
	rho := matrix(s.Len(), t.truncate(s, whole(2)).Distance)
	for x := range rho {
		for y := range rho {
			t.require(equal(rho[x][y], least(s.Distance(x, y), whole(2))), "points %d and %d end up %s apart", x, y, rho[x][y])
			t.require(rho[x][y].Sign() == indicator(x != y).Sign(), "min(ρ, 2) is %s at points %d and %d", rho[x][y], x, y)
			t.require(equal(rho[x][y], rho[y][x]), "min(ρ, 2) is not symmetric at points %d and %d", x, y)
			for z := range x {
				t.require(atMost(rho[x][z], add(rho[x][y], rho[y][z])), "min(ρ, 2) breaks the triangle inequality from %d through %d to %d", x, y, z)
			}
		}
	}
}

// inLip11 reports whether |f| ≤ 1 and f is 1-Lipschitz under rho.
func inLip11(rho [][]*big.Rat, f []*big.Rat) bool {
	for x := range f {
		if less(whole(1), abs(f[x])) {
			return false
		}
		for y := range x {
			if less(rho[x][y], abs(sub(f[x], f[y]))) {
				return false
			}
		}
	}
	return true
}

// truncatedLipschitz tries a random function and the cones max(-1, 1 - ρ(x,·))
// of both metrics. The cones make the case complete: the one at x attains the
// greatest f(x) - f(y) in Lip11 for every y, so if the two sets differ at all,
// they differ in a cone.
func truncatedLipschitz(t *trial) {
	s := let(t, "metric", t.wideSpace())
	t.nonTrivial = wide(s)
	n := s.Len()
	before, after := matrix(n, s.Distance), matrix(n, t.truncate(s, whole(2)).Distance)
	functions := [][]*big.Rat{vector(n, func(x int) *big.Rat { return sub(t.column[columnFirst][x].length(), whole(2)) })}
	for _, distances := range slices.Concat(before, after) {
		functions = append(functions, vector(n, func(y int) *big.Rat { return greatest(whole(-1), sub(whole(1), distances[y])) }))
	}
	for _, f := range functions {
		if was, is := inLip11(before, f), inLip11(after, f); was != is {
			t.require(false, "f = %s is in Lip₁¹: %t before truncation, %t after", list(f), was, is)
		}
	}
}

// lawsOn returns the case's two probability measures on s.
func (t *trial) lawsOn(s *oracle.Space) (mu, nu oracle.Measure) {
	mu, nu = t.laws(let(t, "metric", s))
	return let(t, "μ", mu), let(t, "ν", nu)
}

func (t *trial) requireKRIsW1(mu, nu oracle.Measure, cost *oracle.Space) {
	kr, w1 := t.kr(mu.Sub(nu)), t.w1(movedTo(cost, mu), movedTo(cost, nu))
	t.require(equal(kr, w1), "KR(μ − ν) = %s, but W₁(μ, ν) = %s", kr, w1)
}

func narrowSpace(t *trial) {
	mu, nu := t.lawsOn(t.narrowSpace())
	t.nonTrivial = !isZero(mu.Sub(nu))
	t.requireKRIsW1(mu, nu, mu.Space())
}

func truncatedTransport(t *trial) {
	mu, nu := t.lawsOn(t.wideSpace())
	t.nonTrivial = !isZero(mu.Sub(nu)) && wide(mu.Space())
	t.requireKRIsW1(mu, nu, t.truncate(mu.Space(), whole(2)))
}

// The rest are false.

func w1OnAnySpace(t *trial) {
	mu, nu := t.lawsOn(t.space(t.size))
	t.nonTrivial = wide(mu.Space())
	t.requireKRIsW1(mu, nu, mu.Space())
}

func lowLevel(t *trial) {
	mu, nu := t.lawsOn(t.space(t.size))
	level := let(t, "c", sub(whole(2), big.NewRat(1, 1+int64(t.knob[knobScale]))))
	t.nonTrivial = less(level, mu.Space().Diameter())
	before, after := t.kr(mu.Sub(nu)), t.kr(movedTo(t.truncate(mu.Space(), level), mu.Sub(nu)))
	t.require(equal(before, after), "KR(μ − ν) falls from %s to %s", before, after)
}

func highLevel(t *trial) {
	mu, nu := t.lawsOn(t.space(t.size))
	level := let(t, "c", add(whole(2), big.NewRat(1, 1+int64(t.knob[knobScale]))))
	t.nonTrivial = wide(mu.Space())
	t.requireKRIsW1(mu, nu, t.truncate(mu.Space(), level))
}
