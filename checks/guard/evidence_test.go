package guard

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// atMost fails if events that each have probability at most p were seen too often in n trials.
func atMost(t *testing.T, what string, seen, n int, p float64) {
	t.Helper()
	if tail := (distuv.Binomial{N: float64(n), P: p}).Survival(float64(seen) - 1); tail < 1e-6 {
		t.Errorf("%s: %d times in %d, where the rate should be at most %g", what, seen, n, p)
	}
}

// The p-value must hold however the numbers are scaled, and even if we stop whenever it is least.
func TestPValuesSurviveOptionalStopping(t *testing.T) {
	const runs, length, level = 400, 400, 0.05
	rng := stream(1, t.Name())
	for name, size := range map[string]func(sum float64) float64{
		"signs":    func(float64) float64 { return 1 },
		"tiny":     func(float64) float64 { return 1e-3 * rng.Float64() },
		"no mean":  func(float64) float64 { return 1 / rng.Float64() },
		"rare":     func(float64) float64 { return indicator(rng.IntN(20) == 0) },
		"adaptive": func(sum float64) float64 { return 1 + 9*indicator(sum < 0) },
	} {
		alarms, naive := 0, 0
		for range runs {
			var e evidence
			least, largest := 1.0, 0.0
			for range length {
				e.add(math.Copysign(size(e.sum), rng.Float64()-0.5))
				least, largest = min(least, e.p()), max(largest, math.Abs(e.score()))
			}
			alarms += int(indicator(least <= level))
			naive += int(indicator(largest >= 1.96))
		}
		atMost(t, name, alarms, runs, level)
		if name == "signs" && naive < 4*level*runs {
			t.Errorf("repeated z-tests gave only %d alarms, so this test could not tell them from ours", naive)
		}
	}
}

func TestEvidenceFindsAMeanAndBoundsIt(t *testing.T) {
	rng := stream(1, t.Name())
	var e evidence
	for range 10_000 {
		e.add(0.1 + rng.NormFloat64())
	}
	if e.p() > 1e-10 || e.bound() < 0.1 || e.bound() > 0.2 {
		t.Errorf("p = %g, bound %g for a mean of 0.1", e.p(), e.bound())
	}
	e.add(math.NaN())
	e.add(math.Inf(1))
	if p := e.p(); !(p > 0 && p <= 1) {
		t.Errorf("p = %g after numbers that are not finite", p)
	}
}

// On right samplers, every test's p-value is at least as large as a uniform one,
// and its score is standard normal: the tests are neither rash nor blunt.
func TestCalibrationOnRightSamplers(t *testing.T) {
	var scores, ps []float64
	for i, target := range Targets() {
		sampler := []Sampler{RWM, MALA}[i%2]
		kernel := func(r Request) ([][]float64, error) {
			rng, steps := rand.New(rand.NewPCG(r.Seed, 0)), newReference(r.Target, sampler, len(r.States[0]), r.Sigma)
			for _, x := range r.States {
				copy(x, steps.run(rng, steps.at(x), r.Steps).x)
			}
			return r.States, nil
		}
		o, _ := Options{Seed: uint64(i)}.withDefaults()
		b := newBench(kernelFunction(kernel), sampler, target, o)
		b.observe = func(e *test) {
			if e.squares > 0 {
				scores, ps = append(scores, e.score()), append(ps, e.p())
			}
		}
		if err := b.runAll(t.Context(), nil); err != nil || len(b.report.Failures) > 0 {
			t.Fatal(err, b.report.Failures)
		}
	}
	// Tests within an experiment are correlated, so these limits are wider than independence would give.
	mean, sd := stat.MeanStdDev(scores, nil)
	t.Logf("%d tests: scores have mean %.3f and standard deviation %.3f", len(scores), mean, sd)
	if len(scores) < 4000 || math.Abs(mean) > 0.2 || math.Abs(sd-1) > 0.1 {
		t.Error("the scores are not standard normal")
	}
	for _, level := range []float64{0.5, 0.1, 0.01} {
		seen := 0
		for _, p := range ps {
			seen += int(indicator(p <= level))
		}
		t.Logf("p <= %g in %d", level, seen)
		atMost(t, "small p-values", seen, len(ps), level)
	}
}
