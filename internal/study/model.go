package study

import (
	"fmt"
	"sync"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/measurement"
	"github.com/mixbound/mixbound/numeric/diffusion"
	"github.com/mixbound/mixbound/numeric/mixing"
	"github.com/mixbound/mixbound/numeric/sampler"
)

// eps is the distance at which every study takes a chain to be mixed.
const eps = mixing.DefaultEps

// subject names a sampler and a target.
type subject struct{ sampler, target string }

// model is a subject with what the theory says of it, at one ℓ.
type model struct {
	sampler sampler.Sampler
	target  sampler.Target
	limit
	mixing.Prediction
}

// limit is the curve of a limiting process at unit speed.
type limit struct {
	curve *diffusion.Curve
	time  float64 // S(eps)
	// drawn returns points of the curve, up to a little past that time.
	drawn func() (claim.Series, error)
}

// limits holds a func() (limit, error) for each process, since many studies share one.
var limits sync.Map

func limitOf(s sampler.Sampler, target sampler.Target, ell float64) (limit, error) {
	process := target.Name
	if s.Limit(target).Distance != nil {
		process = fmt.Sprint(target.Name, " ", s.Name, " ", ell)
	}
	once, _ := limits.LoadOrStore(process, sync.OnceValues(func() (limit, error) {
		const reach = 1.5
		curve, err := diffusion.For(s, target, ell)
		if err != nil {
			return limit{}, err
		}
		time, err := curve.Time(eps)
		drawn := func() (claim.Series, error) { return measurement.DiffusionSeries(curve, reach*time) }
		return limit{curve, time, sync.OnceValues(drawn)}, err
	}))
	return once.(func() (limit, error))()
}

// model returns the subject's model at an ℓ, or at the optimal one if that is 0.
func (s subject) model(ell float64) (m model, err error) {
	if m.sampler, err = sampler.Named(s.sampler); err != nil {
		return m, err
	}
	if m.target, err = sampler.TargetNamed(s.target); err != nil {
		return m, err
	}
	if err = m.sampler.Suits(m.target); err != nil {
		return m, err
	}
	if ell == 0 {
		ell = mixing.OptimalEll(m.sampler, m.target)
	}
	if m.limit, err = limitOf(m.sampler, m.target, ell); err != nil {
		return m, err
	}
	return m.at(ell), nil
}

// at returns the model for another ℓ, at which the limit must differ in speed alone.
func (m model) at(ell float64) model {
	m.Prediction = mixing.Predict(m.sampler, m.target, ell, m.time)
	return m
}

// setup returns the simulation in one dimension. Its streams are named by the
// subject and the purpose.
func (m model) setup(purpose string, dim int) mixing.Setup {
	return mixing.Setup{
		Name: m.sampler.Name + "-" + m.target.Name + "-" + purpose, Sampler: m.sampler, Target: m.target,
		Dim: dim, Sigma: m.sampler.Sigma(m.Ell, dim),
	}
}

func (m model) title() string { return fmt.Sprintf("%s, %s", m.sampler.Title, m.target.Title) }

// diffusionTime is the time that the limit, at unit speed, has run after some steps.
func (m model) diffusionTime(step, dim int) float64 {
	return m.Speed * float64(step) / m.SpeedUp(dim)
}

// designOn builds a study's Design function from one that is given the subject's model.
func designOn(s subject, ell float64, design func(model, Profile) Design) func(Profile) (Design, error) {
	return func(p Profile) (Design, error) {
		m, err := s.model(ell)
		if err != nil {
			return Design{}, err
		}
		return design(m, p), nil
	}
}
