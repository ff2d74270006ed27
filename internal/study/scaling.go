package study

import (
	"fmt"
	"slices"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/numeric/mixing"
)

// scaling is a diffusion limit to be reproduced: a subject, and the dimensions
// and effort that each profile gives it.
type scaling struct {
	subject
	dims  byProfile[[]int]
	pairs byProfile[int]
	// tolerance is the relative one for the constant.
	tolerance float64
	// rate is that of the approach to the limit, where it matters; see [series].
	rate float64
	// exact, if not nil, gives the acceptance rate in each dimension; see [series].
	exact func(ell float64, dim int) float64
	// slopeFrom, if not 0, adds to a limitStudy a test of the exponent from that dimension on.
	slopeFrom int
	// ell, if not 0, is used in place of the optimum.
	ell float64
	// updates is the least work in each dimension, which makes the small ones precise cheaply.
	updates byProfile[float64]
}

// design runs the subject in each dimension, and passes the series to judge.
func (s scaling) design(judge func(series) (Outcome, error)) func(Profile) (Design, error) {
	return designOn(s.subject, s.ell, func(m model, p Profile) Design {
		effort := mixing.Effort{Pairs: s.pairs.in(p), Updates: s.updates.in(p)}
		return s.across(m, s.dims.in(p), effort, func(dim int) mixing.Setup { return m.setup("curve", dim) }, judge)
	})
}

func (s scaling) across(m model, dims []int, effort mixing.Effort, setup func(dim int) mixing.Setup, judge func(series) (Outcome, error)) Design {
	design := Design{Judge: func(results []mixing.Result) (Outcome, error) { return judge(series{m, results, s.rate, s.exact}) }}
	for _, dim := range dims {
		steps := mixing.CurveSteps(m.Iterations(dim) / series{model: m, exact: s.exact}.pace(dim))
		design.Experiments = append(design.Experiments, setup(dim).Pooled(steps, effort))
	}
	return design
}

// exponentStudy tests that N grows like d^exponent.
func (s scaling) exponentStudy(c claim.Claim, exponent float64) Study {
	c.Essential = true
	return Study{c, s.design(func(all series) (Outcome, error) {
		return Outcome{Evidence: []claim.Evidence{all.exponent(exponent)}}, nil
	})}
}

// limitStudy tests everything else that the limit predicts.
func (s scaling) limitStudy(c claim.Claim) Study {
	return Study{c, s.design(func(all series) (Outcome, error) {
		evidence, err := all.limitTests(s.tolerance)
		if err != nil {
			return Outcome{}, err
		}
		if s.slopeFrom > 0 {
			small := slices.IndexFunc(all.dims(), func(dim int) bool { return dim >= s.slopeFrom })
			evidence = append(evidence, all.top(len(all.results)-small).slope(all.Exponent))
		}
		collapse, err := collapseFigure(all)
		return Outcome{
			Evidence: evidence,
			Figures:  []claim.Figure{collapse, growthFigure(all), constantFigure(all)},
			Tables:   []claim.Table{growthTable(all)},
		}, err
	})}
}

// limitClaim words the claim that a subject follows its diffusion limit.
func limitClaim(id, sampler, target, power string, hypotheses []string) claim.Claim {
	return claim.Claim{
		ID: id, Place: "The diffusion limit cited for " + sampler, Hypotheses: hypotheses, Expected: claim.Supported,
		Statement: fmt.Sprintf("For %s on a product of %s densities, a(n) approaches the diffusion's curve D(v·n/%s), "+
			"so N(ε)/%[3]s → S(ε)/v with no fitted constant.", sampler, target, power),
	}
}

func headed(c claim.Claim, headline string) claim.Claim {
	c.Headline = headline
	return c
}
