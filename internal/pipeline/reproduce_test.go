package pipeline

import (
	"context"
	"encoding/json"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/mixbound/mixbound/internal/baseline"
	"github.com/mixbound/mixbound/internal/store"
	"github.com/mixbound/mixbound/internal/study"
	"github.com/mixbound/mixbound/numeric/mixing"
	"github.com/mixbound/mixbound/numeric/sampler"
)

const toyTask, otherToyTask = "raw/toy-d3/01.counts", "raw/toy-d3/02.counts"

func TestDamagedTasksAreSimulatedAgain(t *testing.T) {
	p := toyPlan()
	sound := reproduced(t, p)
	good := must(sound.Read(toyTask))
	flipped := append([]byte{good[0] ^ 1}, good[1:]...)
	otherSeed := reproduced(t, must(p.release.plan(Request{Seed: 8, Profile: study.Quick})))
	for name, data := range map[string][]byte{
		"empty": nil, "truncated": good[:len(good)-1], "one bit": flipped,
		"another batch": must(sound.Read(otherToyTask)), "another seed": must(otherSeed.Read(toyTask)),
	} {
		t.Run(name, func(t *testing.T) {
			dir := copied(t, sound)
			check(t, os.WriteFile(dir.Path(toyTask), data, 0o644))
			check(t, os.WriteFile(dir.Path("raw/toy-d3/.tmp-01.counts123"), good[:5], 0o644))
			outcome := must(p.Reproduce(t.Context(), string(dir), Options{Workers: 1}))
			if want := len(p.tasks(nil)) - 1; outcome.Reused != want {
				t.Errorf("reused %d tasks, want %d", outcome.Reused, want)
			}
			wantContent(t, content(t, sound), dir)
		})
	}
}

func TestAnotherPlanIsNeverMixedIn(t *testing.T) {
	dir := reproduced(t, toyPlan())
	before := content(t, dir)
	setups := map[string]func(*mixing.Setup){
		"sigma":   func(s *mixing.Setup) { s.Sigma *= 1 + 1e-12 },
		"sampler": func(s *mixing.Setup) { s.Sampler = must(sampler.Named("mala")) },
		"target":  func(s *mixing.Setup) { s.Target = must(sampler.TargetNamed("logistic")) },
		"reduced": func(s *mixing.Setup) { s.Direct = false },
		"tamper":  func(s *mixing.Setup) { s.Tamper = func(r []float64) { r[0] *= 1.1 } },
	}
	experiments := map[string]func(*mixing.Experiment){
		"windows": func(e *mixing.Experiment) { e.Method = mixing.Pooled{Windows: 99} },
		"method":  func(e *mixing.Experiment) { e.Method = mixing.Definition{} },
		"steps":   func(e *mixing.Experiment) { e.Steps = []int{0, 29} },
		"chains":  func(e *mixing.Experiment) { e.Chains++ },
		"grid":    func(e *mixing.Experiment) { e.Grid.Low -= e.Grid.Step },
		"watch": func(e *mixing.Experiment) {
			e.Start = func(seed sampler.Seed) (sampler.Chains, error) {
				return must(sampler.Named("rwm")).Direct(sampler.Config{Target: must(sampler.TargetNamed("normal")), Dim: e.Dim, Sigma: 0.1, Watch: 1, Seed: seed})
			}
		},
	}
	refuses := func(name string, y toy, r Request, why string) {
		t.Run(name, func(t *testing.T) {
			_, err := must(toyRelease(y).plan(r)).Reproduce(t.Context(), string(dir), twoWorkers)
			wantError(t, err, why)
			wantContent(t, before, dir)
		})
	}
	for name, alter := range setups {
		y := usualToy
		y.setup = alter
		refuses(name, y, toyRequest, "another plan")
	}
	for name, alter := range experiments {
		y := usualToy
		y.experiment = alter
		refuses(name, y, toyRequest, "another plan")
	}
	refuses("seed", usualToy, Request{Seed: 8, Profile: study.Quick}, "another seed (7, not 8)")
	refuses("profile", usualToy, Request{Seed: 7, Profile: study.Full}, "another profile")
	refuses("only", usualToy, Request{7, study.Quick, []string{"toy"}}, "--only")

	_, err := toyPlan().Simulate(t.Context(), string(dir), Shard{0, 2}, twoWorkers)
	wantError(t, err, "holds a whole run, not shard 0/2")
	wantContent(t, before, dir)
}

func TestOtherPeoplesFilesAreLeftAlone(t *testing.T) {
	p := toyPlan()
	run := reproduced(t, p)
	for _, name := range []string{"notes.txt", "raw/mine.counts", "figures/mine.svg", ".tmp-mine1", "report.html", "SHARD"} {
		dirs := []store.Dir{store.Dir(t.TempDir())}
		if name != "report.html" {
			dirs = append(dirs, copied(t, run))
		}
		for _, dir := range dirs {
			check(t, dir.Write(name, []byte("mine")))
			before := content(t, dir)
			_, err := p.Reproduce(t.Context(), string(dir), twoWorkers)
			wantError(t, err, name, "not part of this run")
			wantContent(t, before, dir)
		}
	}
}

func TestNoRunIsWrittenInsideAnother(t *testing.T) {
	p, shard := toyPlan(), store.Dir(t.TempDir())
	must(p.Simulate(t.Context(), string(shard), Shard{0, 1}, twoWorkers))
	before := content(t, shard)
	_, err := p.Reproduce(t.Context(), shard.Path("raw/again"), twoWorkers)
	wantError(t, err, "is inside")
	_, err = p.release.merge(t.Context(), shard.Path("merged"), []string{string(shard)}, twoWorkers)
	wantError(t, err, "is inside")
	wantContent(t, before, shard)

	check(t, shard.Write("slurm.out", nil))
	_, err = p.release.merge(t.Context(), t.TempDir(), []string{string(shard)}, twoWorkers)
	wantError(t, err, "slurm.out is extra", "move it away")
}

func TestAnEarlierReportsFiguresAreRemoved(t *testing.T) {
	p := toyPlan()
	dir := reproduced(t, p)
	want := content(t, dir)
	check(t, dir.Write("figures/dropped.svg", []byte("<svg/>")))
	renewSums(t, dir)
	must(p.Reproduce(t.Context(), string(dir), twoWorkers))
	wantContent(t, want, dir)
}

func TestASecondRunIsKeptOut(t *testing.T) {
	p, dir := toyPlan(), t.TempDir()
	var second error
	var once sync.Once
	must(p.Reproduce(t.Context(), dir, Options{Workers: 1, Progress: func(string, int64, int64) {
		once.Do(func() { _, second = p.Reproduce(t.Context(), dir, twoWorkers) })
	}}))
	wantError(t, second, "another run is writing")
	wantContent(t, content(t, reproduced(t, p)), store.Dir(dir))
}

func TestAnInterruptedRunResumes(t *testing.T) {
	p, dir := toyPlan(), t.TempDir()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	_, err := p.Reproduce(ctx, dir, Options{Workers: 1, Progress: func(_ string, done, total int64) {
		if 2*done > total {
			interrupt()
		}
	}})
	wantError(t, err, "canceled")
	if reused := must(p.Reproduce(t.Context(), dir, twoWorkers)).Reused; reused == 0 || reused == len(p.tasks(nil)) {
		t.Errorf("%d tasks were reused, want some but not all", reused)
	}
	wantContent(t, content(t, reproduced(t, p)), store.Dir(dir))
}

func TestExperimentsWithOneNameMustBeTheSame(t *testing.T) {
	other := usualToy
	other.setup = func(s *mixing.Setup) { s.Sigma *= 2 }
	_, err := toyRelease(usualToy, other).plan(toyRequest)
	wantError(t, err, "two different experiments are called toy-d3")
}

func TestARunSaysWhereItDiffersFromTheArchivedOne(t *testing.T) {
	r := toyRelease(usualToy)
	dir := t.TempDir()
	kept := must(json.Marshal(must(toyPlan().Reproduce(t.Context(), dir, twoWorkers)).Summary))
	compare := func(request Request, dir string, edit func(*baseline.Summary)) baseline.Comparison {
		var s baseline.Summary
		check(t, json.Unmarshal(kept, &s))
		edit(&s)
		r.archived = fstest.MapFS{baseline.File("quick"): {Data: must(json.Marshal(s))}}
		return must(must(r.plan(request)).Reproduce(t.Context(), dir, twoWorkers)).Archived
	}
	for want, edit := range map[string]func(*baseline.Summary){
		"raw/toy-d3: the counts differ": func(s *baseline.Summary) {
			s.Experiments["toy-d3"] = baseline.Experiment{Design: s.Experiments["toy-d3"].Design}
		},
		"raw/toy-d40: the design":                  func(s *baseline.Summary) { s.Experiments["toy-d40"] = baseline.Experiment{} },
		"raw/toy-d3: not in the archived":          func(s *baseline.Summary) { delete(s.Experiments, "toy-d3") },
		"claim more: only in the archived":         func(s *baseline.Summary) { s.Claims["more"] = baseline.Claim{} },
		"claim toy: supported, but refuted":        func(s *baseline.Summary) { s.Claims["toy"] = baseline.Claim{Verdict: "refuted"} },
		"claim toy: evidence 2 is supported at 0.": func(s *baseline.Summary) { s.Claims["toy"].Evidence[1].Estimate.Low += 1e-6 },
	} {
		if got := compare(toyRequest, dir, edit).Differences; len(got) != 1 || !strings.HasPrefix(got[0], want) {
			t.Errorf("got differences %q, want %q", got, want)
		}
	}

	lastBits := func(s *baseline.Summary) { s.Claims["toy"].Evidence[1].Estimate.Low += 1e-14 }
	got := []baseline.Comparison{
		compare(toyRequest, dir, lastBits),
		compare(Request{7, study.Quick, []string{"theorem"}}, t.TempDir(), lastBits),
		compare(Request{Seed: 8, Profile: study.Quick}, t.TempDir(), lastBits),
	}
	none := []string{}
	want := []baseline.Comparison{{Experiments: 2, Claims: 2, Differences: none}, {Claims: 1, Differences: none}, {Differences: none}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestASlowSourceIsLeftOutOfQuickUnlessNamed(t *testing.T) {
	s := source{ids: []string{"slow"}, slow: true}
	got := [][]string{s.asked(toyRequest), s.asked(Request{Profile: study.Standard}), s.asked(Request{7, study.Quick, []string{"slow"}})}
	if diff := cmp.Diff([][]string{nil, {"slow"}, {"slow"}}, got); diff != "" {
		t.Error(diff)
	}
}
