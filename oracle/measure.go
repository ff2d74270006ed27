package oracle

import (
	"errors"
	"fmt"
	"math/big"
)

// A Measure is a signed measure of any total mass on a [Space]. It is immutable.
// The zero Measure has no space, and is not valid.
type Measure struct {
	space *Space
	mass  []*big.Rat
}

// NewMeasure returns the measure that puts mass[i] on point i of s.
func NewMeasure(s *Space, mass []*big.Rat) (Measure, error) {
	if s == nil {
		return Measure{}, errNoSpace
	}
	if len(mass) != s.Len() {
		return Measure{}, fmt.Errorf("%d masses for a space of %d points", len(mass), s.Len())
	}
	for i, m := range mass {
		if m == nil {
			return Measure{}, fmt.Errorf("mass %d is missing", i)
		}
	}
	return tabulate(s, func(z *big.Rat, i int) { z.Set(mass[i]) }), nil
}

var errNoSpace = errors.New("a measure needs a space")

// tabulate returns the measure whose mass at point i is what set stores in z.
func tabulate(s *Space, set func(z *big.Rat, i int)) Measure {
	store, mass := make([]big.Rat, s.Len()), make([]*big.Rat, s.Len())
	for i := range mass {
		mass[i] = &store[i]
		set(mass[i], i)
	}
	return Measure{s, mass}
}

// Space returns the space on which mu lives.
func (mu Measure) Space() *Space { return mu.space }

// Mass returns the mass at point i.
func (mu Measure) Mass(i int) *big.Rat { return new(big.Rat).Set(mu.mass[i]) }

// Total returns the sum of the masses.
func (mu Measure) Total() *big.Rat {
	total := new(big.Rat)
	for _, m := range mu.mass {
		total.Add(total, m)
	}
	return total
}

// Add returns mu + nu. It panics unless they live on the same Space.
func (mu Measure) Add(nu Measure) Measure { return mu.combine((*big.Rat).Add, nu) }

// Sub returns mu - nu. It panics unless they live on the same Space.
func (mu Measure) Sub(nu Measure) Measure { return mu.combine((*big.Rat).Sub, nu) }

func (mu Measure) combine(op func(z, x, y *big.Rat) *big.Rat, nu Measure) Measure {
	if mu.space != nu.space {
		panic("oracle: the measures live on different spaces")
	}
	return tabulate(mu.space, func(z *big.Rat, i int) { op(z, mu.mass[i], nu.mass[i]) })
}

// Scale returns c times mu.
func (mu Measure) Scale(c *big.Rat) Measure {
	return tabulate(mu.space, func(z *big.Rat, i int) { z.Mul(c, mu.mass[i]) })
}
