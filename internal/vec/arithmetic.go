package vec

import "math"

// Affine sets dst = a*x + b.
func Affine(dst, x []float64, a, b float64) {
	dst = fit(dst, len(x))
	n := head(len(x))
	if n > 0 {
		affineAVX2(n, &dst[0], &x[0], a, b)
	}
	for i := n; i < len(x); i++ {
		dst[i] = float64(a*x[i]) + b
	}
}

// AddScaled sets dst = x + a*y.
func AddScaled(dst, x, y []float64, a float64) {
	dst, y = fit(dst, len(x)), fit(y, len(x))
	n := head(len(x))
	if n > 0 {
		addScaledAVX2(n, &dst[0], &x[0], &y[0], a)
	}
	for i := n; i < len(x); i++ {
		dst[i] = x[i] + float64(a*y[i])
	}
}

// AddScaledPair sets dst = x + (a*y + b*z).
func AddScaledPair(dst, x, y, z []float64, a, b float64) {
	dst, y, z = fit(dst, len(x)), fit(y, len(x)), fit(z, len(x))
	n := head(len(x))
	if n > 0 {
		addScaledPairAVX2(n, &dst[0], &x[0], &y[0], &z[0], a, b)
	}
	for i := n; i < len(x); i++ {
		dst[i] = x[i] + (float64(a*y[i]) + float64(b*z[i]))
	}
}

// Mul sets dst = x*y.
func Mul(dst, x, y []float64) {
	dst, y = fit(dst, len(x)), fit(y, len(x))
	n := head(len(x))
	if n > 0 {
		mulAVX2(n, &dst[0], &x[0], &y[0])
	}
	for i := n; i < len(x); i++ {
		dst[i] = x[i] * y[i]
	}
}

// Div sets dst = x/y.
func Div(dst, x, y []float64) {
	dst, y = fit(dst, len(x)), fit(y, len(x))
	n := head(len(x))
	if n > 0 {
		divAVX2(n, &dst[0], &x[0], &y[0])
	}
	for i := n; i < len(x); i++ {
		dst[i] = x[i] / y[i]
	}
}

// Max sets dst to the larger of x and y, or to y if either is NaN.
func Max(dst, x, y []float64) {
	dst, y = fit(dst, len(x)), fit(y, len(x))
	n := head(len(x))
	if n > 0 {
		maxAVX2(n, &dst[0], &x[0], &y[0])
	}
	for i := n; i < len(x); i++ {
		if x[i] > y[i] {
			dst[i] = x[i]
		} else {
			dst[i] = y[i]
		}
	}
}

// AddTerms adds a*x to sums.
func AddTerms(sums *Sums, x []float64, a float64) {
	n := head(len(x))
	if n > 0 {
		addTermsAVX2(n, &sums[0], &x[0], a)
	}
	for i := n; i < len(x); i++ {
		sums[uint(i)%Lanes] += float64(a * x[i])
	}
}

// Sqrt sets dst to the square roots of x.
func Sqrt(dst, x []float64) {
	dst = fit(dst, len(x))
	n := head(len(x))
	if n > 0 {
		sqrtAVX2(n, &dst[0], &x[0])
	}
	for i := n; i < len(x); i++ {
		dst[i] = math.Sqrt(x[i])
	}
}

// nextNaN returns the index of the first NaN in x at or after from, or len(x).
func nextNaN(x []float64, from int) int {
	if n := head(len(x) - from); n > 0 {
		from += firstNaNAVX2(n, &x[from])
	}
	for from < len(x) && !math.IsNaN(x[from]) {
		from++
	}
	return from
}
