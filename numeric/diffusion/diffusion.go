// Package diffusion computes, with no simulation, how fast the limiting
// Langevin diffusion
//
//	dU = dB + ½ (log h)′(U) dt
//
// forgets its start: D(t) = E KR( law(U_t | U_0) − h ), for U_0 drawn from h.
// A sampler whose limit runs at speed v has the curve D(vt), so it needs about
// d^α · S(ε)/v steps to reach ε, where D(S(ε)) = ε.
//
// The generator is replaced by that of a birth-and-death process on a lattice,
// which is reversible for h and so has a symmetric tridiagonal form. One
// eigendecomposition gives the transition law at every time. The error is a
// multiple of the squared lattice step, and Richardson's extrapolation from two
// lattices removes it. What remains is below 0.1% of D for the built-in targets.
package diffusion

import (
	"fmt"
	"math"

	"github.com/mixbound/mixbound/numeric/sampler"
)

// Accuracy bounds the relative error of [Curve.Time] for the built-in targets.
const Accuracy = 0.002

const (
	nodesPerSpread = 20
	// The work grows with the cube of the nodes. To keep within maxNodes, the
	// step may grow by a factor of maxCoarsening, at some cost in accuracy.
	maxNodes, maxCoarsening = 600, 4
	tailMass                = 1e-5 // left beyond each end of the lattice
)

// Curve is the distance to stationarity of one target's diffusion at unit
// speed. It is safe for concurrent use.
type Curve struct {
	fine, coarse *lattice
	formula      func(t float64) float64 // if not nil, stands in for the lattices
}

// For returns the curve of a sampler's limit on a target, at scale ell. That is
// the target's own diffusion, unless the limit is a process of another kind.
func For(s sampler.Sampler, target sampler.Target, ell float64) (*Curve, error) {
	if distance := s.Limit(target).Distance; distance != nil {
		return &Curve{formula: distance(ell)}, nil
	}
	if target.Cold != nil {
		return nil, fmt.Errorf("the distance has no known limit on the %s target", target.Name)
	}
	return New(target)
}

// New returns the curve of the diffusion whose stationary law is the target.
func New(target sampler.Target) (*Curve, error) {
	if target.Derivatives == nil {
		return nil, fmt.Errorf("the %s target has no smooth density, and so no Langevin diffusion", target.Name)
	}
	// The step is a power of two, so that the kinks of a test function, which
	// lie 2 apart, can all be on the lattice.
	step := math.Exp2(math.Round(math.Log2(sampler.Spread(target.Quantile) / nodesPerSpread)))
	low, high := target.Quantile(tailMass), target.Quantile(1-tailMass)
	if (high-low)/step > maxNodes*maxCoarsening {
		return nil, fmt.Errorf("the target does not fit on a grid, as happens if its tails are heavy or its modes narrow: "+
			"its mass spans %.3g to %.3g and has detail of size %.2g, and the limit is %d such lengths", low, high, maxCoarsening*step, maxNodes)
	}
	for (high-low)/step > maxNodes {
		step *= 2
	}
	logDensity := func(x float64) float64 { return target.Derivatives(x)[0] }

	fine, err := newLattice(logDensity, low, high, step)
	if err != nil {
		return nil, err
	}
	coarse, err := newLattice(logDensity, low, high, 2*step)
	return &Curve{fine: fine, coarse: coarse}, err
}

// Distance returns D(t), for t ≥ 0.
func (c *Curve) Distance(t float64) (float64, error) {
	if c.formula != nil {
		return c.formula(t), nil
	}
	// Until a lattice process has made several jumps it does not resemble a
	// diffusion. There D is smooth in √t, and a parabola bridges the gap.
	resolved := 4 * c.coarse.step * c.coarse.step
	if t == 0 || t >= resolved {
		return c.extrapolated(t)
	}
	var at [3]float64
	for i := range at {
		var err error
		if at[i], err = c.extrapolated(float64(i*i) * resolved); err != nil {
			return 0, err
		}
	}
	s := math.Sqrt(t / resolved)
	return at[0] + s*(at[1]-at[0]) + s*(s-1)/2*(at[2]-2*at[1]+at[0]), nil
}

func (c *Curve) extrapolated(t float64) (float64, error) {
	fine, err := c.fine.distance(t)
	if err != nil {
		return 0, err
	}
	coarse, err := c.coarse.distance(t)
	return fine + (fine-coarse)/3, err
}

// Time returns S(eps), the time at which D falls to eps.
func (c *Curve) Time(eps float64) (float64, error) {
	start, err := c.Distance(0)
	if err != nil {
		return 0, err
	}
	if !(eps > 0 && eps < start) {
		return 0, fmt.Errorf("eps must lie between 0 and the distance at the start, %.4f, not %g", start, eps)
	}
	// log D is nearly straight, so secants converge in a few evaluations.
	// Bisection takes over whenever one would leave the bracket.
	const longest = 1e9 // in jumps; slower decay is lost in the eigenvalues' rounding
	above, below := 0.0, math.Inf(1)
	before, excessBefore := 0.0, math.Log(start/eps)
	t, jump, cause := excessBefore/16, 1.0, "the chain hardly moves at this ell"
	if c.formula == nil {
		t, jump, cause = excessBefore*c.coarse.variance(), c.fine.step*c.fine.step, "it hardly ever crosses between the target's modes"
	}
	for range 100 {
		if t > longest*jump {
			break
		}
		d, err := c.Distance(t)
		if err != nil {
			return 0, err
		}
		excess := math.Log(max(d, 0) / eps)
		if math.Abs(excess) < 1e-7 {
			return t, nil
		}
		if excess > 0 {
			above = t
		} else {
			below = t
		}
		next := t - excess*(t-before)/(excess-excessBefore)
		if !(next > above && next < below) {
			next = min((above+below)/2, 2*t)
		}
		before, excessBefore, t = t, excess, next
	}
	return 0, fmt.Errorf("the diffusion limit does not reach eps %g in any time that can be computed: %s", eps, cause)
}
