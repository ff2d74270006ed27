package oracle_test

import (
	"context"
	"fmt"
	"log"
	"math/big"

	"github.com/mixbound/mixbound/oracle"
	"github.com/mixbound/mixbound/oracle/certificate"
)

func ExampleKR() {
	line, err := oracle.Line([]*big.Rat{big.NewRat(0, 1), big.NewRat(1, 1), big.NewRat(5, 1)})
	if err != nil {
		log.Fatal(err)
	}
	mu, err := oracle.NewMeasure(line, []*big.Rat{big.NewRat(1, 1), big.NewRat(-1, 2), big.NewRat(-1, 2)})
	if err != nil {
		log.Fatal(err)
	}
	s, err := oracle.KR(mu)
	if err != nil {
		log.Fatal(err)
	}
	// Half of the mass moves one step. The rest is cheaper to destroy and create than to move.
	fmt.Println(s.Value, s.Potential, s.Flow)
	// Output: 3/2 [1/1 0/1 -1/1] [{0 1 1/2}]
}

func ExampleW1() {
	zero, one, three := new(big.Rat), big.NewRat(1, 1), big.NewRat(3, 1)
	space, err := oracle.NewSpace([][]*big.Rat{{zero, three}, {three, zero}})
	if err != nil {
		log.Fatal(err)
	}
	mu, _ := oracle.NewMeasure(space, []*big.Rat{one, zero})
	nu, _ := oracle.NewMeasure(space, []*big.Rat{zero, one})
	w1, _ := oracle.W1(mu, nu)
	kr, _ := oracle.KR(mu.Sub(nu))
	tv, _ := oracle.TV(mu.Sub(nu))
	fmt.Println(w1.Value, kr.Value, tv.Value)
	// Output: 3/1 2/1 2/1
}

func ExampleClouds() {
	zero, one := new(big.Rat), big.NewRat(1, 1)
	a := oracle.Cloud{Points: [][]*big.Rat{{zero, zero}, {one, one}}, Weights: []*big.Rat{big.NewRat(2, 1), one}}
	b := oracle.Cloud{Points: [][]*big.Rat{{zero, zero}}}
	for _, metric := range []certificate.Metric{certificate.Manhattan, certificate.Euclidean} {
		e, err := oracle.Clouds(context.Background(), certificate.W1, metric, a, b)
		if err != nil {
			log.Fatal(err)
		}
		if e.Exact() {
			fmt.Println(metric, e.Low)
		} else {
			fmt.Println(metric, e.Low.FloatString(30), e.High.FloatString(30))
		}
	}
	// Output:
	// manhattan 2/3
	// euclidean 0.471404520791031682933896241403 0.471404520791031682933896241403
}

func ExampleHistograms() {
	zero, one, three := new(big.Rat), big.NewRat(1, 1), big.NewRat(3, 1)
	rho := [][]*big.Rat{{zero, three}, {three, zero}}
	s, err := oracle.Histograms(context.Background(), certificate.W1, rho, []*big.Rat{one, one}, []*big.Rat{one, three})
	fmt.Println(s.Value, err)
	// Output: 3/4 <nil>
}
