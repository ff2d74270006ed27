package main

import (
	"log"
	"math"
	"math/rand/v2"

	"github.com/mixbound/mixbound/checks"
	"github.com/mixbound/mixbound/checks/guard"
	"github.com/mixbound/mixbound/fixtures"
	"github.com/mixbound/mixbound/numeric/distance"
)

var checkEntries = []entry{
	{"`checks.Run` on the lemmas: cases", [3]int{1, 101, 1009}, func(cases int) func() {
		return func() {
			must(checks.Run(ctx, checks.Oracle(), checks.Lemmas(), checks.Options{Cases: cases, Workers: 1}))
		}
	}},
	{"`fixtures.Counterexamples`, `checks.Refute` and `guard.NewVectors`: times", [3]int{1, 2, 20}, func(n int) func() {
		return func() {
			for range n {
				for _, c := range must(fixtures.Counterexamples()) {
					must(checks.Refute(ctx, checks.Oracle(), c))
				}
				must(guard.NewVectors())
			}
		}
	}},
	{"`guard.CheckDistance`, KR on the line: most atoms", [3]int{2, 2500, 25000}, func(atoms int) func() {
		return guardDistance(guard.Line, atoms, func(p guard.Problem) (guard.Answer, error) {
			value, err := distance.LineKR(p.X, p.A, p.Y, p.B)
			return guard.Answer{Value: value}, err
		})
	}},
	{"`guard.CheckDistance`, KR on a matrix: most atoms", [3]int{2, 130, 1300}, func(atoms int) func() {
		return guardDistance(guard.Matrix, atoms, func(p guard.Problem) (guard.Answer, error) {
			m, err := distance.NewMatrix(ctx, p.Cost)
			if err != nil {
				return guard.Answer{}, err
			}
			s, err := m.Solve(ctx, distance.KR, p.A, p.B)
			return guard.Answer{Value: s.Value}, err
		})
	}},
	{"`guard.CheckKernel`, a plain RWM on five targets: budget", [3]int{1, 2, 20}, func(budget int) func() {
		return func() { passed(guard.CheckKernel(ctx, guard.RWM, randomWalk, guard.Options{Budget: budget})) }
	}},
}

func guardDistance(space guard.Space, atoms int, f guard.Distance) func() {
	return func() { passed(guard.CheckDistance(ctx, guard.KR, space, f, guard.Options{MaxAtoms: atoms})) }
}

// passed stops the benchmark on a failure, which would have cut the run short.
func passed(report guard.Report, err error) {
	if check(err); !report.OK {
		log.Fatal(report)
	}
	must(report.JUnit())
}

func randomWalk(r guard.Request) ([][]float64, error) {
	rng, y := rand.New(rand.NewPCG(r.Seed, 0)), make([]float64, len(r.States[0]))
	for _, x := range r.States {
		here := r.Target.LogDensity(x)
		for range r.Steps {
			for j := range y {
				y[j] = x[j] + r.Sigma*rng.NormFloat64()
			}
			if there := r.Target.LogDensity(y); math.Log(rng.Float64()) < there-here {
				here = there
				copy(x, y)
			}
		}
	}
	return r.States, nil
}
