package sampler_test

import (
	"fmt"
	"log"

	"github.com/mixbound/mixbound/numeric/sampler"
)

// tuned returns a sampler, and its best configuration on the normal target.
func tuned(name string, dim int) (sampler.Sampler, sampler.Config) {
	s, err := sampler.Named(name)
	if err != nil {
		log.Fatal(err)
	}
	target, err := sampler.TargetNamed("normal")
	if err != nil {
		log.Fatal(err)
	}
	sigma := s.Sigma(s.Limit(target).Optimum(), dim)
	return s, sampler.Config{Target: target, Dim: dim, Sigma: sigma, Watch: 1, Seed: sampler.Derive(1, "example", dim, 0)}
}

func ExampleSampler_Direct() {
	rwm, config := tuned("rwm", 200)
	chains, err := rwm.Direct(config)
	if err != nil {
		log.Fatal(err)
	}
	const steps = 50_000
	chains.Restart()
	accepted := chains.Advance(steps)
	fmt.Printf("%d chains, acceptance %.3f\n", chains.Width(), float64(accepted)/float64(steps*chains.Width()))
	// Output: 8 chains, acceptance 0.233
}

func ExampleSampler_Reduced() {
	mala, config := tuned("mala", 1_000_000_000)
	chains, err := mala.Reduced(config)
	if err != nil {
		log.Fatal(err)
	}
	const steps = 100_000
	chains.Restart()
	fmt.Printf("acceptance %.3f\n", float64(chains.Advance(steps))/float64(steps*chains.Width()))
	// Output: acceptance 0.575
}

func ExampleLimit() {
	mala, config := tuned("mala", 100)
	limit := mala.Limit(config.Target)
	ell := limit.Optimum()
	fmt.Printf("scale %.4f, acceptance %.4f, speed %.4f\n", ell, limit.Acceptance(ell), limit.Speed(ell))
	// Output: scale 1.6503, acceptance 0.5742, speed 1.5639
}
