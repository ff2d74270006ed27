package chainfile

import (
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/oracle"
)

// The limits on exact work. A transition matrix whose common denominator has k
// digits gives numbers of about k·(steps + states) digits: k for each step, and
// k for each state in the stationary law.
const (
	maxExactStates = 256
	maxExactDigits = 100_000 // in one number
	maxTotalDigits = 1e9     // in the distances from all starts at all steps
)

// Exact builds the chain over the rationals, unless following it for that many
// steps would pass the limits.
func (f *File) Exact(steps int) (*oracle.Process, error) {
	if size := max(f.States(), f.pointCount()); size > maxExactStates {
		return nil, fmt.Errorf("%s: --exact takes at most %d states or points, not %d", f.Name, maxExactStates, size)
	}
	_, kernel := f.kernel()
	entries := rats(kernel)
	if err := f.checkDigits(entries, steps); err != nil {
		return nil, err
	}
	for i, r := range kernel {
		if r.sum().Cmp(big.NewRat(1, 1)) != 0 {
			return nil, f.badSum(i)
		}
	}
	p, err := f.exactProcess(entries)
	return p, f.explain(err)
}

func (f *File) exactProcess(kernel [][]*big.Rat) (*oracle.Process, error) {
	var space *oracle.Space
	var chain *oracle.Chain
	var err error
	if f.points != nil {
		space, err = oracle.Line(f.points.rats())
	} else {
		space, err = oracle.NewSpace(rats(f.metric))
	}
	if err != nil {
		return nil, err
	}
	if f.target != nil {
		chain, err = oracle.MetropolisHastings(f.target.rats(), kernel)
	} else {
		chain, err = oracle.NewChain(kernel, f.stationary.rats())
	}
	if err != nil {
		return nil, err
	}
	return chain.Observe(space, f.Observe)
}

// checkDigits estimates the size of the answers from a common denominator of
// the transition matrix, and gives up on that as soon as it is too long.
func (f *File) checkDigits(kernel [][]*big.Rat, steps int) error {
	states := float64(f.States())
	perDigit := float64(steps) + states
	limit := min(maxExactDigits, maxTotalDigits/(states*float64(steps+1))) / perDigit

	// A Metropolis-Hastings step divides by a weight of the target.
	factors := slices.Concat(kernel...)
	for _, weight := range f.target.rats() {
		if weight.Sign() != 0 {
			factors = append(factors, weight, new(big.Rat).Inv(weight))
		}
	}
	common, shared := big.NewInt(1), new(big.Int)
	for _, x := range factors {
		common.Mul(common, shared.Quo(x.Denom(), shared.GCD(nil, nil, common, x.Denom())))
		if digits := float64(common.BitLen()-1) * math.Log10(2); digits > limit {
			return fmt.Errorf("%s: %d exact steps of this chain need numbers of more than %.0f digits, which is past the limit: take fewer steps, or leave out --exact",
				f.Name, steps, limit*perDigit)
		}
	}
	return nil
}

func (r *row) rats() []*big.Rat {
	if r == nil {
		return nil
	}
	exact := make([]*big.Rat, len(r.numbers))
	for j, x := range r.numbers {
		exact[j] = x.Rat()
	}
	return exact
}

func rats(matrix []row) [][]*big.Rat {
	exact := make([][]*big.Rat, len(matrix))
	for i := range matrix {
		exact[i] = matrix[i].rats()
	}
	return exact
}

func (r *row) sum() *big.Rat {
	sum := new(big.Rat)
	for _, x := range r.rats() {
		sum.Add(sum, x)
	}
	return sum
}
