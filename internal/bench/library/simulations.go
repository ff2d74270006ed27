package main

import (
	"math"
	"strings"

	"github.com/mixbound/mixbound/numeric/diffusion"
	"github.com/mixbound/mixbound/numeric/interval"
	"github.com/mixbound/mixbound/numeric/mixing"
	"github.com/mixbound/mixbound/numeric/sampler"
)

var simulationEntries = []entry{
	{"`Sampler.Direct`, MALA on t5, a block for 100 steps: d", [3]int{1, 1301, 13001}, func(dim int) func() {
		s, c := configure("mala", "t5", dim)
		return func() { advance(must(s.Direct(c))) }
	}},
	{"`Sampler.Reduced`, RWM, the same: d", [3]int{7, 30011, 300007}, func(dim int) func() {
		s, c := configure("rwm", "normal", dim)
		return func() { advance(must(s.Reduced(c))) }
	}},
	{"`Sampler.Limit` and `Optimum`, for each sampler: targets", [3]int{1, 2, 20}, func(n int) func() {
		targets := sampler.Targets()
		return func() {
			for i := range n {
				for _, s := range sampler.Samplers() {
					if t := targets[i%len(targets)]; s.Suits(t) == nil {
						s.Limit(t).Optimum()
					}
				}
			}
		}
	}},
	{"`sampler.FromLogDensity`: terms", [3]int{1, 3, 30}, func(n int) func() {
		expression := strings.Repeat("-sqrt(1+x^2)", n)
		return func() { must(sampler.FromLogDensity(expression)) }
	}},
	{"`diffusion.New`, `Time` and `Distance`, logistic: times", [3]int{1, 31, 307}, func(n int) func() {
		target := must(sampler.TargetNamed("logistic"))
		return func() {
			curve := must(diffusion.New(target))
			end := must(curve.Time(0.1))
			for i := range n {
				must(curve.Distance(end * float64(i+1) / float64(n)))
			}
		}
	}},
	{"`mixing.Measure`, RWM on the logistic: d", [3]int{2, 37, 367}, func(dim int) func() {
		s, c := configure("rwm", "logistic", dim)
		return func() {
			must(mixing.Measure(ctx, mixing.Options{Sampler: s, Target: c.Target, Dims: []int{dim}, Workers: 1}))
		}
	}},
	{"`Setup.Pooled`, `Run` and `Estimate`, d = 37: pairs", [3]int{10_000, 300_007, 3_000_017}, func(pairs int) func() {
		s, c := configure("mala", "logistic", 37)
		setup := mixing.Setup{Name: "benchmark", Sampler: s, Target: c.Target, Dim: c.Dim, Sigma: c.Sigma}
		return func() {
			e := setup.Pooled(mixing.CurveSteps(10), mixing.Effort{Pairs: pairs})
			must(e.Estimate(tabulate(e.Batches, func(batch int) mixing.Counts { return must(e.Run(ctx, 1, batch, nil)) })))
		}
	}},
	{"`interval.Mean`, `Propagate` and `Interval`: batches", [3]int{2, 101, 1009}, func(n int) func() {
		a, b := weights(n), weights(n)
		return func() {
			interval.Propagate(func(x []float64) float64 { return math.Log(x[0] / x[1]) }, interval.Mean(a), interval.Mean(b)).Interval(0.99)
		}
	}},
}

func configure(name, target string, dim int) (sampler.Sampler, sampler.Config) {
	s, t := must(sampler.Named(name)), must(sampler.TargetNamed(target))
	return s, sampler.Config{Target: t, Dim: dim, Sigma: s.Sigma(mixing.OptimalEll(s, t), dim), Watch: 1, Seed: sampler.Derive(1, "benchmark", dim, 0)}
}

func advance(chains sampler.Chains) {
	chains.Restart()
	chains.Advance(100)
}
