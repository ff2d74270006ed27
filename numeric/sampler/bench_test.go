package sampler

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// run times chains that restart every few mixing times, as the estimator's do.
func run(b *testing.B, chains Chains, steps, updatesPerStep int) {
	for b.Loop() {
		chains.Restart()
		chains.Advance(steps)
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*steps*updatesPerStep*chains.Width()), "ns/update")
}

func BenchmarkDirect(b *testing.B) {
	for _, s := range Samplers() {
		for _, target := range slices.DeleteFunc(Targets(), func(t Target) bool { return s.Suits(t) != nil }) {
			for _, dim := range []int{10, 100, 512, 513, 1000, 30_000, 1_000_000} {
				b.Run(fmt.Sprintf("%s/%s/%d", s.Name, target.Name, dim), func(b *testing.B) {
					steps := min(int(3*math.Pow(float64(dim), s.Exponent)), 50_000_000/dim)
					run(b, start(b, s, optimal(s, target, dim)), steps, dim)
				})
			}
		}
	}
}

func BenchmarkReduced(b *testing.B) {
	for _, dim := range []int{10, 1_000_000} {
		b.Run(fmt.Sprint(dim), func(b *testing.B) { run(b, reduce(b, rwm, optimal(rwm, normal, dim)), 1000, 1) })
	}
}

// BenchmarkPlainLoop is what the portable path must match: run both with
// GODEBUG=cpu.avx2=off.
func BenchmarkPlainLoop(b *testing.B) {
	const dim = 100
	rng := rand.New(rand.NewPCG(1, 2))
	x, y, here := make([]float64, dim), make([]float64, dim), 0.0
	for b.Loop() {
		there := 0.0
		for i := range x {
			y[i] = x[i] + 0.238*rng.NormFloat64()
			there -= y[i] * y[i] / 2
		}
		if there-here > -rng.ExpFloat64() {
			x, y, here = y, x, there
		}
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*dim), "ns/update")
}

// optimal configures a sampler at its best scale, watching one coordinate.
func optimal(s Sampler, target Target, dim int) Config {
	return Config{
		Target: target, Dim: dim, Sigma: s.Sigma(s.Limit(target).Optimum(), dim), Watch: 1,
		Seed: Derive(1, s.Name+" "+target.Name, dim, 0),
	}
}

func direct(tb testing.TB, s Sampler, c Config) *Block {
	tb.Helper()
	block, err := s.Direct(c)
	if err != nil {
		tb.Fatal(err)
	}
	return block
}

func start(tb testing.TB, s Sampler, c Config) Chains {
	tb.Helper()
	chains, err := s.Start(c)
	if err != nil {
		tb.Fatal(err)
	}
	return chains
}

func reduce(tb testing.TB, s Sampler, c Config) Chains {
	tb.Helper()
	chains, err := s.Reduced(c)
	if err != nil {
		tb.Fatal(err)
	}
	return chains
}
