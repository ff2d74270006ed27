package guard_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/mixbound/mixbound/checks/guard"
)

// A lazy kernel leaves some of many chains in place. That must not earn it one request so large that a slow program times out.
func TestALazyKernelGetsNoHugeRequest(t *testing.T) {
	guard.TestKernel(t, guard.Any, func(r guard.Request) ([][]float64, error) {
		if len(r.States)*r.Steps > 150_000 {
			return nil, errors.New("too much work for one request")
		}
		rng := rand.New(rand.NewPCG(r.Seed, 1))
		for _, x := range r.States {
			if rng.Float64() < 1-math.Pow(0.9, float64(r.Steps)) {
				r.Target.Draw(rng, x)
			}
		}
		return r.States, nil
	}, on("normal"))
}

// On so thin a ridge even the guard's shortest steps are seldom accepted, and one more often moves no chain.
func TestRWMOnAThinRidge(t *testing.T) {
	const width = 6e-7
	ridge := guard.Target{
		Name: "ridge",
		Dim:  2,
		Draw: func(rng *rand.Rand, x []float64) {
			x[0] = rng.NormFloat64()
			x[1] = x[0] + width*rng.NormFloat64()
		},
		LogDensity: func(x []float64) float64 { z := (x[1] - x[0]) / width; return -(x[0]*x[0] + z*z) / 2 },
	}
	stepByStep := func(r guard.Request) ([][]float64, error) { // so that a longer run continues a shorter one
		seeds := rand.New(rand.NewPCG(r.Seed, 1))
		for range r.Steps {
			must(randomWalk(guard.Request{Target: r.Target, Sigma: r.Sigma, Steps: 1, Seed: seeds.Uint64(), States: r.States}))
		}
		return r.States, nil
	}
	for seed := range uint64(4) {
		guard.TestKernel(t, guard.RWM, stepByStep, guard.Options{Seed: seed, Targets: []guard.Target{ridge}})
	}
}

// A time in seconds, say, moves by far less than single precision could show.
func TestRWMFarFromTheOrigin(t *testing.T) {
	const epoch = 1.7e9
	guard.TestKernel(t, guard.RWM, randomWalk, guard.Options{Targets: []guard.Target{{
		Name:       "time and size",
		Dim:        2,
		Draw:       func(rng *rand.Rand, x []float64) { x[0], x[1] = epoch+rng.NormFloat64(), rng.NormFloat64() },
		LogDensity: func(x []float64) float64 { return -((x[0]-epoch)*(x[0]-epoch) + x[1]*x[1]) / 2 },
	}}})
}
