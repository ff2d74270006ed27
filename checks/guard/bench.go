package guard

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A bench runs the experiments on one kernel and one target.
type bench struct {
	kernel  kernelSubject
	sampler Sampler
	target  Target
	options Options
	scales  map[int]*scale // by dimension
	// wrongLaw is set once the kernel is known not to be the sampler claimed.
	// From then on the only question is whether it is valid at all.
	wrongLaw bool
	// maybeInvalid is set if a test of validity was still in doubt when its draws ran out.
	maybeInvalid bool
	bias         []Bias
	report       Report
	// observe, if not nil, sees each test before doubt can earn it more draws.
	observe func(*test)
}

func newBench(kernel kernelSubject, sampler Sampler, target Target, o Options) *bench {
	return &bench{kernel: kernel, sampler: sampler, target: target, options: o, scales: map[int]*scale{}, report: Report{Seed: o.Seed}}
}

func (b *bench) scale(dim int) *scale {
	if b.scales[dim] == nil {
		b.scales[dim] = newScale(b.target, b.sampler, dim)
	}
	return b.scales[dim]
}

// runAll replays the saved failures and then runs the plan, until the kernel is found invalid.
func (b *bench) runAll(ctx context.Context, saved []savedFailure) error {
	experiments := plan(b.target, b.sampler)
	var trials []*trial
	for _, s := range saved {
		i := slices.IndexFunc(experiments, func(e experiment) bool { return e.name == s.Check })
		if i >= 0 && s.Sampler == b.sampler && s.Target == b.target.Name {
			trials = append(trials, &trial{experiment: experiments[i], label: savedPrefix + s.Check, seed: s.Seed, budget: s.Budget})
		}
	}
	for _, e := range experiments {
		trials = append(trials, &trial{experiment: e, label: e.name, seed: b.options.Seed, budget: b.options.Budget})
	}
	// A target gets the same share whether it runs alone or among the five, so a replay sees the same test.
	level := FalseAlarmRate / float64(max(5, len(b.options.Targets))*len(trials))

	for _, t := range trials {
		if b.wrongLaw && t.start != nil {
			continue
		}
		t.bench, t.level = b, level
		t.rng, t.seeds = stream(t.seed, b.target.Name, t.name), map[uint64]bool{}
		for _, seed := range t.firstSeeds {
			t.seeds[seed] = true
		}
		t.sigma = rounded(t.stride*b.scale(t.dim).sigma, 2)
		err := t.run(t, ctx)
		invalid, found := errors.AsType[*Failure](err)
		if found {
			t.record(invalid)
		} else if err != nil {
			return err
		}
		b.report.Checks = append(b.report.Checks, Check{Name: t.label, Target: b.target.Name, Cases: t.cases, Problem: t.problem})
		if found {
			slices.Reverse(b.report.Failures) // being invalid matters more than being another sampler
			return nil
		}
	}
	b.report.Excludes = b.bias
	if b.wrongLaw && !b.maybeInvalid {
		f := &b.report.Failures[0]
		f.Valid = true
		f.Message = fmt.Sprintf("the kernel is valid for this target as far as tested, but it is not %s: %s",
			strings.ToUpper(string(b.sampler)), strings.TrimPrefix(f.Message, b.claim(Law)))
	}
	return nil
}

// claim begins the message of a statistical failure.
func (b *bench) claim(p Property) string {
	return map[Property]string{
		Independence: "runs that should be independent are not: ",
		Invariance:   "the target is not left invariant: ",
		Law:          "the steps are not those of " + strings.ToUpper(string(b.sampler)) + ": ",
	}[p]
}
