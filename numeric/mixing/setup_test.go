package mixing

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mixbound/mixbound/numeric/sampler"
)

func setupOf(samplerName, targetName string, dim int, sigma float64) Setup {
	return Setup{Sampler: must(sampler.Named(samplerName)), Target: must(sampler.TargetNamed(targetName)), Dim: dim, Sigma: sigma}
}

// A design must have its pairs, its proposals (pairs/3.5), its decisions
// (pairs·move²/3) and its updates. In each case one of them sets the chains of
// the 16 batches, and the rest follows by hand.
func TestDesignsMeetTheirEffortAndNoMore(t *testing.T) {
	type design struct {
		Chains, Watch, StepCost int
		Method                  Method
	}
	pooled := func(s Setup, horizon, pairs int, updates float64) Experiment {
		return s.Pooled([]int{0, horizon}, Effort{Pairs: pairs, Updates: updates})
	}
	logistic := func(dim int, sigma float64) Setup { return setupOf("rwm", "logistic", dim, sigma) }
	hmc := setupOf("hmc", "normal", 1000, 0.25) // 6 leapfrog steps
	hmc.Direct = true
	for name, c := range map[string]struct {
		Experiment
		want design
	}{
		"pairs":             {pooled(logistic(10, 0.125), 100, 16_000, 0), design{100, 10, 10, Pooled{Windows: 1}}},
		"half are alike":    {pooled(setupOf("rwm", "unequal", 3, 0.125), 100, 16_000, 0), design{500, 2, 3, Pooled{Windows: 1}}},
		"proposals":         {pooled(logistic(1000, 0.125), 2, 112_000, 0), design{1000, 25, 1000, Pooled{Windows: 1}}},
		"decisions":         {pooled(logistic(1000, 1), 4, 192_000, 0), design{1000, 50, 1000, Pooled{Windows: 4}}},
		"all windows":       {pooled(logistic(1000, 0.5), 1000, 1_228_800, 0), design{100, 1000, 1000, Pooled{Windows: 64}}},
		"a trajectory":      {pooled(hmc, 2, 64_000, 0), design{1000, 150, 6000, Pooled{Windows: 2}}},
		"updates":           {pooled(logistic(10, 0.125), 8, 16_000, 2_560_000), design{1000, 1, 10, Pooled{Windows: 1}}},
		"reduced":           {pooled(setupOf("rwm", "normal", 1000, 0.5), 10, 192_000, 1e12), design{1000, 12, 2, Pooled{Windows: 1}}},
		"cold":              {pooled(setupOf("rwm", "normal-mode", 3, 2), 10, 32_000, 0), design{1000, 2, 3, Pooled{Windows: 1}}},
		"definition":        {setupOf("rwm", "normal", 10, 1).Definition([]int{1}, 160), design{10, 1, 10, Definition{}}},
		"states":            {logistic(10, 1).GivenState([]int{1}, 1_600_000), design{10_000, 10, 10, GivenState{States: 12, Coordinates: 10}}},
		"states' replicas":  {logistic(10, 1).GivenState([]int{1}, 1), design{12 * 512, 10, 10, GivenState{States: 12, Coordinates: 10}}},
		"one large state":   {logistic(999, 1).GivenState([]int{1}, 1), design{512, 999, 999, GivenState{States: 1, Coordinates: 128}}},
		"mean":              {logistic(10, 1).Mean(Square, []int{1}, 160, 50), design{10, 10, 10, Mean{Square}}},
		"mean, reduced":     {setupOf("rwm", "normal", 10, 1).Mean(Square, []int{1}, 160, 50), design{10, 50, 2, Mean{Square}}},
		"kernel":            {logistic(100, 1).kernelExperiment(t.Context(), metropolis, []int{1}, 3_200_000), design{2001, 100, 100, Pooled{}}},
		"kernel, few pairs": {logistic(100, 1).kernelExperiment(t.Context(), metropolis, []int{1}, 1), design{8, 100, 100, Pooled{}}},
	} {
		chains := must(c.Start(sampler.Seed{}))
		got := design{c.Chains, len(chains.Watched()) / chains.Width(), c.StepCost, c.Method}
		if got != c.want || len(chains.Watched()) > valuesPerCall {
			t.Errorf("%s: got %+v in blocks of %d; want %+v", name, got, chains.Width(), c.want)
		}
	}
}

func TestTheGridIsThatOfTheWatchedCoordinate(t *testing.T) {
	if diff := cmp.Diff(atomicGrid([]float64{2.0 / 3, 1.0 / 3}), setupOf("flip", "bernoulli", 5, 1).grid(), toRounding); diff != "" {
		t.Error(diff)
	}
	// In dimension 1 the ball is (−1, 1).
	g := setupOf("rwm", "ball", 1, 1).grid()
	if got := g.Mass[g.locate(nil, []float64{0.8})[0]]; !cmp.Equal(got, g.Step/2, toRounding) {
		t.Errorf("a cell of width %g has mass %g", g.Step, got)
	}
}

func TestStepsIgnoreTheLastDigitsOfTheGuess(t *testing.T) {
	if diff := cmp.Diff([]int{0, 1, 62, 123, 246}, StepsAround(123.4, 2, 0.5, 1, 0.001, 0.002)); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff([]int{0, 10, 20, 40, 80, 120, 144, 176, 224}, CurveSteps(160)); diff != "" {
		t.Error(diff)
	}
}
