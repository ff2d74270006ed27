package sampler

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// drifts gives each sampler's proposal mean as x + drift σ² g'(x).
var drifts = map[string]float64{"rwm": 0, "mala": 0.5}

// A reference is one chain, written straight from the definition of the
// Metropolis-Hastings algorithm. It shares no code with the simulation.
type reference struct {
	target       Target
	drift, sigma float64
	rng          *rand.Rand
}

func newReference(s Sampler, c Config) reference {
	return reference{c.Target, drifts[s.Name], c.Sigma, rand.New(rand.NewChaCha8(c.Seed))}
}

func (r reference) mean(x float64) float64 {
	return x + r.drift*r.sigma*r.sigma*r.target.Derivatives(x)[1]
}

// logRatio returns log π(y) q(y,x) - log π(x) q(x,y).
func (r reference) logRatio(x, y []float64) (sum float64) {
	logJoint := func(from, to float64) float64 {
		z := (to - r.mean(from)) / r.sigma
		return r.target.Derivatives(from)[0] - z*z/2
	}
	for i := range x {
		sum += logJoint(y[i], x[i]) - logJoint(x[i], y[i])
	}
	return sum
}

func (r reference) step(x []float64) []float64 {
	y := make([]float64, len(x))
	for i := range x {
		y[i] = r.mean(x[i]) + r.sigma*r.rng.NormFloat64()
	}
	if r.rng.Float64() < math.Exp(r.logRatio(x, y)) {
		return y
	}
	return x
}

// column returns one chain's watched coordinates.
func column(chains Chains, chain int) (x []float64) {
	watched := chains.Watched()
	for i := chain; i < len(watched); i += chains.Width() {
		x = append(x, watched[i])
	}
	return x
}

// Two samples of one law are this far apart with probability 1e-6: sqrt(log(2e6)/2).
const ksLimit = 2.69

// twoSampleKS returns the Kolmogorov-Smirnov distance, scaled for the sample sizes.
func twoSampleKS(a, b []float64) float64 {
	slices.Sort(a)
	slices.Sort(b)
	m, n := float64(len(a)), float64(len(b))
	return stat.KolmogorovSmirnov(a, nil, b, nil) * math.Sqrt(m*n/(m+n))
}

// oneSampleKS returns the scaled distance between a sample and a distribution function.
func oneSampleKS(x []float64, cdf func(float64) float64) (distance float64) {
	slices.Sort(x)
	n := float64(len(x))
	for i, v := range x {
		p := cdf(v)
		distance = max(distance, p-float64(i)/n, float64(i+1)/n-p)
	}
	return distance * math.Sqrt(n)
}

// lenient is a planted fault: it accepts too readily.
func lenient(logRatio []float64) {
	for i := range logRatio {
		logRatio[i] /= 2
	}
}
