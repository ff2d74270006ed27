package mixing

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/mixbound/mixbound/numeric/sampler"
)

// drift returns a kernel under which coordinate i of chain c moves by by(c, i, steps).
func drift(by func(chain, i, steps int) float64) Kernel {
	return func(_ context.Context, states [][]float64, _ float64, steps int, _ uint64) ([][]float64, error) {
		for c, row := range states {
			for i := range row {
				row[i] += by(c, i, steps)
			}
		}
		return states, nil
	}
}

// The squared move is 1/4 a step, so the diffusion's time 10 is 40 steps.
func TestTheTrialFindsTheSpeedOfAKernelThatIsSlowToStart(t *testing.T) {
	for _, first := range []int{1, 64, 4096} {
		var spent int64
		kernel := drift(func(_, _, steps int) float64 {
			if spent += int64(steps); steps < first {
				return 0
			}
			return math.Sqrt(float64(steps)) / 2
		})
		guess, updates, err := setupOf("rwm", "normal", 4, 1).tryKernel(t.Context(), kernel, 1, 10)
		if err != nil || !(math.Abs(guess-40) <= 1e-9) || updates != spent {
			t.Errorf("moving after %d steps: guess %g, %d of %d updates, %v", first, guess, updates, spent, err)
		}
	}
}

func TestCoordinatesMayDifferOnlyByNoiseAndALittle(t *testing.T) {
	for _, c := range []struct {
		third, noise float64 // the third coordinate's share of the mean move, and the relative noise
		want         string
	}{
		{1.05, 0, ""}, {0.95, 0, ""}, {1.3, 1, ""},
		{1.2, 0, "coordinate 3 moves 120%"}, {0.8, 0, "coordinate 3 moves 80%"}, {1.6, 1, "coordinate 3 moves 160%"},
	} {
		kernel := drift(func(chain, i, _ int) float64 {
			move := 9 * (1 + c.noise*float64(chain%2*2-1))
			if i == 2 {
				return move * c.third
			}
			return move * (5 - c.third) / 4
		})
		err := must(setupOf("rwm", "normal", 5, 1).kernelChains(t.Context(), kernel, 400, sampler.Seed{})).checkAlike(1)
		if c.want != "" {
			requireError(t, err, c.want)
		} else if err != nil {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestAKernelTakesEveryStepAndItsFirstShowsTheAcceptanceRate(t *testing.T) {
	everyFourth := drift(func(chain, _, steps int) float64 {
		if steps < 1 {
			t.Fatalf("the kernel was asked for %d steps", steps)
		}
		return float64(steps * max(1-chain%4, 0))
	})
	chains := must(setupOf("rwm", "normal", 3, 1).kernelChains(t.Context(), everyFourth, 20, sampler.Seed{}))
	for _, steps := range [][]int{{0, 1, 1, 3}, {5}} {
		chains.Restart()
		start := chains.Watched()[0]
		for _, n := range steps {
			chains.Advance(n)
		}
		if moved := chains.Watched()[0] - start; !(math.Abs(moved-5) <= 1e-12) {
			t.Errorf("steps %v moved a chain by %g", steps, moved)
		}
	}
	if chains.tried != 40 || chains.moved != 10 {
		t.Errorf("%d of %d moved, want 10 of 40", chains.moved, chains.tried)
	}
}

func TestAKernelsStartsAreDistinctAndStationary(t *testing.T) {
	seen := map[float64]bool{}
	still := eachValue(func(x float64, _ *rand.Rand) float64 { seen[x] = true; return x })
	chains := must(setupOf("rwm", "normal", 50, 1).kernelChains(t.Context(), still, 100, sampler.Seed{1}))
	chains.Restart()
	moved, _ := chains.call(1)
	if variance := stat.Variance(chains.Watched(), nil); len(seen) != 5000 || moved != 0 || !(math.Abs(variance-1) <= 0.1) {
		t.Errorf("%d distinct values of variance %g, and %d chains moved", len(seen), variance, moved)
	}
}

// Such a kernel needs less than one step, and few of its chains fit in one call.
func TestTheTrialChecksAFastKernelInAHighDimension(t *testing.T) {
	allButFirst := drift(func(_, i, steps int) float64 { return float64(steps * min(i, 1)) })
	_, _, err := setupOf("rwm", "normal", 2000, 1).tryKernel(t.Context(), allButFirst, 1, 0.5)
	requireError(t, err, "coordinate 1 moves 0%")
}

func TestRoundingIsRelativeToTheState(t *testing.T) {
	far := Setup{Sampler: must(sampler.Named("rwm")), Target: customOptions("rwm", "-(x-1000)^2/2", 2).Target, Dim: 2, Sigma: 1}
	for by, want := range map[float64]int64{1e-4: 0, 1e-2: 10} {
		chains := must(far.kernelChains(t.Context(), drift(func(_, _, _ int) float64 { return by }), 10, sampler.Seed{}))
		chains.Restart()
		if moved, _ := chains.call(1); moved != want {
			t.Errorf("after a change of %g, %d chains have moved", by, moved)
		}
	}
}
