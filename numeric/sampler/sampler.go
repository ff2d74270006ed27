// Package sampler simulates Metropolis-Hastings chains on product targets, and
// gives the acceptance rate and speed of their diffusion limits.
//
// A [Target] is the one-dimensional factor h of the density h(x₁)…h(x_d). A
// [Sampler] is a proposal, with the scaling in d that the theory prescribes. Any
// sampler runs on any target, as a block of independent [Chains] that start in
// stationarity. For one [Config] and one sequence of calls, the chains take the
// same values, bit for bit, on every CPU.
package sampler

import (
	"fmt"
	"math"
	"strings"

	"github.com/mixbound/mixbound/internal/vec"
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
	// Limit returns the diffusion limit on a target.
	Limit func(Target) Limit

	// usesGradient says whether chains carry the gradient of the log density.
	usesGradient bool
	// propose fills in the proposal for one tile of coordinates.
	propose func(*tile)
	// radial, if not nil, gives the sampler's form on the normal target: the
	// proposal is (1+pull) x + sigma z, and the log acceptance ratio is
	// weight * (|y|² - |x|²).
	radial func(sigma float64) (pull, weight float64)
}

// Samplers lists every sampler.
func Samplers() []Sampler { return []Sampler{rwm, mala} }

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

// rwm proposes y = x + σz. Its limit is that of Roberts, Gelman and Gilks (1997).
var rwm = Sampler{
	Name:     "rwm",
	Title:    "RWM",
	Exponent: 1,
	Sigma:    func(ell float64, dim int) float64 { return ell / math.Sqrt(float64(dim-1)) },
	MinDim:   2,
	Limit: func(t Target) Limit {
		information := t.expect(func(g [4]float64) float64 { return g[1] * g[1] })
		return Limit{Roughness: math.Sqrt(information), Power: 1}
	},
	propose: func(t *tile) {
		t.stream.Normals(t.noise)
		vec.AddScaled(t.y, t.x, t.noise, t.sigma)
		t.factor.logDensity(&t.logDensity, nil, t.y)
	},
	radial: func(float64) (pull, weight float64) { return 0, -0.5 },
}

// mala proposes y = x + σz + (σ²/2) g'(x). Its limit is that of Roberts and
// Rosenthal (1998). With s = g'(x) + g'(y), the noise that would lead back from
// y to x is -(z + σs/2), so the log Hastings factor is -(σ/2) s (z + σs/4).
var mala = Sampler{
	Name:     "mala",
	Title:    "MALA",
	Exponent: 1.0 / 3,
	Sigma:    func(ell float64, dim int) float64 { return ell * vec.ExpOf(vec.LogOf(float64(dim))/-6) },
	MinDim:   1,
	Limit: func(t Target) Limit {
		k2 := t.expect(func(g [4]float64) float64 { return (5*g[3]*g[3] - 3*g[2]*g[2]*g[2]) / 48 })
		return Limit{Roughness: math.Sqrt(k2), Power: 3}
	},
	usesGradient: true,
	propose: func(t *tile) {
		t.stream.Normals(t.noise)
		vec.AddScaledPair(t.y, t.x, t.noise, t.gradX, t.sigma, t.sigma*t.sigma/2)
		t.factor.logDensity(&t.logDensity, t.gradY, t.y)
		vec.LangevinTerms(&t.logHastings, t.noise, t.gradX, t.gradY, -t.sigma*t.sigma/8, -t.sigma/2)
	},
	radial: func(sigma float64) (pull, weight float64) { return -sigma * sigma / 2, -sigma * sigma / 8 },
}
