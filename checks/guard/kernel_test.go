package guard_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/mixbound/mixbound/checks/guard"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func on(names ...string) guard.Options {
	return guard.Options{Targets: must(guard.TargetsNamed(names...))}
}

func properties(r guard.Report) (all []guard.Property) {
	for _, f := range r.Failures {
		all = append(all, f.Property)
	}
	return all
}

// wantFailure returns the report's first failure, which must be of the property and mention text.
func wantFailure(t *testing.T, r guard.Report, property guard.Property, text string) guard.Failure {
	t.Helper()
	if r.OK || r.Failures[0].Property != property || !strings.Contains(r.Failures[0].Message, text) {
		t.Fatalf("want a failure of %s with %q, got:\n%v", property, text, r)
	}
	return r.Failures[0]
}

// tempered samples the target's density raised to a power.
func tempered(power float64) guard.Kernel {
	return func(r guard.Request) ([][]float64, error) {
		logDensity := r.Target.LogDensity
		r.Target.LogDensity = func(x []float64) float64 { return power * logDensity(x) }
		return randomWalk(r)
	}
}

func TestKernelsThatMisbehave(t *testing.T) {
	over := make(chan struct{})
	defer close(over)
	for text, c := range map[string]struct {
		property guard.Property
		kernel   guard.Kernel
	}{
		"panicked in github.com": {guard.NoPanic, func(r guard.Request) ([][]float64, error) { return r.States[:1<<20], nil }},
		"ended its goroutine":    {guard.NoPanic, func(guard.Request) ([][]float64, error) { runtime.Goexit(); return nil, nil }},
		"not today":              {guard.Answers, func(guard.Request) ([][]float64, error) { return nil, errors.New("not today") }},
		"rows":                   {guard.Protocol, func(r guard.Request) ([][]float64, error) { return r.States[1:], nil }},
		"NaN":                    {guard.Protocol, func(r guard.Request) ([][]float64, error) { r.States[0][0] = math.NaN(); return r.States, nil }},
		"timeout":                {guard.Protocol, func(guard.Request) ([][]float64, error) { <-over; return nil, nil }},
	} {
		o := on("normal")
		if text == "timeout" {
			o.Timeout = time.Millisecond
		}
		wantFailure(t, must(guard.CheckKernel(t.Context(), guard.Any, c.kernel, o)), c.property, text)
	}
}

func TestAUsersTargetNeedsOnlyAnExactSampler(t *testing.T) {
	o := guard.Options{Targets: []guard.Target{{Name: "banana", Dim: 2, Draw: banana.Draw}}}
	knowing := func(kernel guard.Kernel) guard.Kernel {
		return func(r guard.Request) ([][]float64, error) { r.Target = banana; return kernel(r) }
	}
	guard.TestKernel(t, guard.Any, knowing(randomWalk), o)
	wantFailure(t, must(guard.CheckKernel(t.Context(), guard.Any, knowing(tempered(1.2)), o)), guard.Invariance, "not left invariant")
}

func TestValidButNotAsClaimed(t *testing.T) {
	f := wantFailure(t, must(guard.CheckKernel(t.Context(), guard.MALA, randomWalk, on("gumbel"))), guard.Law, "valid for this target as far as tested, but it is not MALA")
	if !f.Valid {
		t.Error("Valid is not set")
	}
	r := must(guard.CheckKernel(t.Context(), guard.MALA, tempered(1.1), on("gumbel")))
	if diff := cmp.Diff([]guard.Property{guard.Invariance, guard.Law}, properties(r)); diff != "" || strings.Contains(r.String(), "is valid") {
		t.Errorf("an invalid kernel was reported as:\n%v", r)
	}
}

// A variance of 1/0.995 is too near to catch by default, so it must lie within the bias that the pass admits.
func TestAPassAdmitsTheBiasItMissed(t *testing.T) {
	r := must(guard.CheckKernel(t.Context(), guard.Any, tempered(0.995), on("normal")))
	if !r.OK || len(r.Excludes) != 1 || r.Excludes[0].Variance < 0.005 || r.Excludes[0].Variance > 0.05 {
		t.Errorf("got:\n%v", r)
	}
}

func TestATargetIsTestedAlikeAloneOrAmongOthers(t *testing.T) {
	o := on("all")
	o.Workers, o.Seed = 3, 5
	all := must(guard.CheckKernel(t.Context(), guard.RWM, tempered(2), o))
	o.Workers, o.Targets = 1, o.Targets[:1]
	alone := must(guard.CheckKernel(t.Context(), guard.RWM, tempered(2), o))
	if alone.OK || alone.Failures[0].Message != all.Failures[0].Message {
		t.Errorf("alone:\n%v\namong others:\n%v", alone, all)
	}
}

func TestASavedKernelFailureIsReplayedFirst(t *testing.T) {
	o := on("normal")
	o.Saved, o.Seed = t.TempDir(), 1
	first := must(guard.CheckKernel(t.Context(), guard.Any, tempered(2), o)).Failures[0]
	o.Seed = 2
	again := must(guard.CheckKernel(t.Context(), guard.Any, tempered(2), o))
	if len(again.Checks) != 1 || again.Checks[0].Name != "saved: "+first.Check || again.Failures[0].File != first.File || again.Failures[0].Replay != first.Replay {
		t.Errorf("saved %+v, and then got:\n%v", first, again)
	}
	guard.TestKernel(t, guard.Any, randomWalk, o)
}

// Users keep these files, so the names in them must stay in the plan.
func TestFailuresSavedByEarlierVersionsAreReplayed(t *testing.T) {
	for check, target := range map[string]guard.Target{
		"bias (d = 3, steps = 12)":                guard.Targets()[0],
		"each coordinate #38 (d = 2, steps = 56)": banana,
	} {
		o := guard.Options{Targets: []guard.Target{target}, Saved: t.TempDir()}
		text := fmt.Appendf(nil, `{"sampler":"rwm","target":%q,"check":%q,"seed":3,"budget":1}`, target.Name, check)
		if err := os.WriteFile(filepath.Join(o.Saved, "failure-0.json"), text, 0o600); err != nil {
			t.Fatal(err)
		}
		if r := must(guard.CheckKernel(t.Context(), guard.RWM, tempered(2), o)); r.Checks[0].Name != "saved: "+check {
			t.Errorf("the first check was %q, not %q", r.Checks[0].Name, check)
		}
	}
}

func TestBadKernelOptions(t *testing.T) {
	for want, o := range map[string]guard.Options{
		"budget":   {Budget: -1},
		"timeout":  {Timeout: -1},
		"a Draw":   {Targets: []guard.Target{{Name: "empty"}}},
		"Gradient": {Targets: []guard.Target{banana}},
	} {
		if _, err := guard.CheckKernel(t.Context(), guard.MALA, randomWalk, o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
}

func TestCancellingIsNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	kernel := func(r guard.Request) ([][]float64, error) { cancel(); return r.States, nil }
	if _, err := guard.CheckKernel(ctx, guard.Any, kernel, guard.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// langevin is MALA as one first writes it, with nothing kept from step to step.
func langevin(r guard.Request) ([][]float64, error) {
	rng, drift := rand.New(rand.NewPCG(r.Seed, 0)), r.Sigma*r.Sigma/2
	y, gradient := make([]float64, len(r.States[0])), make([]float64, len(r.States[0]))
	for _, x := range r.States {
		for range r.Steps {
			var squares float64
			r.Target.Gradient(gradient, x)
			for j := range y {
				z := rng.NormFloat64()
				y[j], squares = x[j]+drift*gradient[j]+r.Sigma*z, squares+z*z
			}
			r.Target.Gradient(gradient, y)
			for j := range y {
				z := (x[j] - y[j] - drift*gradient[j]) / r.Sigma
				squares -= z * z
			}
			if math.Log(rng.Float64()) < r.Target.LogDensity(y)-r.Target.LogDensity(x)+squares/2 {
				copy(x, y)
			}
		}
	}
	return r.States, nil
}

func BenchmarkDefaultKernelRun(b *testing.B) {
	for sampler, kernel := range map[guard.Sampler]guard.Kernel{guard.RWM: randomWalk, guard.MALA: langevin} {
		b.Run(string(sampler), func(b *testing.B) {
			for b.Loop() {
				guard.TestKernel(quiet{b}, sampler, kernel, guard.Options{})
			}
		})
	}
}

type quiet struct{ testing.TB }

func (quiet) Log(...any) {}
