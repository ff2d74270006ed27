package guard

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// Targets returns the protocol's five targets: normal, shifted, logistic, gumbel
// and beta. Each is a product of identical coordinates.
func Targets() []Target {
	shifted := normal.target("shifted")
	shifted.LogDensity = func(x []float64) float64 { return normal.logDensity(x) - 1000*float64(len(x)) }
	shifted.maxDim = 100 // beyond it, single precision has no digits left for a difference of log densities
	targets := []Target{normal.target("normal"), shifted, logistic.target("logistic"), gumbel.target("gumbel"), beta.target("beta")}
	targets[0].standard = true
	for i := range targets[1:] {
		targets[i+1].spared = true
	}
	return targets
}

// TargetsNamed returns the protocol's targets with the given names. The name "all" stands for the five.
func TargetsNamed(names ...string) ([]Target, error) {
	var known []string
	var chosen []Target
	for _, t := range Targets() {
		known = append(known, t.Name)
		if slices.Contains(names, t.Name) || slices.Contains(names, "all") {
			chosen = append(chosen, t)
		}
	}
	for _, name := range names {
		if name != "all" && !slices.Contains(known, name) {
			return nil, fmt.Errorf("unknown target %q: choose %s or all", name, strings.Join(known, ", "))
		}
	}
	return chosen, nil
}

// A productLaw has independent, identical coordinates. Its tails are far enough
// out for a density to underflow or a gradient to be clipped, yet near enough for
// the protocol's formulas, as written, not to overflow in single precision.
type productLaw struct {
	logDensity func(x []float64) float64
	gradient   func(grad, x []float64)
	// The rest describe one coordinate.
	draw  func(*rand.Rand) float64
	cdf   func(float64) float64
	mode  float64
	tails []float64
}

func (p productLaw) target(name string) Target {
	far := [][]float64{{p.mode}, append([]float64{p.mode}, p.tails...), slices.Repeat(p.tails[len(p.tails)-1:], 20)}
	for _, x := range p.tails {
		far = append(far, []float64{x})
	}
	draw := func(rng *rand.Rand, x []float64) {
		for i := range x {
			x[i] = p.draw(rng)
		}
	}
	return Target{Name: name, Draw: draw, LogDensity: p.logDensity, Gradient: p.gradient, Far: far, cdf: p.cdf}
}

var normal = productLaw{
	logDensity: func(x []float64) (sum float64) {
		for _, v := range x {
			sum -= v * v
		}
		return sum / 2
	},
	gradient: func(grad, x []float64) {
		for i, v := range x {
			grad[i] = -v
		}
	},
	draw:  (*rand.Rand).NormFloat64,
	cdf:   func(x float64) float64 { return math.Erfc(-x/math.Sqrt2) / 2 },
	tails: []float64{-6, 40},
}

var logistic = productLaw{
	logDensity: func(x []float64) float64 {
		sizes, logs := 0.0, logSum{factors: 1}
		for _, v := range x {
			sizes += math.Abs(v)
			logs = logs.plusLog(1 + math.Exp(-math.Abs(v)))
		}
		return -sizes - 2*logs.value()
	},
	gradient: func(grad, x []float64) {
		for i, v := range x {
			grad[i] = 2/(1+math.Exp(v)) - 1
		}
	},
	draw:  func(rng *rand.Rand) float64 { u := openUnit(rng); return math.Log(u / (1 - u)) },
	cdf:   func(x float64) float64 { return 1 / (1 + math.Exp(-x)) },
	tails: []float64{-40, 40},
}

var gumbel = productLaw{
	logDensity: func(x []float64) (sum float64) {
		for _, v := range x {
			sum -= v + math.Exp(-v)
		}
		return sum
	},
	gradient: func(grad, x []float64) {
		for i, v := range x {
			grad[i] = math.Exp(-v) - 1
		}
	},
	draw:  func(rng *rand.Rand) float64 { return -math.Log(-math.Log(openUnit(rng))) },
	cdf:   func(x float64) float64 { return math.Exp(-math.Exp(-x)) },
	tails: []float64{-7, -3, 40},
}

var beta = productLaw{
	logDensity: func(x []float64) float64 {
		logs := logSum{factors: 1}
		for _, v := range x {
			if v <= 0 || v >= 1 {
				return math.Inf(-1)
			}
			logs = logs.plusLog(v * (1 - v) * (1 - v))
		}
		return logs.value()
	},
	gradient: func(grad, x []float64) {
		for i, v := range x {
			grad[i] = 1/v - 2/(1-v)
		}
	},
	draw: func(rng *rand.Rand) float64 { // Beta(2, 3) is the second least of four uniforms
		a, b, c, d := openUnit(rng), openUnit(rng), openUnit(rng), openUnit(rng)
		return min(max(min(a, b), min(c, d)), max(a, b), max(c, d))
	},
	cdf:   func(x float64) float64 { return x * x * (6 - 8*x + 3*x*x) },
	mode:  1.0 / 3,
	tails: []float64{1.0 / 1024, 1 - 1.0/64, 1 - 1.0/1024},
}

// A logSum is logs + log(factors). It adds many logarithms for the price of a few.
type logSum struct{ logs, factors float64 }

func (s logSum) plusLog(x float64) logSum {
	if f := s.factors * x; f > 1e-200 && f < 1e200 {
		return logSum{s.logs, f}
	}
	return logSum{s.value(), x}
}

func (s logSum) value() float64 { return s.logs + math.Log(s.factors) }

// openUnit is uniform on (0, 1), and never either end.
func openUnit(rng *rand.Rand) float64 { return (float64(rng.Uint64()>>12) + 0.5) / (1 << 52) }
