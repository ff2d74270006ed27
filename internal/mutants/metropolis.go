package mutants

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/mixbound/mixbound/checks/guard"
)

// A density is the log density of one coordinate and its derivative.
type density struct{ log, slope func(float64) float64 }

// densities copies the protocol's formulas as they are printed, so beta is NaN outside (0, 1).
var densities = map[string]density{
	"normal":  {func(x float64) float64 { return -x * x / 2 }, func(x float64) float64 { return -x }},
	"shifted": {func(x float64) float64 { return -x*x/2 - 1000 }, func(x float64) float64 { return -x }},
	"logistic": {
		func(x float64) float64 { return -x - 2*math.Log(1+math.Exp(-x)) },
		func(x float64) float64 { return 2/(1+math.Exp(x)) - 1 },
	},
	"gumbel": {func(x float64) float64 { return -x - math.Exp(-x) }, func(x float64) float64 { return math.Exp(-x) - 1 }},
	"beta":   {func(x float64) float64 { return math.Log(x) + 2*math.Log(1-x) }, func(x float64) float64 { return 1/x - 2/(1-x) }},
}

// A point is a state with what is cached about it.
type point struct {
	x, gradient []float64
	logDensity  float64
}

// A chain is RWM or MALA in the middle of a step. A fault edits its fields.
type chain struct {
	density
	request           guard.Request
	rng               *rand.Rand
	row, step         int
	drift             float64 // multiplies the gradient in the proposal's mean
	current, proposal point
	noise             []float64
	uniform           float64
	forward, reverse  float64 // log densities of the proposal
	logRatio          float64
	accepted          bool
}

// A metropolis is a right sampler, until one of its hooks is set. Each runs after the stage that it names.
type metropolis struct {
	langevin                                  bool
	started, drawn, proposed, rated, finished func(*chain)
}

func (m metropolis) kernel(r guard.Request) ([][]float64, error) {
	dim := len(r.States[0])
	newPoint := func() point { return point{x: make([]float64, dim), gradient: make([]float64, dim)} }
	c := &chain{request: r, rng: rand.New(rand.NewPCG(r.Seed, 1)), current: newPoint(), proposal: newPoint(), noise: make([]float64, dim)}
	for c.row = range r.States {
		c.density, c.drift = densities[r.Target.Name], 0
		if m.langevin {
			c.drift = r.Sigma * r.Sigma / 2
		}
		c.run(m.started)
		copy(c.current.x, r.States[c.row])
		c.evaluate(&c.current)
		for c.step = range r.Steps {
			m.step(c)
		}
		copy(r.States[c.row], c.current.x)
	}
	return r.States, nil
}

func (m metropolis) step(c *chain) {
	c.draw(c.rng)
	c.run(m.drawn)
	for j, x := range c.current.x {
		c.proposal.x[j] = x + c.drift*c.current.gradient[j] + c.request.Sigma*c.noise[j]
	}
	c.evaluate(&c.proposal)
	c.run(m.proposed)
	c.forward, c.reverse = c.logProposal(c.current, c.proposal.x), c.logProposal(c.proposal, c.current.x)
	c.logRatio = c.gain() + (c.reverse - c.forward)
	c.run(m.rated)
	if c.accepted = math.Log(c.uniform) < c.logRatio; c.accepted {
		c.current, c.proposal = c.proposal, c.current
	}
	c.run(m.finished)
}

func (c *chain) run(hook func(*chain)) {
	if hook != nil {
		hook(c)
	}
}

func (c *chain) draw(rng *rand.Rand) {
	for j := range c.noise {
		c.noise[j] = rng.NormFloat64()
	}
	c.uniform = rng.Float64()
}

func (c *chain) evaluate(p *point) {
	p.logDensity = 0
	for j, x := range p.x {
		p.logDensity += c.log(x)
		if c.drift != 0 {
			p.gradient[j] = c.slope(x)
		}
	}
}

func (c *chain) gain() float64 { return c.proposal.logDensity - c.current.logDensity }

func (c *chain) logProposal(from point, to []float64) (sum float64) {
	for j, x := range from.x {
		deviation := to[j] - x - c.drift*from.gradient[j]
		sum -= deviation * deviation
	}
	return sum / (2 * c.request.Sigma * c.request.Sigma)
}

// keyed returns the stream that a key determines, as a counter-based generator would.
func keyed(seed uint64, key int) *rand.Rand {
	const golden = 0x9e3779b97f4a7c15
	return rand.New(rand.NewPCG(seed*golden, uint64(key+1)*golden))
}

// edited returns the kernel that alters each request before passing it on.
func edited(m metropolis, edit func(*guard.Request)) guard.Kernel {
	return func(r guard.Request) ([][]float64, error) {
		edit(&r)
		return m.kernel(r)
	}
}

// restoring returns the kernel that puts back the entries of the states for which keep is true.
func restoring(m metropolis, keep func(row, rows, column, columns int) bool) guard.Kernel {
	return func(r guard.Request) ([][]float64, error) {
		before := slices.Concat(r.States...)
		states, err := m.kernel(r)
		for i, state := range states {
			for j := range state {
				if keep(i, len(states), j, len(state)) {
					state[j] = before[i*len(state)+j]
				}
			}
		}
		return states, err
	}
}
