package mixing

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/mixbound/mixbound/numeric/sampler"
)

// Options says what [Measure] is to measure. Sampler, Target and Dims are
// required; any other zero value means its default.
type Options struct {
	Sampler sampler.Sampler
	Target  sampler.Target
	Dims    []int
	// Ell is the scale ℓ of the proposal. The default is the predicted optimum.
	Ell float64
	// Power, if not nil, makes the proposal's variance ℓ²/d^Power in place of
	// the sampler's own scaling.
	Power *float64
	// Kernel, if not nil, is measured in place of Sampler, which then only
	// gives the scaling and the prediction.
	Kernel Kernel
	// Eps is the distance whose step N(ε) is wanted. The default is [DefaultEps].
	Eps float64
	// Steps are the steps to report. The default traces the curve to past N(ε).
	Steps []int
	// Direct simulates every coordinate even where a reduction exists.
	Direct bool
	// State estimates A(n) too.
	State bool
	// Pairs is the least number of (start, end) pairs for each step. The
	// default keeps every distance within 0.005 of the truth, and grows for a small Eps.
	Pairs   int
	Seed    uint64
	Workers int
	// Progress, if not nil, is told the coordinate updates done and planned so
	// far. It may be called from several goroutines.
	Progress func(done, planned int64)
}

// DefaultEps is the distance at which a chain counts as mixed.
const DefaultEps = 0.1

// The limits on what Measure is asked.
const (
	MaxDim       = 1_000_000_000_000
	MaxDirectDim = 1_000_000
	MaxDims      = 100  // dimensions in one call
	MaxSteps     = 1000 // steps to report
	MinPairs     = 10_000
	MaxPairs     = 10_000_000_000
	// MaxUpdates bounds the work in one dimension: about an hour on one core.
	MaxUpdates = 3e12
)

const (
	defaultPairs = 2_500_000
	// kernelPairs is the default for a Kernel, which may be a hundred times slower.
	kernelPairs = 400_000
	maxPower    = 8
	// minEps is the smallest eps for which the default effort is raised to suit.
	minEps = 0.005
	// noiseFloor / √pairs is about three times the top of the interval of a
	// chain that has mixed. A smaller eps could not be told from noise.
	noiseFloor = 32
)

// complete checks the options and fills in the defaults.
func (o *Options) complete() error {
	if o.Sampler.Name == "" || o.Target.Name == "" {
		return errors.New("a sampler and a target are required")
	}
	if err := o.Sampler.Suits(o.Target); err != nil {
		return err
	}
	if o.Ell == 0 {
		if o.Ell = OptimalEll(o.Sampler, o.Target); !(o.Ell > 0) || math.IsInf(o.Ell, 0) {
			return fmt.Errorf("the theory gives %s no optimal ell on this target, which is not smooth enough for it: choose an ell", o.Sampler.Name)
		}
	}
	if o.Eps == 0 {
		o.Eps = DefaultEps
	}
	o.Workers = max(o.Workers, 1)
	o.Steps = slices.Compact(slices.Sorted(slices.Values(o.Steps)))
	switch {
	case !(o.Ell > 0) || math.IsInf(o.Ell, 0):
		return fmt.Errorf("ell must be positive and finite, not %g", o.Ell)
	case !(o.Eps > 0 && o.Eps < 2):
		return fmt.Errorf("eps must lie between 0 and 2, the range of the KR distance, not %g", o.Eps)
	case o.Power != nil && !(math.Abs(*o.Power) <= maxPower):
		return fmt.Errorf("the power of d must lie between -%d and %[1]d, not %g", maxPower, *o.Power)
	case o.Power != nil && o.Sampler.Limit(o.Target).Distance != nil:
		return fmt.Errorf("the limit of %s on the %s target holds at its own scaling only: change ell, not the power of d", o.Sampler.Name, o.Target.Name)
	case o.Kernel != nil && !o.Target.Product():
		return fmt.Errorf("a sampler of your own needs a product of densities, started in stationarity, and the %s target is not one", o.Target.Name)
	case o.Kernel != nil && o.State:
		return errors.New("A(n) needs too many replicas to be measured for a sampler of your own")
	case len(o.Steps) > MaxSteps:
		return fmt.Errorf("at most %d steps can be reported, not %d", MaxSteps, len(o.Steps))
	case len(o.Steps) > 0 && o.Steps[0] < 0:
		return fmt.Errorf("a step cannot be negative, as %d is", o.Steps[0])
	}
	if err := o.checkDims(); err != nil {
		return err
	}
	return o.completePairs()
}

func (o *Options) checkDims() error {
	if len(o.Dims) == 0 || len(o.Dims) > MaxDims {
		return fmt.Errorf("between 1 and %d dimensions are needed, not %d", MaxDims, len(o.Dims))
	}
	for i, dim := range o.Dims {
		direct := o.Direct || o.State || o.Kernel != nil || !o.Sampler.Reduces(o.Target, min(dim, MaxDim))
		switch {
		case dim < max(o.Sampler.MinDim, 1):
			return fmt.Errorf("the dimension must be at least %d for %s, not %d", max(o.Sampler.MinDim, 1), o.Sampler.Name, dim)
		case dim > MaxDim:
			return fmt.Errorf("the dimension can be at most %d, not %d", MaxDim, dim)
		case direct && dim > MaxDirectDim:
			return fmt.Errorf("the dimension can be at most %d when every coordinate is simulated, not %d", MaxDirectDim, dim)
		case slices.Contains(o.Dims[:i], dim):
			return fmt.Errorf("dimension %d is given twice", dim)
		}
		if err := o.Sampler.CheckScale(o.Ell, dim); err != nil {
			return err
		}
	}
	return nil
}

func (o *Options) completePairs() error {
	needed := math.Ceil(Round(noiseFloor/o.Eps*noiseFloor/o.Eps, 3))
	switch {
	case o.Eps < minEps:
		return fmt.Errorf("eps %g is below the noise of the estimator; the smallest is %g", o.Eps, minEps)
	case o.Pairs == 0 && o.Kernel != nil:
		o.Pairs = max(kernelPairs, int(needed))
	case o.Pairs == 0:
		o.Pairs = max(defaultPairs, int(needed))
	case o.Pairs < MinPairs || o.Pairs > MaxPairs:
		return fmt.Errorf("pairs must lie between %d and %d, not %d", MinPairs, MaxPairs, o.Pairs)
	case float64(o.Pairs) < needed:
		return fmt.Errorf("eps %g is below the noise of %d pairs; it needs %.0f", o.Eps, o.Pairs, needed)
	}
	return nil
}
