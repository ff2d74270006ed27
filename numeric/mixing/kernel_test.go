package mixing

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/mixbound/mixbound/numeric/interval"
	"github.com/mixbound/mixbound/numeric/sampler"
)

// metropolis is RWM on the normal target, as a user would write it.
func metropolis(_ context.Context, states [][]float64, sigma float64, steps int, seed uint64) ([][]float64, error) {
	rng := rand.New(rand.NewPCG(seed, 0))
	y := make([]float64, len(states[0]))
	for _, x := range states {
		for range steps {
			logRatio := 0.0
			for i := range x {
				y[i] = x[i] + sigma*rng.NormFloat64()
				logRatio += (x[i]*x[i] - y[i]*y[i]) / 2
			}
			if logRatio+rng.ExpFloat64() > 0 {
				copy(x, y)
			}
		}
	}
	return states, nil
}

func ExampleKernel() {
	rwm, _ := sampler.Named("rwm")
	normal, _ := sampler.TargetNamed("normal")
	m, _ := Measure(context.Background(), Options{Sampler: rwm, Target: normal, Dims: []int{16}, Kernel: metropolis})
	fmt.Printf("acceptance %.1f, N(0.1) about %.0f d\n", m.Runs[0].Acceptance.Estimate, m.Runs[0].Iterations.Estimate/16)
	// Output: acceptance 0.2, N(0.1) about 3 d
}

func TestAKernelMeasuresAsTheBuiltInSamplerDoes(t *testing.T) {
	o := options("rwm", "normal", 6, 24)
	builtIn := must(Measure(t.Context(), o))
	o.Kernel = metropolis
	own := must(Measure(t.Context(), o))
	for i, run := range own.Runs {
		for name, gap := range map[string]interval.Value{
			"N":          interval.Difference(*run.Iterations, *builtIn.Runs[i].Iterations),
			"acceptance": interval.Difference(run.Acceptance, builtIn.Runs[i].Acceptance),
		} {
			if low, high := gap.Interval(0.9999); low > 0 || high < 0 {
				t.Errorf("d = %d: %s differs by %+v", run.Dim, name, gap)
			}
		}
	}
	if low, high := own.Exponent.Interval(interval.Level); low < 0.75 || high > 1.1 {
		t.Errorf("the exponent is %+v", own.Exponent)
	}
}

// Half the built-in speed must be found, whatever the prediction says.
func TestALazyKernelIsSlower(t *testing.T) {
	o := options("rwm", "normal", 8)
	builtIn := must(Measure(t.Context(), o)).Runs[0].Iterations
	o.Kernel = func(ctx context.Context, states [][]float64, sigma float64, steps int, seed uint64) ([][]float64, error) {
		coin := rand.New(rand.NewPCG(seed, 1))
		for c := range states {
			taken := 0
			for range steps {
				taken += coin.IntN(2)
			}
			must(metropolis(ctx, states[c:c+1], sigma, taken, coin.Uint64()))
		}
		return states, nil
	}
	if ratio := must(Measure(t.Context(), o)).Runs[0].Iterations.Estimate / builtIn.Estimate; !(math.Abs(ratio-2) <= 0.2) {
		t.Errorf("it needs %.2f times as many steps", ratio)
	}
}

// eachValue returns a kernel that maps every value, whatever the steps.
func eachValue(f func(x float64, rng *rand.Rand) float64) Kernel {
	return func(_ context.Context, states [][]float64, _ float64, _ int, seed uint64) ([][]float64, error) {
		rng := rand.New(rand.NewPCG(seed, 0))
		for _, row := range states {
			for i := range row {
				row[i] = f(row[i], rng)
			}
		}
		return states, nil
	}
}

func TestAKernelWithTheWrongLawNeverMixes(t *testing.T) {
	o := options("rwm", "normal", 4)
	o.Kernel = eachValue(func(_ float64, rng *rand.Rand) float64 { return 1.5 * rng.NormFloat64() })
	if n := must(Measure(t.Context(), o)).Runs[0].Iterations; n != nil {
		t.Errorf("N = %+v", n)
	}
}

func TestAFaultyKernelIsNamed(t *testing.T) {
	for want, kernel := range map[string]Kernel{
		"had not moved": eachValue(func(x float64, _ *rand.Rand) float64 { return x }),
		"not finite":    eachValue(func(float64, *rand.Rand) float64 { return math.NaN() }),
		"another shape": func(_ context.Context, s [][]float64, _ float64, _ int, _ uint64) ([][]float64, error) {
			return s[1:], nil
		},
		"coordinate 1 moves 0%": func(ctx context.Context, s [][]float64, sigma float64, steps int, seed uint64) ([][]float64, error) {
			var rest [][]float64
			for _, row := range s {
				rest = append(rest, row[1:])
			}
			_, err := metropolis(ctx, rest, sigma, steps, seed)
			return s, err
		},
		"too far": func(ctx context.Context, s [][]float64, sigma float64, steps int, seed uint64) ([][]float64, error) {
			if steps > 2 {
				return nil, errors.New("too far")
			}
			return metropolis(ctx, s, sigma, steps, seed)
		},
	} {
		o := options("rwm", "normal", 4)
		o.Kernel = kernel
		if _, err := Measure(t.Context(), o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnotherPowerGivesAnotherExponent(t *testing.T) {
	o := options("mala", "normal", 1e4, 1e6)
	o.Power, o.Ell = new(0.5), 1
	if exponent := must(Measure(t.Context(), o)).Exponent; !(math.Abs(exponent.Estimate-0.5) <= 0.02) {
		t.Errorf("the exponent is %+v, want 1/2", exponent)
	}
}

func TestRoundingToSinglePrecisionIsNoMove(t *testing.T) {
	o := options("rwm", "normal", 8)
	o.Kernel = func(ctx context.Context, s [][]float64, sigma float64, steps int, seed uint64) ([][]float64, error) {
		round := eachValue(func(x float64, _ *rand.Rand) float64 { return float64(float32(x)) })
		return round(ctx, must(metropolis(ctx, s, sigma, steps, seed)), sigma, steps, seed)
	}
	if got := must(Measure(t.Context(), o)).Runs[0].Acceptance.Estimate; !(math.Abs(got-0.24) <= 0.02) {
		t.Errorf("the acceptance rate is %g", got)
	}
}
