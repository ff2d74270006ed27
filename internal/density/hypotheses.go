package density

import (
	"cmp"
	"fmt"
	"math"

	"github.com/mixbound/mixbound/internal/formula"
)

// Hypothesis is one of the paper's assumptions on h, checked numerically. A
// check can find a failure, but passing it proves nothing.
type Hypothesis struct {
	Statement string `json:"statement"`
	// NeededBy names the theorems that assume it.
	NeededBy string `json:"needed_by"`
	Holds    bool   `json:"holds"`
	// Failure says what was found, if it does not hold.
	Failure string `json:"failure,omitempty"`
}

type derivatives = [formula.Orders]float64

var derivativeNames = [formula.Orders]string{"log h", "h′/h", "(log h)″", "(log h)‴"}

// Hypotheses checks what the theorems for RWM and MALA assume. That h > 0 was checked by [New].
func (d *Density) Hypotheses() []Hypothesis {
	p := d.probe()
	jump, kink := d.rough[0], d.rough[1]
	hypothesis := func(statement, neededBy string, failures ...string) Hypothesis {
		failure := cmp.Or(failures...)
		return Hypothesis{statement, neededBy, failure == "", failure}
	}
	return []Hypothesis{
		hypothesis("h′/h is Lipschitz", "RWM and MALA", jump, kink, p.growth(2, 0.1)),
		hypothesis("E(h′/h)⁸ is finite", "RWM", jump, p.infinite(func(g derivatives) float64 { return math.Pow(g[1], 8) })),
		hypothesis("E(h″/h)⁴ is finite", "RWM", jump, kink, p.infinite(func(g derivatives) float64 { return math.Pow(g[2]+g[1]*g[1], 4) })),
		hypothesis("all moments of h are finite", "MALA", p.heavyTail()),
		hypothesis("log h is smooth, with polynomially bounded derivatives (checked to the third)", "MALA",
			jump, kink, d.rough[2], p.growth(1, mostDegree), p.growth(2, mostDegree), p.growth(3, mostDegree)),
	}
}

// A probe looks at a density on its own scale. Each method returns the failure
// that it finds, or nothing.
type probe struct {
	*Density
	median, spread float64
}

func (d *Density) probe() probe { return probe{d, d.Quantile(0.5), d.spread()} }

// roughness looks for a point at which a derivative of log h is not Lipschitz.
// It closes in on wherever the derivative departs most from its own slope, and
// sees whether the difference quotients grow on the way.
func (p probe) roughness(order int) string {
	const stretches = 101
	quotient := func(from, to float64) float64 {
		return (p.Derivatives(to)[order] - p.Derivatives(from)[order]) / (to - from)
	}
	departure := func(from, to float64) float64 {
		slope := integrate(func(x float64) float64 { return p.Derivatives(x)[order+1] }, from, to) / (to - from)
		return math.Abs(quotient(from, to) - slope)
	}
	closeIn := func(from, to float64, halvings int) (float64, float64) {
		for range halvings {
			if middle := (from + to) / 2; departure(from, middle) > departure(middle, to) {
				to = middle
			} else {
				from = middle
			}
		}
		return from, to
	}
	steepness := func(from, to float64) float64 {
		return max(math.Abs(quotient(from, (from+to)/2)), math.Abs(quotient((from+to)/2, to)))
	}
	// The stretches are a little off centre, so that symmetry hides nothing.
	edge := func(i int) float64 { return p.Quantile(1 / (1 + math.Exp(40*(0.5037-float64(i)/stretches)))) }
	usual := math.Pow(p.spread, -float64(order+1))
	for i := range stretches {
		from, to := edge(i), edge(i+1)
		if departure(from, to) < 1e-6*usual {
			continue
		}
		from, to = closeIn(from, to, 22)
		before := max(steepness(from, to), steepness(2*from-to, from), steepness(to, 2*to-from))
		from, to = closeIn(from, to, 8)
		if steepness(from, to) > 1.5*before+usual {
			place := float64(int64(math.Round((from+to)/2/p.spread*1e6))) / 1e6 * p.spread
			return fmt.Sprintf("%s jumps or is infinitely steep at x = %.4g", derivativeNames[order], place)
		}
	}
	return ""
}

// The tails are looked at up to this many spreads from the median.
const outer = 1e4

// mostDegree is the fastest growth that counts as polynomial.
const mostDegree = 30

// largest returns the largest size of a derivative within some spreads on one side.
func (p probe) largest(order int, side, spreads float64) float64 {
	size := math.Pow(p.spread, -float64(order))
	for ; spreads > 0.01; spreads /= 1.05 {
		size = max(size, math.Abs(p.Derivatives(p.median + side*spreads*p.spread)[order]))
	}
	return size
}

// reach returns how many spreads out the formula can be trusted on one side:
// well short of where it overflows or underflows.
func (p probe) reach(side float64) float64 {
	spreads := 1.0
	for ; spreads < outer; spreads *= 1.05 {
		if g := p.Derivatives(p.median + side*spreads*p.spread); !(math.Abs(g[0]+g[1]+g[2]+g[3]) < math.MaxFloat64) {
			break
		}
	}
	return 0.6 * spreads
}

// growth looks for a tail in which a derivative grows faster than a power of |x|.
func (p probe) growth(order int, degree float64) string {
	for _, side := range []float64{-1, 1} {
		tail, reach := fmt.Sprintf("as x → %+v", side*math.Inf(1)), p.reach(side)
		switch power := math.Log2(p.largest(order, side, reach) / p.largest(order, side, reach/2)); {
		case power > mostDegree:
			return fmt.Sprintf("%s grows faster than any power %s", derivativeNames[order], tail)
		case power > degree:
			return fmt.Sprintf("%s grows like |x|^%.2g %s", derivativeNames[order], power, tail)
		}
	}
	return ""
}

// heavyTail looks for a tail that falls like a power of |x|.
func (p probe) heavyTail() string {
	for _, side := range []float64{-1, 1} {
		power := func(spreads float64) float64 {
			x := side * spreads * p.spread
			return -x * p.Derivatives(p.median + x)[1]
		}
		if far := power(outer * outer); far < 1.1*power(outer) {
			return fmt.Sprintf("h falls only like |x|^−%.3g as x → %+v", far, side*math.Inf(1))
		}
	}
	return ""
}

// infinite reports an expectation that does not come out finite.
func (p probe) infinite(f func(derivatives) float64) string {
	if mean := p.Mean(f); math.IsNaN(mean) || math.IsInf(mean, 0) {
		return "its quadrature diverges"
	}
	return ""
}
