package sampler

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// pairs summarises independent runs, by the last watched coordinate of each
// chain: its start, its end, the jump between them and their product.
func pairs(chains Chains, steps, samples int) map[string][]float64 {
	lastRow := func() []float64 {
		watched := chains.Watched()
		return slices.Clone(watched[len(watched)-chains.Width():])
	}
	summary := map[string][]float64{}
	for range samples / chains.Width() {
		chains.Restart()
		starts := lastRow()
		chains.Advance(steps)
		for i, y := range lastRow() {
			for name, value := range map[string]float64{"start": starts[i], "end": y, "jump": y - starts[i], "product": y * starts[i]} {
				summary[name] = append(summary[name], value)
			}
		}
	}
	return summary
}

func TestReductionMatchesDirect(t *testing.T) {
	const samples = 24_000
	eachPair(t, func(t *testing.T, s Sampler, target Target) {
		for _, run := range []struct{ dim, steps, watch int }{{minReducedDim, 1, 1}, {minReducedDim, 7, 33}, {9, 4, 2}, {40, 3, 1}} {
			if !s.Reduces(target, run.dim) {
				continue
			}
			c := optimal(s, target, run.dim)
			want := pairs(direct(t, s, c), run.steps, samples)
			c.Watch, c.Seed = run.watch, Derive(2, s.Name, run.dim, run.steps)
			for name, got := range pairs(reduce(t, s, c), run.steps, samples) {
				if ks := twoSampleKS(got, want[name]); !(ks < ksLimit) {
					t.Errorf("%s %+v: the %s has KS = %.2f", s.Name, run, name, ks)
				}
			}
			c.Tamper = lenient
			if ks := twoSampleKS(pairs(reduce(t, s, c), run.steps, samples)["jump"], want["jump"]); ks < ksLimit {
				t.Errorf("%s %+v: a broken accept step passes, KS = %.2f", s.Name, run, ks)
			}
		}
	})
}

// RWM's acceptance rate is P(|t_d| > σ sqrt(d)/2) in every dimension. In a huge
// one, MALA's rate and the correlation exp(-vt/2) are those of the limit.
func TestReductionMatchesTheory(t *testing.T) {
	for _, c := range []struct {
		sampler Sampler
		dim     float64
		steps   int
	}{{rwm, 4, 500}, {rwm, 30, 500}, {rwm, 1e4, 10_000}, {rwm, MaxReducedDim, 500}, {mala, 1e9, 1000}, {mala, MaxReducedDim, 10_000}} {
		config, limit := optimal(c.sampler, normal, int(c.dim)), c.sampler.Limit(normal)
		config.Watch = 100
		chains := reduce(t, c.sampler, config)
		var rates, products []float64
		for range 100 {
			chains.Restart()
			starts := slices.Clone(chains.Watched())
			rates = append(rates, float64(chains.Advance(c.steps))/float64(c.steps*chains.Width()))
			products = append(products, stat.Correlation(starts, chains.Watched(), nil))
		}
		check := func(name string, batches []float64, want float64) {
			mean, sd := stat.MeanStdDev(batches, nil)
			if !(math.Abs(mean-want) < 5.5*stat.StdErr(sd, float64(len(batches)))) {
				t.Errorf("%s, d = %g: the %s is %v, want %v", c.sampler.Name, c.dim, name, mean, want)
			}
		}
		acceptance := limit.Acceptance(limit.Optimum())
		if c.dim <= 1e4 {
			acceptance = 2 * distuv.StudentsT{Sigma: 1, Nu: c.dim}.CDF(-config.Sigma*math.Sqrt(c.dim)/2)
		}
		check("acceptance rate", rates, acceptance)
		if c.dim >= 1e4 {
			time := float64(c.steps) / math.Pow(c.dim, c.sampler.Exponent)
			check("correlation", products, math.Exp(-limit.Speed(limit.Optimum())*time/2))
		}
	}
}
