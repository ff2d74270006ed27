package certificate_test

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/mixbound/mixbound/oracle/certificate"
)

// Enclose lowers f to the greatest 1-Lipschitz function below it: the least of f(y) + rho(x, y) over y,
// along shortest paths. There are more sites than the checker screens at once.
func TestAPotentialIsMendedToItsLowerEnvelope(t *testing.T) {
	const n = 301
	rng := rand.New(rand.NewPCG(3, 1))
	points, xs := make([][]*big.Rat, n), make([][3]int64, n)
	for i := range points {
		for k := range xs[i] {
			xs[i][k] = rng.Int64N(40)
			points[i] = append(points[i], big.NewRat(xs[i][k], 1))
		}
	}
	gaps := func(i, j int) (a, b, c int64) {
		gap := func(k int) int64 { return max(xs[i][k]-xs[j][k], xs[j][k]-xs[i][k]) }
		return gap(0), gap(1), gap(2)
	}
	for metric, rho := range map[certificate.Metric]func(a, b, c int64) int64{
		certificate.Manhattan: func(a, b, c int64) int64 { return a + b + c },
		certificate.Chebyshev: func(a, b, c int64) int64 { return max(a, b, c) },
		certificate.Hamming:   func(a, b, c int64) int64 { return min(a, 1) + min(b, 1) + min(c, 1) },
		"":                    func(a, b, c int64) int64 { return a*a + b*b + c*c }, // no metric, so paths have many steps
	} {
		matrix, f := make([][]*big.Rat, n), make([]int64, n)
		w := certificate.Witness{}
		for i := range matrix {
			for j := range n {
				matrix[i] = append(matrix[i], big.NewRat(rho(gaps(i, j)), 1))
			}
			f[i] = 4 * rho(gaps(i, 0))
			w.Potential = append(w.Potential, big.NewRat(f[i], 1))
		}
		for range n {
			for i, row := range matrix {
				for j, d := range row {
					f[i] = min(f[i], f[j]+d.Num().Int64())
				}
			}
		}
		// One unit at each atom against all of it at atom 0, where f is 0.
		mu, nu, want := make([]*big.Rat, n), make([]*big.Rat, n), int64(0)
		for i := range mu {
			mu[i], nu[i], want = big.NewRat(1, 1), new(big.Rat), want+f[i]
		}
		nu[0].SetInt64(n)
		space := sure(certificate.Matrix(matrix))
		if metric != "" {
			space = sure(certificate.Points(metric, points))
		}
		low, _, err := sure(certificate.Between(certificate.W1, space, mu, nu)).Enclose(w)
		if err != nil || low.Cmp(big.NewRat(want, 1)) != 0 {
			t.Errorf("metric %q: the lower bound is %v, %v; want %d", metric, low, err, want)
		}
	}
}
