package mixing

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/mixbound/mixbound/numeric/sampler"
	"github.com/mixbound/mixbound/oracle"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func float(r *big.Rat) float64 { x, _ := r.Float64(); return x }

// finite simulates one of the oracle's processes. It shows a row of positions,
// and then, if whole is set, a row of the states behind them.
type finite struct {
	positions  []float64 // of each state
	stationary []float64
	rows       [][]float64
	whole      bool
	rng        *rand.Rand
	x          [2 * testWidth]float64
}

func (f *finite) Width() int           { return testWidth }
func (f *finite) Set(states []float64) { copy(f.x[:], states) }

func (f *finite) Watched() []float64 {
	if f.whole {
		return f.x[:]
	}
	return f.x[:testWidth]
}

func (f *finite) move(c int, law []float64) {
	state := 0
	for u := f.rng.Float64() - law[0]; u >= 0 && state+1 < len(law); u -= law[state] {
		state++
	}
	f.x[c], f.x[testWidth+c] = f.positions[state], float64(state)
}

func (f *finite) Restart() {
	for c := range testWidth {
		f.move(c, f.stationary)
	}
}

func (f *finite) Advance(steps int) int64 {
	for c := range testWidth {
		for range steps {
			f.move(c, f.rows[int(f.x[testWidth+c])])
		}
	}
	return 0
}

func rationals(den int64, nums ...int64) []*big.Rat {
	var out []*big.Rat
	for _, n := range nums {
		out = append(out, big.NewRat(n, den))
	}
	return out
}

// finiteCase returns an experiment on a chain whose points are quarters in
// [0, 4), and the exact a(n) and A(n) at its steps.
func finiteCase(t *testing.T, chain *oracle.Chain, quarters []int64, observe []int, method Method, chains int) (e Experiment, a, given []float64) {
	t.Helper()
	process := must(chain.Observe(must(oracle.Line(rationals(4, quarters...))), observe))
	_, whole := method.(GivenState)
	f := finite{whole: whole}
	grid := Grid{Low: -0.125, Step: 0.25, Mass: make([]float64, 16), Atomic: true}
	for i := range chain.Len() {
		quarter := quarters[process.Point(i)]
		f.positions, f.stationary = append(f.positions, float64(quarter)/4), append(f.stationary, float(chain.Stationary(i)))
		grid.Mass[quarter] += f.stationary[i]
		var row []float64
		for j := range chain.Len() {
			row = append(row, float(chain.Transition(i, j)))
		}
		f.rows = append(f.rows, row)
	}
	e = Experiment{
		Name: t.Name(), Dim: 1, Method: method, Grid: grid, Steps: []int{0, 1, 2, 3, 5, 8}, Batches: batches, Chains: chains, StepCost: 1,
		Start: func(seed sampler.Seed) (sampler.Chains, error) {
			chains := f
			chains.rng = rand.New(rand.NewChaCha8(seed))
			return &chains, nil
		},
	}
	for _, d := range must(process.Curves(t.Context(), e.Steps...)) {
		a, given = append(a, float(d.Average)), append(given, float(d.AverageState))
	}
	return e, a, given
}

func TestCoverageOnFiniteChains(t *testing.T) {
	others := [][]*big.Rat{rationals(3, 0, 1, 1, 1), rationals(3, 1, 0, 1, 1), rationals(3, 1, 1, 0, 1), rationals(3, 1, 1, 1, 0)}
	cases := map[string]struct {
		chain    *oracle.Chain
		quarters []int64
		observe  []int
	}{
		"one coordinate of a Metropolis chain": {must(oracle.MetropolisHastings(rationals(9, 4, 2, 2, 1), others)), []int64{0, 4}, []int{0, 0, 1, 1}},
		"not reversible, and wider than 2": {
			must(oracle.NewChain([][]*big.Rat{rationals(8, 4, 4, 0, 0), rationals(8, 0, 2, 6, 0), rationals(8, 1, 0, 5, 2), rationals(8, 7, 0, 0, 1)}, nil)),
			[]int64{0, 1, 7, 15}, nil,
		},
		"periodic": {
			must(oracle.NewChain([][]*big.Rat{rationals(2, 0, 2, 0), rationals(2, 1, 0, 1), rationals(2, 0, 2, 0)}, nil)),
			[]int64{0, 3, 12}, nil,
		},
	}
	for name, c := range cases {
		t.Run(name+"/a", func(t *testing.T) {
			e, a, _ := finiteCase(t, c.chain, c.quarters, c.observe, Pooled{Windows: 2}, 1000)
			requireCoverage(t, e, a, 0.1)
		})
		t.Run(name+"/A", func(t *testing.T) {
			e, _, given := finiteCase(t, c.chain, c.quarters, c.observe, GivenState{States: 8, Coordinates: 1}, 2048)
			requireCoverage(t, e, given, 0.3)
		})
	}
}
