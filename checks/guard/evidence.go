package guard

import "math"

// Every statistical test of the guard is the same test. It is given numbers
// D1, D2, ... that are, for a right kernel, each symmetric about 0 given the ones
// before. Most are f(Y) - f(Y'), for the kernel's output Y and a twin Y' that the
// guard draws from the law which Y should have. Nothing else is assumed of f: it
// needs no known mean, no bound and no moments.
//
// Let S be the sum of the D, and V the sum of their squares. Given its size, D is
// a fair sign, and cosh(u) <= exp(u²/2), so exp(λS - λ²V/2) is a supermartingale
// for each λ. So is its average over λ ~ N(0, 1/ρ), which is
//
//	E = sqrt(ρ/(ρ+V)) exp(S² / 2(ρ+V)),
//
// and so is the average of that over several ρ, which frees the test from the
// scale of D. By Ville's inequality, E ever reaches 1/α with probability at most α.
// Hence 1/E is a p-value at every sample size and under any rule for stopping,
// and a test in doubt may be given as many further draws as we like.

// FalseAlarmRate bounds the probability that a right kernel fails a whole run.
const FalseAlarmRate = 1e-5

// mixture lists the values of ρ.
var mixture = [...]float64{1e-6, 1e-4, 1e-2, 1, 1e2, 1e4, 1e6}

// evidence accumulates numbers that should be symmetric about 0.
type evidence struct {
	sum, squares float64
	count        int
}

// add takes one more number. Clipping keeps it symmetric, and V finite.
func (e *evidence) add(d float64) {
	const largest = 1e100
	if !(d*d <= largest*largest) {
		d = largest * (indicator(d > 0) - indicator(d < 0)) // 0 for NaN
	}
	e.sum += d
	e.squares += d * d
	e.count++
}

// score is S/√V, which is nearly standard normal for a right kernel. It ranks
// tests and decides which get more draws, but never decides a failure.
func (e *evidence) score() float64 {
	if e.squares == 0 {
		return 0
	}
	return e.sum / math.Sqrt(e.squares)
}

// p returns 1/E, kept within [1e-300, 1].
func (e *evidence) p() float64 {
	var total float64
	for _, rho := range mixture {
		total += math.Sqrt(rho/(rho+e.squares)) * math.Exp(e.sum*e.sum/(2*(rho+e.squares)))
	}
	return max(1e-300, min(1, float64(len(mixture))/total))
}

// significant reports whether p is at most level. E is at most exp(score²/2),
// so for any level below 0.01 a score within 3 of 0 settles it.
func (e *evidence) significant(level float64) bool {
	return e.sum*e.sum > 9*e.squares && e.p() <= level
}

// bound is the size of the mean of D plus four standard errors.
func (e *evidence) bound() float64 {
	return (math.Abs(e.sum) + 4*math.Sqrt(e.squares)) / float64(e.count)
}
