package chain

import (
	"fmt"
	"math"

	"github.com/mixbound/mixbound/internal/markov"
)

// Solving π(I - P) = 0 by ordinary elimination subtracts numbers near 1, and
// loses every digit of a chain that is nearly reducible. The elimination of
// Grassmann, Taksar and Heyman never subtracts. It removes the last state and
// watches the chain on the others: a move into that state becomes a move to
// wherever it leads next. The pivot, 1 - P(k,k), is taken as the sum of the
// moves out of k. With one state left, the masses come back in order, each from
// the balance of what enters and leaves it. Only sums, products and quotients of
// non-negative numbers occur, so every mass has a small relative error.

func (c *Chain) solveStationary() error {
	class, err := markov.RecurrentClass(c.Len(), c.moves)
	if err != nil {
		return err
	}
	c.law = make([]wide, c.Len())
	c.spread(widen(1), class)
	return nil
}

// adoptStationary keeps from the named law only the share of each closed class.
// Comparing the rest with what the classes determine is a sharper test than
// πP ≈ π, which nearly any law passes when the chain is nearly reducible.
func (c *Chain) adoptStationary(weights []float64) error {
	named, err := normalised("stationary", weights, c.Len())
	if err != nil {
		return err
	}
	c.law = make([]wide, c.Len())
	for _, class := range markov.ClosedClasses(c.Len(), c.moves) {
		var share wide
		for _, state := range class {
			share = share.plus(named[state])
		}
		c.spread(share, class)
	}
	for state, mass := range named {
		if math.Abs(mass.float()-c.Stationary(state)) > Tolerance {
			return fmt.Errorf("the law is not stationary: it gives state %d the mass %.12g, where the chain needs %.12g", state, mass.float(), c.Stationary(state))
		}
	}
	normalise(c.law)
	return nil
}

// spread shares a mass out over a closed class, as its stationary law does.
func (c *Chain) spread(mass wide, class []int) {
	moves := make([]wideRow, len(class))
	for i, from := range class {
		moves[i] = newWideRow(len(class), func(j int) wide { return widen(c.rows[from][class[j]]) })
	}
	leaving := make([]wide, len(class))
	for k := len(class) - 1; k > 0; k-- {
		for j := range k {
			leaving[k] = leaving[k].plus(moves[k].at(j))
		}
		exits := newWideRow(k, func(j int) wide { return moves[k].at(j).over(leaving[k]) })
		for i := range k {
			moves[i].addMultiple(moves[i].at(k), exits)
		}
	}
	law := make([]wide, len(class))
	law[0] = widen(1)
	for k := 1; k < len(class); k++ {
		for i := range k {
			law[k] = law[k].plus(law[i].times(moves[i].at(k)))
		}
		law[k] = law[k].over(leaving[k])
	}
	normalise(law)
	for i, state := range class {
		c.law[state] = mass.times(law[i])
	}
}
