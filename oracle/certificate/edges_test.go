package certificate_test

import (
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/mixbound/mixbound/oracle/certificate"
)

// The checker skips pairs that floating point shows to be safe. It must not skip
// a violation that rounding, underflow or overflow hides.
func TestViolationsTooFineForFloatsAreFound(t *testing.T) {
	for _, metric := range []certificate.Metric{certificate.Euclidean, certificate.Manhattan, certificate.Chebyshev} {
		for _, at := range [][2]string{{"0", "1"}, {"1e9", "1"}, {"0", "1e20"}, {"0", "1e-200"}, {"0", "1e200"}} {
			for k := range int64(20) {
				origin, gap := number(at[0]), new(big.Rat).Mul(number(at[1]), big.NewRat(k+1, 7))
				s := sure(certificate.Points(metric, [][]*big.Rat{{origin, origin}, {new(big.Rat).Add(origin, gap), origin}}))
				p := sure(certificate.Between(certificate.W1, s, numbers("1 0"), numbers("0 1")))
				w := witness("0 0", "0 1 1")
				w.Potential[0] = gap
				if err := p.Check(w, gap); err != nil {
					t.Fatalf("%s at %v: %v", metric, at, err)
				}
				w.Potential[0] = new(big.Rat).Mul(gap, number("1.000000000000000000000000000001"))
				if err := p.Check(w, w.Potential[0]); !strings.Contains(fmt.Sprint(err), "not 1-Lipschitz") {
					t.Fatalf("%s at %v, gap %d/7: got %v", metric, at, k+1, err)
				}
			}
		}
	}
}

func TestHammingInOneDimensionIsNoLine(t *testing.T) {
	s := sure(certificate.Points(certificate.Hamming, table("0; 5; 9")))
	p := sure(certificate.Between(certificate.W1, s, numbers("1 0 0"), numbers("0 0 1")))
	if err := p.Check(witness("1 1 0", "0 2 1"), number("1")); err != nil {
		t.Error(err)
	}
}

func TestAtomsAtOnePointMayAgree(t *testing.T) {
	s := sure(certificate.Points(certificate.Euclidean, table("0; 0; 1")))
	p := sure(certificate.Between(certificate.W1, s, numbers("1/2 1/2 0"), numbers("0 0 1")))
	if err := p.Check(witness("1 1 0", "0 2 1/2; 1 2 1/2"), number("1")); err != nil {
		t.Error(err)
	}
}

func TestTheSecondMeasureIsNilOrWhole(t *testing.T) {
	s := sure(certificate.Points(certificate.Euclidean, table("0; 1")))
	if err := sure(certificate.Between(certificate.KR, s, numbers("2 1"), nil)).Check(witness("1 1", ""), number("3")); err != nil {
		t.Error(err)
	}
	if _, err := certificate.Between(certificate.KR, s, numbers("2 1"), numbers("1")); err == nil {
		t.Error("one mass for two atoms was accepted")
	}
}

func TestAHugeCommonDenominatorIsRefused(t *testing.T) {
	points := slices.Repeat(table("0"), 10_000)
	points[0] = []*big.Rat{new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Lsh(big.NewInt(1), 1<<20))}
	if _, err := certificate.Points(certificate.Euclidean, points); !strings.Contains(fmt.Sprint(err), "too large") {
		t.Errorf("got %v", err)
	}
}

// A spike just too tall for its nearest neighbour breaks no other pair, so it is found only if
// the screen reads the coordinates of those two points.
func TestASpikeIsFoundAtEveryPoint(t *testing.T) {
	const n = 301
	rng := rand.New(rand.NewPCG(5, 1))
	points, xs := make([][]*big.Rat, n), make([][]float64, n)
	for i := range points {
		for range 3 {
			x := rng.Int64N(10_000)
			points[i], xs[i] = append(points[i], big.NewRat(x, 1)), append(xs[i], float64(x))
		}
	}
	mass := slices.Repeat(numbers("1"), n)
	for metric, power := range map[certificate.Metric]float64{certificate.Manhattan: 1, certificate.Euclidean: 2, certificate.Chebyshev: math.Inf(1)} {
		p := sure(certificate.Between(certificate.W1, sure(certificate.Points(metric, points)), mass, mass))
		for i := range n {
			nearest := math.Inf(1)
			for _, x := range slices.Concat(xs[:i], xs[i+1:]) {
				nearest = min(nearest, floats.Distance(xs[i], x, power))
			}
			w := certificate.Witness{Potential: slices.Repeat(numbers("0"), n)}
			w.Potential[i] = new(big.Rat).SetFloat64(nearest * (1 + 1e-9))
			if err := p.Check(w, number("0")); !strings.Contains(fmt.Sprint(err), "not 1-Lipschitz") {
				t.Fatalf("%s, a spike at point %d: got %v", metric, i, err)
			}
		}
	}
}

// The rounding that the screen allows for is that of the pair in hand, however small the other points are.
func TestAFineViolationFarFromTheOtherPointsIsFound(t *testing.T) {
	for k := range int64(20) {
		far, gap := number("1e9"), big.NewRat(k+1, 7)
		points := append(table("0 0; 0 1; 1 0; 1 1"), []*big.Rat{far, far}, []*big.Rat{new(big.Rat).Add(far, gap), far})
		mass := numbers("1 1 1 1 1 1")
		p := sure(certificate.Between(certificate.W1, sure(certificate.Points(certificate.Manhattan, points)), mass, mass))
		w := certificate.Witness{Potential: append(numbers("0 0 0 0 0"), gap.Mul(gap, number("1.00000000000000000001")))}
		if err := p.Check(w, number("0")); !strings.Contains(fmt.Sprint(err), "not 1-Lipschitz") {
			t.Fatalf("gap %d/7: got %v", k+1, err)
		}
	}
}

func TestAtomsAtOnePointAreFoundAmongOthers(t *testing.T) {
	s := sure(certificate.Points(certificate.Manhattan, table("1 2; 5 0; 1 2")))
	p := sure(certificate.Between(certificate.TV, s, numbers("1 0 0"), numbers("0 0 1")))
	if err := p.Check(witness("1 0 -1", ""), number("2")); !strings.Contains(fmt.Sprint(err), "two values") {
		t.Errorf("got %v", err)
	}
}
