package vec

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

func wide(x float64) *big.Float { return new(big.Float).SetPrec(192).SetFloat64(x) }

// wideExp sums the Taylor series at x/2^20, and squares the sum 20 times.
func wideExp(x *big.Float) *big.Float {
	small, sum := wide(0).SetMantExp(x, -20), wide(1)
	for k := 16.0; k > 0; k-- {
		sum.Add(wide(1), sum.Quo(sum.Mul(sum, small), wide(k)))
	}
	for range 20 {
		sum.Mul(sum, sum)
	}
	return sum
}

// wideLog improves a float64 logarithm by two steps of Newton's method.
func wideLog(x *big.Float) *big.Float {
	mantissa := wide(0)
	exponent := x.MantExp(mantissa)
	m, _ := mantissa.Float64()
	y := wide(math.Log(m) + float64(exponent)*math.Ln2)
	for range 2 {
		y.Add(y, wide(0).Sub(wide(0).Quo(x, wideExp(y)), wide(1)))
	}
	return y
}

// errorIn returns |got - want| / unit.
func errorIn(unit, got float64, want *big.Float) float64 {
	difference := wide(0).Sub(wide(got), want)
	e, _ := difference.Quo(difference, wide(unit)).Float64()
	return math.Abs(e)
}

// worstUlps returns f's largest error on x, and where it is.
func worstUlps(f func(dst, x []float64), reference func(*big.Float) *big.Float, x []float64) (worst, at float64) {
	y := make([]float64, len(x))
	f(y, x)
	for i := range x {
		want := reference(wide(x[i]))
		ulp := max(math.Ldexp(1, want.MantExp(nil)-53), math.SmallestNonzeroFloat64)
		if e := errorIn(ulp, y[i], want); e > worst {
			worst, at = e, x[i]
		}
	}
	return worst, at
}

func between(rng *rand.Rand, low, high float64) float64 { return low + (high-low)*rng.Float64() }

func TestExpIsWithinAnUlp(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	x := []float64{0, 1e-300, -1e-17, 709.782712893384, -708.4, -745.13, -745.14}
	for range 4000 {
		edge := (float64(rng.IntN(2000)-1000) + 0.5) * math.Ln2 // where the series is longest
		x = append(x, between(rng, -1, 1), between(rng, -745, 709), between(rng, -746, -707), edge+between(rng, -0.01, 0.01))
	}
	worst, at := worstUlps(Exp, wideExp, x)
	t.Logf("%.3f ulps at %v", worst, at)
	if worst >= 1 {
		t.Error("the error is an ulp or more")
	}
	planted := func(dst, x []float64) { Exp(dst, x); Affine(dst, dst, 1+0x1p-52, 0) }
	if worst, _ := worstUlps(planted, wideExp, x[7:100]); worst < 1 {
		t.Error("a planted error went unseen")
	}
}

func TestLogIsWithinAnUlp(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	x := []float64{1 + 0x1p-52, 1 - 0x1p-53, math.MaxFloat64, 0x1p-1022, math.SmallestNonzeroFloat64}
	for range 2000 {
		x = append(x, between(rng, 0.5, 2), between(rng, 0.69, 0.72), between(rng, 1.4, 1.43), 1+between(rng, -1e-6, 1e-6),
			math.Ldexp(between(rng, 1, 2), rng.IntN(2097)-1074))
	}
	worst, at := worstUlps(Log, wideLog, x)
	t.Logf("%.3f ulps at %v", worst, at)
	if worst >= 1 {
		t.Error("the error is an ulp or more")
	}
}

func TestSpecialCases(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	for name, c := range map[string]struct {
		f       func(dst, x []float64)
		x, want []float64
	}{
		"Exp": {Exp, []float64{nan, inf, -inf, 0, 709.79, 1e308, -745.2, -1e308}, []float64{nan, inf, 0, 1, inf, inf, 0, 0}},
		"Log": {Log, []float64{nan, inf, -inf, 0, math.Copysign(0, -1), 1, -1, -5e-324}, []float64{nan, inf, nan, -inf, -inf, 0, nan, nan}},
	} {
		got := make([]float64, len(c.x))
		c.f(got, c.x)
		if !slices.Equal(bitsOf(got), bitsOf(c.want)) {
			t.Errorf("%s(%v) = %v, want %v", name, c.x, got, c.want)
		}
	}
}

func TestLogisticDensityIsAccurate(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 3))
	for range 500 {
		var sums, grad, x Sums
		for i, scale := range []float64{1e-9, 0.5, 1, 2, 5, 20, 45, 1000} {
			x[i] = between(rng, -scale, scale)
		}
		LogisticDensity(&sums, grad[:], x[:])
		for i, v := range x {
			e := wideExp(wide(-v))
			factor := wide(0).Add(e, wide(1))
			density := wide(0).Sub(wide(-v), wide(0).Mul(wide(2), wideLog(factor)))
			if errorIn(0x1p-50+0x1p-53*math.Abs(sums[i]), sums[i], density) > 1 {
				t.Fatalf("log density at %v is %v, want %.20g", v, sums[i], density)
			}
			if slope := wide(0).Quo(e.Sub(e, wide(1)), factor); errorIn(0x1p-50, grad[i], slope) > 1 {
				t.Fatalf("gradient at %v is %v, want %.20g", v, grad[i], slope)
			}
		}
	}
}

func TestLogisticDensityAtTheExtremes(t *testing.T) {
	inf, nan := math.Inf(1), math.NaN()
	var sums, grad Sums
	LogisticDensity(&sums, grad[:], []float64{800, -800, 1e300, -1e300, inf, -inf, nan, 50})
	wantSums, wantGrad := []float64{-800, -800, -1e300, -1e300, -inf, -inf, nan, -50}, []float64{-1, 1, -1, 1, -1, 1, nan, -1}
	if !slices.Equal(bitsOf(sums[:], grad[:]), bitsOf(wantSums, wantGrad)) {
		t.Errorf("got %v and %v, want %v and %v", sums, grad, wantSums, wantGrad)
	}
}

func TestLongProductsDoNotOverflow(t *testing.T) {
	const rows = 5000
	for _, v := range []float64{0, 0.34, 0.35, 1e100} {
		var logistic, logs Sums
		LogisticDensity(&logistic, nil, slices.Repeat([]float64{v}, rows*Lanes))
		AddLogs(&logs, slices.Repeat([]float64{2 + v}, rows*Lanes), -3)
		for got, want := range map[float64]float64{logistic[3]: -v - 2*math.Log1p(math.Exp(-v)), logs[3]: -3 * math.Log(2+v)} {
			if !(math.Abs(got/(rows*want)-1) < 1e-12) {
				t.Errorf("at %g the sum is %v, want %v", v, got, rows*want)
			}
		}
	}
}

func TestLogRemainder(t *testing.T) {
	for _, v := range []float64{-0.99, -0.26, -0.25, -1e-3, 1e-7, 0.1, 0.25, 0.26, 3} {
		x, want := wide(v), wide(0).Quo(wide(v), wide(3))
		want.Mul(want.Add(want.Mul(want.Sub(want, wide(0.5)), x), wide(1)), x)
		want.Sub(want, wideLog(wide(0).Add(x, wide(1))))
		if got := logRemainder(v); errorIn(1e-12*got, got, want) > 1 {
			t.Errorf("logRemainder(%v) = %v, want %.17g", v, got, want)
		}
	}
}

// In 10^12 dimensions |x|² is known to 1e-4, and its change is wanted to far better.
func TestRadialMoveDoesNotCancel(t *testing.T) {
	const sigma, chi = 2.38e-6, 1e12 - 123456.7
	from, noise := []float64{612345.678, 790589.123}, []float64{0.7, -1.3}
	to, change := make([]float64, 2), make([]float64, 1)
	RadialMove(to, change, from, noise, []float64{chi}, 0, sigma, 1)
	want := wide(0).Mul(wide(0).Mul(wide(sigma), wide(sigma)), wide(chi))
	for i, x := range from {
		y := wide(0).Add(wide(x), wide(0).Mul(wide(sigma), wide(noise[i])))
		want.Sub(want.Add(want, y.Mul(y, y)), wide(0).Mul(wide(x), wide(x)))
	}
	if errorIn(1e-14, change[0], want) > 1 {
		t.Errorf("the change is %v, want %.17g", change[0], want)
	}
}
