package sampler

import (
	"fmt"
	"math"

	"github.com/mixbound/mixbound/internal/density"
	"github.com/mixbound/mixbound/internal/vec"
)

// A Hypothesis is one of the paper's assumptions on a target, checked numerically.
type Hypothesis = density.Hypothesis

// Custom is a target made from an expression, with what was found out about it.
type Custom struct {
	Target
	// I and K are the constants in the limits of RWM and MALA.
	I, K       float64
	Hypotheses []Hypothesis
}

// FromLogDensity returns the target whose log density, up to a constant, is an
// expression in x such as "-sqrt(1+x^2)". The density must be positive on the
// whole line. Unlike a listed target, it may give other bits on another CPU.
func FromLogDensity(expression string) (Custom, error) {
	d, err := density.New(expression)
	if err != nil {
		return Custom{}, fmt.Errorf("log density: %w", err)
	}
	target := Target{
		Name: expression, Title: "exp(" + expression + ")",
		Derivatives: d.Derivatives, CDF: d.CDF, Quantile: d.Quantile, mean: d.Mean,
		newFactor: func() factor { return customFactor{d.Formula.Summer(), d.Drawer()} },
	}
	roughness := func(s Sampler) float64 { return s.Limit(target).Roughness }
	return Custom{target, math.Pow(roughness(rwm), 2), roughness(mala), d.Hypotheses()}, nil
}

type customFactor struct {
	sum  func(sums *vec.Sums, grad, x []float64)
	fill func(x []float64, stream *vec.Stream)
}

func (f customFactor) logDensity(sums *vec.Sums, grad, x []float64) { f.sum(sums, grad, x) }
func (f customFactor) draw(x []float64, stream *vec.Stream)         { f.fill(x, stream) }
