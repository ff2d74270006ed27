package vec

import "math"

// The standard library's Exp and Log give different bits on different CPUs, so
// the package has its own. Both reduce the argument by a power of two and sum a
// Taylor series, whose even and odd terms form two independent Horner chains.

const (
	// ln2High + ln2Low is log 2. The first has 32 significant bits, so its
	// product with any binary exponent is exact.
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High

	// Adding rounder to a small number rounds it to an integer k, and leaves
	// the biased exponent of 2^k in the low bits of the sum.
	rounder = 0x1.8p52 + 1023

	// Beyond these arguments exp is 0 or +Inf.
	expLowest, expHighest = -746, 710

	oneBits      = 0x3ff0000000000000
	rootHalfBits = 0x3fe6a09e667f3bcd // sqrt(1/2)
	fractionBits = 1<<52 - 1
)

// Exp sets dst to the exponentials of x, as [ExpOf] gives them.
func Exp(dst, x []float64) {
	dst = fit(dst, len(x))
	n := head(len(x))
	if n > 0 {
		expAVX2(n, &dst[0], &x[0])
	}
	for i := n; i < len(x); i++ {
		dst[i] = ExpOf(x[i])
	}
}

// ExpOf returns e^x to about one ulp, with the special cases of [math.Exp].
func ExpOf(x float64) float64 {
	if x < expLowest {
		x = expLowest
	}
	if x > expHighest {
		x = expHighest
	}
	fraction, rounded := splitExp(x)
	// 2^k itself may not be representable, so it is applied in two halves.
	half := float64((rounded-rounder)*0.5) + rounder
	return float64(fraction * powerOfTwo(half) * powerOfTwo(rounded-(half-rounder)))
}

// splitExp writes e^x as fraction * 2^k, and returns k + rounder with it.
func splitExp(x float64) (fraction, rounded float64) {
	rounded = float64(x*math.Log2E) + rounder
	k := rounded - rounder
	high, low := x-float64(k*ln2High), float64(k*ln2Low)
	r := high - low
	s := r * r
	even := float64(s*(1.0/479001600)) + 1.0/3628800
	odd := float64(s*(1.0/6227020800)) + 1.0/39916800
	even, odd = float64(even*s)+1.0/40320, float64(odd*s)+1.0/362880
	even, odd = float64(even*s)+1.0/720, float64(odd*s)+1.0/5040
	even, odd = float64(even*s)+1.0/24, float64(odd*s)+1.0/120
	even, odd = float64(even*s)+1.0/2, float64(odd*s)+1.0/6
	return (float64((float64(odd*r)+even)*s) - low + high) + 1, rounded
}

// powerOfTwo returns 2^k, given k + rounder.
func powerOfTwo(rounded float64) float64 {
	return math.Float64frombits(math.Float64bits(rounded) << 52)
}

// Log sets dst to the natural logarithms of x, as [LogOf] gives them.
func Log(dst, x []float64) {
	dst = fit(dst, len(x))
	n := head(len(x))
	if n > 0 {
		logAVX2(n, &dst[0], &x[0])
	}
	for i := n; i < len(x); i++ {
		dst[i] = LogOf(x[i])
	}
}

// LogOf returns log x to about one ulp, with the special cases of [math.Log].
func LogOf(x float64) float64 {
	bias := 1023.0
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0:
		return math.NaN()
	case x < 0x1p-1022:
		x, bias = x*0x1p54, 1023+54
	case !(x <= math.MaxFloat64):
		return x
	}
	// x = 2^k (1+f), with 1+f between sqrt(1/2) and sqrt(2).
	bits := math.Float64bits(x) + (oneBits - rootHalfBits)
	k := float64(int64(bits>>52)) - bias
	f := math.Float64frombits(bits&fractionBits+rootHalfBits) - 1

	// log(1+f) = 2 atanh(t) = 2t + t*series, and 2t = f - f²/2 + t f²/2.
	t := f / (f + 2)
	s := t * t
	q := s * s
	even := float64(q*(2.0/19)) + 2.0/15
	odd := float64(q*(2.0/21)) + 2.0/17
	even, odd = float64(even*q)+2.0/11, float64(odd*q)+2.0/13
	even, odd = float64(even*q)+2.0/7, float64(odd*q)+2.0/9
	even, odd = float64(even*q)+2.0/3, float64(odd*q)+2.0/5
	series := float64((float64(odd*s) + even) * s)
	halfSquare := float64(f * f * 0.5)
	small := float64((series+halfSquare)*t) + float64(k*ln2Low)
	return (small - halfSquare + f) + float64(k*ln2High)
}
