package mixing

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mixbound/mixbound/numeric/sampler"
)

// Kernel is a sampler of your own. It takes a number of steps from each row of
// states, with proposals of standard deviation sigma in each coordinate, and
// returns the states reached. Each row is a chain of its own, and the rows may
// be overwritten. The seed is below 2³¹. With several workers, calls are concurrent.
//
// It must treat all coordinates alike, since they are pooled.
type Kernel func(ctx context.Context, states [][]float64, sigma float64, steps int, seed uint64) ([][]float64, error)

// rounding is the relative change that is no move: a kernel may work in single precision.
const rounding = 1e-6

// valuesPerCall bounds the size of the states in one call of a Kernel.
const valuesPerCall = 1 << 16

// kernelExperiment designs the estimate of a(n) for a Kernel. Moving states in
// and out is most of the cost, so every coordinate is watched and each chain
// gives one window.
func (s Setup) kernelExperiment(ctx context.Context, kernel Kernel, steps []int, pairs int) Experiment {
	const leastChains = 8
	e := s.experiment(steps)
	e.Method, e.Chains = Pooled{}, max(pairs/batches/s.Dim+1, leastChains)
	e.Start = func(seed sampler.Seed) (sampler.Chains, error) {
		return s.kernelChains(ctx, kernel, kernelWidth(e), seed)
	}
	return e
}

// kernelWidth shares a batch's chains evenly among the fewest calls.
func kernelWidth(e Experiment) int { return ceilDiv(e.Chains, ceilDiv(e.Chains*e.Dim, valuesPerCall)) }

// kernelChains is a block of chains that start exactly in stationarity, and
// that a Kernel advances. After an error they stand still.
type kernelChains struct {
	ctx    context.Context
	kernel Kernel
	sigma  float64
	starts *sampler.Block
	seeds  *rand.Rand
	states [][]float64
	shown  []float64
	fresh  bool
	// A kernel does not say what it accepted. So the first step from each start
	// is taken alone, and a chain that moved is taken to have accepted.
	tried, moved int64
	err          error
}

func (s Setup) kernelChains(ctx context.Context, kernel Kernel, width int, seed sampler.Seed) (*kernelChains, error) {
	starts, err := s.Sampler.Direct(sampler.Config{Target: s.Target, Dim: s.Dim, Sigma: s.Sigma, Watch: s.Dim, Seed: seed})
	slices.Reverse(seed[:]) // the starts' generator is keyed by the seed itself
	return &kernelChains{
		ctx: ctx, kernel: kernel, sigma: s.Sigma, starts: starts, seeds: rand.New(rand.NewChaCha8(seed)),
		states: make([][]float64, width), shown: make([]float64, width*s.Dim),
	}, err
}

func (k *kernelChains) Width() int         { return len(k.states) }
func (k *kernelChains) Watched() []float64 { return k.shown }

func (k *kernelChains) Restart() {
	width, drawn := k.Width(), k.starts.Width()
	for c := range k.states {
		if c%drawn == 0 {
			k.starts.Restart()
		}
		k.states[c] = make([]float64, len(k.shown)/width)
		for i := range k.states[c] {
			k.states[c][i] = k.starts.Watched()[i*drawn+c%drawn]
			k.shown[i*width+c] = k.states[c][i]
		}
	}
	k.fresh = true
}

func (k *kernelChains) Advance(steps int) int64 {
	if k.fresh && steps > 0 {
		moved, _ := k.call(1)
		k.tried, k.moved, k.fresh = k.tried+int64(k.Width()), k.moved+moved, false
		steps--
	}
	if steps > 0 {
		k.call(steps)
	}
	return 0
}

// call returns the number of chains that moved, and the mean squared move of a coordinate.
func (k *kernelChains) call(steps int) (moved int64, jump float64) {
	if k.err != nil {
		return 0, 0
	}
	width, dim := k.Width(), len(k.states[0])
	states, err := k.kernel(k.ctx, k.states, k.sigma, steps, k.seeds.Uint64N(1<<31))
	if err == nil && (len(states) != width || slices.ContainsFunc(states, func(row []float64) bool { return len(row) != dim })) {
		err = fmt.Errorf("the sampler was given %d states of dimension %d, and returned another shape", width, dim)
	}
	if k.err = err; err != nil {
		return 0, 0
	}
	for c, row := range states {
		squares := 0.0
		for i, x := range row {
			old := k.shown[i*width+c]
			if move := x - old; !(math.Abs(move) <= rounding*max(math.Abs(old), k.sigma)) {
				squares += float64(move * move)
			}
			k.shown[i*width+c] = x
		}
		if math.IsNaN(squares) || math.IsInf(squares, 0) {
			k.err = fmt.Errorf("the sampler returned a state that is not finite, in dimension %d with sigma %g", dim, k.sigma)
		}
		if jump += squares; squares > 0 {
			moved++
		}
	}
	k.states = states
	return moved, jump / float64(len(k.shown))
}
