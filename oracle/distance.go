// Package oracle gives exact rational answers about finite metric spaces, measures and Markov chains.
//
// A [Space], a [Measure] or a [Chain] that exists is valid, and never changes. [KR], [W1] and [TV]
// take measures on a Space. [Clouds] and [Histograms] take data as users have it: weights that are
// not normalised, points that repeat. No function modifies or keeps its arguments.
//
// The solvers are not trusted. Each distance comes with a test function and a flow, and package
// certificate accepts these before the value is returned. KR is solved from its own definition, with
// the metric untruncated, and W1 as a transport problem. Neither is found from the other: they share
// a network simplex, and what keeps them independent is that each is certified against its own definition.
package oracle

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/internal/exact"
	"github.com/mixbound/mixbound/oracle/certificate"
)

// A Transfer moves Mass from the point From to the point To.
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

// Witness returns the evidence in the form that package certificate takes.
func (s Solution) Witness() certificate.Witness {
	return certificate.Witness{Potential: s.Potential, Flow: s.Flow}
}

// KR returns the Kantorovich-Rubinstein norm of a signed measure:
// the supremum of mu(f) over the 1-Lipschitz functions with |f| <= 1.
func KR(mu Measure) (Solution, error) { return norm(certificate.KR, mu) }

// TV returns the supremum of mu(f) over |f| <= 1, which is twice the usual total variation.
func TV(mu Measure) (Solution, error) { return norm(certificate.TV, mu) }

func norm(kind certificate.Kind, mu Measure) (Solution, error) {
	if mu.space == nil {
		return Solution{}, errNoSpace
	}
	problem, err := certificate.Between(kind, mu.space.checker, mu.mass, nil)
	if err != nil {
		return Solution{}, err
	}
	positive, unit, err := exact.Integers(mu.mass)
	if err != nil {
		return Solution{}, err
	}
	negative := slices.Repeat([]*big.Int{new(big.Int)}, len(positive))
	for i, mass := range positive {
		if mass.Sign() < 0 {
			positive[i], negative[i] = negative[i], mass.Neg(mass)
		}
	}
	return certified(context.Background(), kind, mu.space.ground, exact.Pair{Mu: positive, Nu: negative, Unit: unit}, problem)
}

// W1 returns the Wasserstein distance of order 1: the least cost of a coupling of mu and nu.
// They must live on the same Space, be non-negative, and have equal mass.
func W1(mu, nu Measure) (Solution, error) {
	if mu.space == nil || mu.space != nu.space {
		return Solution{}, errors.New("W1 needs two measures on one space")
	}
	problem, err := certificate.Between(certificate.W1, mu.space.checker, mu.mass, nu.mass)
	if err != nil {
		return Solution{}, err
	}
	mass, unit, err := exact.Integers(slices.Concat(mu.mass, nu.mass))
	if err != nil {
		return Solution{}, err
	}
	pair := exact.Pair{Mu: mass[:len(mu.mass)], Nu: mass[len(mu.mass):], Unit: unit}
	return certified(context.Background(), certificate.W1, mu.space.ground, pair, problem)
}

// certified solves for a distance, and returns it if the checker, which has read the problem for itself, agrees.
func certified(ctx context.Context, kind certificate.Kind, g *exact.Ground, pair exact.Pair, problem *certificate.Problem) (Solution, error) {
	value, w, err := g.Solve(ctx, kind, pair)
	if err != nil {
		return Solution{}, err
	}
	if err := problem.Check(w, value); err != nil {
		return Solution{}, rejected(err)
	}
	return Solution{value, w.Potential, w.Flow}, nil
}

func rejected(why error) error { return fmt.Errorf("the solver's certificate was rejected: %w", why) }
