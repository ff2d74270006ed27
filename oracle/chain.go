package oracle

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/mixbound/mixbound/internal/markov"
)

// Chain is a Markov chain on the states 0, ..., Len()-1, together with a
// stationary law. It is immutable and valid by construction: every row of its
// transition matrix is a probability law, and πP = π holds exactly.
type Chain struct {
	rows       []scaledRow
	stationary scaledRow
}

// NewChain returns the chain with the given transition matrix.
//
// If stationary is nil the law is computed, in O(n³) integer operations. That
// needs it to be unique: the chain may be periodic or have transient states,
// but with two closed classes its law must be named. Named weights are divided
// by their sum, and refused unless they are stationary.
func NewChain(transition [][]*big.Rat, stationary []*big.Rat) (*Chain, error) {
	rows, err := stochasticRows("transition", transition)
	if err != nil {
		return nil, err
	}
	c := &Chain{rows: rows}
	if stationary == nil {
		c.stationary, err = c.solveStationary()
	} else {
		c.stationary, err = normalisedRow("stationary", stationary, len(rows))
	}
	if err != nil {
		return nil, err
	}
	if err := c.checkStationary(); err != nil {
		return nil, err
	}
	return c, nil
}

// MetropolisHastings returns the chain that proposes a move from i to j with
// probability q(i,j) and accepts it with probability
//
//	min(1, π(j) q(j,i) / (π(i) q(i,j))),
//
// where π is target divided by its sum. A state of weight zero accepts every
// proposal. The chain is reversible, and its stationary law is π.
func MetropolisHastings(target []*big.Rat, proposal [][]*big.Rat) (*Chain, error) {
	if _, err := stochasticRows("proposal", proposal); err != nil {
		return nil, err
	}
	if _, err := normalisedRow("target", target, len(proposal)); err != nil {
		return nil, err
	}
	transition := make([][]*big.Rat, len(proposal))
	for i := range transition {
		transition[i] = make([]*big.Rat, len(proposal))
		stay := big.NewRat(1, 1)
		for j, move := range proposal[i] {
			if move.Sign() > 0 && target[i].Sign() > 0 {
				back := new(big.Rat).Mul(target[j], proposal[j][i])
				if back.Quo(back, target[i]).Cmp(move) < 0 {
					move = back
				}
			}
			transition[i][j] = move
			if j != i && move.Sign() > 0 {
				stay.Sub(stay, move)
			}
		}
		transition[i][i] = stay
	}
	return NewChain(transition, target)
}

// Product returns the chain in which a and b move independently at every
// step. The pair (i, j) is state i*b.Len() + j.
func Product(a, b *Chain) *Chain {
	c := &Chain{stationary: a.stationary.tensor(b.stationary)}
	for _, first := range a.rows {
		for _, second := range b.rows {
			c.rows = append(c.rows, first.tensor(second))
		}
	}
	return c
}

// Len returns the number of states.
func (c *Chain) Len() int { return len(c.rows) }

// Transition returns the probability of moving from state i to state j.
func (c *Chain) Transition(i, j int) *big.Rat { return c.rows[i].at(j) }

// Stationary returns the stationary probability of state i.
func (c *Chain) Stationary(i int) *big.Rat { return c.stationary.at(i) }

// Reversible reports whether π(i) P(i,j) = π(j) P(j,i) for all i and j.
func (c *Chain) Reversible() bool {
	// Both sides are multiplied by the denominators of rows i and j.
	flux := func(i, j int) *big.Int {
		f := new(big.Int).Mul(&c.rows[i].num[j], &c.stationary.num[i])
		return f.Mul(f, c.rows[j].den)
	}
	for i := range c.rows {
		for j := range i {
			if flux(i, j).Cmp(flux(j, i)) != 0 {
				return false
			}
		}
	}
	return true
}

// Period returns the least common multiple of the periods of the chain's
// closed classes: 1 for an aperiodic chain.
func (c *Chain) Period() int { return markov.Period(c.Len(), c.moves) }

func (c *Chain) moves(from, to int) bool { return c.rows[from].num[to].Sign() > 0 }

// stochasticRows checks that matrix is square, with rows that are laws.
func stochasticRows(name string, matrix [][]*big.Rat) ([]scaledRow, error) {
	if len(matrix) == 0 {
		return nil, errors.New(name + " has no rows")
	}
	rows := make([]scaledRow, len(matrix))
	for i, entries := range matrix {
		row, err := weightRow(markov.Row(name, i), entries, len(matrix))
		if err != nil {
			return nil, err
		}
		if sum := row.sum(); sum.Cmp(row.den) != 0 {
			return nil, fmt.Errorf("%s sums to %s, not 1", markov.Row(name, i), asTyped(new(big.Rat).SetFrac(sum, row.den)))
		}
		rows[i] = row
	}
	return rows, nil
}

// normalisedRow divides n weights by their sum.
func normalisedRow(name string, weights []*big.Rat, n int) (scaledRow, error) {
	row, err := weightRow(name, weights, n)
	if err != nil {
		return scaledRow{}, err
	}
	if row.den = row.sum(); row.den.Sign() == 0 {
		return scaledRow{}, errors.New(name + " has no mass: every weight is 0")
	}
	return row, nil
}

// weightRow checks that there are n weights, none negative.
func weightRow(name string, weights []*big.Rat, n int) (scaledRow, error) {
	if len(weights) != n {
		return scaledRow{}, fmt.Errorf("%s has %d entries for %d states", name, len(weights), n)
	}
	for j, w := range weights {
		if w == nil {
			return scaledRow{}, fmt.Errorf("%s has no entry for state %d", name, j)
		}
		if w.Sign() < 0 {
			return scaledRow{}, fmt.Errorf("%s has the negative entry %s for state %d", name, asTyped(w), j)
		}
	}
	return newScaledRow(weights), nil
}

// asTyped writes x as a decimal if it is one, and otherwise as a fraction.
func asTyped(x *big.Rat) string {
	if digits, exact := x.FloatPrec(); exact {
		return x.FloatString(digits)
	}
	return x.RatString()
}
