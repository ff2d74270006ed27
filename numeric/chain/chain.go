// Package chain measures how fast a finite Markov chain approaches
// stationarity in the Kantorovich-Rubinstein distance, in float64. Package
// oracle gives the same answers exactly, and the tests hold this one against it.
//
// Arguments are never modified, and results do not depend on the number of cores.
package chain

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mixbound/mixbound/internal/markov"
)

// Tolerance is the relative rounding that input may carry: in the sum of a row,
// in a named stationary law, and in the test of reversibility.
const Tolerance = 1e-8

// Chain is a Markov chain on the states 0, ..., Len()-1, together with a
// stationary law. It is immutable and valid by construction.
type Chain struct {
	rows [][]float64
	law  []wide
	// balanced marks a chain that is reversible by construction, even where a move is too rare for float64.
	balanced bool
}

// New returns the chain with the given transition matrix. Each row must sum to
// 1 within [Tolerance], and is divided by its sum.
//
// If stationary is nil the law is computed, with a small relative error in
// every entry however nearly reducible the chain is, in O(n³) time at worst.
// The chain may be periodic or have transient states, but with two closed
// classes its law must be named. Named weights are divided by their sum, and
// refused unless they are stationary.
func New(transition [][]float64, stationary []float64) (*Chain, error) {
	rows, err := stochasticRows("transition", transition)
	if err != nil {
		return nil, err
	}
	c := &Chain{rows: rows}
	if stationary == nil {
		err = c.solveStationary()
	} else {
		err = c.adoptStationary(stationary)
	}
	if err != nil {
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
// proposal. The stationary law is π.
func MetropolisHastings(target []float64, proposal [][]float64) (*Chain, error) {
	q, err := stochasticRows("proposal", proposal)
	if err != nil {
		return nil, err
	}
	law, err := normalised("target", target, len(q))
	if err != nil {
		return nil, err
	}
	c := &Chain{rows: grid(len(q), len(q)), law: law}
	for i, row := range c.rows {
		for j, move := range q[i] {
			accepted := move
			if move > 0 && target[i] > 0 && i != j {
				accepted = min(move, law[j].times(widen(q[j][i])).over(law[i]).float())
			}
			row[j] += accepted
			row[i] += move - accepted
		}
	}
	c.balanced = true
	return c, nil
}

// Len returns the number of states.
func (c *Chain) Len() int { return len(c.rows) }

// Transition returns the probability of moving from state i to state j.
func (c *Chain) Transition(i, j int) float64 { return c.rows[i][j] }

// Stationary returns the stationary probability of state i.
func (c *Chain) Stationary(i int) float64 { return c.law[i].float() }

// Reversible reports whether π(i) P(i,j) = π(j) P(j,i) for all i and j, to a
// relative [Tolerance].
func (c *Chain) Reversible() bool {
	if c.balanced {
		return true
	}
	for i, row := range c.rows {
		for j := range i {
			if !c.law[i].times(widen(row[j])).near(c.law[j].times(widen(c.rows[j][i]))) {
				return false
			}
		}
	}
	return true
}

// Period returns the least common multiple of the periods of the chain's
// closed classes: 1 for an aperiodic chain.
func (c *Chain) Period() int { return markov.Period(c.Len(), c.moves) }

func (c *Chain) moves(from, to int) bool { return c.rows[from][to] > 0 }

func stochasticRows(name string, matrix [][]float64) ([][]float64, error) {
	if len(matrix) == 0 {
		return nil, errors.New(name + " has no rows")
	}
	rows := make([][]float64, len(matrix))
	for i, entries := range matrix {
		if err := checkWeights(markov.Row(name, i), entries, len(matrix)); err != nil {
			return nil, err
		}
		sum := 0.0
		for _, p := range entries {
			sum += p
		}
		if math.Abs(sum-1) > Tolerance {
			return nil, fmt.Errorf("%s sums to %.12g, not 1", markov.Row(name, i), sum)
		}
		rows[i] = make([]float64, len(entries))
		for j, p := range entries {
			rows[i][j] = p / sum
		}
	}
	return rows, nil
}

// normalised divides n weights by their sum.
func normalised(name string, weights []float64, n int) ([]wide, error) {
	if err := checkWeights(name, weights, n); err != nil {
		return nil, err
	}
	law := make([]wide, n)
	for i, w := range weights {
		law[i] = widen(w)
	}
	if normalise(law).isZero() {
		return nil, errors.New(name + " has no mass: every weight is 0")
	}
	return law, nil
}

func checkWeights(name string, weights []float64, n int) error {
	if len(weights) != n {
		return fmt.Errorf("%s has %d entries for %d states", name, len(weights), n)
	}
	for j, w := range weights {
		if !(w >= 0 && w <= math.MaxFloat64) {
			return fmt.Errorf("%s has the entry %v for state %d, but entries must be finite and not negative", name, w, j)
		}
	}
	return nil
}

func grid(rows, columns int) [][]float64 {
	return slices.Collect(slices.Chunk(make([]float64, rows*columns), columns))
}
