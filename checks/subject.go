package checks

import (
	"context"
	"math/big"

	"github.com/mixbound/mixbound/oracle"
)

// Subject holds the definitions that the properties speak of. Replace one to
// see which lemmas tell it from the paper's.
type Subject struct {
	// KR is the supremum of |mu(f)| over 1-Lipschitz f with |f| ≤ 1.
	KR func(mu oracle.Measure) (*big.Rat, error)
	// W1 is the least cost of a coupling of mu and nu.
	W1 func(mu, nu oracle.Measure) (*big.Rat, error)
	// TV is the supremum of |mu(f)| over |f| ≤ 1: twice the usual total variation.
	TV func(mu oracle.Measure) (*big.Rat, error)
	// Truncate replaces the metric ρ by min(ρ, level).
	Truncate func(s *oracle.Space, level *big.Rat) (*oracle.Space, error)
	// Curves gives the distances to stationarity at the given steps.
	Curves func(ctx context.Context, p *oracle.Process, steps ...int) ([]oracle.Distances, error)
}

// Oracle returns the definitions of package oracle.
func Oracle() Subject {
	value := func(s oracle.Solution, err error) (*big.Rat, error) { return s.Value, err }
	return Subject{
		KR:       func(mu oracle.Measure) (*big.Rat, error) { return value(oracle.KR(mu)) },
		W1:       func(mu, nu oracle.Measure) (*big.Rat, error) { return value(oracle.W1(mu, nu)) },
		TV:       func(mu oracle.Measure) (*big.Rat, error) { return value(oracle.TV(mu)) },
		Truncate: (*oracle.Space).Truncate,
		Curves: func(ctx context.Context, p *oracle.Process, steps ...int) ([]oracle.Distances, error) {
			return p.Curves(ctx, steps...)
		},
	}
}
