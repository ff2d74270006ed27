package pipeline

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/mixbound/mixbound/internal/baseline"
	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/raw"
	"github.com/mixbound/mixbound/internal/store"
	"github.com/mixbound/mixbound/internal/study"
	"github.com/mixbound/mixbound/numeric/mixing"
)

var addStored = flag.Bool("add-stored", false, "write the stored run of the present format, if testdata has none")

// The runs in testdata are never renewed. If a change makes one fail, it would
// fail every user's archive too.
func TestEveryStoredRunStillVerifies(t *testing.T) {
	newest := fmt.Sprint("testdata/format-", raw.Format)
	if _, err := os.Stat(newest); err != nil && *addStored {
		r := shrunk(func(e *mixing.Experiment) { e.Batches = 4 })
		r.version += "-sample" // its plan is not the release's
		only := []string{"control-mala-accept", "kr-below-tv", "mala-complexity"}
		must(must(r.plan(Request{1, study.Quick, only})).Reproduce(t.Context(), newest, twoWorkers))
	}
	must(os.Stat(newest))
	for _, dir := range must(filepath.Glob("testdata/format-*")) {
		if v := wantVerified(t, thisRelease(), store.Dir(dir)); v.Claims != 3 {
			t.Errorf("%s: got %+v", dir, v)
		}
		wantProblem(t, thisRelease(), editsOfFindings[0].on(t, store.Dir(dir)), Rerun{}, resultsFile)
	}
}

// testdata has all but raw/ of a run of each edition. It is never renewed either.
func TestARunOfAnEarlierEditionVerifiesWhole(t *testing.T) {
	r := thisRelease()
	for version := range editions {
		dir := reproduced(t, must(r.plan(Request{baseline.Seed, study.Quick, []string{"hmc", "main-theorem"}})))
		earlier := store.Dir("testdata/report-" + version)
		for _, name := range must(earlier.Names()) {
			check(t, dir.Write(name, must(earlier.Read(name))))
		}
		if v := wantVerified(t, r, dir); v.MadeBy != version || v.Partial || len(v.Unchecked) > 0 {
			t.Errorf("%s: got %+v", version, v)
		}
		wantProblem(t, r, edit{pageFile, `>inconclusive<`, `>proved<`}.on(t, dir), Rerun{}, pageFile+": not what deriving")
	}
}

// Today's guard must still catch and pass what an earlier edition's did, and the catalogue must still list it.
func TestAnEarlierEditionsCatalogueVerifiesWhole(t *testing.T) {
	t.Parallel()
	for version := range editions {
		if v := wantVerified(t, thisRelease(), store.Dir("testdata/catalogue-"+version)); v.MadeBy != version || v.Claims != 1 || len(v.Unchecked) > 0 {
			t.Errorf("%s: got %+v", version, v)
		}
	}
}

func TestAnEarlierEditionsWordingIsRestored(t *testing.T) {
	for version, earlier := range editions {
		var want []claim.Claim
		check(t, json.Unmarshal(must(os.ReadFile("testdata/wording-"+version+".json")), &want))
		got := claim.Merge(claim.Findings{Claims: worded(t)}).Claims
		for i := range got {
			earlier.reword(&got[i])
		}
		if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(claim.Claim{}, "Essential", "Verdict", "Evidence")); diff != "" {
			t.Errorf("runs of %s would fail to verify (-theirs +restored):\n%s", version, diff)
		}
	}
}

func TestTheArchivedResultsAreThoseOfThisPlan(t *testing.T) {
	r := thisRelease()
	for _, profile := range []study.Profile{study.Quick, study.Standard, study.Full} {
		archived := must(baseline.Read(r.archived, string(profile)))
		if archived == nil {
			continue
		}
		p := must(r.plan(Request{Seed: archived.Seed, Profile: profile}))
		if stale := p.staleParts(archived); len(stale) > 0 {
			t.Errorf("run make renew-fixtures PROFILES=%s, because of\n%s", profile, strings.Join(stale, "\n"))
		}
	}
}

// staleParts compares what can be known without simulating: the designs, and the claims' IDs.
func (p *Plan) staleParts(archived *baseline.Summary) []string {
	var claims []claim.Claim
	for _, r := range p.rules {
		claims = append(claims, claim.Claim{ID: r.claim.ID})
	}
	for _, s := range p.release.sources {
		for _, id := range s.asked(p.Request) {
			claims = append(claims, claim.Claim{ID: id})
		}
	}
	planned := baseline.Summarise(p.manifest, nil, claims)
	for id, e := range planned.Experiments {
		planned.Experiments[id] = baseline.Experiment{Design: e.Design, Counts: archived.Experiments[id].Counts}
	}
	for id := range planned.Claims {
		planned.Claims[id] = archived.Claims[id]
	}
	return baseline.Compare(planned, archived, false).Differences
}

func TestAStaleArchiveIsNoticedWithoutSimulating(t *testing.T) {
	archived := must(toyPlan().Reproduce(t.Context(), t.TempDir(), twoWorkers)).Summary
	retuned := usualToy
	retuned.experiment = func(e *mixing.Experiment) { e.Chains += e.Dim / 40 }
	got := [][]string{toyPlan().staleParts(&archived), must(toyRelease(retuned, toy{id: "new"}).plan(toyRequest)).staleParts(&archived)}
	want := [][]string{{}, {"raw/toy-d40: the design or the sampler differs", "claim new: not in the archived run"}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// A field that a description left out would be lost to every run, since plans keep only the stored form.
func TestTheManifestDescribesEveryExperimentWholly(t *testing.T) {
	for _, s := range study.All() {
		for _, e := range must(s.Design(study.Quick)).Experiments {
			stored := must(raw.NewExperiment(e)).Experiment
			e.Start, stored.Start = nil, nil
			if diff := cmp.Diff(e, stored, cmpopts.EquateApprox(0, 1e-9), cmp.Exporter(func(reflect.Type) bool { return true })); diff != "" {
				t.Fatalf("%s: %s", e.Name, diff)
			}
		}
	}
}
