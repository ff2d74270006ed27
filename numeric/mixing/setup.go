package mixing

import (
	"math"
	"slices"
	"strconv"

	"github.com/mixbound/mixbound/numeric/sampler"
)

// Setup is a sampler on a target, for which experiments can be designed.
//
// A design decides what is simulated, so it has to be the same on every
// machine. It is therefore computed from exactly rounded operations, and
// values from the theory enter it only through [Round].
type Setup struct {
	// Name selects the random streams, together with Dim.
	Name    string
	Sampler sampler.Sampler
	Target  sampler.Target
	Dim     int
	// Sigma is the proposal's standard deviation in each coordinate.
	Sigma float64
	// Direct simulates every coordinate even where a reduction exists.
	Direct bool
	// Tamper plants a fault in the accept step; see [sampler.Config].
	Tamper func(logRatio []float64)
}

// Effort says how much to simulate.
type Effort struct {
	// Pairs is the least number of (start, end) pairs for each step. The
	// standard error of a distance is then at most about 1/√Pairs.
	Pairs int
	// Updates, if more than Pairs needs, is work to spend on further chains.
	Updates float64
}

const (
	batches    = 16
	maxWindows = 64
	// maxRotations bounds the memory of a block of reduced chains.
	maxRotations = 1 << 15
	// updatesPerDecision is what an accept decision costs, in coordinate updates.
	updatesPerDecision = 10
	// updatesPerSparePair is the simulation that pays for counting a pair
	// beyond those that the effort asks for.
	updatesPerSparePair = 40
)

// Reduced reports whether a(n) is simulated through the two-number reduction.
func (s Setup) Reduced() bool { return !s.Direct && s.Sampler.Reduces(s.Target, s.Dim) }

// Pooled designs the experiment that estimates a(n) at the given steps.
func (s Setup) Pooled(steps []int, effort Effort) Experiment {
	e := s.experiment(steps)
	pairs, horizon := float64(effort.Pairs), float64(max(e.horizon(), 1))
	watchable, windows := float64(s.Target.Alike(s.Dim)), float64(maxWindows)
	if s.Reduced() {
		watchable = maxRotations
	}
	if s.Reduced() || s.Target.Cold != nil {
		windows = 1
	}

	// Whether one proposal is accepted moves the distance of a whole chain by
	// up to about σ, however many coordinates it has. Only more decisions
	// average that out: from more chains, or from more windows of each.
	move := s.Sigma
	if s.Sampler.Gradients != nil { // a whole trajectory
		move *= float64(s.Sampler.Gradients(s.Sigma))
	}
	decisions := pairs * min(move*move, 1.5) / 3
	// Long lags, and the acceptance rate, depend on the decisions of whole runs.
	proposals := pairs / 3.5
	chains := max(pairs/watchable, decisions/min(windows, horizon), proposals/horizon)
	if !s.Reduced() {
		chains = max(chains, effort.Updates/horizon/float64(e.StepCost+updatesPerDecision))
	}
	e.Chains = int(math.Ceil(chains / batches))
	chains = float64(e.Chains * batches)
	method := Pooled{Windows: int(min(math.Ceil(decisions/chains), windows))}
	e.Method = method

	spare := horizon * float64(e.StepCost) / float64(updatesPerSparePair*len(method.windows(steps)))
	e.Start = s.start(int(min(max(math.Ceil(pairs/chains), spare), watchable)))
	return e
}

// Definition designs the experiment that estimates a(n) from its definition.
func (s Setup) Definition(steps []int, chains int) Experiment {
	s.Direct = true
	e := s.experiment(steps)
	e.Method, e.Chains, e.Start = Definition{}, chains/batches, s.start(1)
	return e
}

const (
	// A(n) is averaged over about this many coordinates of starting states in
	// each batch, and each state has at least minReplicas replicas.
	stateRows   = 128
	minReplicas = 512
)

// GivenState designs the experiment that estimates A(n). Replicas of one state
// are all that tell its law, so the bracket is wider than for a(n): about
// 1/√replicas, where each coordinate of each replica is one pair.
func (s Setup) GivenState(steps []int, pairs int) Experiment {
	s.Direct = true
	e := s.experiment(steps)
	method := GivenState{States: max(stateRows/s.Dim, 1), Coordinates: min(s.Target.Alike(s.Dim), stateRows)}
	e.Method, e.Start = method, s.start(s.Dim)
	e.Chains = max(pairs/batches/s.Dim, minReplicas*method.States)
	return e
}

// Mean designs the experiment that estimates the mean of a statistic, from some
// chains and up to watch coordinates of each.
func (s Setup) Mean(of Statistic, steps []int, chains, watch int) Experiment {
	if !s.Reduced() {
		watch = min(watch, s.Target.Alike(s.Dim))
	}
	e := s.experiment(steps)
	e.Method, e.Grid, e.Chains, e.Start = Mean{of}, atomicGrid([]float64{1}), chains/batches, s.start(watch)
	return e
}

func (s Setup) experiment(steps []int) Experiment {
	return Experiment{
		Name: s.Name, Dim: s.Dim, Steps: steps, Batches: batches, Grid: s.grid(),
		StepCost: s.Sampler.StepCost(sampler.Config{Target: s.Target, Dim: s.Dim, Sigma: s.Sigma}, s.Reduced()),
	}
}

func (s Setup) grid() Grid {
	if s.Target.Atoms != nil {
		return atomicGrid(s.Target.Atoms)
	}
	return gridFor(s.cdf(), s.Target.Quantile)
}

// cdf returns the stationary distribution function of the watched coordinate.
func (s Setup) cdf() func(float64) float64 {
	if s.Target.CDFIn != nil {
		return s.Target.CDFIn(s.Dim)
	}
	return s.Target.CDF
}

func (s Setup) start(watch int) func(sampler.Seed) (sampler.Chains, error) {
	return func(seed sampler.Seed) (sampler.Chains, error) {
		config := sampler.Config{Target: s.Target, Dim: s.Dim, Sigma: s.Sigma, Watch: watch, Seed: seed, Tamper: s.Tamper}
		if s.Reduced() {
			return s.Sampler.Reduced(config)
		}
		return s.Sampler.Start(config)
	}
}

// Round keeps the leading digits of x. A value whose last bits vary from one
// machine to another can then be used in a design.
func Round(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64) // a formatted float always parses
	return rounded
}

// StepsAround returns step 0 and the steps nearest to some multiples of n,
// increasing and with no repeats.
func StepsAround(n float64, multiples ...float64) []int {
	steps := []int{0}
	for _, multiple := range multiples {
		steps = append(steps, int(math.Ceil(Round(n, 3)*multiple)))
	}
	slices.Sort(steps)
	return slices.Compact(steps)
}

// CurveSteps returns steps that trace a curve expected to reach eps at step n.
func CurveSteps(n float64) []int {
	return StepsAround(n, 1.0/16, 1.0/8, 0.25, 0.5, 0.75, 0.9, 1.1, 1.4)
}
