package guard

import (
	"math"
	"math/rand/v2"
)

// A reference is RWM or MALA written straight from the definition. It draws the
// twins that a kernel's steps are compared with.
type reference struct {
	target   Target
	sigma    float64
	langevin bool
	spare    [2]*site // scratch for run
}

// A site is a point, with the log density there and the mean of the proposal from it.
type site struct {
	x, mean    []float64
	logDensity float64
}

func newSite(dim int) *site { return &site{x: make([]float64, dim), mean: make([]float64, dim)} }

func newReference(t Target, sampler Sampler, dim int, sigma float64) *reference {
	return &reference{t, sigma, sampler == MALA, [2]*site{newSite(dim), newSite(dim)}}
}

// visit moves s to x, where the log density is as given.
func (r *reference) visit(s *site, x []float64, logDensity float64) *site {
	s.x, s.logDensity = x, logDensity
	if !r.langevin || math.IsInf(logDensity, -1) {
		copy(s.mean, x)
		return s
	}
	r.target.Gradient(s.mean, x)
	for i, slope := range s.mean {
		s.mean[i] = x[i] + r.sigma*r.sigma/2*slope
	}
	return s
}

// at returns a new site at x.
func (r *reference) at(x []float64) *site { return r.visit(newSite(len(x)), x, r.target.LogDensity(x)) }

// logRatio is the log of π(to) q(to, from) / π(from) q(from, to).
func (r *reference) logRatio(from, to *site) float64 {
	gain := to.logDensity - from.logDensity
	if !r.langevin {
		return gain
	}
	var squares float64
	for i, x := range from.x {
		forward, back := to.x[i]-from.mean[i], x-to.mean[i]
		squares += forward*forward - back*back
	}
	return gain + squares/(2*r.sigma*r.sigma)
}

// propose draws from the proposal at from, into a spare site other than that.
func (r *reference) propose(rng *rand.Rand, from *site) *site {
	to := r.spare[bit(from == r.spare[0])]
	for i, mean := range from.mean {
		to.x[i] = mean + r.sigma*rng.NormFloat64()
	}
	return r.visit(to, to.x, r.target.LogDensity(to.x))
}

// run returns the site reached after some steps. It is good until the next run.
func (r *reference) run(rng *rand.Rand, from *site, steps int) *site {
	for range steps {
		if to := r.propose(rng, from); -rng.ExpFloat64() < r.logRatio(from, to) {
			from = to
		}
	}
	return from
}
