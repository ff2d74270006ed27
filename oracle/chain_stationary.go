package oracle

import (
	"fmt"
	"math/big"

	"github.com/mixbound/mixbound/internal/markov"
)

// The stationary law lives on the one closed class. There, write row i of the
// transition matrix as integers M(i,·) over a denominator d(i). Then πP = π
// says yL = 0, for y(i) = π(i)/d(i) and the integer matrix L = diag(d) - M.
//
// L is the Laplacian of a strongly connected graph. Its proper principal minors
// are positive, so elimination needs no pivoting, and by the matrix-tree theorem
// those of order n-1 are a solution y in integers. Bareiss's elimination keeps
// every entry a minor of L, so each division below is exact and no number grows
// beyond the size of the answer.
//
// None of this is trusted: NewChain multiplies the result by P.

func (c *Chain) solveStationary() (scaledRow, error) {
	class, err := markov.RecurrentClass(c.Len(), c.moves)
	if err != nil {
		return scaledRow{}, err
	}
	laplacian := make([][]big.Int, len(class))
	for i, from := range class {
		laplacian[i] = make([]big.Int, len(class))
		for j, to := range class {
			laplacian[i][j].Neg(&c.rows[from].num[to])
		}
		laplacian[i][i].Add(&laplacian[i][i], c.rows[from].den)
	}

	law := scaledRow{num: make([]big.Int, c.Len())}
	content := new(big.Int)
	for i, y := range leftNullVector(laplacian) {
		content.GCD(nil, nil, content, law.num[class[i]].Mul(y, c.rows[class[i]].den))
	}
	for i := range law.num {
		law.num[i].Quo(&law.num[i], content)
	}
	law.den = law.sum()
	return law, nil
}

// leftNullVector returns y with yL = 0, and overwrites L.
func leftNullVector(l [][]big.Int) []*big.Int {
	previous := big.NewInt(1)
	var kept, removed big.Int
	for k := len(l) - 1; k > 0; k-- {
		for i := range k {
			for j := range k {
				kept.Mul(&l[i][j], &l[k][k])
				l[i][j].Quo(kept.Sub(&kept, removed.Mul(&l[i][k], &l[k][j])), previous)
			}
		}
		previous = &l[k][k]
	}
	y := []*big.Int{previous}
	for k := 1; k < len(l); k++ {
		inflow := new(big.Int)
		for i := range k {
			inflow.Sub(inflow, removed.Mul(y[i], &l[i][k]))
		}
		y = append(y, inflow.Quo(inflow, &l[k][k]))
	}
	return y
}

func (c *Chain) checkStationary() error {
	next := c.stationary.times(c.rows)
	change := next.minus(c.stationary)
	for j := range change.num {
		if change.num[j].Sign() != 0 {
			return fmt.Errorf("the law is not stationary: one step takes the mass of state %d from %s to %s",
				j, asTyped(c.Stationary(j)), asTyped(next.at(j)))
		}
	}
	return nil
}
