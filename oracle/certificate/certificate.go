// Package certificate checks the value of a KR, W1 or TV distance without solving for it.
// It imports only the standard library, and shares no code with any solver.
//
// Each distance is a supremum of (mu - nu)(f) over test functions f:
//
//	KR  f is 1-Lipschitz, and |f| <= 1
//	W1  f is 1-Lipschitz
//	TV  |f| <= 1 (twice the usual total variation)
//
// So one such f, the potential, bounds the distance from below. A flow bounds it from above: moving
// a unit of mass from x to y changes the integral of a 1-Lipschitz f by at most rho(x, y), and each
// unit that is left over adds at most sup |f|. When the two bounds meet, they are the distance.
//
// The metric is never truncated, and every bound is computed in integers.
package certificate

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
)

// A Kind names a distance between measures.
type Kind string

// The distances.
const (
	KR Kind = "kr"
	W1 Kind = "w1"
	TV Kind = "tv"
)

func (k Kind) check() error {
	if k != KR && k != W1 && k != TV {
		return fmt.Errorf("unknown distance %q: use kr, w1 or tv", k)
	}
	return nil
}

// A Transfer moves mass from one atom to another.
type Transfer struct {
	From, To int
	Mass     *big.Rat
}

// A Witness is the evidence for a value.
type Witness struct {
	// Potential holds the test function's value at each atom.
	Potential []*big.Rat
	// Flow moves mu towards nu. For W1 it is a coupling. For KR, what it leaves over is created or
	// destroyed at cost 1 a unit. For TV it is empty.
	Flow []Transfer
}

// A Problem asks for one distance between two measures on the atoms of a space.
type Problem struct {
	kind   Kind
	space  *Space
	mu, nu []*big.Int
	unit   *big.Int
}

// Between returns the problem for the masses mu and nu, one for each atom, taken as they are.
// They may be signed, except for W1. A nil nu is the zero measure.
func Between(kind Kind, s *Space, mu, nu []*big.Rat) (*Problem, error) {
	n := len(s.site)
	if err := kind.check(); err != nil {
		return nil, err
	}
	if len(mu) != n || (nu != nil && len(nu) != n) {
		return nil, fmt.Errorf("%d and %d masses for %d atoms", len(mu), len(nu), n)
	}
	mass, unit, err := integers(slices.Concat(mu, nu), one)
	if err != nil {
		return nil, err
	}
	mass = append(mass, zeros(n-len(nu))...)
	if kind == W1 && (slices.ContainsFunc(mass, negative) || total(mass[:n]).Cmp(total(mass[n:])) != 0) {
		return nil, errors.New("W1 needs non-negative measures of equal mass")
	}
	return &Problem{kind, s, mass[:n], mass[n:], unit}, nil
}

// Histograms returns the problem for the weights a and b, each divided by its sum, on the atoms of
// one distance matrix. Nil weights are equal.
func Histograms(kind Kind, rho [][]*big.Rat, a, b []*big.Rat) (*Problem, error) {
	s, err := Matrix(rho)
	if err != nil {
		return nil, err
	}
	return normalised(kind, s, orEqual(a, len(rho)), orEqual(b, len(rho)))
}

// Clouds returns the problem for the points x with weights a against the points y with weights b,
// each divided by its sum. Nil weights are equal. The atoms are those of x, followed by those of y.
func Clouds(kind Kind, metric Metric, x [][]*big.Rat, a []*big.Rat, y [][]*big.Rat, b []*big.Rat) (*Problem, error) {
	s, err := Points(metric, slices.Concat(x, y))
	if err != nil {
		return nil, err
	}
	if a, b = orEqual(a, len(x)), orEqual(b, len(y)); len(a) != len(x) || len(b) != len(y) {
		return nil, errors.New("there must be one weight for each point")
	}
	none := []*big.Rat{new(big.Rat)}
	return normalised(kind, s, slices.Concat(a, slices.Repeat(none, len(y))), slices.Concat(slices.Repeat(none, len(x)), b))
}

func orEqual(weights []*big.Rat, n int) []*big.Rat {
	if weights == nil {
		return slices.Repeat([]*big.Rat{big.NewRat(1, 1)}, n)
	}
	return weights
}

func normalised(kind Kind, s *Space, a, b []*big.Rat) (*Problem, error) {
	p, err := Between(KR, s, a, b)
	if err != nil {
		return nil, err
	}
	sumA, sumB := total(p.mu), total(p.nu)
	if slices.ContainsFunc(p.mu, negative) || slices.ContainsFunc(p.nu, negative) || sumA.Sign() == 0 || sumB.Sign() == 0 {
		return nil, errors.New("weights must be non-negative, with a positive sum")
	}
	for i := range p.mu {
		p.mu[i].Mul(p.mu[i], sumB)
		p.nu[i].Mul(p.nu[i], sumA)
	}
	p.kind, p.unit = kind, new(big.Int).Mul(sumA, sumB)
	return p, kind.check()
}

func negative(x *big.Int) bool { return x.Sign() < 0 }

// Check returns nil if the witness proves that the distance is exactly value: the potential is a
// test function as it stands, the flow is a coupling if the distance is W1, and both attain value.
func (p *Problem) Check(w Witness, value *big.Rat) error {
	low, high, unit, err := p.bounds(w, true)
	if err != nil {
		return err
	}
	if value == nil {
		return errors.New("the value is missing")
	}
	want := new(big.Int).Mul(value.Num(), unit)
	if new(big.Int).Mul(low, value.Denom()).Cmp(want) != 0 {
		return fmt.Errorf("the potential attains %s, not %s", new(big.Rat).SetFrac(low, unit).RatString(), value.RatString())
	}
	if high.Cmp(low) != 0 {
		return fmt.Errorf("the flow costs %s, not %s", new(big.Rat).SetFrac(high, unit).RatString(), value.RatString())
	}
	return nil
}

// Enclose returns bounds on the distance that hold whatever the witness is; a poor one gives wide
// bounds. It serves where distances are irrational, or the witness was rounded to floating point.
// The potential is first lowered until it is a test function, and mass that the flow leaves over is
// charged the most that it could cost. A witness that passes [Problem.Check] gives low = high.
func (p *Problem) Enclose(w Witness) (low, high *big.Rat, err error) {
	l, h, unit, err := p.bounds(w, false)
	if err != nil {
		return nil, nil, err
	}
	if l.Sign() < 0 {
		l.SetInt64(0) // f = 0 does better
	}
	return new(big.Rat).SetFrac(l, unit), new(big.Rat).SetFrac(h, unit), nil
}

// bounds returns the lower and the upper bound, over a common denominator.
func (p *Problem) bounds(w Witness, strict bool) (low, high, unit *big.Int, err error) {
	f, r, err := p.testFunction(w.Potential, strict)
	if err != nil {
		return nil, nil, nil, err
	}
	masses := make([]*big.Rat, len(w.Flow))
	for k, t := range w.Flow {
		masses[k] = t.Mass
	}
	moved, massUnit, err := integers(masses, p.unit)
	if err != nil {
		return nil, nil, nil, err
	}

	// unsent and unmet are what the flow leaves of mu and of nu.
	site, factor := p.space.site, new(big.Int).Quo(massUnit, p.unit)
	unsent, unmet := zeros(len(site)), zeros(len(site))
	low, high, term := new(big.Int), new(big.Int), new(big.Int)
	for i := range site {
		unsent[i].Mul(p.mu[i], factor)
		unmet[i].Mul(p.nu[i], factor)
		low.Add(low, term.Sub(unsent[i], unmet[i]).Mul(term, f[site[i]]))
	}
	for k, t := range w.Flow {
		if p.kind == TV || min(t.From, t.To) < 0 || max(t.From, t.To) >= len(site) || negative(moved[k]) {
			return nil, nil, nil, fmt.Errorf("the flow may not move %s from atom %d to atom %d", t.Mass.RatString(), t.From, t.To)
		}
		unsent[t.From].Sub(unsent[t.From], moved[k])
		unmet[t.To].Sub(unmet[t.To], moved[k])
		high.Add(high, term.Mul(moved[k], r.above(site[t.From], site[t.To])))
	}

	left := zeros(len(f))
	for i, s := range site {
		if strict && p.kind == W1 && (unsent[i].Sign() != 0 || unmet[i].Sign() != 0) {
			return nil, nil, nil, fmt.Errorf("the coupling has the wrong marginal at atom %d", i)
		}
		left[s].Add(left[s], unsent[i]).Sub(left[s], unmet[i])
	}
	depot := slices.IndexFunc(left, negative)
	for s, mass := range left {
		price := r.unit // sup |f| = 1
		if p.kind == W1 && mass.Sign() != 0 {
			price = r.above(s, depot) // what is left sums to zero, so carry it all to one site
		}
		high.Add(high, term.Mul(mass.Abs(mass), price))
	}
	return low, high, massUnit.Mul(massUnit, r.unit), nil
}

// above returns the distance between two sites, rounded up.
func (r *ruler) above(i, j int) *big.Int {
	d, exact := r.distance(i, j)
	if !exact {
		d.Add(d, one)
	}
	return d
}
