// Package markov reads off what depends only on which moves a finite Markov
// chain can make: its closed classes and their periods. The exact and the
// float64 chains share it.
package markov

import (
	"errors"
	"fmt"
	"math/big"
)

// Moves reports whether a chain can go from one state to another in one step.
type Moves func(from, to int) bool

// ClosedClasses returns the communicating classes that a chain on n states
// cannot leave, each in increasing order. Every one carries a stationary law
// of its own, and every stationary law is a mixture of those.
func ClosedClasses(n int, moves Moves) [][]int {
	// Warshall's transitive closure, on rows of bits.
	reach := make([]big.Int, n)
	for i := range n {
		for j := n - 1; j >= 0; j-- {
			if i == j || moves(i, j) {
				reach[i].SetBit(&reach[i], j, 1)
			}
		}
	}
	for k := range n {
		for i := range n {
			if reach[i].Bit(k) == 1 {
				reach[i].Or(&reach[i], &reach[k])
			}
		}
	}
	var classes [][]int
	for i := range n {
		if reach[i].TrailingZeroBits() != uint(i) {
			continue // a class is listed at its least state
		}
		var class []int
		closed := true
		for j := range n {
			if reach[i].Bit(j) == 1 {
				class = append(class, j)
				closed = closed && reach[j].Bit(i) == 1
			}
		}
		if closed {
			classes = append(classes, class)
		}
	}
	return classes
}

// ErrReducible is the error of a chain with more than one closed class.
var ErrReducible = errors.New("the chain is reducible")

// RecurrentClass returns the only closed class. With more than one, the
// stationary law is not determined, and the error says so.
func RecurrentClass(n int, moves Moves) ([]int, error) {
	classes := ClosedClasses(n, moves)
	if len(classes) > 1 {
		return nil, fmt.Errorf("%w (states %d and %d never reach each other), so its stationary law must be named",
			ErrReducible, classes[0][0], classes[1][0])
	}
	return classes[0], nil
}

// Period returns the least common multiple of the periods of the closed
// classes. The powers of the transition matrix converge exactly when it is 1.
func Period(n int, moves Moves) int {
	period := 1
	for _, class := range ClosedClasses(n, moves) {
		p := classPeriod(class, moves)
		period *= p / gcd(period, p)
	}
	return period
}

// classPeriod searches breadth first. The period is the greatest common
// divisor of the amounts by which moves fail to go one level down.
func classPeriod(class []int, moves Moves) int {
	level := map[int]int{class[0]: 0}
	period := 0
	for queue := []int{class[0]}; len(queue) > 0 && period != 1; queue = queue[1:] {
		from := queue[0]
		for _, to := range class {
			if !moves(from, to) {
				continue
			}
			if _, seen := level[to]; !seen {
				level[to] = level[from] + 1
				queue = append(queue, to)
			}
			period = gcd(period, level[from]+1-level[to])
		}
	}
	return period
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
