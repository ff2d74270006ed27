package mixing

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mixbound/mixbound/numeric/distance"
	"github.com/mixbound/mixbound/numeric/sampler"
)

// autoregression has dim coordinates x ← ρx + √(1−ρ²)z. A step is taken with
// probability moves, by all of a chain's coordinates or by none, as in a
// Metropolis sampler.
type autoregression struct {
	rho, moves float64
	dim        int
	rng        *rand.Rand
	x          []float64
}

const testWidth = 4

func (a *autoregression) Width() int           { return testWidth }
func (a *autoregression) Watched() []float64   { return a.x }
func (a *autoregression) Set(states []float64) { copy(a.x, states) }

func (a *autoregression) Restart() {
	for i := range a.x {
		a.x[i] = a.rng.NormFloat64()
	}
}

func (a *autoregression) Advance(steps int) (accepted int64) {
	for c := range testWidth {
		rho := 1.0
		for range steps {
			if a.rng.Float64() < a.moves {
				rho *= a.rho
				accepted++
			}
		}
		sd := math.Sqrt(1 - rho*rho)
		for i := c; i < len(a.x) && sd > 0; i += testWidth {
			a.x[i] = rho*a.x[i] + sd*a.rng.NormFloat64()
		}
	}
	return accepted
}

func (a autoregression) experiment(method Method, steps []int, chains int) Experiment {
	return Experiment{
		Name: "autoregression", Dim: a.dim, Method: method, Steps: steps, Batches: batches, Chains: chains, StepCost: a.dim,
		Grid: gridFor(distuv.UnitNormal.CDF, distuv.UnitNormal.Quantile),
		Start: func(seed sampler.Seed) (sampler.Chains, error) {
			chains := a
			chains.rng, chains.x = rand.New(rand.NewChaCha8(seed)), make([]float64, a.dim*testWidth)
			return &chains, nil
		},
	}
}

// distance is a(n), which is also A(n), by quadrature of the known law. It uses
// neither the estimator's grid nor its solver, and is good to about 5e-5.
func (a autoregression) distance(t *testing.T, n int) float64 {
	t.Helper()
	const step, reach, stride = 0.01, 600, 4
	nodes, stationary, law := make([]float64, 2*reach+1), make([]float64, 2*reach+1), make([]float64, 2*reach+1)
	for j := range nodes {
		nodes[j] = float64(j-reach) * step
		stationary[j] = distuv.UnitNormal.Prob(nodes[j]) * step
	}
	average := 0.0
	for i := reach + stride/2; i < len(nodes)-100; i += stride { // the midpoint rule, over the positive half
		clear(law)
		for k := 0; k <= n; k++ {
			weight := math.Pow(a.moves, float64(k)) * math.Pow(1-a.moves, float64(n-k))
			for m := range k {
				weight *= float64(n-m) / float64(m+1)
			}
			if k == 0 || weight < 1e-9 {
				law[i] += weight
				continue
			}
			rho := math.Pow(a.rho, float64(k))
			given := distuv.Normal{Mu: rho * nodes[i], Sigma: math.Sqrt(1 - rho*rho)}
			for j, y := range nodes {
				law[j] += weight * given.Prob(y) * step
			}
		}
		kr, err := distance.LineKR(nodes, law, nodes, stationary)
		if err != nil {
			t.Fatal(err)
		}
		average += 2 * stride * stationary[i] * kr
	}
	return average
}

func (a autoregression) distances(t *testing.T, steps []int) []float64 {
	t.Helper()
	var all []float64
	for _, n := range steps {
		all = append(all, a.distance(t, n))
	}
	return all
}
