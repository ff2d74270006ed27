package chain_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/mixbound/mixbound/numeric/chain"
	"github.com/mixbound/mixbound/oracle"
)

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func listed[T any](n int, entry func(int) T) []T {
	xs := make([]T, n)
	for i := range xs {
		xs[i] = entry(i)
	}
	return xs
}

func square[T any](n int, entry func(i, j int) T) [][]T {
	return listed(n, func(i int) []T { return listed(n, func(j int) T { return entry(i, j) }) })
}

func mapped[S, T any](xs []S, f func(S) T) []T {
	if xs == nil {
		return nil
	}
	return listed(len(xs), func(i int) T { return f(xs[i]) })
}

func rounded(x *big.Rat) float64 {
	if x == nil {
		return math.NaN()
	}
	f, _ := x.Float64()
	return f
}

func roundedAll(xs []*big.Rat) []float64 { return mapped(xs, rounded) }

func roundedDistances(d oracle.Distances) chain.Distances {
	return chain.Distances{
		Average: rounded(d.Average), AverageState: rounded(d.AverageState),
		FromState: roundedAll(d.FromState), FromPoint: roundedAll(d.FromPoint),
	}
}

// randomKernel has zeros, and entries from 1 down to 2^-spread.
func randomKernel(rng *rand.Rand, n, spread int) [][]*big.Rat {
	return listed(n, func(i int) []*big.Rat {
		row, sum := make([]*big.Rat, n), new(big.Rat)
		for j := range row {
			weight := float64(rng.IntN(3))
			if j == (i+1)%(n-1) { // one closed class, which may leave out the last state
				weight++
			}
			row[j] = new(big.Rat).SetFloat64(math.Ldexp(weight, -rng.IntN(2)*rng.IntN(spread+1)))
			sum.Add(sum, row[j])
		}
		return mapped(row, func(x *big.Rat) *big.Rat { return x.Quo(x, sum) })
	})
}

func randomSpaces(t *testing.T, rng *rand.Rand, n int) (*oracle.Space, *chain.Space) {
	if kind := rng.IntN(3); kind < 2 { // whole numbers, or quarters
		parts := 1 + 3*kind
		points := mapped(rng.Perm((parts + 1) * n)[:n], func(k int) *big.Rat { return big.NewRat(int64(k), int64(parts)) })
		return sure(oracle.Line(points)), sure(chain.Line(roundedAll(points)))
	}
	arm := listed(n, func(int) int64 { return 1 + rng.Int64N(12) })
	star := square(n, func(i, j int) *big.Rat {
		if i == j {
			return new(big.Rat)
		}
		return big.NewRat(arm[i]+arm[j], 7)
	})
	return sure(oracle.NewSpace(star)), sure(chain.NewSpace(t.Context(), mapped(star, roundedAll)))
}

func TestAgreesWithTheOracle(t *testing.T) {
	const last = 12
	rng := rand.New(rand.NewPCG(3, 4))
	for trial := range 240 {
		states := 2 + rng.IntN(5)
		kernel := randomKernel(rng, states, []int{0, 10, 70}[trial%3])
		exact, float := sure(oracle.NewChain(kernel, nil)), sure(chain.New(mapped(kernel, roundedAll), nil))
		if trial%4 == 0 {
			target := listed(states, func(z int) *big.Rat { return big.NewRat(rng.Int64N(4)+int64(max(0, 1-z)), 3) })
			exact, float = sure(oracle.MetropolisHastings(target, kernel)), sure(chain.MetropolisHastings(roundedAll(target), mapped(kernel, roundedAll)))
		}
		if diff := cmp.Diff(roundedAll(listed(states, exact.Stationary)), listed(states, float.Stationary), cmpopts.EquateApprox(1e-14, 0)); diff != "" {
			t.Fatalf("the law of %v (-exact +float):\n%s", kernel, diff)
		}
		if exact.Reversible() && !float.Reversible() || trial%3 == 0 && exact.Reversible() != float.Reversible() {
			t.Errorf("%v: reversible is %t, want %t", kernel, float.Reversible(), exact.Reversible())
		}

		points, observe := states, []int(nil)
		if rng.IntN(2) == 0 {
			points = 1 + rng.IntN(states+1)
			observe = listed(states, func(int) int { return rng.IntN(points) })
		}
		exactSpace, space := randomSpaces(t, rng, points)
		want := sure(sure(exact.Observe(exactSpace, observe)).Curves(t.Context(), listed(last+1, func(n int) int { return n })...))
		got := sure(sure(float.Observe(space, observe)).Curves(t.Context(), last))
		if diff := cmp.Diff(mapped(want, roundedDistances), got, cmpopts.EquateApprox(1e-9, last*1e-15), cmpopts.EquateNaNs()); diff != "" {
			t.Fatalf("%v seen as %v (-exact +float):\n%s", kernel, observe, diff)
		}
	}
}

func TestTinyDistancesKeepTheirDigits(t *testing.T) {
	kernel := randomKernel(rand.New(rand.NewPCG(5, 6)), 5, 0)
	points := listed(5, func(x int) *big.Rat { return big.NewRat(int64(x*x), 4) })
	want := sure(sure(sure(oracle.NewChain(kernel, nil)).Observe(sure(oracle.Line(points)), nil)).Curves(t.Context(), 200))[0]
	p := sure(sure(chain.New(mapped(kernel, roundedAll), nil)).Observe(sure(chain.Line(roundedAll(points))), nil))
	got := sure(p.Curves(t.Context(), 2000))
	if diff := cmp.Diff(roundedDistances(want), got[200], cmpopts.EquateApprox(1e-9, 0), cmpopts.EquateNaNs()); diff != "" || got[200].Average > 1e-50 {
		t.Errorf("a(200) = %g (-exact +float):\n%s", got[200].Average, diff)
	}
	if got[2000].Average != 0 {
		t.Errorf("a(2000) = %g", got[2000].Average)
	}
}

func TestTwoStatesInClosedForm(t *testing.T) {
	// With moves p and q, a(n) = 2 π(0) π(1) (1 - p - q)^n for points 1 apart.
	for _, move := range [][2]float64{{1e-4, 3e-4}, {1e-20, 3e-20}, {1e-30, 1e-3}} {
		p, q := move[0], move[1]
		c := sure(chain.New([][]float64{{1 - p, p}, {q, 1 - q}}, nil))
		for n, d := range sure(sure(c.Observe(sure(chain.Line([]float64{0, 1})), nil)).Curves(t.Context(), 20_000)) {
			want := 2 * p * q / (p + q) / (p + q) * math.Exp(float64(n)*math.Log1p(-p-q))
			if math.Abs(d.Average-want) > 1e-9*want {
				t.Fatalf("moves %v: a(%d) = %g, want %g", move, n, d.Average, want)
			}
		}
	}
}

// birthDeath moves up with probability up(i), and otherwise down, within 0 to n-1.
func birthDeath(n int, up func(i int) float64) [][]float64 {
	kernel := square(n, func(int, int) float64 { return 0 })
	for i, row := range kernel {
		row[min(i+1, n-1)] += up(i)
		row[max(i-1, 0)] += 1 - up(i)
	}
	return kernel
}

func TestABarrierBeyondTheRangeOfFloat64(t *testing.T) {
	// The mass on top is 1e-600 of that in either well. The wells mirror each
	// other, and shuffling the states makes elimination pass through the top.
	const n = 400
	kernel := birthDeath(n, func(i int) float64 { return []float64{0x1p-10, 1 - 0x1p-10}[2*i/n] })
	order := rand.New(rand.NewPCG(7, 8)).Perm(n)
	c := sure(chain.New(square(n, func(i, j int) float64 { return kernel[order[i]][order[j]] }), nil))
	left := 0.0
	for z, position := range order {
		if position < n/2 {
			left += c.Stationary(z)
		}
	}
	if !(math.Abs(left-0.5) < 1e-13) || !c.Reversible() {
		t.Errorf("the left well has mass %v, and reversible is %t", left, c.Reversible())
	}
}

func TestNamedLaws(t *testing.T) {
	c := sure(chain.New([][]float64{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, 1, 0, 0}, {0.5, 0.5, 0, 0}}, []float64{2, 1, 1, 0}))
	if diff := cmp.Diff([]float64{0.5, 0.25, 0.25, 0}, listed(4, c.Stationary)); diff != "" || c.Period() != 2 {
		t.Errorf("period %d (-want +got):\n%s", c.Period(), diff)
	}
}

func TestRefusals(t *testing.T) {
	failure := func(_ any, err error) error { return err }
	for want, err := range map[string]error{
		"row 2 (state 1) sums to 0.999, not 1": failure(chain.New([][]float64{{1, 0}, {0.333, 0.666}}, nil)),
		"has 1 entries for 2 states":           failure(chain.New([][]float64{{1, 0}, {1}}, nil)),
		"the entry NaN for state 1":            failure(chain.New([][]float64{{1, math.NaN()}, {0, 1}}, nil)),
		"the entry -1 for state 1":             failure(chain.New([][]float64{{2, -1}, {0, 1}}, nil)),
		"transition has no rows":               failure(chain.New(nil, nil)),
		"reducible (states 0 and 1":            failure(chain.New([][]float64{{1, 0}, {0, 1}}, nil)),
		"where the chain needs 0.75":           failure(chain.New([][]float64{{1, 1e-20}, {3e-20, 1}}, []float64{1, 1})),
		"state 1 the mass 0.5, where":          failure(chain.New([][]float64{{1, 0}, {1, 0}}, []float64{1, 1})),
		"target has no mass":                   failure(chain.MetropolisHastings([]float64{0}, [][]float64{{1}})),
		"points 0 and 2 are both 1":            failure(chain.Line([]float64{1, 2, 1})),
		"point 0 is +Inf":                      failure(chain.Line([]float64{math.Inf(1)})),
		"points 0 and 1 are at distance 0":     failure(chain.NewSpace(t.Context(), [][]float64{{0, 0}, {0, 0}})),
		"triangle":                             failure(chain.NewSpace(t.Context(), [][]float64{{0, 1, 3}, {1, 0, 1}, {3, 1, 0}})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestArgumentsAreLeftAlone(t *testing.T) {
	arguments := func() [][]float64 { return [][]float64{{0.5, 0.5 + 1e-10}, {0.25, 0.75}, {3, 1}, {5, 4}} }
	in := arguments()
	sure(chain.New(in[:2], nil))
	sure(sure(sure(chain.MetropolisHastings(in[2], in[:2])).Observe(sure(chain.Line(in[3])), nil)).Curves(t.Context(), 2))
	if diff := cmp.Diff(arguments(), in); diff != "" {
		t.Error(diff)
	}
}

func onIntegers(kernel [][]float64) *chain.Process {
	return sure(sure(chain.New(kernel, nil)).Observe(sure(chain.Line(listed(len(kernel), func(x int) float64 { return float64(x) }))), nil))
}

func TestCoresMakeNoDifference(t *testing.T) {
	p := onIntegers(birthDeath(50, func(int) float64 { return 0.4 }))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := sure(p.Curves(t.Context(), 30))
	runtime.GOMAXPROCS(7)
	if diff := cmp.Diff(want, sure(p.Curves(t.Context(), 30))); diff != "" {
		t.Error(diff)
	}
}

func TestCurvesStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := onIntegers([][]float64{{1}}).Curves(ctx, 1<<30); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkCurves(b *testing.B) {
	for _, n := range []int{100, 300} {
		walk := birthDeath(n, func(int) float64 { return 0.5 })
		dense := square(n, func(i, j int) float64 { return 0.99*walk[i][j] + 0.01/float64(n) })
		for name, kernel := range map[string][][]float64{"sparse": walk, "dense": dense} {
			b.Run(fmt.Sprintf("%s/states=%d/steps=1000", name, n), func(b *testing.B) {
				for b.Loop() {
					sure(onIntegers(kernel).Curves(b.Context(), 1000))
				}
			})
		}
	}
}
