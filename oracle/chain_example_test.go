package oracle_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/mixbound/mixbound/oracle"
)

func ExampleNewChain() {
	r := big.NewRat
	chain, err := oracle.NewChain([][]*big.Rat{{r(3, 4), r(1, 4)}, {r(1, 2), r(1, 2)}}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(chain.Stationary(0), chain.Stationary(1), chain.Reversible())
	// Output: 2/3 1/3 true
}

func ExampleMetropolisHastings() {
	r := big.NewRat
	flip := [][]*big.Rat{{r(0, 1), r(1, 1)}, {r(1, 1), r(0, 1)}}
	chain, err := oracle.MetropolisHastings([]*big.Rat{r(3, 1), r(1, 1)}, flip)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(chain.Transition(0, 1).RatString(), chain.Transition(1, 0).RatString())
	// Output: 1/3 1
}

// One coordinate of a Metropolis chain on two bits is not Markov, and its
// distance a(n) rises at step 2. The distance A(n) never does.
func ExampleProcess_Curves() {
	r := big.NewRat
	o, t := r(0, 1), r(1, 3)
	chain, err := oracle.MetropolisHastings(
		[]*big.Rat{r(4, 9), r(2, 9), r(2, 9), r(1, 9)},
		[][]*big.Rat{{o, t, t, t}, {t, o, t, t}, {t, t, o, t}, {t, t, t, o}})
	if err != nil {
		log.Fatal(err)
	}
	bit, err := oracle.Line([]*big.Rat{r(0, 1), r(1, 1)})
	if err != nil {
		log.Fatal(err)
	}
	first, err := chain.Observe(bit, []int{0, 0, 1, 1})
	if err != nil {
		log.Fatal(err)
	}
	curves, err := first.Curves(context.Background(), 0, 1, 2, 3)
	if err != nil {
		log.Fatal(err)
	}
	for n, d := range curves {
		fmt.Println(n, d.Average.RatString(), d.AverageState.RatString())
	}
	// Output:
	// 0 4/9 4/9
	// 1 0 2/27
	// 2 1/54 1/54
	// 3 1/648 1/216
}
