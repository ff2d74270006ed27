package guard_test

import (
	"context"
	"slices"
	"testing"

	"github.com/mixbound/mixbound/checks/guard"
	"github.com/mixbound/mixbound/numeric/distance"
	"github.com/mixbound/mixbound/numeric/sampler"
)

// These tests put the project's own floating-point code under guard.

func TestOurLineDistances(t *testing.T) {
	guard.TestLine(t, guard.W1, distance.LineW1, guard.Options{})
	guard.TestLine(t, guard.KR, distance.LineKR, guard.Options{})
}

func ourMatrix(p guard.Problem) (guard.Answer, error) {
	m, err := distance.NewMatrix(context.Background(), p.Cost)
	if err != nil {
		return guard.Answer{}, err
	}
	s, err := m.Solve(context.Background(), distance.Kind(p.Kind), p.A, p.B)
	answer := guard.Answer{Value: s.Value, Potential: s.Potential}
	if p.Kind == guard.W1 { // KR's plan leaves mass over
		answer.Coupling = slices.Collect(slices.Chunk(make([]float64, len(p.Cost)*len(p.Cost)), len(p.Cost)))
		for _, move := range s.Coupling {
			answer.Coupling[move.From][move.To] += move.Mass
		}
	}
	return answer, err
}

func TestOurMatrixDistances(t *testing.T) {
	guard.TestDistance(t, guard.W1, guard.Matrix, ourMatrix, guard.Options{})
	guard.TestDistance(t, guard.KR, guard.Matrix, ourMatrix, guard.Options{})
}

// Points on a line in the plane take the route for point clouds.
func TestOurCloudDistances(t *testing.T) {
	cloud := func(x, weights []float64) distance.Cloud {
		c := distance.Cloud{Weights: weights}
		for _, at := range x {
			c.Points = append(c.Points, []float64{1, at})
		}
		return c
	}
	for kind, metric := range map[guard.Kind]distance.Metric{guard.KR: "euclidean", guard.W1: "manhattan"} {
		guard.TestLine(t, kind, func(x, a, y, b []float64) (float64, error) {
			return distance.Between(t.Context(), distance.Kind(kind), metric, cloud(x, a), cloud(y, b))
		}, guard.Options{MaxAtoms: 257})
	}
}

// ourKernel runs the chains of a request in blocks, which hold one chain a column.
func ourKernel(s sampler.Sampler) guard.Kernel {
	return func(r guard.Request) ([][]float64, error) {
		dim := len(r.States[0])
		block, err := s.Direct(sampler.Config{
			Target: must(sampler.TargetNamed(r.Target.Name)), Dim: dim, Watch: dim, Sigma: r.Sigma, Seed: sampler.Derive(r.Seed, "guard", dim, 0),
		})
		if err != nil {
			return nil, err
		}
		block.Restart()
		width := block.Width()
		columns := slices.Clone(block.Watched())
		for chains := range slices.Chunk(r.States, width) {
			for c, x := range chains {
				for j := range x {
					columns[j*width+c] = x[j]
				}
			}
			block.Set(columns)
			block.Advance(r.Steps)
			ends := block.Watched()
			for c, x := range chains {
				for j := range x {
					x[j] = ends[j*width+c]
				}
			}
		}
		return r.States, nil
	}
}

func TestOurSamplers(t *testing.T) {
	for _, name := range []guard.Sampler{guard.RWM, guard.MALA} {
		guard.TestKernel(t, name, ourKernel(must(sampler.Named(string(name)))), on("normal", "logistic"))
	}
}

func BenchmarkDefaultDistanceRun(b *testing.B) {
	for name, run := range map[string]func(){
		"kr-line":   func() { guard.TestLine(quiet{b}, guard.KR, distance.LineKR, guard.Options{}) },
		"w1-line":   func() { guard.TestLine(quiet{b}, guard.W1, distance.LineW1, guard.Options{}) },
		"w1-matrix": func() { guard.TestDistance(quiet{b}, guard.W1, guard.Matrix, ourMatrix, guard.Options{}) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				run()
			}
		})
	}
}
