package main

import (
	"github.com/mixbound/mixbound/numeric/chain"
	"github.com/mixbound/mixbound/oracle"
)

var (
	chainSizes      = [3]int{2, 53, 521}
	exactChainSizes = [3]int{2, 23, 233}
)

var chainEntries = []entry{
	{"`chain.New`, `Period` and `Reversible`: states", [3]int{2, 199, 1999}, func(n int) func() {
		rows := walk(n)
		return func() {
			c := must(chain.New(rows, nil))
			_, _ = c.Period(), c.Reversible()
		}
	}},
	{"`chain.MetropolisHastings`: states", [3]int{2, 199, 1999}, func(n int) func() {
		target, proposal := weights(n), walk(n)
		return func() { must(chain.MetropolisHastings(target, proposal)) }
	}},
	{"`chain` curves to step 50, on the line: states", chainSizes, func(n int) func() { return curves(must(chain.Line(spaced(n)))) }},
	{"`chain` curves to step 50, under a metric: states", chainSizes, func(n int) func() { return curves(must(chain.NewSpace(ctx, metric(n)))) }},

	{"`oracle.NewChain`, `Period` and `Reversible`: states", exactChainSizes, func(n int) func() {
		rows := exactRows(walk(n))
		return func() {
			c := must(oracle.NewChain(rows, nil))
			_, _ = c.Period(), c.Reversible()
		}
	}},
	{"`oracle.MetropolisHastings` and `Product` with 3 states: states", exactChainSizes, func(n int) func() {
		target, proposal, other := exactly(weights(n)), exactRows(walk(n)), must(oracle.NewChain(exactRows(walk(3)), nil))
		return func() { oracle.Product(must(oracle.MetropolisHastings(target, proposal)), other) }
	}},
	{"`oracle` curves to step 5, on the line: states", exactChainSizes, func(n int) func() { return exactCurves(must(oracle.Line(exactly(spaced(n))))) }},
	{"`oracle` curves to step 5, under a metric: states", exactChainSizes, func(n int) func() { return exactCurves(must(oracle.NewSpace(exactRows(metric(n))))) }},
}

func curves(s *chain.Space) func() {
	c := must(chain.New(walk(s.Len()), nil))
	return func() { must(must(c.Observe(s, nil)).Curves(ctx, 50)) }
}

func exactCurves(s *oracle.Space) func() {
	c := must(oracle.NewChain(exactRows(walk(s.Len())), nil))
	return func() { must(must(c.Observe(s, nil)).Curves(ctx, 0, 1, 2, 3, 4, 5)) }
}
