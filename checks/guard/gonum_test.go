package guard_test

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/samplemv"
	"gonum.org/v1/gonum/stat/sampleuv"

	"github.com/mixbound/mixbound/checks/guard"
)

// These tests record what the guard finds in gonum v0.17.0, at its default
// inputs. If one fails after an upgrade, gonum may have mended the fault.

// refusing turns away the invalid requests on which gonum panics by design.
func refusing(f func(guard.Problem) (float64, error)) guard.Distance {
	return func(p guard.Problem) (guard.Answer, error) {
		if len(p.X) != len(p.A) || len(p.Y) != len(p.B) || floats.Sum(p.A) == 0 || floats.Sum(p.B) == 0 {
			return guard.Answer{}, errors.New("no measure")
		}
		value, err := f(p)
		return guard.Answer{Value: value}, err
	}
}

func wantProperties(t *testing.T, r guard.Report, want ...guard.Property) {
	t.Helper()
	t.Log(r)
	for _, property := range want {
		if !slices.Contains(properties(r), property) {
			t.Errorf("no failure of %s", property)
		}
	}
}

func TestGonumWassersteinDistance(t *testing.T) {
	wantProperties(t, checkW1(t, refusing(func(p guard.Problem) (float64, error) {
		return stat.WassersteinDistance(p.X, p.Y, p.A, p.B), nil
	}), guard.Options{}), guard.Unmodified, guard.NoPanic)
}

// Its dense simplex method is too slow for many atoms.
func TestGonumWassersteinDistanceND(t *testing.T) {
	wantProperties(t, checkW1(t, refusing(func(p guard.Problem) (float64, error) {
		return stat.WassersteinDistanceND(mat.NewDense(len(p.X), 1, p.X), mat.NewDense(len(p.Y), 1, p.Y), p.A, p.B, 1e-10)
	}), guard.Options{MaxAtoms: 4}), guard.Value)
}

type density func([]float64) float64

func (f density) LogProb(x []float64) float64 { return f(x) }

type scalarDensity func([]float64) float64

func (f scalarDensity) LogProb(x float64) float64 { return f([]float64{x}) }

// walk is the symmetric normal proposal, so its density cancels.
type walk struct {
	rng   *rand.Rand
	sigma float64
}

func (walk) ConditionalLogProb(_, _ float64) float64 { return 0 }
func (w walk) ConditionalRand(y float64) float64     { return y + w.sigma*w.rng.NormFloat64() }

type vectorWalk walk

func (vectorWalk) ConditionalLogProb(_, _ []float64) float64 { return 0 }
func (w vectorWalk) ConditionalRand(x, y []float64) []float64 {
	for j := range x {
		x[j] = walk(w).ConditionalRand(y[j])
	}
	return x
}

func TestGonumUnivariateMetropolisHastings(t *testing.T) {
	o := on("normal")
	o.Targets[0].Dim, o.Targets[0].Far = 1, nil
	kernel := func(burnIn bool) guard.Kernel {
		return func(r guard.Request) ([][]float64, error) {
			rng := rand.New(rand.NewPCG(r.Seed, 0))
			for _, x := range r.States {
				m := sampleuv.MetropolisHastings{Initial: x[0], Target: scalarDensity(r.Target.LogDensity), Proposal: walk{rng, r.Sigma}, Src: rng}
				if burnIn {
					m.BurnIn = r.Steps - 1
				}
				batch := make([]float64, r.Steps-m.BurnIn)
				m.Sample(batch)
				x[0] = batch[len(batch)-1]
			}
			return r.States, nil
		}
	}
	guard.TestKernel(t, guard.RWM, kernel(false), o)
	wantProperties(t, must(guard.CheckKernel(t.Context(), guard.RWM, kernel(true), o)), guard.Invariance)
}

func TestGonumMultivariateMetropolisHastings(t *testing.T) {
	guard.TestKernel(t, guard.RWM, func(r guard.Request) ([][]float64, error) {
		rng := rand.New(rand.NewPCG(r.Seed, 0))
		for _, x := range r.States {
			samplemv.MetropolisHastingser{
				Initial: slices.Clone(x), Target: density(r.Target.LogDensity), Proposal: vectorWalk{rng, r.Sigma}, Src: rng, BurnIn: r.Steps - 1,
			}.Sample(mat.NewDense(1, len(x), x))
		}
		return r.States, nil
	}, on("beta"))
}
