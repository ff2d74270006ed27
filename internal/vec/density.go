package vec

import "math"

// NormalDensity adds -x²/2 to sums. Unless grad is nil, it sets grad = -x.
func NormalDensity(sums *Sums, grad, x []float64) {
	n := head(len(x))
	if grad != nil {
		grad = fit(grad, len(x))
	}
	if n > 0 {
		normalDensityAVX2(n, &sums[0], first(grad), &x[0])
	}
	for i := n; i < len(x); i++ {
		v := x[i]
		sums[uint(i)%Lanes] += float64(v * v * -0.5)
		if grad != nil {
			grad[i] = -v
		}
	}
}

// first returns the address of x[0], or nil if x is nil.
func first(x []float64) *float64 {
	if x == nil {
		return nil
	}
	return &x[0]
}

const (
	// logisticSpan is how many elements share a row of logarithms. Each gives
	// its lane factors between 0.8 and 2.4, so the products stay in range.
	logisticSpan = 512 * Lanes

	// Below logisticFloor, 1 + e^x and 1 - e^x both round to 1.
	logisticFloor = -40
)

// LogisticDensity adds -|x| - 2 log(1 + e^-|x|) to sums. Unless grad is nil, it
// sets grad to the derivative, -tanh(x/2). Each element's absolute error in
// both is below 2^-50, apart from the rounding of the sums.
//
// The sum of the logarithms is taken as the logarithm of a product. The
// exponential is a Padé approximant p/q, whose two sides have separate products.
func LogisticDensity(sums *Sums, grad, x []float64) {
	if grad != nil {
		grad = fit(grad, len(x))
	}
	for len(x) > 0 {
		span := min(len(x), logisticSpan)
		above, below := Sums{1, 1, 1, 1, 1, 1, 1, 1}, Sums{1, 1, 1, 1, 1, 1, 1, 1}
		logisticFactors(sums, &above, &below, grad, x[:span])
		Div(above[:], above[:], below[:])
		Log(above[:], above[:])
		AddScaled(sums[:], sums[:], above[:], -2)
		x = x[span:]
		if grad != nil {
			grad = grad[span:]
		}
	}
}

// logisticFactors adds -|x| to sums, and multiplies above/below by 1 + e^-|x|.
func logisticFactors(sums, above, below *Sums, grad, x []float64) {
	n := head(len(x))
	if n > 0 {
		logisticFactorsAVX2(n, &sums[0], &above[0], &below[0], first(grad), &x[0])
	}
	for i := n; i < len(x); i++ {
		const signBit = 1 << 63
		bits, lane := math.Float64bits(x[i]), uint(i)%Lanes
		v := math.Float64frombits(bits | signBit)
		sums[lane] += v
		if v < logisticFloor {
			v = logisticFloor
		}
		rounded := float64(v*math.Log2E) + rounder
		r := v - float64((rounded-rounder)*math.Ln2)
		s := r * r
		even := float64((float64((float64(s*(1.0/665280))+1.0/792)*s)+5.0/44)*s) + 1
		odd := float64((float64((float64(s*(1.0/15840))+1.0/66)*s) + 1.0/2) * r)
		p, q := float64((even+odd)*powerOfTwo(rounded)), even-odd
		above[lane] *= p + q
		below[lane] *= q
		if grad != nil {
			grad[i] = math.Float64frombits(math.Float64bits((p-q)/(p+q)) ^ bits&signBit)
		}
	}
}

// AddLogs adds a*log(x) to sums, for x >= 1. It takes the logarithm of each
// lane's product, or goes term by term in a lane whose product overflows.
func AddLogs(sums *Sums, x []float64, a float64) {
	logs := Sums{1, 1, 1, 1, 1, 1, 1, 1}
	n := head(len(x))
	if n > 0 {
		productAVX2(n, &logs[0], &x[0])
	}
	for i := n; i < len(x); i++ {
		logs[uint(i)%Lanes] *= x[i]
	}
	Log(logs[:], logs[:])
	for lane := range logs {
		if logs[lane] > math.MaxFloat64 {
			logs[lane] = 0
			for i := lane; i < len(x); i += Lanes {
				logs[lane] += LogOf(x[i])
			}
		}
	}
	AddScaled(sums[:], sums[:], logs[:], a)
}
