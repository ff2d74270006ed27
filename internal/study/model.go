package study

import (
	"fmt"
	"sync"

	"github.com/mixbound/mixbound/numeric/diffusion"
	"github.com/mixbound/mixbound/numeric/mixing"
	"github.com/mixbound/mixbound/numeric/sampler"
)

// eps is the distance at which every study takes a chain to be mixed.
const eps = mixing.DefaultEps

// subject names a sampler and a target.
type subject struct{ sampler, target string }

// model is a subject with what the theory says of it, at the optimal ℓ.
type model struct {
	sampler sampler.Sampler
	target  sampler.Target
	limit
	mixing.Prediction
}

// limit is a target's diffusion at unit speed.
type limit struct {
	curve *diffusion.Curve
	time  float64 // S(eps)
}

// limits holds a func() (limit, error) for each target's name, since many studies share a target.
var limits sync.Map

func limitOf(target sampler.Target) (limit, error) {
	once, _ := limits.LoadOrStore(target.Name, sync.OnceValues(func() (limit, error) {
		curve, err := diffusion.New(target)
		if err != nil {
			return limit{}, err
		}
		time, err := curve.Time(eps)
		return limit{curve, time}, err
	}))
	return once.(func() (limit, error))()
}

func (s subject) model() (m model, err error) {
	if m.sampler, err = sampler.Named(s.sampler); err != nil {
		return m, err
	}
	if m.target, err = sampler.TargetNamed(s.target); err != nil {
		return m, err
	}
	if m.limit, err = limitOf(m.target); err != nil {
		return m, err
	}
	return m.at(mixing.OptimalEll(m.sampler, m.target)), nil
}

// at returns the model for another ℓ.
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
func designOn(s subject, design func(model, Profile) Design) func(Profile) (Design, error) {
	return func(p Profile) (Design, error) {
		m, err := s.model()
		if err != nil {
			return Design{}, err
		}
		return design(m, p), nil
	}
}
