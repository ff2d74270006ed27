// Package sampler simulates Metropolis-Hastings chains in d dimensions, and
// gives the acceptance rate and speed of their limits as d grows.
//
// A [Target] is usually the one-dimensional factor h of the density
// h(x₁)…h(x_d). A [Sampler] is a proposal, with the scaling in d that the theory
// prescribes. It runs on any target that it [Sampler.Suits], as a block of
// independent [Chains]. For one [Config] and one sequence of calls, the chains
// take the same values, bit for bit, on every CPU.
package sampler

import (
	"fmt"
	"strings"
)

// A Sampler is a Metropolis-Hastings algorithm. Get one from [Samplers] or [Named].
type Sampler struct {
	Name  string // as typed on the command line
	Title string // as printed in a report

	// Exponent is the power of d that the mixing time grows with.
	Exponent float64
	// Sigma returns the proposal's standard deviation in each coordinate at
	// scale ell. It gives the same bits on every CPU.
	Sigma func(ell float64, dim int) float64
	// MinDim is the least dimension at which Sigma is defined.
	MinDim int
	// Share, if not 0, is the chance that a step touches a given coordinate, in any dimension.
	Share float64
	// Gradients, if not nil, returns the number of gradients in one step.
	Gradients func(sigma float64) int

	// limit, if not nil, returns the limit on any smooth product. A target may
	// know others.
	limit func(Target) Limit
	// checkScale, if not nil, refuses the scales that mean nothing.
	checkScale func(ell float64, dim int) error
	// own, if not nil, returns chains that stand in for a [Block], and
	// touches says how many coordinates one of their steps updates.
	own     func(Config) Chains
	touches func(sigma float64, dim int) int
	// usesGradient says whether chains carry the gradient of the log density.
	usesGradient bool
	// propose fills in the proposal for one tile of coordinates.
	propose func(*tile)
	// radial, if not nil, gives the sampler's form on the normal target: the
	// proposal is (1+pull) x + spread z, and the log acceptance ratio is
	// weight * (|y|² - |x|²).
	radial func(sigma float64) (pull, spread, weight float64)
}

// Samplers lists every sampler.
func Samplers() []Sampler {
	return []Sampler{rwm, mala, partialRWM, partialMALA, uniformRWM, shortRWM, coldMALA, hmc, barker, flip}
}

func (s Sampler) limitOn(t Target) func(Target) Limit {
	if limit := t.limits[s.Name]; limit != nil || t.special {
		return limit
	}
	return s.limit
}

// Suits returns an error unless the theory gives the sampler a limit on the target.
func (s Sampler) Suits(t Target) error {
	if s.limitOn(t) != nil {
		return nil
	}
	var targets, samplers []string
	for _, other := range Targets() {
		if s.limitOn(other) != nil {
			targets = append(targets, other.Name)
		}
	}
	for _, other := range Samplers() {
		if other.limitOn(t) != nil {
			samplers = append(samplers, other.Name)
		}
	}
	return fmt.Errorf("no limit is known for %s on the %s target: %[1]s goes with %[3]s, and that target with %[4]s",
		s.Name, t.Name, strings.Join(targets, ", "), strings.Join(samplers, ", "))
}

// Limit returns the sampler's limit on a target that it [Sampler.Suits].
func (s Sampler) Limit(t Target) Limit { return s.limitOn(t)(t) }

// CheckScale returns an error if the sampler has no proposal of scale ell in a dimension.
func (s Sampler) CheckScale(ell float64, dim int) error {
	if s.checkScale == nil {
		return nil
	}
	return s.checkScale(ell, dim)
}

// Named returns the sampler of that name, in any letter case.
func Named(name string) (Sampler, error) {
	return lookUp("sampler", name, Samplers(), func(s Sampler) string { return s.Name })
}

func lookUp[T any](kind, name string, list []T, nameOf func(T) string) (T, error) {
	names := make([]string, len(list))
	for i, item := range list {
		names[i] = nameOf(item)
		if strings.EqualFold(names[i], strings.TrimSpace(name)) {
			return item, nil
		}
	}
	var none T
	return none, fmt.Errorf("unknown %s %q: choose from %s", kind, name, strings.Join(names, ", "))
}
