package chain_test

import (
	"context"
	"fmt"
	"log"

	"github.com/mixbound/mixbound/numeric/chain"
)

// The two states hardly ever meet, yet their masses have all their digits.
func ExampleNew() {
	c, err := chain.New([][]float64{{1, 1e-30}, {3e-30, 1}}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.12f %.12f\n", c.Stationary(0), c.Stationary(1))
	// Output: 0.750000000000 0.250000000000
}

func ExampleMetropolisHastings() {
	c, err := chain.MetropolisHastings([]float64{4, 1}, [][]float64{{0, 1}, {1, 0}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f %.2f\n", c.Transition(0, 1), c.Transition(1, 0))
	// Output: 0.25 1.00
}

// The distance from state 1 rises before it falls. Its average never rises.
func ExampleProcess_Curves() {
	c, err := chain.New([][]float64{{0.75, 0, 0.25}, {0, 0.25, 0.75}, {0.25, 0.75, 0}}, nil)
	if err != nil {
		log.Fatal(err)
	}
	line, err := chain.Line([]float64{0, 1, 2})
	if err != nil {
		log.Fatal(err)
	}
	p, err := c.Observe(line, nil)
	if err != nil {
		log.Fatal(err)
	}
	curves, err := p.Curves(context.Background(), 2)
	if err != nil {
		log.Fatal(err)
	}
	for n, d := range curves {
		fmt.Printf("%d %.4f %.4f\n", n, d.Average, d.FromState[1])
	}
	// Output:
	// 0 0.8889 0.6667
	// 1 0.5556 0.7500
	// 2 0.3889 0.2917
}
