package guard

import (
	"fmt"
	"math"
	"math/rand/v2"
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

	cdf      func(float64) float64 // of one coordinate, for the protocol's product targets
	maxDim   int                   // if not 0, experiments in more dimensions are left out
	spared   bool                  // the dear experiments are left to the normal target
	standard bool                  // it is the standard normal law
}

// draws returns n exact draws in the given dimension.
func (t Target) draws(rng *rand.Rand, n, dim int) [][]float64 {
	flat, rows := make([]float64, n*dim), make([][]float64, n)
	for i := range rows {
		rows[i], flat = flat[:dim:dim], flat[dim:]
		t.Draw(rng, rows[i])
	}
	return rows
}

// logDensity is LogDensity, or 0 if the target has none.
func (t Target) logDensity(x []float64) float64 {
	if t.LogDensity == nil {
		return 0
	}
	return t.LogDensity(x)
}

// supported reports whether a point with this log density is in the support.
func supported(logDensity float64) bool { return logDensity > math.Inf(-1) }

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
		if len(x) == 0 || t.Dim > 0 && len(x) != t.Dim || !supported(t.logDensity(x)) {
			return fmt.Errorf("target %q has a Far point outside its support: %v", t.Name, x)
		}
	}
	return nil
}
