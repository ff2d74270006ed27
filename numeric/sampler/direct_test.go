package sampler

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/gonum/stat"
)

// Decisions are scripted, so that accepted proposals can be seen. Each must have
// the reference's log ratio, and its law, whatever mixture of acceptances,
// rejections, restarts and placements came before it.
func TestEveryStepMatchesTheDefinition(t *testing.T) {
	eachRealPair(t, func(t *testing.T, s Sampler, target Target) {
		if target.Name == "cube" || target.Name == "ball" {
			return // a script would take chains beyond the wall
		}
		var got, want []float64
		for _, dim := range []int{s.MinDim, 3, 129, maxLaneDim, maxLaneDim + 1, tileSize, 2*tileSize + 7} {
			c := optimal(s, target, dim)
			c.Watch = dim
			moves, plain := scriptedSteps(t, s, c)
			got, want = append(got, moves...), append(want, plain...)
		}
		if ks := twoSampleKS(got, want); !(ks < ksLimit) {
			t.Errorf("the moves are not the reference's: KS = %.2f", ks)
		}
	})
}

// scriptedSteps returns the moves made, in units of sigma, and the reference's from the same places.
func scriptedSteps(t *testing.T, s Sampler, c Config) (got, want []float64) {
	script, plain := rand.New(rand.NewPCG(1, 1)), newReference(s, c)
	var seen, verdicts []float64
	c.Tamper = func(logRatio []float64) {
		seen = slices.Clone(logRatio)
		for i := range logRatio {
			logRatio[i] = []float64{math.Inf(1), math.Inf(1), math.Inf(-1), math.NaN()}[script.IntN(4)]
		}
		verdicts = slices.Clone(logRatio)
	}
	block := direct(t, s, c)
	for step := range 24 {
		switch step % 12 {
		case 0:
			block.Restart()
		case 6:
			block.Set([]float64{-900, 45, 0, 1, 2, 3, 4, 5}[:block.Width()])
		}
		before := make([][]float64, block.Width())
		for chain := range before {
			before[chain] = column(block, chain)
		}
		unexplained := block.Advance(1)
		for chain, x := range before {
			y := column(block, chain)
			if !math.IsInf(verdicts[chain], 1) {
				if !slices.Equal(x, y) {
					t.Fatalf("d = %d, step %d: a chain moved on a log ratio of %g", c.Dim, step, verdicts[chain])
				}
				continue
			}
			unexplained--
			if want := plain.logRatio(x, y); !near(seen[chain], want, 1e-8) {
				t.Fatalf("d = %d, step %d: the log ratio is %v, want %v", c.Dim, step, seen[chain], want)
			}
			for i := range x {
				got, want = append(got, (y[i]-x[i])/c.Sigma), append(want, (plain.draw(plain, x[i])-x[i])/c.Sigma)
			}
		}
		if unexplained != 0 {
			t.Fatalf("d = %d, step %d: the acceptances are miscounted by %d", c.Dim, step, unexplained)
		}
	}
	return got, want
}

// With a ratio of 1/2, the number of acceptances over two steps is binomial.
func TestDecisionsAreIndependent(t *testing.T) {
	for _, dim := range []int{2, maxLaneDim + 1} {
		c := optimal(rwm, normal, dim)
		c.Tamper = func(logRatio []float64) {
			for i := range logRatio {
				logRatio[i] = -math.Ln2
			}
		}
		block, counts := direct(t, rwm, c), make([]float64, 40_000)
		for i := range counts {
			counts[i] = float64(block.Advance(2))
		}
		mean, variance := stat.MeanVariance(counts, nil)
		n, wantVariance := float64(len(counts)), float64(block.Width())/2
		if !(math.Abs(mean-float64(block.Width())) <= 5*math.Sqrt(wantVariance/n)) || !(math.Abs(variance/wantVariance-1) <= 5*math.Sqrt(2/n)) {
			t.Errorf("%d chains: mean %g and variance %g", block.Width(), mean, variance)
		}
	}
}

func TestLawFromAFixedStartMatchesTheReference(t *testing.T) {
	const samples = 24_000
	eachRealPair(t, func(t *testing.T, s Sampler, target Target) {
		start := []float64{1.5, -0.2, 3}
		if target.special { // within any wall
			start = []float64{0.9, 0.2, 0.6}
		}
		c := optimal(s, target, len(start))
		c.Watch = 1
		simulate := func(c Config, steps int) (ends []float64) {
			block := direct(t, s, c)
			var rows []float64
			for _, x := range start {
				rows = append(rows, slices.Repeat([]float64{x}, block.Width())...)
			}
			for len(ends) < samples {
				block.Set(rows)
				block.Advance(steps)
				ends = append(ends, block.Watched()...)
			}
			return ends
		}
		plain, want := newReference(s, c), make([]float64, samples)
		for _, steps := range []int{1, 4} {
			for i := range want {
				x := start
				for range steps {
					x = plain.step(x)
				}
				want[i] = x[0]
			}
			if ks := twoSampleKS(simulate(c, steps), want); !(ks < ksLimit) {
				t.Errorf("after %d steps, KS = %.2f", steps, ks)
			}
		}
		c.Tamper = lenient
		if ks := twoSampleKS(simulate(c, 4), want); ks < ksLimit {
			t.Errorf("a broken accept step passes: KS = %.2f", ks)
		}
	})
}

// In stationarity all coordinates of all chains are independent draws from the target.
func TestStartsAreExactAndStayStationary(t *testing.T) {
	eachRealPair(t, func(t *testing.T, s Sampler, target Target) {
		if target.Cold != nil {
			return
		}
		distance := func(dim, steps int, tamper func([]float64)) float64 {
			c := optimal(s, target, dim)
			c.Watch, c.Tamper = target.Alike(dim), tamper
			cdf := target.CDF
			if target.CDFIn != nil {
				c.Watch, cdf = (dim+9)/10, target.CDFIn(dim) // the ball's coordinates are not quite independent
			}
			block := direct(t, s, c)
			var values []float64
			for len(values) < 20_000 {
				block.Restart()
				block.Advance(steps)
				values = append(values, block.Watched()...)
			}
			return oneSampleKS(values, cdf)
		}
		for _, c := range []struct{ dim, steps int }{{5, 0}, {1031, 0}, {s.MinDim, 10}, {5, 30}, {1031, 30}} {
			if ks := distance(c.dim, c.steps, nil); !(ks < ksLimit) {
				t.Errorf("%+v: KS = %.2f", c, ks)
			}
		}
		if ks := distance(5, 30, lenient); ks < ksLimit {
			t.Errorf("a broken accept step passes: KS = %.2f", ks)
		}
	})
}

// In the limit the log ratio is normal, with mean -v/2 and variance v.
func TestLogRatioInAMillionDimensions(t *testing.T) {
	for _, s := range []Sampler{rwm, mala} {
		c, sum := optimal(s, logistic, 1_000_001), 0.0
		c.Tamper = func(logRatio []float64) { sum += logRatio[0] }
		block, limit := direct(t, s, c), s.Limit(logistic)
		const steps = 60
		block.Restart()
		block.Advance(steps)
		sd := -2 * normal.Quantile(limit.Acceptance(limit.Optimum())/2)
		if mean := sum / steps; !(math.Abs(mean+sd*sd/2) < 5*sd/math.Sqrt(steps)) {
			t.Errorf("%s: the mean log ratio is %g, want %g", s.Name, mean, -sd*sd/2)
		}
	}
}

func TestSetLeavesTheOtherCoordinates(t *testing.T) {
	block := direct(t, mala, Config{Target: normal, Dim: 3, Sigma: 1, Watch: 3})
	block.Restart()
	row := slices.Repeat([]float64{7}, block.Width())
	want := slices.Concat(row, block.Watched()[len(row):])
	block.Set(row)
	if diff := cmp.Diff(want, block.Watched()); diff != "" {
		t.Error(diff)
	}
	defer func() {
		if recover() == nil {
			t.Error("Set took part of a row")
		}
	}()
	block.Set(row[1:])
}
