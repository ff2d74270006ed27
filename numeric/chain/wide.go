package chain

import "math"

// wide is a non-negative float64 with an exponent that cannot run out: the
// number fraction · unit^scale. Stationary laws need that. A walk on 400 states
// that drifts one way with odds of 9 to 1 has masses that differ by 10³⁸⁰, and
// the share of each side of a barrier depends on the tiny mass on top of it.
type wide struct {
	fraction float64 // 0, or at least 1/rootUnit and below rootUnit
	scale    int
}

const (
	unitBits = 512
	unit     = 0x1p512
	rootUnit = 0x1p256
)

func widen(x float64) wide { return wide{x, 0}.settled().settled() }

// settled moves the fraction by one unit towards its range.
func (x wide) settled() wide {
	if x.fraction >= rootUnit {
		return wide{x.fraction / unit, x.scale + 1}
	}
	if x.fraction < 1/rootUnit {
		return wide{x.fraction * unit, x.scale - 1}
	}
	return x
}

func (x wide) isZero() bool { return x.fraction == 0 }

func (x wide) float() float64 { return math.Ldexp(x.fraction, unitBits*max(-4, min(x.scale, 4))) }

func (x wide) times(y wide) wide {
	return wide{float64(x.fraction * y.fraction), x.scale + y.scale}.settled()
}

func (x wide) over(y wide) wide { return wide{x.fraction / y.fraction, x.scale - y.scale}.settled() }

func (x wide) plus(y wide) wide {
	if x.isZero() || !y.isZero() && x.scale < y.scale {
		x, y = y, x
	}
	switch x.scale - y.scale {
	case 0:
		x.fraction += y.fraction
	case 1:
		x.fraction += float64(y.fraction / unit)
	}
	return x.settled()
}

// near reports whether x and y agree to a relative Tolerance.
func (x wide) near(y wide) bool {
	if y.isZero() {
		return x.isZero()
	}
	return math.Abs(x.over(y).float()-1) <= Tolerance
}

// normalise divides weights by their sum, unless that is 0, and returns the sum.
func normalise(weights []wide) wide {
	var total wide
	for _, w := range weights {
		total = total.plus(w)
	}
	for i, w := range weights {
		if !w.isZero() {
			weights[i] = w.over(total)
		}
	}
	return total
}
