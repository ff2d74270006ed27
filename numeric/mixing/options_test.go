package mixing

import (
	"math"
	"testing"

	"github.com/mixbound/mixbound/numeric/sampler"
)

func upFrom(first, n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = first + i
	}
	return all
}

// Each request is allowed at its limit, and refused one past it.
func TestTheLimitsOfARequest(t *testing.T) {
	for want, set := range map[string]func(o *Options, past int){
		"at least 2 for rwm":          func(o *Options, past int) { o.Dims = []int{2 - past} },
		"at most 1000000000000, not":  func(o *Options, past int) { o.Dims = []int{MaxDim + past} },
		"at most 1000000 when every":  func(o *Options, past int) { o.Dims, o.State = []int{MaxDirectDim + past}, true },
		"is simulated, not 1000001":   func(o *Options, past int) { o.Dims, o.Kernel = []int{MaxDirectDim + past}, metropolis },
		"are needed, not 0":           func(o *Options, past int) { o.Dims = upFrom(2, 1-past) },
		"are needed, not 101":         func(o *Options, past int) { o.Dims = upFrom(2, MaxDims+past) },
		"at most 1000 steps":          func(o *Options, past int) { o.Steps = upFrom(0, MaxSteps+past) },
		"cannot be negative":          func(o *Options, past int) { o.Steps = []int{3, -past} },
		"between -8 and 8, not -9":    func(o *Options, past int) { o.Power = new(float64(-8 - past)) },
		"between 0 and 2":             func(o *Options, past int) { o.Eps = 1.5 + float64(past)/2 },
		"the smallest is 0.005":       func(o *Options, past int) { o.Pairs, o.Eps = 0, 0.005-float64(past)/1e4 },
		"and 10000000000, not 9999":   func(o *Options, past int) { o.Pairs, o.Eps = MinPairs-past, 0.5 },
		"not 10000000001":             func(o *Options, past int) { o.Pairs = MaxPairs + past },
		"159999 pairs; it needs 1600": func(o *Options, past int) { o.Pairs, o.Eps = 160_000-past, 0.08 },
	} {
		at, past := options("rwm", "normal", 10), options("rwm", "normal", 10)
		set(&at, 0)
		set(&past, 1)
		if err := at.complete(); err != nil {
			t.Errorf("at the limit for %q: %v", want, err)
		}
		requireError(t, past.complete(), want)
	}
}

func TestOptionsThatDoNotGoTogether(t *testing.T) {
	with := func(o Options, change func(*Options)) Options { change(&o); return o }
	for want, o := range map[string]Options{
		"are required":           {Sampler: must(sampler.Named("rwm"))},
		"no limit is known":      options("mala", "cube", 10),
		"ell must be positive":   with(options("rwm", "normal", 10), func(o *Options) { o.Ell = math.Inf(1) }),
		"must be odd":            with(options("flip", "bernoulli", 10), func(o *Options) { o.Ell = 2 }),
		"its own scaling only":   with(options("hmc", "normal", 10), func(o *Options) { o.Power = new(1.0) }),
		"a product of densities": with(options("rwm", "ball", 10), func(o *Options) { o.Kernel = metropolis }),
		"too many replicas":      with(options("rwm", "normal", 10), func(o *Options) { o.Kernel, o.State = metropolis, true }),
	} {
		requireError(t, o.complete(), want)
	}
}

func TestDefaultPairsGrowForASmallEps(t *testing.T) {
	for _, c := range []struct {
		eps    float64
		kernel Kernel
		want   int
	}{{0, nil, defaultPairs}, {0, metropolis, kernelPairs}, {0.008, nil, 16e6}, {0.008, metropolis, 16e6}} {
		o := options("rwm", "normal", 10)
		o.Pairs, o.Eps, o.Kernel = 0, c.eps, c.kernel
		if err := o.complete(); err != nil || o.Pairs != c.want || o.Ell != 2.3812 {
			t.Errorf("eps %g: got %d pairs at ell %g, and %v; want %d", c.eps, o.Pairs, o.Ell, err, c.want)
		}
	}
}
