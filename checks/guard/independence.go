package guard

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// In these experiments two requests start all their chains from one point. For a
// right kernel the chains are then independent and identically distributed, so the
// difference between any two is symmetric, and stays so when it is multiplied by
// anything computed from other chains. Dependence gives such a product a mean.

// A summary is a few statistics of one chain's move.
type summary [4]float64

var summaryNames = [len(summary{})]string{"the acceptance", "the first coordinate", "the last coordinate", "the length of the move"}

func (s summary) minus(other summary) summary {
	for k := range s {
		s[k] -= other[k]
	}
	return s
}

// twoRuns runs the kernel twice from x, with seeds that differ in t.seedBits.
func (t *trial) twoRuns(ctx context.Context, x []float64) (runs [2][]summary, err error) {
	r := t.request(slices.Repeat([][]float64{x}, t.chains))
	a, b := t.freshSeeds(t.seedBits)
	for run, seed := range []uint64{a, b} {
		r.Seed = seed
		ends, err := t.advance(ctx, r)
		if err != nil {
			return runs, err
		}
		runs[run] = make([]summary, len(ends))
		for i, y := range ends {
			if movedCoordinates(x, y, t.sigma) == 0 {
				continue
			}
			var squares float64
			for j := range y {
				squares += (y[j] - x[j]) * (y[j] - x[j])
			}
			runs[run][i] = summary{1, (y[0] - x[0]) / t.sigma, (y[t.dim-1] - x[t.dim-1]) / t.sigma, math.Sqrt(squares) / t.sigma}
		}
	}
	return runs, nil
}

// products holds a test for each pair of statistics, one from each of two chains.
type products []*test

func newProducts(first, second string) products {
	var names []string
	for _, f := range summaryNames {
		for _, g := range summaryNames {
			names = append(names, fmt.Sprintf("the correlation between %s of %s and %s of %s", f, first, g, second))
		}
	}
	return newTests(Independence, names)
}

func (p products) add(a, b summary) {
	for k, e := range p {
		e.add(a[k/len(a)] * b[k%len(a)])
	}
}

// compareChains tests that the chains of one request are independent.
func (t *trial) compareChains(ctx context.Context) error {
	lags := []int{1, 2, t.chains / 2}
	earlier := newProducts("a chain", "the chains before it")
	repeats := newTests(Independence, []string{"the number of chains that repeat another's move"})
	tests := slices.Concat(repeats, earlier)
	var lagged []products
	for _, lag := range lags {
		lagged = append(lagged, newProducts("chain i", fmt.Sprintf("chain i-%d", lag)))
		tests = append(tests, lagged[len(lagged)-1]...)
	}
	return t.sequentially(tests, func() error {
		runs, err := t.twoRuns(ctx, t.target.draws(t.rng, 1, t.dim)[0])
		if err != nil {
			return err
		}
		differences := make([]summary, t.chains)
		var total summary
		seen := map[float64]bool{} // first coordinates of the first run's moves
		for i, a := range runs[0] {
			b := runs[1][i]
			d := a.minus(b)
			differences[i] = d
			for k, lag := range lags {
				if i >= lag {
					lagged[k].add(d, differences[i-lag])
				}
			}
			var mean summary
			for k := range total {
				mean[k] = total[k] / float64(i+10)
				total[k] += d[k]
			}
			earlier.add(d, mean)
			repeats[0].add(indicator(seen[a[1]]) - indicator(seen[b[1]]))
			seen[a[1]] = a[1] != 0
		}
		return nil
	})
}

// searchLags tests that chains are independent however far apart they are. For each
// statistic it tests the lag at which the earlier requests were most correlated;
// a choice made from the past keeps the products symmetric. It also pairs the
// chains from the two ends inwards.
func (t *trial) searchLags(ctx context.Context) error {
	var names []string
	var covariances [len(summary{})][]float64 // by lag, summed over the earlier requests
	for k, name := range summaryNames {
		names = append(names, fmt.Sprintf("the dependence between %s of chains a fixed number of rows apart", name))
		covariances[k] = make([]float64, t.chains)
	}
	lagged, mirrored := newTests(Independence, names), newProducts("chain i", "chain i from the end")
	var differences [len(summary{})][]float64 // of the latest request
	return t.sequentially(slices.Concat(lagged, mirrored), func() error {
		runs, err := t.twoRuns(ctx, t.nearMode())
		if err != nil {
			return err
		}
		for k, earlier := range differences {
			d := fill(t.chains, func(i int) float64 { return runs[0][i][k] - runs[1][i][k] })
			differences[k] = d
			if earlier == nil {
				continue
			}
			lag := suspectLag(covariances[k], earlier)
			lagged[k].statistic = fmt.Sprintf("%s, lately %d,", names[k], lag)
			for i := lag; i < len(d); i++ {
				lagged[k].add(math.Copysign(1, covariances[k][lag]) * d[i] * d[i-lag])
			}
		}
		for i, j := 0, t.chains-1; i < j; i, j = i+1, j-1 {
			mirrored.add(runs[0][i].minus(runs[1][i]), runs[0][j].minus(runs[1][j]))
		}
		return nil
	})
}

// suspectLag adds the autocovariances of d to those so far, and returns the lag that is most standard errors from 0.
func suspectLag(covariances, d []float64) int {
	suspect, highest := 1, 0.0
	for lag := 1; lag < len(d); lag++ {
		covariances[lag] += floats.Dot(d[lag:], d[:len(d)-lag])
		if score := math.Abs(covariances[lag]) / math.Sqrt(float64(len(d)-lag)); score > highest {
			suspect, highest = lag, score
		}
	}
	return suspect
}

// nearMode returns the densest of some draws. From there the acceptance ratio
// varies least, so whether a chain moves says most about its uniform.
func (t *trial) nearMode() []float64 {
	draws := t.target.draws(t.rng, 200, t.dim)
	if t.target.LogDensity == nil {
		return draws[0]
	}
	return draws[floats.MaxIdx(fill(len(draws), func(i int) float64 { return t.target.LogDensity(draws[i]) }))]
}

// matchSeeds looks among many seeds for two with the same stream. If a reply begins
// as an earlier one did, a later chain should still be no likelier than its
// neighbour to end where the earlier reply's did.
func (t *trial) matchSeeds(ctx context.Context) error {
	const head, kept = 4, 1 << 16
	starts := slices.Repeat(t.target.draws(t.rng, 1, t.dim), t.chains)
	replies := map[[head]float64][]float64{}
	tests := newTests(Independence, []string{"the number of chains that end at the same point under two seeds"})
	return t.sequentially(tests, func() error {
		ends, err := t.advance(ctx, t.request(starts))
		if err != nil {
			return err
		}
		reply := fill(len(ends), func(i int) float64 { return total(ends[i]) })
		earlier := replies[[head]float64(reply)]
		for i := head; i+1 < len(earlier); i += 2 {
			tests[0].add(indicator(reply[i] == earlier[i]) - indicator(reply[i+1] == earlier[i]))
		}
		if len(replies) < kept {
			replies[[head]float64(reply)] = reply
		}
		return nil
	})
}

// compareSeeds tests that two seeds give independent runs, even with the chains
// shifted by one, as when chain i is seeded with seed + i.
func (t *trial) compareSeeds(ctx context.Context) error {
	var tests []*test
	var shifted [3]products
	for k, chain := range [3]string{"i-1", "i", "i+1"} {
		shifted[k] = newProducts("chain i under one seed", "chain "+chain+" under the other")
		tests = append(tests, shifted[k]...)
	}
	return t.sequentially(tests, func() error {
		runs, err := t.twoRuns(ctx, t.target.draws(t.rng, 1, t.dim)[0])
		if err != nil {
			return err
		}
		for i := 1; i+2 < t.chains; i += 2 {
			for k, p := range shifted {
				p.add(runs[0][i].minus(runs[0][i+1]), runs[1][i+k-1].minus(runs[1][i+k]))
			}
		}
		return nil
	})
}
