// Package measurement presents what mixing.Measure found: as JSON, as text,
// and as a directory of figures and tables.
package measurement

import (
	"math"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/numeric/interval"
	"github.com/mixbound/mixbound/numeric/mixing"
	"github.com/mixbound/mixbound/numeric/sampler"
)

// Summary is a measurement in the form that users read. Its JSON is documented in docs/measure.md.
type Summary struct {
	Sampler string `json:"sampler"`
	// Command is the user's program, if that is what was measured.
	Command    string          `json:"command,omitempty"`
	Target     string          `json:"target"`
	Density    *Density        `json:"density,omitempty"`
	Ell        float64         `json:"ell"`
	OptimalEll *float64        `json:"optimal_ell"`
	Eps        float64         `json:"eps"`
	Seed       uint64          `json:"seed"`
	Runs       []Run           `json:"runs"`
	Exponent   *claim.Estimate `json:"exponent"`
	// PredictedExponent is nil if the sampler's own scaling was not used.
	PredictedExponent *float64 `json:"predicted_exponent"`
	// BuiltIn is the built-in sampler, measured beside a user's.
	BuiltIn *Summary `json:"built_in,omitempty"`

	measurement mixing.Measurement
}

// Density is what was found out about a user's log density.
type Density struct {
	I          *float64             `json:"I"`
	K          *float64             `json:"K"`
	Hypotheses []sampler.Hypothesis `json:"hypotheses"`
}

// DensityOf summarises a user's target.
func DensityOf(c sampler.Custom) *Density { return &Density{finite(c.I), finite(c.K), c.Hypotheses} }

// Run is the measurement in one dimension.
type Run struct {
	Dim                 int             `json:"dim"`
	Sigma               float64         `json:"sigma"`
	Reduced             bool            `json:"reduced"`
	Acceptance          claim.Estimate  `json:"acceptance"`
	PredictedAcceptance *float64        `json:"predicted_acceptance"`
	Iterations          *claim.Estimate `json:"iterations"`
	PredictedIterations *float64        `json:"predicted_iterations"`
	// Gradients is the number in one step, for a sampler that takes several.
	Gradients  int     `json:"gradients,omitempty"`
	Updates    int64   `json:"updates"`
	Curve      []Point `json:"curve"`
	StateCurve []Point `json:"curve_state,omitempty"`
}

// Point is a distance after some steps.
type Point struct {
	Step int `json:"step"`
	claim.Estimate
}

// Of summarises the measurement that some options gave.
func Of(o mixing.Options, m mixing.Measurement) *Summary {
	s := &Summary{
		Sampler: o.Sampler.Name, Target: o.Target.Name, Ell: m.Prediction.Ell, Eps: o.Eps, Seed: o.Seed,
		OptimalEll: finite(mixing.OptimalEll(o.Sampler, o.Target)), Exponent: estimate(m.Exponent), measurement: m,
	}
	if o.Power == nil {
		s.PredictedExponent = &m.Prediction.Exponent
	}
	for _, run := range m.Runs {
		s.Runs = append(s.Runs, Run{
			Dim: run.Dim, Sigma: run.Sigma, Reduced: run.Reduced, Updates: run.Updates,
			Acceptance: claim.EstimateOf(run.Acceptance).Within(0, 1), PredictedAcceptance: finite(run.Prediction.Acceptance),
			Iterations: estimate(run.Iterations), PredictedIterations: finite(run.Prediction.Iterations(run.Dim)),
			Curve: points(run.Curve), StateCurve: points(run.StateCurve),
		})
		if o.Sampler.Gradients != nil {
			s.Runs[len(s.Runs)-1].Gradients = o.Sampler.Gradients(run.Sigma)
		}
	}
	return s
}

func finite(x float64) *float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return nil
	}
	return &x
}

func estimate(v *interval.Value) *claim.Estimate {
	if v == nil {
		return nil
	}
	return new(claim.EstimateOf(*v))
}

func points(curve mixing.Curve) []Point {
	var all []Point
	for _, p := range curve {
		all = append(all, Point{p.Step, claim.EstimateOf(p.Distance).Within(0, 2)})
	}
	return all
}

// sides returns the summaries to show side by side.
func (s *Summary) sides() []*Summary {
	if s.BuiltIn == nil {
		return []*Summary{s}
	}
	return []*Summary{s, s.BuiltIn}
}

// label names one side.
func (s *Summary) label() string {
	if s.Command != "" {
		return "your sampler"
	}
	return s.Sampler
}
