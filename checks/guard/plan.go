package guard

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/mixbound/mixbound/internal/protocol"
)

// An experiment is a kind of request, and the way that the replies are judged.
type experiment struct {
	name string
	// run returns a *Failure if the kernel is invalid.
	run        func(*trial, context.Context) error
	dim, steps int
	// chains is the number of rows in a request, and calls the number of requests planned.
	chains, calls int
	// stride multiplies the step size at which the sampler mixes well.
	stride float64
	// start is where every chain begins. If it is nil they begin at exact draws.
	start []float64
	// seedBits are those in which two seeds differ; 0 stands for unrelated seeds.
	seedBits uint64
	// firstSeeds are those of the first requests. Later ones get fresh seeds.
	firstSeeds []uint64
	// lastOnly judges just the last chain of each request, which the rest would drown.
	lastOnly bool
	// dear marks a costly search for faults of indexing, which any one target shows.
	dear bool
}

// plan lists the experiments for a target. The cheap ones come first, and so do
// those whose faults would also upset, and be misnamed by, the later ones.
// Saved failures name their experiment, and on a target of fixed dimension the
// name holds its place in the list. So keep the names, and add only at the end.
func plan(target Target, sampler Sampler) []experiment {
	moves := (*trial).compareMoves
	all := []experiment{
		{name: "same seed", run: (*trial).repeatRequests, dim: 3, steps: 4, chains: 32, stride: 0.5},
		{name: "every chain moves", run: (*trial).awaitChains, dim: 2, steps: 4, chains: 37, stride: 1},
		{name: "every coordinate moves", run: (*trial).awaitCoordinates, dim: 67, steps: 8, chains: 16, stride: 1},
		{name: "every coordinate moves", run: (*trial).awaitCoordinates, dim: 32, steps: 8, chains: 16, stride: 1},
		{name: "every coordinate moves", run: (*trial).awaitCoordinates, dim: 131, steps: 8, chains: 16, stride: 1, dear: true},
		{name: "every coordinate moves", run: (*trial).awaitCoordinates, dim: 259, steps: 8, chains: 16, stride: 1, dear: true},
		{name: "more steps go further", run: (*trial).varySteps, dim: 2, steps: 16, chains: 512, stride: 1},

		{name: "independent chains", run: (*trial).compareChains, dim: 2, steps: 1, chains: 250, calls: 8, stride: 1},
		{name: "independent chains", run: (*trial).compareChains, dim: 1, steps: 3, chains: 4400, calls: 1, stride: 0.5},
		{name: "chains any distance apart", run: (*trial).searchLags, dim: 4, steps: 1, chains: 2600, calls: 4, stride: 0.7, dear: true},
		{name: "unrelated seeds", run: (*trial).compareSeeds, dim: 2, steps: 1, chains: 500, calls: 4, stride: 0.7},
		{name: "consecutive seeds", run: (*trial).compareSeeds, dim: 1, steps: 2, chains: 500, calls: 4, stride: 0.3, seedBits: 1},
		{name: "seeds 2^30 apart", run: (*trial).compareSeeds, dim: 1, steps: 1, chains: 500, calls: 1, stride: 0.3, seedBits: 1 << 30},
		{name: "many seeds", run: (*trial).matchSeeds, dim: 1, steps: 3, chains: 16, calls: 400, stride: 0.3, dear: true},

		{run: moves, dim: 1, steps: 1, chains: 8200, calls: 2, stride: 1},
		{name: "short steps", run: moves, dim: 1, steps: 1, chains: 4000, calls: 2, stride: 0.3},
		{name: "long steps", run: moves, dim: 2, steps: 1, chains: 4000, calls: 2, stride: 2},
		{run: moves, dim: 5, steps: 1, chains: 3000, calls: 2, stride: 0.7},
		{run: moves, dim: 2, steps: 2, chains: 3000, calls: 2, stride: 1},
		{run: moves, dim: 1, steps: 7, chains: 3000, calls: 2, stride: 1},
		{name: "one chain", run: moves, dim: 1, steps: 1, chains: 1, calls: 300, stride: 0.7},
		{name: "as many chains as coordinates", run: moves, dim: 3, steps: 3, chains: 3, calls: 200, stride: 0.7},
		{name: "15 chains", run: moves, dim: 1, steps: 4, chains: 15, calls: 100, stride: 1.5},
		{name: "the last of 64 chains", run: moves, dim: 1, steps: 4, chains: 64, calls: 60, stride: 1.5, lastOnly: true, dear: true},
		{name: "the last of 131 chains", run: moves, dim: 1, steps: 4, chains: 131, calls: 60, stride: 1.5, lastOnly: true, dear: true},
		{run: moves, dim: 16, steps: 1, chains: 500, calls: 1, stride: 1},
		{run: moves, dim: 17, steps: 1, chains: 1000, calls: 2, stride: 1},
		{run: moves, dim: 17, steps: 40, chains: 256, calls: 1, stride: 1},
		{run: moves, dim: 130, steps: 1, chains: 300, calls: 1, stride: 0.8},
		{run: moves, dim: 1000, steps: 1, chains: 100, calls: 1, stride: 0.6},
		{run: moves, dim: 1000, steps: 6, chains: 48, calls: 1, stride: 1},
		{run: moves, dim: 2, steps: 250, chains: 256, calls: 1, stride: 1},
		{name: "short steps", run: moves, dim: 3, steps: 1100, chains: 128, calls: 1, stride: 0.005},
	}
	if sampler != Any {
		for i, x := range target.Far {
			for _, e := range []experiment{{steps: 1, stride: 1}, {steps: 1, stride: 0.1}, {steps: 5, stride: 0.4}} {
				e.name = fmt.Sprintf("fixed start %d, %s, at %g of the usual step", i+1, brief(x), e.stride)
				e.run, e.start, e.dim, e.chains, e.calls = moves, x, len(x), 1000, 1
				all = append(all, e)
			}
		}
	}
	all = append(all, experiment{name: "bias", run: (*trial).boundBias, dim: 3, steps: 12, chains: 4000, calls: 10, stride: 1})
	for _, dim := range []int{16, 64, 130} {
		all = append(all, experiment{
			name: "each coordinate", run: (*trial).screenCoordinates, dim: dim, steps: 7 * dim / 2, chains: 48, calls: 8, stride: 1.2, dear: dim > 16,
		})
	}
	all = append(all, extremes(target, sampler)...)

	all = slices.DeleteFunc(all, func(e experiment) bool {
		return target.maxDim > 0 && e.dim > target.maxDim || target.spared && e.dear
	})
	for i := range all {
		e := &all[i]
		e.name = cmp.Or(e.name, "stationary starts")
		if target.Dim > 0 && e.start == nil {
			e.name += fmt.Sprintf(" #%d", i+1) // two may now differ in nothing else
			e.chains = min(e.chains, max(e.chains*e.dim*4/target.Dim, 64))
			e.dim = target.Dim
		}
		e.name = fmt.Sprintf("%s (d = %d, steps = %d)", e.name, e.dim, e.steps)
	}
	return all
}

// extremes are the experiments on paths that code takes only for some counts, seeds or step sizes.
func extremes(target Target, sampler Sampler) []experiment {
	moves := (*trial).compareMoves
	all := []experiment{
		{name: "same seed, odd counts", run: (*trial).repeatRequests, dim: 3, steps: 1, chains: 1031, stride: 0.5},
		{name: "every chain of many moves", run: (*trial).findStuckRows, dim: 1, steps: 4, chains: 10_007, stride: 0.5},
		{name: "four independent chains", run: (*trial).compareChains, dim: 2, steps: 1, chains: 4, calls: 400, stride: 0.4},
		// These two are kept apart, since a generator that reduces its seed modulo 2^31 - 1 gives them one stream.
		{name: "the least seed", run: moves, dim: 2, steps: 3, chains: 1000, calls: 1, stride: 1, firstSeeds: []uint64{0}},
		{name: "the greatest seed", run: moves, dim: 2, steps: 3, chains: 1000, calls: 1, stride: 1, firstSeeds: []uint64{protocol.SeedLimit - 1}},
		{name: "many rejections", run: moves, dim: 4, steps: 400, chains: 256, calls: 1, stride: 30},
		{name: "short steps", run: moves, dim: 3, steps: 2100, chains: 64, calls: 1, stride: 0.005},
	}
	if sampler != Any {
		all = append(all, experiment{name: "every step counts", run: (*trial).addStep, dim: 1, steps: 202, chains: 64, stride: 0.005})
	}
	if target.Dim == 0 {
		for _, dim := range []int{4, 6, 7, 8, 10, 15} {
			all = append(all, experiment{run: moves, dim: dim, steps: 2 * dim, chains: 4000 / dim, calls: 1, stride: 1})
		}
		all = append(all, experiment{name: "long steps", run: moves, dim: 1000, steps: 1, chains: 64, calls: 1, stride: 8})
	}
	if sampler != Any && target.standard && target.Dim == 0 {
		all = append(all,
			experiment{name: "a tiny sigma", run: (*trial).compareTinySteps, dim: 1, steps: 1, chains: 2000, calls: 1, stride: 4e-6, start: []float64{0}},
			experiment{name: "the tails of the noise", run: (*trial).awaitLargeNoise, dim: 100, steps: 1, chains: 400, stride: 0.05, start: make([]float64, 100)},
		)
	}
	for i := range all {
		all[i].dear = true
	}
	return all
}
