package study

import (
	"context"
	"fmt"
	"math/big"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/numeric/interval"
	"github.com/mixbound/mixbound/numeric/mixing"
	"github.com/mixbound/mixbound/numeric/sampler"
	"github.com/mixbound/mixbound/oracle"
)

var flipBernoulli = subject{"flip", "bernoulli"}

// lumpedHypercube is the Metropolis chain that flips r of d Bernoulli(1/3) bits,
// seen through the first. State 2k + x has first bit x, and k ones among the rest.
func lumpedHypercube(dim, r int) (*oracle.Process, error) {
	choose := func(n, k int) *big.Int {
		if k < 0 {
			return new(big.Int)
		}
		return new(big.Int).Binomial(int64(n), int64(k))
	}
	target, proposal, first := make([]*big.Rat, 2*dim), make([][]*big.Rat, 2*dim), make([]int, 2*dim)
	for state := range target {
		k, x := state/2, state%2
		weight := choose(dim-1, k)
		target[state], first[state] = new(big.Rat).SetInt(weight.Lsh(weight, uint(dim-k-x))), x // a zero is twice as likely as a one
		for range target {
			proposal[state] = append(proposal[state], new(big.Rat))
		}
		for own := range 2 { // whether the first bit is among those flipped
			for ones := range r - own + 1 {
				zeros := r - own - ones
				if ways := new(big.Int).Mul(choose(k, ones), choose(dim-1-k, zeros)); ways.Sign() > 0 {
					proposal[state][2*(k-ones+zeros)+(x^own)].SetFrac(ways, choose(dim, r))
				}
			}
		}
	}
	chain, err := oracle.MetropolisHastings(target, proposal)
	if err != nil {
		return nil, err
	}
	bit, err := oracle.Line([]*big.Rat{new(big.Rat), big.NewRat(1, 1)})
	if err != nil {
		return nil, err
	}
	return chain.Observe(bit, first)
}

func exactHypercube(dim, r int, steps []int) ([]oracle.Distances, error) {
	process, err := lumpedHypercube(dim, r)
	if err != nil {
		return nil, err
	}
	return process.Curves(context.Background(), steps...) // a few milliseconds
}

// againstOracle tests the simulation of r flips against the oracle's exact a(n).
type againstOracle struct {
	dim, r int
	pairs  byProfile[int]
}

func (o againstOracle) test(p Profile) (Design, error) {
	// The oracle's values have no error, and the grid of two cells has none.
	const tolerance = 0.005
	return designOn(flipBernoulli, float64(o.r), func(m model, p Profile) Design {
		steps := mixing.StepsAround(m.Iterations(o.dim), 0.125, 0.25, 0.5, 1, 2)
		experiment := m.setup(fmt.Sprint("oracle", o.r), o.dim).Pooled(steps, mixing.Effort{Pairs: o.pairs.in(p)})
		return Design{Experiments: []mixing.Experiment{experiment}, Judge: func(results []mixing.Result) (Outcome, error) {
			exact, err := exactHypercube(o.dim, o.r, steps)
			if err != nil {
				return Outcome{}, err
			}
			var tests []claim.Evidence
			line := claim.Series{Label: "oracle", Style: claim.Predicted}
			for k, p := range results[0].Curve {
				want, _ := exact[k].Average.Float64()
				quantity := fmt.Sprintf("For r = %d at d = %d and step %d, the simulated a(n) minus the oracle's", o.r, o.dim, p.Step)
				tests = append(tests, near(0, tolerance).test(quantity, interval.Difference(p.Distance, interval.Exactly(want))))
				line.Points = append(line.Points, claim.Point{X: float64(p.Step), Y: want})
			}
			return Outcome{Evidence: []claim.Evidence{atEveryStep(tests)}, Figures: figureOf(claim.Panel{
				Title: fmt.Sprintf("Beside the oracle, r = %d, d = %d", o.r, o.dim), XLabel: "n", YLabel: "a(n)",
				Series: []claim.Series{line, distanceSeries("simulated", results[0].Curve, func(step int) float64 { return float64(step) })},
			})}, nil
		}}
	})(p)
}

// singleFlip holds the oracle against a(n) = 2p(1 − p)·|1 − 1/(d·q)|ⁿ, which is right for q = max(p, 1 − p).
func singleFlip(q *big.Rat) (claim.Evidence, error) {
	const mostDim = 8
	steps := []int{0, 1, 2, 3, 4, 5, 6}
	e := claim.Evidence{Kind: claim.Exact, Verdict: claim.Certified, Rule: "The two rationals are equal in every case."}
	for dim := 1; dim <= mostDim; dim++ {
		exact, err := exactHypercube(dim, 1, steps)
		if err != nil {
			return e, err
		}
		factor := new(big.Rat).Quo(big.NewRat(1, int64(dim)), q)
		factor.Abs(factor.Sub(big.NewRat(1, 1), factor))
		want := big.NewRat(4, 9)
		for n, got := range exact {
			if e.Cases++; got.Average.Cmp(want) != 0 {
				e.Verdict = claim.Refuted
				e.Summary = fmt.Sprintf("For r = 1 at d = %d, the oracle gives a(%d) = %s and the formula %s.", dim, n, got.Average.RatString(), want.RatString())
				return e, nil
			}
			want.Mul(want, factor)
		}
	}
	e.NonTrivial = e.Cases - mostDim // step 0 says nothing of the chain
	e.Summary = fmt.Sprintf("For r = 1, p = 1/3, d ≤ %d and n < %d, the oracle's a(n) is 2p(1 − p)·|1 − 1/(d(1 − p))|ⁿ.", mostDim, len(steps))
	return e, nil
}

func singleFlipFormula(Profile) (Design, error) {
	return Design{Judge: func([]mixing.Result) (Outcome, error) {
		e, err := singleFlip(big.NewRat(2, 3))
		return Outcome{Evidence: []claim.Evidence{e}}, err
	}}, nil
}

// nearlyFair measures the acceptance rate at the best r, for p close to 1/2.
func nearlyFair(p Profile) (Design, error) {
	const dim = 1000
	return designOn(flipBernoulli, 1, func(m model, p Profile) Design {
		m.target = sampler.Bernoulli(9, 20)
		m.Ell = mixing.OptimalEll(m.sampler, m.target)
		experiment := m.setup("best", dim).Mean(mixing.Square, []int{64}, byProfile[int]{1 << 10, 1 << 15, 1 << 17}.in(p), 1)
		return Design{Experiments: []mixing.Experiment{experiment}, Judge: func(results []mixing.Result) (Outcome, error) {
			quantity := fmt.Sprintf("For p = 9/20, the limit is fastest at r = %g, where the acceptance rate at d = %d", m.Ell, dim)
			return Outcome{Evidence: []claim.Evidence{near(0.234, acceptanceTolerance).test(quantity, results[0].Acceptance)}}, nil
		}}
	})(p)
}
