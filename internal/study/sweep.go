package study

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/numeric/interval"
	"github.com/mixbound/mixbound/numeric/mixing"
)

// sweep varies ℓ in one large dimension, to find the acceptance rate at which
// mixing is fastest.
type sweep struct {
	subject
	dim   byProfile[int]
	pairs byProfile[int]
	// ells are the values tried, and margin is how many at each end are only
	// drawn: a cubic follows the efficiency near its peak, not far from it.
	ells   []float64
	margin int
}

const optimumTolerance = 0.02

// study tests that the fastest mixing comes at the given acceptance rate.
func (s sweep) study(c claim.Claim, acceptance float64) Study {
	return Study{c, designOn(s.subject, 0, func(m model, p Profile) Design {
		dim := s.dim.in(p)
		design := Design{Judge: func(results []mixing.Result) (Outcome, error) {
			outcome := Outcome{Evidence: []claim.Evidence{s.test(results, acceptance)}}
			if !c.Control {
				outcome.Figures = []claim.Figure{s.figure(m, results)}
			}
			return outcome, nil
		}}
		for _, ell := range s.ells {
			at := m.at(ell)
			steps := mixing.StepsAround(at.Iterations(dim), 0.7, 0.9, 1.1, 1.4)
			experiment := at.setup(fmt.Sprintf("ell%g", ell), dim).Pooled(steps, mixing.Effort{Pairs: s.pairs.in(p)})
			design.Experiments = append(design.Experiments, experiment)
		}
		return design
	})}
}

// test uses measurements only: the theory chose where to look, and no more.
func (s sweep) test(results []mixing.Result, acceptance float64) claim.Evidence {
	rule := near(acceptance, optimumTolerance)
	results = results[s.margin : len(results)-s.margin]
	inputs, ok := iterations(results)
	if !ok {
		return rule.undecided(notMixed)
	}
	for _, r := range results {
		inputs = append(inputs, r.Acceptance)
	}
	best := interval.Propagate(func(x []float64) float64 { return fastest(x[:len(results)], x[len(results):]) }, inputs...)
	quantity := fmt.Sprintf("Over %d values of ℓ at d = %s, the acceptance rate that minimises N(%g)", len(results), dimText(results[0].Dim), eps)
	return rule.test(quantity, best.Widen(cubicError))
}

// cubicError bounds how far a cubic misplaces the peak over the ranges swept.
// A test holds it against the limit's own speed function.
const cubicError = 0.001

// fastest fits a cubic to the logarithm of the efficiency 1/N, against the
// log-odds of acceptance. It returns the acceptance rate at the peak, or NaN if
// there is none.
func fastest(iterations, acceptance []float64) float64 {
	powers := mat.NewDense(len(iterations), 4, nil)
	efficiency := mat.NewVecDense(len(iterations), nil)
	for i, n := range iterations {
		x := math.Log(acceptance[i] / (1 - acceptance[i]))
		powers.SetRow(i, []float64{1, x, x * x, x * x * x})
		efficiency.SetVec(i, -math.Log(n))
	}
	var c mat.VecDense
	if c.SolveVec(powers, efficiency) != nil {
		return math.NaN()
	}
	c1, c2, c3 := c.AtVec(1), c.AtVec(2), c.AtVec(3)
	peak := c1 / (math.Sqrt(c2*c2-3*c1*c3) - c2) // the root of the derivative where the cubic is concave
	return 1 / (1 + math.Exp(-peak))
}

func (s sweep) figure(m model, results []mixing.Result) claim.Figure {
	const samples = 80
	dim := results[0].Dim
	predicted := claim.Series{Label: "predicted", Style: claim.Predicted}
	limit := m.sampler.Limit(m.target)
	for i := 1; i <= samples; i++ {
		ell := 1.15 * s.ells[len(s.ells)-1] * float64(i) / samples
		predicted.Points = append(predicted.Points, claim.Point{X: limit.Acceptance(ell), Y: limit.Speed(ell) / m.time})
	}
	measured := claim.Series{Label: "measured", Style: claim.Measured}
	for _, r := range results {
		if n, ok := r.Curve.Iterations(eps); ok {
			efficiency := interval.Propagate(func(n []float64) float64 { return m.SpeedUp(dim) / n[0] }, n)
			measured.Points = append(measured.Points, claim.EstimateOf(efficiency).At(r.Acceptance.Estimate))
		}
	}
	optimum := claim.Series{
		Label: fmt.Sprintf("%.3f", m.Acceptance), Style: claim.Reference,
		Points: []claim.Point{{X: m.Acceptance}, {X: m.Acceptance, Y: 1 / m.Constant}},
	}
	return claim.Figure{
		ID: "efficiency", Title: "Efficiency against acceptance",
		Caption: "The reciprocal of the rescaled mixing time as the proposal's scale ℓ varies, with the limit's prediction and its optimum.",
		Panels: []claim.Panel{{
			Title: m.title() + ", d = " + dimText(dim), XLabel: "acceptance rate",
			YLabel: fmt.Sprintf("%s / N(%g)", powerText(m.Exponent), eps), Series: []claim.Series{predicted, measured, optimum},
		}},
	}
}
