package mutants

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mixbound/mixbound/checks/guard"
)

func rightKernels() []Entry {
	right := func(name string, sampler guard.Sampler, kernel guard.Kernel, targets ...string) Entry {
		return Entry{Name: name, Subject: string(sampler), run: onTargets(sampler, kernel, targets...)}
	}
	return []Entry{
		right("chain by chain, with one stream", guard.RWM, rwm.kernel, "shifted", "beta"),
		right("chain by chain, with one stream", guard.MALA, mala.kernel, "normal", "gumbel"),
		right("step by step in single precision, with Box-Muller noise", guard.RWM, singlePrecision(0), "logistic"),
		right("step by step in single precision, with Box-Muller noise", guard.MALA, singlePrecision(0.5), "shifted", "beta"),
		right("one random coordinate a step", guard.Any, randomScan, "gumbel"),
		right("a guided walk, which is not reversible", guard.Any, guidedWalk, "normal"),
		right("independent exact draws", guard.Any, exactDraws, "beta"),
	}
}

// singlePrecision is RWM, or with drift 1/2 MALA, written as vector code would be.
func singlePrecision(drift float32) guard.Kernel {
	return func(r guard.Request) ([][]float64, error) {
		var key [32]byte
		key[0], key[1], key[2], key[3] = byte(r.Seed), byte(r.Seed>>8), byte(r.Seed>>16), byte(r.Seed>>24)
		rng := rand.New(rand.NewChaCha8(key))
		d, sigma := densities[r.Target.Name], float32(r.Sigma)
		mean := func(x float32) float32 {
			if drift == 0 {
				return x
			}
			return x + drift*sigma*sigma*float32(d.slope(float64(x)))
		}
		y := make([]float32, len(r.States[0]))
		for range r.Steps {
			for _, state := range r.States {
				threshold := rng.Float32()
				var before, after, hastings float32
				for j := range state {
					x := float32(state[j])
					z := float32(math.Sqrt(2*rng.ExpFloat64()) * math.Cos(2*math.Pi*rng.Float64()))
					state[j], y[j] = float64(x), mean(x)+sigma*z
					before += float32(d.log(float64(x)))
					after += float32(d.log(float64(y[j])))
					back := (x - mean(y[j])) / sigma
					hastings += drift * (z*z - back*back)
				}
				if threshold < float32(math.Exp(float64(after-before+hastings))) {
					for j := range state {
						state[j] = float64(y[j])
					}
				}
			}
		}
		return r.States, nil
	}
}

// randomScan is Metropolis within Gibbs, with uniform proposals.
func randomScan(r guard.Request) ([][]float64, error) {
	d := densities[r.Target.Name]
	for i, x := range r.States {
		rng := keyed(r.Seed, i)
		for range r.Steps {
			j := rng.IntN(len(x))
			if y := x[j] + 3*r.Sigma*(2*rng.Float64()-1); -rng.ExpFloat64() < d.log(y)-d.log(x[j]) {
				x[j] = y
			}
		}
	}
	return r.States, nil
}

// guidedWalk moves each coordinate one way until a move is rejected, and then turns round.
func guidedWalk(r guard.Request) ([][]float64, error) {
	d, rng := densities[r.Target.Name], keyed(r.Seed, 0)
	for _, x := range slices.Backward(r.States) {
		for j := range x {
			direction := math.Copysign(r.Sigma, rng.Float64()-0.5)
			for range r.Steps {
				if y := x[j] + direction*rng.Float64(); -rng.ExpFloat64() < d.log(y)-d.log(x[j]) {
					x[j] = y
				} else {
					direction = -direction
				}
			}
		}
	}
	return r.States, nil
}

func exactDraws(r guard.Request) ([][]float64, error) {
	rng := keyed(r.Seed, 0)
	for _, x := range r.States {
		r.Target.Draw(rng, x)
	}
	return r.States, nil
}
