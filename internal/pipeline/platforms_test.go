//go:build platforms

package pipeline

import (
	"context"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mixbound/mixbound/internal/store"
	"github.com/mixbound/mixbound/internal/study"
	"github.com/mixbound/mixbound/numeric/mixing"
)

func init() { jobs["sample"], jobs["verify"] = sample, verifySmallRun }

// tiny cuts an experiment down to one block of chains and a few steps.
func tiny(e *mixing.Experiment) {
	most := min(max(1<<14/e.StepCost, 2), 300)
	steps := slices.Clone(e.Steps)
	for i := range steps {
		steps[i] = min(steps[i], most)
	}
	e.Steps, e.Batches, e.Chains = slices.Compact(steps), 2, 1
}

// sample writes the manifest of every profile, and the counts of every
// experiment of the quick one, cut down. So it covers whatever the plan has.
func sample(dir string) error {
	var workers, shards int
	must(fmt.Sscan(os.Getenv("MIXBOUND_TEST_SPLIT"), &workers, &shards))
	for _, profile := range []study.Profile{study.Quick, study.Standard, study.Full} {
		manifest := must(must(NewPlan(Request{Seed: 1, Profile: profile})).manifest.Encode())
		if err := store.Dir(dir).Write(string(profile)+".json", manifest); err != nil {
			return err
		}
	}
	p := must(shrunk(tiny).plan(Request{Seed: 1, Profile: study.Quick}))
	for i := range shards {
		must(complete(context.Background(), store.Dir(dir), p.tasks(&Shard{i, shards}), Options{Workers: workers}))
	}
	return nil
}

// smallRun has a figure of each kind, a table, and a fitted exponent.
var smallRun = Request{1, study.Quick, []string{"false-without-markov", "mala-complexity", "mala-normal"}}

func smallRelease() release { return shrunk(func(e *mixing.Experiment) { e.Batches = 4 }) }

func verifySmallRun(dir string) error {
	v := must(smallRelease().verify(context.Background(), dir, Rerun{}, twoWorkers))
	if !v.OK || len(v.Unchecked) > 0 {
		return fmt.Errorf("%+v", v)
	}
	return nil
}

// build compiles these tests for another CPU, with the archive's settings so that the two share Go's cache.
func build(t *testing.T, env ...string) string {
	binary := filepath.Join(t.TempDir(), "pipeline.test")
	cmd := exec.CommandContext(t.Context(), "go", "test", "-c", "-vet=off", "-trimpath", "-ldflags=-s -w", "-tags=platforms", "-o", binary)
	cmd.Env = slices.Concat(os.Environ(), env, []string{"CGO_ENABLED=0"})
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", env, err, output)
	}
	return binary
}

func TestPlatformsGiveTheSameBits(t *testing.T) {
	if runtime.GOOS+"/"+runtime.GOARCH != "linux/amd64" {
		t.Fatal("this test needs linux/amd64, with AVX2 and qemu-aarch64")
	}
	v1 := build(t, "GOAMD64=v1")
	run := reproduced(t, must(smallRelease().plan(smallRun)))
	var want store.Sums
	for _, p := range []struct {
		name, split, godebug, target string
		emulator                     []string
	}{
		{"amd64 v1", "1 1", "", "", nil},
		{"3 workers, 5 shards", "3 5", "", "", nil},
		{"no AVX2", "2 1", "cpu.avx2=off", "", nil},
		{"no AVX2 or FMA", "2 1", "cpu.avx2=off,cpu.fma=off", "", nil},
		{"amd64 v3", "2 1", "", "GOAMD64=v3", nil},
		{"arm64", "2 1", "", "GOARCH=arm64", []string{"qemu-aarch64"}},
	} {
		t.Run(p.name, func(t *testing.T) {
			dir, binary := store.Dir(t.TempDir()), v1
			if p.target != "" {
				binary = build(t, p.target)
			}
			for job, on := range map[string]store.Dir{"sample": dir, "verify": run} {
				cmd := child(t, job, append(slices.Clip(p.emulator), binary, string(on))...)
				cmd.Env = append(cmd.Env, "MIXBOUND_TEST_SPLIT="+p.split, "GODEBUG="+p.godebug)
				if output, err := cmd.CombinedOutput(); err != nil {
					t.Errorf("%s: %v\n%s", job, err, output)
				}
			}
			got := content(t, dir)
			if want == nil {
				want = got
			}
			if !slices.ContainsFunc(slices.Collect(maps.Keys(got)), func(name string) bool { return strings.HasSuffix(name, ".counts") }) {
				t.Error("nothing was simulated")
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("the files differ from those of amd64 v1:\n%s", diff)
			}
			t.Log(len(got), "files")
		})
	}
}
