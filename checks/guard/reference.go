package guard

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"
)

// A reference is RWM or MALA written straight from the definition. It draws the
// twins that a kernel's steps are compared with.
type reference struct {
	target   Target
	sigma    float64
	langevin bool
	from, to site // scratch
}

// A site is a point, with the log density there and the mean of the proposal from it.
type site struct {
	x, mean    []float64
	logDensity float64
}

func newReference(t Target, sampler Sampler, dim int, sigma float64) *reference {
	newSite := func() site { return site{x: make([]float64, dim), mean: make([]float64, dim)} }
	return &reference{t, sigma, sampler == MALA, newSite(), newSite()}
}

// visit moves s to x.
func (r *reference) visit(s *site, x []float64) {
	copy(s.x, x)
	s.logDensity = r.target.LogDensity(x)
	if !r.langevin || math.IsInf(s.logDensity, -1) {
		copy(s.mean, x)
		return
	}
	r.target.Gradient(s.mean, x)
	for i, slope := range s.mean {
		s.mean[i] = x[i] + r.sigma*r.sigma/2*slope
	}
}

// logRatio is the log of π(to) q(to, from) / π(from) q(from, to).
func (r *reference) logRatio() float64 {
	var squares float64
	for i, x := range r.from.x {
		forward, back := r.to.x[i]-r.from.mean[i], x-r.to.mean[i]
		squares += forward*forward - back*back
	}
	return r.to.logDensity - r.from.logDensity + squares/(2*r.sigma*r.sigma)
}

// propose draws r.to from the proposal at r.from.
func (r *reference) propose(rng *rand.Rand) {
	for i, mean := range r.from.mean {
		r.to.x[i] = mean + r.sigma*rng.NormFloat64()
	}
	r.visit(&r.to, r.to.x)
}

// run writes to end the state after some steps from start.
func (r *reference) run(rng *rand.Rand, end, start []float64, steps int) {
	r.visit(&r.from, start)
	for range steps {
		if r.propose(rng); -rng.ExpFloat64() < r.logRatio() {
			r.from, r.to = r.to, r.from
		}
	}
	copy(end, r.from.x)
}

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
	for factor := 16.0; factor > 1.03; factor = math.Sqrt(factor) {
		var accepted float64
		for _, x := range starts {
			r.visit(&r.from, x)
			r.propose(rng)
			if ratio := r.logRatio(); !math.IsNaN(ratio) {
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
