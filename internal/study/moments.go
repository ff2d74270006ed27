package study

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/numeric/interval"
	"github.com/mixbound/mixbound/numeric/mixing"
	"github.com/mixbound/mixbound/numeric/sampler"
)

// flow tests the mean square w of the coordinates after a cold start, against
// the solution of the limit's differential equation.
type flow struct {
	subject
	start float64 // w at step 0
	dim   byProfile[int]
	pairs byProfile[int]
}

func (f flow) test(p Profile) (Design, error) {
	const chains, samples = 512, 40
	return designOn(f.subject, 0, func(m model, p Profile) Design {
		dim, steps := f.dim.in(p), mixing.CurveSteps(m.Iterations(f.dim.in(p)))
		m.target = sampler.NormalFrom(f.start)
		solution := func(step float64) float64 {
			w, _ := m.sampler.Limit(m.target).Transient(m.Ell, step/m.SpeedUp(dim))
			return w
		}
		experiment := m.setup("square", dim).Mean(mixing.Square, steps, chains, f.pairs.in(p)/chains)
		return Design{Experiments: []mixing.Experiment{experiment}, Judge: func(results []mixing.Result) (Outcome, error) {
			var tests []claim.Evidence
			theory, measured := claim.Series{Label: "limit", Style: claim.Predicted}, claim.Series{Label: "d = " + dimText(dim)}
			for _, p := range results[0].Curve {
				time := float64(p.Step) / m.SpeedUp(dim)
				quantity := fmt.Sprintf("From w = %g, at d = %s and %s = %.2g, w minus the equation's solution", f.start, dimText(dim), per("n", m.Exponent), time)
				tests = append(tests, near(0, curveTolerance).test(quantity, interval.Difference(p.Distance, interval.Exactly(solution(float64(p.Step))))))
				measured.Points = append(measured.Points, claim.EstimateOf(p.Distance).At(time))
			}
			for i := range samples + 1 {
				step := float64(steps[len(steps)-1]) * float64(i) / samples
				theory.Points = append(theory.Points, claim.Point{X: step / m.SpeedUp(dim), Y: solution(step)})
			}
			return Outcome{Evidence: []claim.Evidence{atEveryStep(tests)}, Figures: figureOf(claim.Panel{
				Title: fmt.Sprintf("Mean square, from w = %g", f.start), XLabel: per("n", m.Exponent), YLabel: "w", Series: []claim.Series{theory, measured},
			})}, nil
		}}
	})(p)
}

// oneStep tests Sherlock and Roberts's formulas for one step of RWM on a
// spherical target, which are exact in every dimension.
type oneStep struct {
	subject
	dims   []int
	chains byProfile[int]
}

// jumpTolerance is the relative one for a mean squared jump.
const jumpTolerance = 0.02

// sphericalStep returns the acceptance rate and one coordinate's mean squared
// jump. A proposal of length r is accepted with probability 2F(−r/2), where F is
// the law of one coordinate. Weighting by r² turns χ²(d) into χ²(d+2).
func sphericalStep(target sampler.Target, sigma float64, dim int) (acceptance, jump float64) {
	const nodes, reach = 512, 9 // so many because F has a kink at the edge of a ball
	cdf := target.CDF
	if target.CDFIn != nil {
		cdf = target.CDFIn(dim)
	}
	accepted := func(freedom float64) float64 {
		return quad.Fixed(func(r float64) float64 {
			return 2 * cdf(-sigma*r/2) * 2 * r * distuv.ChiSquared{K: freedom}.Prob(r*r)
		}, max(math.Sqrt(freedom)-reach, 0), math.Sqrt(freedom)+reach, nodes, nil, 0)
	}
	return accepted(float64(dim)), sigma * sigma * accepted(float64(dim+2))
}

func (o oneStep) test(p Profile) (Design, error) {
	return o.design(p, "step", o.dims, fault{plant: func(*mixing.Setup) {}})
}

func (o oneStep) testFault(id string, f fault) (Design, error) {
	return o.design(Quick, id, o.dims[len(o.dims)-fittedDims:], f)
}

func (o oneStep) design(p Profile, purpose string, dims []int, f fault) (Design, error) {
	const watch = 4
	return designOn(o.subject, 0, func(m model, p Profile) Design {
		design := Design{Judge: func(results []mixing.Result) (Outcome, error) {
			return judgeOneStep(series{model: m, results: results}, f), nil
		}}
		for _, dim := range dims {
			setup := m.setup(purpose, dim)
			f.plant(&setup)
			design.Experiments = append(design.Experiments, setup.Mean(mixing.SquaredJump, []int{1}, o.chains.in(p), watch))
		}
		return design
	})(p)
}

func judgeOneStep(s series, f fault) Outcome {
	panel := func(yLabel string) claim.Panel {
		return claim.Panel{Title: s.title(), XLabel: "d", YLabel: yLabel, LogX: true, Series: []claim.Series{{Label: "exact", Style: claim.Predicted}, {Label: "measured"}}}
	}
	panels := []claim.Panel{panel("acceptance rate"), panel("mean squared jump")}
	var tests [2][]claim.Evidence
	var jumps []interval.Value
	for _, r := range s.results {
		d := float64(r.Dim)
		acceptance, jump := sphericalStep(s.target, s.sampler.Sigma(s.Ell, r.Dim), r.Dim)
		jumps = append(jumps, r.Curve[0].Distance)
		rules := []band{near(acceptance, acceptanceTolerance), nearRelative(d*jump, jumpTolerance)}
		for i, got := range []interval.Value{r.Acceptance, r.Curve[0].Distance.Scale(d)} {
			tests[i] = append(tests[i], rules[i].test(fmt.Sprintf("On the %s target at d = %s, the %s", s.target.Title, dimText(r.Dim), panels[i].YLabel), got))
			exact, measured := &panels[i].Series[0], &panels[i].Series[1]
			exact.Points = append(exact.Points, claim.Point{X: d, Y: []float64{acceptance, d * jump}[i]})
			measured.Points = append(measured.Points, claim.EstimateOf(got).At(d))
		}
	}
	if f.label != "" {
		panels = panels[:1]
		panels[0].Title = "Control: " + f.label
	}
	top := s.top(fittedDims).dims()
	quantity := fmt.Sprintf("On the %s target, the exponent of one coordinate's mean squared jump over %s", s.target.Title, rangeText(top))
	exponent := near(-1, exponentTolerance).test(quantity, mixing.Exponent(top, jumps[len(jumps)-fittedDims:]))
	return Outcome{Evidence: []claim.Evidence{atEvery("dimension", tests[0]), atEvery("dimension", tests[1]), exponent}, Figures: figureOf(panels...)}
}
