package pipeline

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/store"
	"github.com/mixbound/mixbound/internal/study"
	"github.com/mixbound/mixbound/numeric/mixing"
	"github.com/mixbound/mixbound/numeric/sampler"
)

// toy is a study that takes milliseconds, with knobs for making other plans of it.
type toy struct {
	id, statement string
	dims          []int
	// setup and experiment, if not nil, alter each design.
	setup      func(*mixing.Setup)
	experiment func(*mixing.Experiment)
}

var usualToy = toy{id: "toy", statement: "Most proposals are accepted.", dims: []int{3, 40}}

func (y toy) study() study.Study {
	c := claim.Claim{ID: y.id, Statement: y.statement, Expected: claim.Supported}
	return study.Study{Claim: c, Design: func(study.Profile) (study.Design, error) {
		design := study.Design{Judge: y.judge}
		for _, dim := range y.dims {
			setup := mixing.Setup{
				Name: y.id, Sampler: must(sampler.Named("rwm")), Target: must(sampler.TargetNamed("normal")), Dim: dim, Sigma: 0.1, Direct: true,
			}
			if y.setup != nil {
				y.setup(&setup)
			}
			e := setup.Pooled([]int{0, 30}, mixing.Effort{Pairs: 2000})
			e.Batches = 4
			if y.experiment != nil {
				y.experiment(&e)
			}
			design.Experiments = append(design.Experiments, e)
		}
		return design, nil
	}}
}

func (y toy) judge(results []mixing.Result) (study.Outcome, error) {
	var o study.Outcome
	series, table := claim.Series{Label: "measured"}, claim.Table{ID: y.id + "-rates", Columns: []string{"d", "rate"}}
	for _, r := range results {
		rate, verdict := claim.EstimateOf(r.Acceptance), claim.Supported
		if rate.Estimate < 0.5 {
			verdict = claim.Refuted
		}
		o.Evidence = append(o.Evidence, claim.Evidence{Kind: claim.Statistical, Verdict: verdict, Estimate: &rate, Summary: fmt.Sprint("The rate is ", rate)})
		series.Points = append(series.Points, claim.EstimateOf(r.Curve[1].Distance).At(float64(r.Dim)))
		table.Rows = append(table.Rows, []string{fmt.Sprint(r.Dim), rate.String()})
	}
	o.Figures = []claim.Figure{{ID: y.id, Title: y.statement, Panels: []claim.Panel{{Series: []claim.Series{series}}}}}
	o.Tables = []claim.Table{table}
	return o, nil
}

// toyProof stands in for Coq, whose summary says whether it ran.
var toyProof = source{ids: []string{"theorem"}, findings: func(_ context.Context, _ Request, o Options) (claim.Findings, error) {
	e := claim.Evidence{Kind: claim.Proof, Verdict: claim.Proved, Summary: "It holds. Not re-checked in this run: recorded (SHA-256 abc)."}
	if o.RecheckProofs {
		e.Summary = "It holds. Re-checked in this run, with Coq 8.16.1 (sources with SHA-256 abc)."
	}
	return claim.Findings{Claims: []claim.Claim{{ID: "theorem", Expected: claim.Proved, Evidence: []claim.Evidence{e}}}}, nil
}}

func toyRelease(toys ...toy) release {
	r := release{version: "1", sources: []source{toyProof}, archived: fstest.MapFS{}}
	for _, y := range toys {
		r.studies = append(r.studies, y.study())
	}
	return r
}

var (
	toyRequest = Request{Seed: 7, Profile: study.Quick}
	twoWorkers = Options{Workers: 2}
)

func toyPlan() *Plan { return must(toyRelease(usualToy).plan(toyRequest)) }

// shrunk returns this release with every experiment altered.
func shrunk(alter func(*mixing.Experiment)) release {
	r := thisRelease()
	r.archived = fstest.MapFS{}
	for i, s := range r.studies {
		r.studies[i].Design = func(p study.Profile) (study.Design, error) {
			design, err := s.Design(p)
			for j := range design.Experiments {
				alter(&design.Experiments[j])
			}
			return design, err
		}
	}
	return r
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// reproduced returns a new directory with the plan's results.
func reproduced(t *testing.T, p *Plan) store.Dir {
	t.Helper()
	dir := t.TempDir()
	_, err := p.Reproduce(t.Context(), dir, twoWorkers)
	check(t, err)
	return store.Dir(dir)
}

func copied(t *testing.T, from store.Dir) store.Dir {
	t.Helper()
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS(string(from))))
	return store.Dir(dir)
}

// content has the checksum of every file, hidden ones too.
func content(t *testing.T, dir store.Dir) store.Sums {
	t.Helper()
	sums := store.Sums{}
	check(t, filepath.WalkDir(string(dir), func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			sums[must(filepath.Rel(string(dir), path))] = store.Sum(must(os.ReadFile(path)))
		}
		return err
	}))
	return sums
}

func wantContent(t *testing.T, want store.Sums, dir store.Dir) {
	t.Helper()
	if diff := cmp.Diff(want, content(t, dir)); diff != "" {
		t.Fatalf("the files differ (-want +got):\n%s", diff)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(err.Error(), part) }) {
		t.Fatalf("got error %v, want one with %q", err, parts)
	}
}

// renewSums does what someone would do to hide an edit.
func renewSums(t *testing.T, dir store.Dir) {
	t.Helper()
	_, err := dir.WriteSums(slices.DeleteFunc(must(dir.Names()), func(name string) bool { return name == store.SumsFile }))
	check(t, err)
}
