package guard

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"
)

// A scale is what a pilot sample tells of a target in one dimension. It shapes
// the tests and has no bearing on their validity, so it does not depend on the seed.
type scale struct {
	mean, sd []float64 // of each coordinate
	edges    []float64 // quantiles of the standardised coordinates, at binLevels
	sigma    float64   // a step size at which the sampler mixes well
}

var binLevels = [...]float64{0.001, 0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99, 0.999}

func newScale(t Target, sampler Sampler, dim int) *scale {
	rng := stream(0, "pilot", t.Name, dim)
	pilot := t.draws(rng, max(32, 12_000/dim), dim)
	s := &scale{mean: make([]float64, dim), sd: make([]float64, dim)}
	column := make([]float64, len(pilot))
	for j := range dim {
		for i, row := range pilot {
			column[i] = row[j]
		}
		s.mean[j], s.sd[j] = stat.MeanStdDev(column, nil)
	}
	var pooled []float64
	for _, row := range pilot[:max(1, 4000/dim)] {
		for j, x := range row {
			pooled = append(pooled, (x-s.mean[j])/s.sd[j])
		}
	}
	slices.Sort(pooled)
	for _, level := range binLevels {
		s.edges = append(s.edges, stat.Quantile(level, stat.Empirical, pooled, nil))
	}
	s.sigma = 2 * slices.Min(s.sd) / math.Sqrt(float64(dim))
	if t.LogDensity != nil {
		s.sigma = tune(t, sampler, rng, pilot[:max(12, 400/dim)], s.sigma)
	}
	return s
}

// tune finds by bisection, within a factor 256 of guess, a step size with a
// moderate acceptance rate. An unnamed sampler gets that of RWM.
func tune(t Target, sampler Sampler, rng *rand.Rand, starts [][]float64, guess float64) float64 {
	wanted := 0.35
	if sampler == MALA {
		wanted = 0.6
	}
	r := newReference(t, sampler, len(starts[0]), guess)
	var sites []*site
	for _, x := range starts {
		sites = append(sites, r.at(x))
	}
	for factor := 16.0; factor > 1.03; factor = math.Sqrt(factor) {
		var accepted float64
		for _, from := range sites {
			r.visit(from, from.x, from.logDensity) // the proposal's mean depends on sigma
			if ratio := r.logRatio(from, r.propose(rng, from)); !math.IsNaN(ratio) {
				accepted += math.Exp(min(ratio, 0))
			}
		}
		if accepted > wanted*float64(len(starts)) {
			r.sigma *= factor
		} else {
			r.sigma /= factor
		}
	}
	return r.sigma
}

// rounded keeps the given number of significant decimal digits.
func rounded(x float64, digits int) float64 {
	short, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', digits, 64), 64) // its own output always parses
	return short
}
