package vec

import "math"

// Chi-squares come from Marsaglia and Tsang's method for the gamma law of shape
// m + 1/3. With z normal and t = z/sqrt(9m), the candidate m(1+t)³ is accepted
// if an exponential exceeds
//
//	3m (t - t²/2 + t³/3 - log(1+t)) = 3m ∫₀ᵗ s³/(1+s) ds.
//
// The integral is at most t⁴ / (4 min(1, 1+t)). The kernel accepts on that bound
// and marks the other candidates NaN, for the exact test.

// chiSquareSpan is how many candidates are drawn at a time.
const chiSquareSpan = 256

// ChiSquares fills dst with chi-squares of at least 2 degrees of freedom.
func (s *Stream) ChiSquares(dst []float64, freedom float64) {
	if !(freedom >= 2) {
		panic("vec: ChiSquares needs at least 2 degrees of freedom")
	}
	m := float64(freedom/2) - 1.0/3
	scale := 1 / math.Sqrt(9*m)
	for len(dst) > 0 {
		n := min(len(dst), chiSquareSpan)
		out, z, e := dst[:n], s.normals[:n], s.exponentials[:n]
		s.Normals(z)
		s.Exponentials(e)
		gammaCandidates(out, z, e, scale, 0.75*m, 2*m)
		for i := nextNaN(out, 0); i < n; i = nextNaN(out, i+1) {
			for !(e[i] > 3*m*logRemainder(float64(scale*z[i]))) {
				s.Normals(z[i : i+1])
				s.Exponentials(e[i : i+1])
			}
			w := float64(scale*z[i]) + 1
			out[i] = w * w * w * (2 * m)
		}
		dst = dst[n:]
	}
}

// gammaCandidates sets dst to factor*(1+t)³, for t = scale*z, where
// e*min(1, 1+t) > bound*t⁴, and to NaN elsewhere.
func gammaCandidates(dst, z, e []float64, scale, bound, factor float64) {
	dst, e = fit(dst, len(z)), fit(e, len(z))
	n := head(len(z))
	if n > 0 {
		gammaCandidatesAVX2(n, &dst[0], &z[0], &e[0], scale, bound, factor)
	}
	for i := n; i < len(z); i++ {
		t := float64(scale * z[i])
		w, square := t+1, t*t
		dst[i] = w * w * w * factor
		if !(min(w, 1)*e[i] > square*square*bound) {
			dst[i] = math.NaN()
		}
	}
}

// logRemainder returns t - t²/2 + t³/3 - log(1+t), without cancellation near 0.
// It is +Inf or NaN for t <= -1.
func logRemainder(t float64) float64 {
	square := t * t
	if math.Abs(t) > 0.25 {
		return t + float64(square*(t/3-0.5)) - LogOf(1+t)
	}
	series := 0.0
	for k := 30.0; k >= 4; k-- {
		series = 1/k - float64(t*series)
	}
	return square * square * series
}
