package guard

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// A Target is a law on R^d that a kernel should leave invariant.
// It need not be a product.
type Target struct {
	Name string
	// Dim is the dimension, or 0 if the functions below take any from 1 to 1000.
	Dim int
	// Draw fills x with an exact draw.
	Draw func(rng *rand.Rand, x []float64)
	// LogDensity is the log density up to a constant, and -Inf outside the support.
	// It may be nil if the sampler is [Any].
	LogDensity func(x []float64) float64
	// Gradient fills grad with the gradient of LogDensity at x. Only [MALA] needs it.
	Gradient func(grad, x []float64)
	// Far lists starts in the tails or near the boundary, where the one-step law is also tested.
	Far [][]float64

	cdf    func(float64) float64 // of one coordinate, for the protocol's product targets
	maxDim int                   // if not 0, experiments in more dimensions are left out
	spared bool                  // the dear experiments are left to the normal target
}

// Targets returns the protocol's five targets: normal, shifted, logistic, gumbel
// and beta. Each is a product of identical coordinates.
func Targets() []Target {
	normal := marginal{
		draw:       (*rand.Rand).NormFloat64,
		logDensity: func(x float64) float64 { return -x * x / 2 },
		slope:      func(x float64) float64 { return -x },
		cdf:        func(x float64) float64 { return math.Erfc(-x/math.Sqrt2) / 2 },
		mode:       0,
		tails:      []float64{-6, 40},
	}
	shifted := normal
	shifted.logDensity = func(x float64) float64 { return -x*x/2 - 1000 }
	shifted.maxDim = 100 // beyond it, single precision has no digits left for a difference of log densities
	logistic := marginal{
		draw:       func(rng *rand.Rand) float64 { u := openUnit(rng); return math.Log(u / (1 - u)) },
		logDensity: func(x float64) float64 { return -math.Abs(x) - 2*math.Log1p(math.Exp(-math.Abs(x))) },
		slope:      func(x float64) float64 { return -math.Tanh(x / 2) },
		cdf:        func(x float64) float64 { return 1 / (1 + math.Exp(-x)) },
		mode:       0,
		tails:      []float64{-40, 40},
	}
	gumbel := marginal{
		draw:       func(rng *rand.Rand) float64 { return -math.Log(-math.Log(openUnit(rng))) },
		logDensity: func(x float64) float64 { return -x - math.Exp(-x) },
		slope:      func(x float64) float64 { return math.Exp(-x) - 1 },
		cdf:        func(x float64) float64 { return math.Exp(-math.Exp(-x)) },
		mode:       0,
		tails:      []float64{-7, -3, 40},
	}
	beta := marginal{
		draw: func(rng *rand.Rand) float64 { // Beta(2, 3) is the second least of four uniforms
			a, b, c, d := openUnit(rng), openUnit(rng), openUnit(rng), openUnit(rng)
			return min(max(min(a, b), min(c, d)), max(a, b), max(c, d))
		},
		logDensity: func(x float64) float64 {
			if x <= 0 || x >= 1 {
				return math.Inf(-1)
			}
			return math.Log(x * (1 - x) * (1 - x))
		},
		slope: func(x float64) float64 { return 1/x - 2/(1-x) },
		cdf:   func(x float64) float64 { return x * x * (6 - 8*x + 3*x*x) },
		mode:  1.0 / 3,
		tails: []float64{1.0 / 1024, 1 - 1.0/64, 1 - 1.0/1024},
	}
	targets := []Target{
		normal.product("normal"), shifted.product("shifted"), logistic.product("logistic"),
		gumbel.product("gumbel"), beta.product("beta"),
	}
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

// A marginal is the law of one coordinate. Its tails are far enough out for a
// density to underflow or a gradient to be clipped, yet near enough for the
// protocol's formulas, as written, not to overflow in single precision.
type marginal struct {
	draw                   func(*rand.Rand) float64
	logDensity, slope, cdf func(float64) float64
	mode                   float64
	tails                  []float64
	maxDim                 int
}

func (m marginal) product(name string) Target {
	far := [][]float64{{m.mode}, append([]float64{m.mode}, m.tails...), slices.Repeat(m.tails[len(m.tails)-1:], 20)}
	for _, x := range m.tails {
		far = append(far, []float64{x})
	}
	return Target{
		Name: name,
		Draw: func(rng *rand.Rand, x []float64) {
			for i := range x {
				x[i] = m.draw(rng)
			}
		},
		LogDensity: func(x []float64) (sum float64) {
			for _, xi := range x {
				sum += m.logDensity(xi)
			}
			return sum
		},
		Gradient: func(grad, x []float64) {
			for i, xi := range x {
				grad[i] = m.slope(xi)
			}
		},
		Far:    far,
		cdf:    m.cdf,
		maxDim: m.maxDim,
	}
}

// openUnit is uniform on (0, 1), and never either end.
func openUnit(rng *rand.Rand) float64 { return (float64(rng.Uint64()>>12) + 0.5) / (1 << 52) }

// draws returns n exact draws in the given dimension.
func (t Target) draws(rng *rand.Rand, n, dim int) [][]float64 {
	flat := make([]float64, n*dim)
	rows := slices.Collect(slices.Chunk(flat, dim))
	for _, row := range rows {
		t.Draw(rng, row)
	}
	return rows
}

// supports reports whether x has positive density, as far as the target can tell.
func (t Target) supports(x []float64) bool {
	return t.LogDensity == nil || t.LogDensity(x) > math.Inf(-1)
}

// suits says why t cannot be used to test the sampler, if it cannot.
func (t Target) suits(sampler Sampler) error {
	switch {
	case t.Name == "" || t.Draw == nil || t.Dim < 0:
		return fmt.Errorf("target %q needs a Name, a Draw and a Dim that is not negative", t.Name)
	case sampler != Any && t.LogDensity == nil:
		return fmt.Errorf("target %q needs a LogDensity to test %s", t.Name, sampler)
	case sampler == MALA && t.Gradient == nil:
		return fmt.Errorf("target %q needs a Gradient to test %s", t.Name, sampler)
	}
	for _, x := range t.Far {
		if len(x) == 0 || t.Dim > 0 && len(x) != t.Dim || !t.supports(x) {
			return fmt.Errorf("target %q has a Far point outside its support: %v", t.Name, x)
		}
	}
	return nil
}
