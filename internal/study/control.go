package study

import (
	"math"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/numeric/mixing"
	"github.com/mixbound/mixbound/numeric/sampler"
)

// controlClaim words a negative control.
func controlClaim(id, statement string) claim.Claim {
	return claim.Claim{ID: id, Statement: statement, Place: "Not in the paper: a negative control", Control: true, Essential: true, Expected: claim.Refuted}
}

// controlPairs is the effort for a planted fault, in every profile.
const controlPairs = 400_000

// faulty plants a fault in a scaling's sampler, and puts it to the very tests
// that the sound sampler passes.
func (s scaling) faulty(c claim.Claim, fault string, dim int, plant func(*mixing.Setup)) Study {
	return Study{c, designOn(s.subject, s.ell, func(m model, _ Profile) Design {
		setup := m.setup(c.ID, dim)
		plant(&setup)
		return Design{
			Experiments: []mixing.Experiment{setup.Pooled(mixing.CurveSteps(m.Iterations(dim)), mixing.Effort{Pairs: controlPairs})},
			Judge: func(results []mixing.Result) (Outcome, error) {
				broken := series{model: m, results: results}
				tests, err := broken.limitTests(s.tolerance)
				if err != nil {
					return Outcome{}, err
				}
				panel, err := collapsePanel(m.sampler.Title+", "+fault, broken)
				return Outcome{Evidence: refutations(tests), Figures: []claim.Figure{{
					ID: "controls", Title: "Negative controls", Panels: []claim.Panel{panel},
					Caption: "Samplers with a planted fault, beside the curve that a sound one follows.",
				}}}, err
			},
		}
	})}
}

// refutations returns the tests that refute a claim made of several, since one
// is enough. If none does, it returns the one that decides.
func refutations(tests []claim.Evidence) []claim.Evidence {
	var refuting []claim.Evidence
	for _, e := range tests {
		if e.Verdict == claim.Refuted {
			refuting = append(refuting, e)
		}
	}
	if len(refuting) == 0 {
		return []claim.Evidence{deciding(tests)}
	}
	return refuting
}

// scaleLogRatio is an accept step that uses the density ratio to a power.
func scaleLogRatio(power float64) func(*mixing.Setup) {
	return func(s *mixing.Setup) {
		s.Tamper = func(logRatio []float64) {
			for i := range logRatio {
				logRatio[i] *= power
			}
		}
	}
}

// onNormal swaps the target for the standard normal.
func onNormal(s *mixing.Setup) { s.Target, _ = sampler.TargetNamed("normal") } // a listed name

// withSampler swaps the sampler for a listed one.
func withSampler(name string) func(*mixing.Setup) {
	return func(s *mixing.Setup) { s.Sampler, _ = sampler.Named(name) } // Start reports a name that is not listed
}

// scaleSigma multiplies the proposal's standard deviation by factor·d^power.
func scaleSigma(factor, power float64) func(*mixing.Setup) {
	return func(s *mixing.Setup) { s.Sigma *= mixing.Round(factor*math.Pow(float64(s.Dim), power), 6) }
}
