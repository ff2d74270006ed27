package study

import (
	"fmt"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/numeric/interval"
	"github.com/mixbound/mixbound/numeric/mixing"
)

const agreementTolerance = 0.02

// crosscheck measures one curve twice in a small dimension: by pooling the
// coordinates of the direct sampler, and in another way.
type crosscheck struct {
	subject
	dim   int
	pairs byProfile[int]
	// name says what the other way gives, and other designs it.
	name  string
	other func(setup mixing.Setup, steps []int, pairs int) mixing.Experiment
}

func (c crosscheck) design(judge func(m model, pooled, other mixing.Result) Outcome) func(Profile) (Design, error) {
	return designOn(c.subject, 0, func(m model, p Profile) Design {
		steps, pairs := mixing.StepsAround(m.Iterations(c.dim), 0.125, 0.25, 0.5, 1, 2), c.pairs.in(p)
		direct := m.setup("direct", c.dim)
		direct.Direct = true
		return Design{
			Experiments: []mixing.Experiment{direct.Pooled(steps, mixing.Effort{Pairs: pairs}), c.other(m.setup("other", c.dim), steps, pairs)},
			Judge:       func(r []mixing.Result) (Outcome, error) { return judge(m, r[0], r[1]), nil },
		}
	})
}

// compare tests the other curve minus the pooled one, from a step on.
func (c crosscheck) compare(rule band, m model, pooled, other mixing.Result, from int) claim.Evidence {
	var tests []claim.Evidence
	for k, p := range pooled.Curve {
		if p.Step >= from {
			quantity := fmt.Sprintf("For %s at d = %d and step %d, %s minus the pooled a(n)", m.title(), c.dim, p.Step, c.name)
			tests = append(tests, rule.test(quantity, interval.Difference(other.Curve[k].Distance, p.Distance)))
		}
	}
	return atEveryStep(tests)
}

func (c crosscheck) figure(m model, pooled, other mixing.Result) []claim.Figure {
	x := func(step int) float64 { return float64(step) }
	return []claim.Figure{{
		ID: "crosschecks", Title: "Cross-checks of the estimator",
		Caption: "Each shortcut beside the plain computation, from independent runs, and A(n) beside a(n). Bars are 99% intervals.",
		Panels: []claim.Panel{{
			Title: fmt.Sprintf("%s, d = %d", m.title(), c.dim), XLabel: "n", YLabel: "distance",
			Series: []claim.Series{distanceSeries("a(n), pooled", pooled.Curve, x), distanceSeries(c.name, other.Curve, x)},
		}},
	}}
}

// agrees tests that the two ways give the same curve.
func (c crosscheck) agrees(statement claim.Claim) Study {
	return Study{statement, c.design(func(m model, pooled, other mixing.Result) Outcome {
		return Outcome{
			Evidence: []claim.Evidence{c.compare(near(0, agreementTolerance), m, pooled, other, 0)},
			Figures:  c.figure(m, pooled, other),
		}
	})}
}

// exceeds tests that the other curve is not clearly below the pooled one once the chain
// has begun to mix, and that it too falls to eps.
func (c crosscheck) exceeds(statement claim.Claim) Study {
	return Study{statement, c.design(func(m model, pooled, other mixing.Result) Outcome {
		end := other.Curve[len(other.Curve)-1]
		return Outcome{
			Evidence: []claim.Evidence{
				c.compare(atLeast(-agreementTolerance), m, pooled, other, int(m.Iterations(c.dim)/2)),
				atMost(eps).test(fmt.Sprintf("At step %d, twice the predicted N(%g), %s", end.Step, eps, c.name), end.Distance),
			},
			Figures: c.figure(m, pooled, other),
		}
	})}
}

func byReduction(setup mixing.Setup, steps []int, pairs int) mixing.Experiment {
	return setup.Pooled(steps, mixing.Effort{Pairs: pairs})
}
