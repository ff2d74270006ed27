// Package oracle gives exact rational answers about finite metric spaces, measures and Markov chains.
package oracle

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/mixbound/mixbound/internal/simplex"
	"github.com/mixbound/mixbound/oracle/certificate"
)

// A Transfer moves mass from one point to another.
type Transfer = certificate.Transfer

// A Solution is a distance with the evidence for it, which package certificate has accepted.
type Solution struct {
	Value *big.Rat
	// Potential is an optimal test function: its integral against mu, or mu - nu, is Value.
	Potential []*big.Rat
	// Flow is an optimal way to move the mass. For W1 it is a coupling, in which mass that stays has
	// From = To. For KR, what it leaves over is created or destroyed at cost 1 a unit. TV has none.
	Flow []Transfer
}

// KR returns the supremum of mu(f) over the 1-Lipschitz functions with |f| <= 1.
func KR(mu Measure) (Solution, error) {
	if mu.space == nil {
		return Solution{}, errNoSpace
	}
	return accept(certificate.KR, mu, nil, transport(mu, mu.space.unit))
}

// W1 returns the least cost of a coupling of mu and nu, which are non-negative and of equal mass.
func W1(mu, nu Measure) (Solution, error) {
	if mu.space == nil || mu.space != nu.space {
		return Solution{}, errors.New("W1 needs two measures on one space")
	}
	if _, err := certificate.Between(certificate.W1, mu.space.checker, mu.mass, nu.mass); err != nil {
		return Solution{}, err
	}
	toll := new(big.Int).Mul(mu.space.Diameter().Num(), mu.space.unit)
	s := transport(mu.Sub(nu), toll)
	for i := range mu.mass {
		stay := mu.Mass(i)
		if stay.Cmp(nu.mass[i]) > 0 {
			stay = nu.Mass(i)
		}
		if stay.Sign() > 0 {
			s.Flow = append(s.Flow, Transfer{From: i, To: i, Mass: stay})
		}
	}
	return accept(certificate.W1, mu, nu.mass, s)
}

// TV returns the supremum of mu(f) over |f| <= 1, which is twice the usual total variation.
func TV(mu Measure) (Solution, error) {
	if mu.space == nil {
		return Solution{}, errNoSpace
	}
	s := Solution{Value: new(big.Rat)}
	for _, m := range mu.mass {
		s.Potential = append(s.Potential, big.NewRat(int64(m.Sign()), 1))
		s.Value.Add(s.Value, new(big.Rat).Abs(m))
	}
	return accept(certificate.TV, mu, nil, s)
}

func accept(kind certificate.Kind, mu Measure, nu []*big.Rat, s Solution) (Solution, error) {
	p, err := certificate.Between(kind, mu.space.checker, mu.mass, nu)
	if err == nil {
		err = p.Check(certificate.Witness{Potential: s.Potential, Flow: s.Flow}, s.Value)
	}
	if err != nil {
		return Solution{}, fmt.Errorf("the solver's certificate was rejected: %w", err)
	}
	return s, nil
}

func transport(mu Measure, toll *big.Int) Solution {
	space := mu.space
	mass, unit := scale(mu.mass)
	var sources, sinks []int
	p := simplex.Exact{Toll: toll, Cost: func(_ *big.Int, i, j int) *big.Int { return space.rho[sources[i]][sinks[j]] }}
	for i, m := range mass {
		if m.Sign() > 0 {
			sources, p.Supply = append(sources, i), append(p.Supply, m)
		} else if m.Sign() < 0 {
			sinks, p.Demand = append(sinks, i), append(p.Demand, new(big.Int).Neg(m))
		}
	}
	plan, f := p.Solve()
	var s Solution
	value, term := new(big.Int), new(big.Int)
	for i, m := range mass {
		v := new(big.Int).Set(toll)
		for j, sink := range sinks {
			if term.Add(&f[len(sources)+j], space.rho[i][sink]).Cmp(v) < 0 {
				v.Set(term)
			}
		}
		value.Add(value, term.Mul(v, m))
		s.Potential = append(s.Potential, new(big.Rat).SetFrac(v, space.unit))
	}
	for _, t := range plan {
		s.Flow = append(s.Flow, Transfer{From: sources[t.Source], To: sinks[t.Sink], Mass: new(big.Rat).SetFrac(t.Mass, unit)})
	}
	s.Value = new(big.Rat).SetFrac(value, term.Mul(unit, space.unit))
	return s
}
