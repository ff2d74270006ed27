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
	// its lane a factor of at most 2, so the products stay finite.
	logisticSpan = 1000 * Lanes

	// Below logisticFloor, 1 + e^x and 1 - e^x both round to 1.
	logisticFloor = -40
)

// LogisticDensity adds -|x| - 2 log(1 + e^-|x|) to sums. Unless grad is nil, it
// sets grad to the derivative, -tanh(x/2). The sum of the logarithms is taken as
// the logarithm of a product.
func LogisticDensity(sums *Sums, grad, x []float64) {
	if grad != nil {
		grad = fit(grad, len(x))
	}
	for len(x) > 0 {
		span := min(len(x), logisticSpan)
		products := Sums{1, 1, 1, 1, 1, 1, 1, 1}
		logisticFactors(sums, &products, grad, x[:span])
		Log(products[:], products[:])
		AddScaled(sums[:], sums[:], products[:], -2)
		x = x[span:]
		if grad != nil {
			grad = grad[span:]
		}
	}
}

// logisticFactors adds -|x| to sums and multiplies products by 1 + e^-|x|.
func logisticFactors(sums, products *Sums, grad, x []float64) {
	n := head(len(x))
	if n > 0 {
		logisticFactorsAVX2(n, &sums[0], &products[0], first(grad), &x[0])
	}
	for i := n; i < len(x); i++ {
		const signBit = 1 << 63
		bits := math.Float64bits(x[i])
		v := math.Float64frombits(bits | signBit)
		sums[uint(i)%Lanes] += v
		if v < logisticFloor {
			v = logisticFloor
		}
		fraction, rounded := splitExp(v)
		e := float64(fraction * powerOfTwo(rounded))
		products[uint(i)%Lanes] *= e + 1
		if grad != nil {
			grad[i] = math.Float64frombits(math.Float64bits((e-1)/(e+1)) ^ bits&signBit)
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
