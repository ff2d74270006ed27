package checks_test

import (
	"context"
	"fmt"
	"log"

	"github.com/mixbound/mixbound/checks"
	"github.com/mixbound/mixbound/fixtures"
)

func ExampleRun() {
	properties := []checks.Property{checks.Lemmas()[0], checks.Searches()[0]}
	results, err := checks.Run(context.Background(), checks.Oracle(), properties, checks.Options{Seed: 1, Cases: 100})
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range results {
		fmt.Printf("%s: %t\n", r.Property.Statement, r.Certified())
		if r.Refuted() {
			fmt.Println(r.Failure.Case)
			fmt.Println(r.Failure.Violation)
		}
	}
	// Output:
	// KR(μ) ≥ 0, with equality only for μ = 0: true
	// KR(μ − ν) = W₁(μ, ν) on every finite space: false
	// metric = [[0, 3], [3, 0]]
	// μ = [1, 0]
	// ν = [0, 1]
	// KR(μ − ν) = 2, but W₁(μ, ν) = 3
}

func ExampleRefute() {
	counterexamples, err := fixtures.Counterexamples()
	if err != nil {
		log.Fatal(err)
	}
	refutations, err := checks.Refute(context.Background(), checks.Oracle(), counterexamples[2])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(refutations[0].Violation)
	// Output: the distance from state 1 rises from 2/3 at step 0 to 3/4 at step 1
}
