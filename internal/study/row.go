package study

import (
	"fmt"
	"slices"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/numeric/interval"
	"github.com/mixbound/mixbound/numeric/mixing"
)

// row is one published scaling result: a claim, a figure and a negative control.
type row struct {
	claim claim.Claim
	// title heads the figure.
	title string
	// checks each give the claim some evidence, and the figure some panels.
	checks []check
	// control is a planted fault, put to the first check.
	control fault
}

// check designs some tests of a row.
type check interface {
	test(p Profile) (Design, error)
}

// faultable is a check that can also be run on a faulty sampler. Its effort is
// then the same in every profile.
type faultable interface {
	testFault(id string, f fault) (Design, error)
}

// checkFunc makes a check of a function.
type checkFunc func(Profile) (Design, error)

func (f checkFunc) test(p Profile) (Design, error) { return f(p) }

// fault is a false statement, and the change to a simulation that it is about.
type fault struct {
	statement, label string
	plant            func(*mixing.Setup)
}

// studies returns the row's checks, which share a claim, and then its control.
func (r row) studies() []Study {
	r.claim.Expected = claim.Supported
	var studies []Study
	for _, c := range r.checks {
		studies = append(studies, r.study(r.claim, c.test))
	}
	control := controlClaim("control-"+r.claim.ID, r.control.statement)
	return append(studies, r.study(control, func(Profile) (Design, error) {
		return r.checks[0].(faultable).testFault(control.ID, r.control)
	}))
}

// study sends a design's panels to the row's figure, and lets the clearest test decide a control.
func (r row) study(c claim.Claim, design func(Profile) (Design, error)) Study {
	return Study{c, func(p Profile) (Design, error) {
		d, err := design(p)
		return Design{Experiments: d.Experiments, Judge: func(results []mixing.Result) (Outcome, error) {
			outcome, err := d.Judge(results)
			if err != nil {
				return Outcome{}, err
			}
			for i := range outcome.Figures {
				f := &outcome.Figures[i]
				f.ID, f.Title = r.claim.ID, r.title
				f.Caption = "Markers are measurements with 99% intervals. Lines are computed from the theory, with nothing fitted. " +
					"The negative control is a planted fault, which must miss its line."
			}
			if c.Control {
				outcome.Evidence, outcome.Tables = []claim.Evidence{deciding(outcome.Evidence)}, nil
			}
			return outcome, nil
		}}, err
	}}
}

func figureOf(panels ...claim.Panel) []claim.Figure { return []claim.Figure{{Panels: panels}} }

// growth tests all that a limit predicts: the exponent, the constant, the acceptance rate and the curve.
type growth struct {
	scaling
	exponent float64
}

func (g growth) test(p Profile) (Design, error) {
	return g.design(func(s series) (Outcome, error) {
		evidence, err := s.limitTests(g.tolerance)
		if err != nil {
			return Outcome{}, err
		}
		if g.exact != nil { // the other tests rescale by the limiting rate, and so would pass with a wrong one
			evidence = append(evidence, computed("the exact acceptance rate at d = 10¹⁵", g.exact(s.Ell, 1e15), near(s.Acceptance, 3e-5)))
		}
		collapse, err := collapsePanel(s.title(), s)
		table := growthTable(s)
		table.ID, table.Title = "scaling-results", "Mixing times in the other scaling results"
		return Outcome{
			Evidence: slices.Insert(evidence, 0, s.exponent(g.exponent)),
			Figures:  figureOf(collapse, growthPanel(s), constantPanel(s)),
			Tables:   []claim.Table{table},
		}, err
	})(p)
}

// testFault uses the quick profile's effort, in the dimensions on which that bases its limits.
func (g growth) testFault(id string, f fault) (Design, error) {
	m, err := g.model(g.ell)
	if err != nil {
		return Design{}, err
	}
	dims := g.dims.in(Quick)
	if g.rate == 0 || g.exact != nil { // the acceptance rate is not extrapolated
		dims, g.rate = dims[len(dims)-1:], 0
	}
	setup := func(dim int) mixing.Setup {
		setup := m.setup(id, dim)
		f.plant(&setup)
		return setup
	}
	return g.across(m, dims, mixing.Effort{Pairs: min(g.pairs.in(Quick), controlPairs)}, setup, func(s series) (Outcome, error) {
		tests, err := s.limitTests(g.tolerance)
		if err != nil {
			return Outcome{}, err
		}
		if g.exact != nil { // a sound sampler might fail the others, which need extrapolation
			tests = []claim.Evidence{s.acceptance()}
		}
		panel, err := collapsePanel("Control: "+f.label, s)
		return Outcome{Evidence: tests, Figures: figureOf(panel)}, err
	}), nil
}

// published holds a number that a source gives against the one computed from the limit.
type published struct {
	subject
	quantity string
	compute  func(model) (float64, error)
	// want is good to within the tolerance, which is half of its last digit.
	want, tolerance float64
}

func (c published) test(p Profile) (Design, error) {
	return designOn(c.subject, 0, func(m model, _ Profile) Design {
		return Design{Judge: func([]mixing.Result) (Outcome, error) {
			got, err := c.compute(m)
			return Outcome{Evidence: []claim.Evidence{computed(c.quantity, got, near(c.want, c.tolerance))}}, err
		}}
	})(p)
}

// computed tests a number that the theory gives, and that has no sampling error.
func computed(quantity string, value float64, rule band) claim.Evidence {
	e := rule.test(quantity, interval.Exactly(value))
	e.Kind, e.Summary = claim.Numerical, fmt.Sprintf("By quadrature, with no simulation, %s is %.5f.", quantity, value)
	e.Rule = fmt.Sprintf("Supported if the value lies %s, and refuted otherwise.", rule.text)
	return e
}

// bestAcceptance checks the acceptance rate at the optimal ℓ, which is where [growth] measures it.
func bestAcceptance(s subject, want, tolerance float64) published {
	return published{s, "the acceptance rate at the most efficient ℓ", func(m model) (float64, error) { return m.Acceptance, nil }, want, tolerance}
}

// bestSpeed checks the best speed of a sampler, as a multiple of another's.
func bestSpeed(s, other subject, want float64) published {
	return published{s, fmt.Sprintf("the best speed, as a multiple of that of %s,", other.sampler), func(m model) (float64, error) {
		full, err := other.model(0)
		return m.Speed / full.Speed, err
	}, want, 5e-5}
}
