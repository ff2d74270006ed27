package simplex

import (
	"math"
	"math/bits"
)

// A Fixed is a mass in fixed point: a signed 128-bit count of units of 2^-124.
type Fixed struct {
	high int64
	low  uint64
}

// NewFixed returns x, which must be less than 8 in size, rounded towards zero.
func NewFixed(x float64) Fixed {
	b := math.Float64bits(x)
	mantissa, shift := b&(1<<52-1)|1<<52, int(b>>52&0x7ff)-1075+124
	var f Fixed
	switch {
	case shift >= 64:
		f.high = int64(mantissa << (shift - 64))
	case shift >= 0:
		f = Fixed{int64(mantissa >> (64 - shift)), mantissa << shift}
	default:
		f.low = mantissa >> -shift
	}
	if x < 0 {
		return Fixed{}.Sub(f)
	}
	return f
}

// Float returns f, which must not be negative, to within three roundings.
func (f Fixed) Float() float64 {
	return float64(float64(f.high)*0x1p-60) + float64(float64(f.low)*0x1p-124)
}

// Split returns f, which must not be negative, as the sum of two floats: about 32 digits in all.
func (f Fixed) Split() (high, low float64) {
	high = f.Float()
	rest := f.Sub(NewFixed(high))
	if rest.Sign() < 0 {
		return high, -Fixed{}.Sub(rest).Float()
	}
	return high, rest.Float()
}

// Add returns f + g.
func (f Fixed) Add(g Fixed) Fixed {
	low, carry := bits.Add64(f.low, g.low, 0)
	high, _ := bits.Add64(uint64(f.high), uint64(g.high), carry)
	return Fixed{int64(high), low}
}

// Sub returns f - g.
func (f Fixed) Sub(g Fixed) Fixed {
	low, borrow := bits.Sub64(f.low, g.low, 0)
	high, _ := bits.Sub64(uint64(f.high), uint64(g.high), borrow)
	return Fixed{int64(high), low}
}

// Less reports whether f < g.
func (f Fixed) Less(g Fixed) bool { return f.Sub(g).high < 0 }

// Cmp returns the sign of f - g.
func (f Fixed) Cmp(g Fixed) int { return f.Sub(g).Sign() }

// Sign returns -1, 0 or 1.
func (f Fixed) Sign() int {
	if f == (Fixed{}) {
		return 0
	}
	return int(f.high>>63 | 1)
}
