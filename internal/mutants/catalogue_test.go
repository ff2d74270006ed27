package mutants

import (
	"flag"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mixbound/mixbound/checks/guard"
	"github.com/mixbound/mixbound/internal/claim"
)

var (
	seeds = flag.Int("seeds", 1, "run the catalogue under this many seeds")
	long  = flag.Bool("long", false, "also run the right kernels on every target, and the 0.4% error in RWM")
)

func TestCatalogue(t *testing.T) {
	for _, e := range Catalogue() {
		t.Run(e.Subject+"/"+e.Name, func(t *testing.T) {
			t.Parallel()
			for seed := range uint64(*seeds) {
				outcome, err := e.Run(t.Context(), seed)
				if err != nil || !outcome.Correct {
					t.Fatalf("seed %d: error %v, %s\n%v", seed, err, outcome.Verdict, outcome.Report)
				}
				if seed == 0 {
					t.Log(outcome.Report)
				}
			}
		})
	}
}

func TestRightKernelsOnEveryTarget(t *testing.T) {
	if !*long {
		t.Skip("needs -long")
	}
	for _, e := range rightKernels() {
		if report, err := e.run(t.Context(), guard.Options{Targets: guard.Targets()}); err != nil || !report.OK {
			t.Errorf("%s: error %v\n%v", e.Name, err, report)
		}
	}
}

// RWM shows this fault only in its stationary law, which takes millions of draws.
func TestSmallVarianceErrorAtTheDocumentedBudget(t *testing.T) {
	if !*long {
		t.Skip("needs -long")
	}
	for seed := range uint64(*seeds) {
		report, err := onTargets(guard.Any, widened(false, 1.004).kernel, "normal")(t.Context(), guard.Options{Seed: seed, Budget: 50})
		if t.Log(report); err != nil || report.OK {
			t.Errorf("seed %d: error %v, or no failure", seed, err)
		}
	}
}

func TestFindings(t *testing.T) {
	mutant, right := invalidKernels()[0], rightKernels()[4]
	missed, accused, misnamed := right, mutant, mutant
	missed.Mutant, accused.Mutant, misnamed.valid = true, false, true
	for _, c := range []struct {
		entries []Entry
		want    claim.Verdict
	}{
		{[]Entry{mutant, right}, claim.Supported},
		{[]Entry{missed}, claim.Refuted},
		{[]Entry{accused}, claim.Refuted},
		{[]Entry{misnamed}, claim.Refuted},
	} {
		var progress []int
		got, err := findings(t.Context(), c.entries, Options{Workers: 2, Progress: func(done, _ int) { progress = append(progress, done) }})
		if err != nil {
			t.Fatal(err)
		}
		if got.Claims[0].Verdict != c.want || !cmp.Equal(IDs(), []string{got.Claims[0].ID}) {
			t.Errorf("want %s, got %+v", c.want, got.Claims)
		}
		if len(got.Tables[0].Rows) != len(c.entries) || slices.Max(progress) != len(c.entries) {
			t.Errorf("progress %v, table %v", progress, got.Tables[0])
		}
	}
}
