package oracle_test

import (
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mixbound/mixbound/oracle"
	"github.com/mixbound/mixbound/oracle/certificate"
)

// randomRational returns a number between -4 and 4: a half-integer if bits is 0, so that ties are common.
func randomRational(rng *rand.Rand, bits int) *big.Rat {
	denominator := big.NewInt(1)
	for range bits {
		denominator.Lsh(denominator, 1).Add(denominator, big.NewInt(rng.Int64N(2)))
	}
	x := big.NewRat(rng.Int64N(15)-7, 2)
	if bits > 0 {
		x.Add(x, new(big.Rat).SetFrac(big.NewInt(rng.Int64N(3)), denominator))
	}
	return x
}

func randomRationals(rng *rand.Rand, n, bits int) []*big.Rat {
	xs := make([]*big.Rat, n)
	for i := range xs {
		xs[i] = randomRational(rng, bits)
	}
	return xs
}

// lineAndMatrix returns at most n points of the line, once as a Line and once as a matrix.
func lineAndMatrix(rng *rand.Rand, n, bits int) (line, matrix *oracle.Space) {
	points := randomRationals(rng, n, bits)
	slices.SortFunc(points, (*big.Rat).Cmp)
	points = slices.CompactFunc(points, func(x, y *big.Rat) bool { return x.Cmp(y) == 0 })
	rng.Shuffle(len(points), func(i, j int) { points[i], points[j] = points[j], points[i] })
	rho := make([][]*big.Rat, len(points))
	for i, x := range points {
		for _, y := range points {
			d := new(big.Rat).Sub(x, y)
			rho[i] = append(rho[i], d.Abs(d))
		}
	}
	return sure(oracle.Line(points)), sure(oracle.NewSpace(rho))
}

func TestTheLineSolverAgreesWithTheSimplex(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 7))
	for trial := range 900 {
		bits := []int{0, 3, 100}[trial%3]
		line, matrix := lineAndMatrix(rng, 1+rng.IntN(1+rng.IntN(30)), bits)
		signed, weights := randomRationals(rng, line.Len(), bits), randomRationals(rng, line.Len(), bits)
		for _, w := range weights {
			w.Abs(w)
		}
		var got [2]string
		for k, space := range []*oracle.Space{line, matrix} {
			mu, nu := sure(oracle.NewMeasure(space, weights)), sure(oracle.NewMeasure(space, append(weights[1:], weights[0])))
			got[k] = fmt.Sprint(sure(oracle.KR(sure(oracle.NewMeasure(space, signed)))).Value, sure(oracle.W1(mu, nu)).Value,
				space.Diameter(), space.Distance(0, space.Len()-1))
		}
		if got[0] != got[1] {
			t.Fatalf("trial %d: KR, W1, the diameter and a distance are %s on the line, but %s on its matrix", trial, got[0], got[1])
		}
	}
}

// Coordinates that floats cannot tell apart, or cannot hold, leave all the work to the integers.
func TestCloudsBeyondFloatingPoint(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	power := func(exponent string) *big.Rat {
		x, _ := new(big.Rat).SetString("1e" + exponent)
		return x
	}
	for trial := range 36 {
		metric := []certificate.Metric{certificate.Manhattan, certificate.Chebyshev, certificate.Euclidean}[trial%3]
		offset, factor := power([]string{"0", "40", "700"}[trial/3%3]), power([]string{"0", "-400", "400", "-20"}[trial/9])
		var plain, moved [2]oracle.Cloud
		for side := range 2 {
			for range 5 + rng.IntN(12) {
				x := randomRationals(rng, 2, 70*(trial%2))
				y := []*big.Rat{new(big.Rat).Add(x[0], offset), new(big.Rat).Mul(x[1], factor)}
				y[0].Mul(y[0], factor)
				plain[side].Points, moved[side].Points = append(plain[side].Points, x), append(moved[side].Points, y)
			}
		}
		if trial%2 == 0 { // a point with no mass keeps the offset from being taken out
			n := len(moved[0].Points)
			moved[0].Points = append(moved[0].Points, over(1, 0, 0))
			moved[0].Weights = append(slices.Repeat(over(1, 1), n), new(big.Rat))
		}
		want := sure(oracle.Clouds(t.Context(), certificate.W1, metric, plain[0], plain[1]))
		got := sure(oracle.Clouds(t.Context(), certificate.W1, metric, moved[0], moved[1]))
		if got.Low.Quo(got.Low, factor).Cmp(want.High) > 0 || got.High.Quo(got.High, factor).Cmp(want.Low) < 0 {
			t.Errorf("trial %d: W1 went from %s to %s", trial, want.Low.FloatString(40), got.Low.FloatString(40))
		}
		sure(oracle.Clouds(t.Context(), certificate.KR, metric, moved[0], moved[1]))
	}
}

func TestNewSpaceNamesTheAxiom(t *testing.T) {
	sliver := new(big.Rat).SetFrac(big.NewInt(1), new(big.Int).Lsh(big.NewInt(1), 2000))
	justOver := sliver.Add(sliver, big.NewRat(2, 1))
	for want, rho := range map[string][][]*big.Rat{
		"(0, 1) is negative":                  {over(1, 0, -1), over(1, -1, 0)},
		"(0, 1) between distinct points":      {over(1, 0, 0), over(1, 0, 0)},
		"diagonal entry (1, 1)":               {over(1, 0, 1), over(1, 1, 1)},
		"(1, 0) and (0, 1) are not symmetric": {over(1, 0, 1), over(1, 2, 0)},
		"(2, 1) exceeds (2, 0) plus (0, 1)":   {over(1, 0, 1, 1), over(1, 1, 0, 3), over(1, 1, 3, 0)},
		"(2, 0) exceeds (2, 1) plus (1, 0)":   {append(over(1, 0, 1), justOver), over(1, 1, 0, 1), append([]*big.Rat{justOver}, over(1, 1, 0)...)},
	} {
		var fault *oracle.MetricError
		if _, err := oracle.NewSpace(rho); !errors.As(err, &fault) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestEveryTriangleIsChecked(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	for range 200 {
		n := 3 + rng.IntN(48)
		rho := make([][]*big.Rat, n)
		for i := range rho {
			rho[i] = slices.Repeat(over(1, 2), n)
			rho[i][i] = new(big.Rat)
		}
		at := rng.Perm(n)
		i, j, via := max(at[0], at[1]), min(at[0], at[1]), at[2]
		short := big.NewRat(99, 100)
		rho[i][via], rho[via][i], rho[j][via], rho[via][j] = short, short, short, short
		var fault *oracle.MetricError
		if _, err := oracle.NewSpace(rho); !errors.As(err, &fault) || fault.I != i || fault.J != j || fault.Via != via {
			t.Fatalf("%d points, from %d to %d through %d: got %v", n, i, j, via, err)
		}
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	space, other := sure(oracle.Line(over(1, 0, 1))), sure(oracle.Line(over(1, 0, 1)))
	on := func(s *oracle.Space, mass ...int64) oracle.Measure {
		return sure(oracle.NewMeasure(s, over(1, mass...)))
	}
	failure := func(_ any, err error) error { return err }
	for name, err := range map[string]error{
		"no points":          failure(oracle.NewSpace(nil)),
		"a missing distance": failure(oracle.NewSpace([][]*big.Rat{{nil}})),
		"an empty line":      failure(oracle.Line(nil)),
		"a repeated point":   failure(oracle.Line(over(2, 1, 3, 1))),
		"level zero":         failure(space.Truncate(new(big.Rat))),
		"too few masses":     failure(oracle.NewMeasure(space, over(1, 1))),
		"a missing mass":     failure(oracle.NewMeasure(space, make([]*big.Rat, 2))),
		"no space":           failure(oracle.KR(oracle.Measure{})),
		"two spaces":         failure(oracle.W1(on(space, 1, 0), on(other, 1, 0))),
		"unequal masses":     failure(oracle.W1(on(space, 1, 0), on(space, 1, 1))),
		"a negative mass":    failure(oracle.W1(on(space, 1, 0), on(space, 2, -1))),
	} {
		if err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
}

func TestNothingIsAliased(t *testing.T) {
	points, mass := over(1, 0, 1), over(2, 1, -1)
	space := sure(oracle.Line(points))
	mu := sure(oracle.NewMeasure(space, mass))
	first := sure(oracle.KR(mu))
	for _, x := range slices.Concat(points, mass, first.Potential, []*big.Rat{first.Value, first.Flow[0].Mass, mu.Mass(0), space.Distance(0, 1)}) {
		x.SetInt64(9)
	}
	if got := sure(oracle.KR(mu)).Value; got.RatString() != "1/2" {
		t.Errorf("KR became %v", got)
	}
}

func BenchmarkKR(b *testing.B) {
	for _, n := range []int{3, 8, 40} {
		for _, bits := range []int{3, 200} {
			rng := rand.New(rand.NewPCG(1, 1))
			line, matrix := lineAndMatrix(rng, n, 3)
			mass := randomRationals(rng, line.Len(), bits)
			for name, space := range map[string]*oracle.Space{"line": line, "matrix": matrix} {
				mu := sure(oracle.NewMeasure(space, mass))
				b.Run(fmt.Sprintf("%s/%d points/%d bits", name, n, bits), func(b *testing.B) {
					for b.Loop() {
						sure(oracle.KR(mu))
					}
				})
			}
		}
	}
}
