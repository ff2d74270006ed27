package sampler

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mixbound/mixbound/internal/vec"
)

// NormalFrom returns the normal target with a cold start: a uniform point on the
// sphere where the coordinates have a given mean square w. At 0 that is the mode.
//
// As d grows, w follows an ordinary differential equation. Only from the mode
// does the limit have a Distance.
func NormalFrom(meanSquare float64) Target {
	name, title := "normal-mode", "cold normal"
	if meanSquare != 0 {
		name, title = fmt.Sprintf("normal-from%g", meanSquare), fmt.Sprintf("cold normal (w = %g)", meanSquare)
	}
	t := shaped(name, title, func(dim int) shape {
		return shape{groups: []group{{dim, 1}}, radius: func(r []float64, _ *vec.Stream) {
			for i := range r {
				r[i] = math.Sqrt(meanSquare * float64(dim))
			}
		}}
	}, map[string]func(Target) Limit{
		"rwm": func(Target) Limit { return flow(walkFlow).from(meanSquare, normalLimit(1, 1, 1)) },
		"mala-cold": func(Target) Limit {
			return flow(langevinFlow).from(meanSquare, Limit{
				Acceptance: func(float64) float64 { return 1 },
				Speed:      func(ell float64) float64 { return ell * ell },
				Optimum:    func() float64 { return math.Sqrt2 }, // leaves the mode fastest
			})
		},
	})
	t.Cold = &meanSquare
	return t
}

// A flow gives w′ and the acceptance rate at mean square w.
type flow func(ell, w float64) (slope, acceptance float64)

// walkFlow is RWM's (Jourdain, Lelièvre and Miasojedow 2013). The log ratio L is
// normal with mean -ell²/2 and variance ell² w, and a move adds -2L to |x|².
func walkFlow(ell, w float64) (slope, acceptance float64) {
	root := math.Sqrt(w)
	downhill := math.Exp(ell*ell*(w-1)/2 + math.Log(phi(ell/(2*root)-ell*root))) // E[e^L; L < 0]
	acceptance = phi(-ell/(2*root)) + downhill
	return ell * ell * (acceptance - 2*w*downhill), acceptance
}

// langevinFlow is MALA's at variance ell²/√d (Christensen, Roberts and Rosenthal
// 2005). A move adds ell² (1-w) √d to |x|², so the log ratio is no longer random.
func langevinFlow(ell, w float64) (slope, acceptance float64) {
	acceptance = min(1, math.Exp(-math.Pow(ell, 4)*(1-w)/8))
	return ell * ell * (1 - w) * acceptance, acceptance
}

// from adds the transient from a start to a stationary limit.
func (f flow) from(start float64, l Limit) Limit {
	l.Transient = func(ell, time float64) (w, acceptance float64) {
		const steps = 1024 // of the classical Runge-Kutta method
		h := time / steps
		// w moves towards 1 and never passes it.
		within := func(w float64) float64 { return min(max(w, min(start, 1)), max(start, 1)) }
		w = start
		for range steps {
			slope, from := 0.0, w
			for stage, weight := range [4]float64{1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6} {
				var a float64
				slope, a = f(ell, within(from+[4]float64{0, 0.5, 0.5, 1}[stage]*h*slope))
				w, acceptance = w+weight*h*slope, acceptance+weight*a/steps
			}
		}
		return within(w), acceptance
	}
	if start == 0 {
		l.Distance = func(ell float64) func(float64) float64 {
			return func(time float64) float64 {
				w, _ := l.Transient(ell, time/l.Speed(ell))
				return narrowerNormal(math.Sqrt(w))
			}
		}
	}
	return l
}

// narrowerNormal returns the KR distance between normals of mean 0 and standard
// deviations sd ≤ 1 and 1. The best test function is even, and falls at slope 1
// across the window of length 2 in which the two tails differ most.
func narrowerNormal(sd float64) float64 {
	// beyond returns E(|X| - c)⁺ for the wider law, less that for the narrower.
	beyond := func(c float64) float64 {
		excess := func(sd float64) float64 {
			if sd == 0 {
				return 0
			}
			return 2 * (sd*distuv.UnitNormal.Prob(c/sd) - c*phi(-c/sd))
		}
		return excess(1) - excess(sd)
	}
	gap := func(x float64) float64 { return phi(-x) - phi(-x/sd) }
	c := lastRise(func(c float64) bool { return gap(c+2) > gap(c) })
	return beyond(c) - beyond(c+2)
}
