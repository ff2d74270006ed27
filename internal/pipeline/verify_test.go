package pipeline

import (
	"math"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/mixbound/mixbound/internal/raw"
	"github.com/mixbound/mixbound/internal/store"
	"github.com/mixbound/mixbound/numeric/mixing"
)

var everyTask = Rerun{Tasks: math.MaxInt}

func wantVerified(t *testing.T, r release, dir store.Dir) Verification {
	t.Helper()
	v := must(r.verify(t.Context(), string(dir), Rerun{}, twoWorkers))
	if !v.OK {
		t.Fatalf("problems: %q", v.Problems)
	}
	return v
}

// wantProblem requires verification to fail, with a problem that begins so.
func wantProblem(t *testing.T, r release, dir store.Dir, rerun Rerun, start string) {
	t.Helper()
	v := must(r.verify(t.Context(), string(dir), rerun, twoWorkers))
	if v.OK || !slices.ContainsFunc(v.Problems, func(p string) bool { return strings.HasPrefix(p, start) }) {
		t.Errorf("got problems %q, want %q", v.Problems, start)
	}
}

// edit replaces the first match of a pattern in a file.
type edit struct{ file, pattern, with string }

// on returns an edited copy of a directory, with its checksums renewed.
func (e edit) on(t *testing.T, from store.Dir) store.Dir {
	t.Helper()
	dir := copied(t, from)
	data, pattern := must(dir.Read(e.file)), regexp.MustCompile(e.pattern)
	at := pattern.FindSubmatchIndex(data)
	if at == nil {
		t.Fatalf("%s has no %s", e.file, e.pattern)
	}
	check(t, dir.Write(e.file, slices.Concat(data[:at[0]], pattern.Expand(nil, []byte(e.with), data, at), data[at[1]:])))
	renewSums(t, dir)
	return dir
}

// editsOfFindings are caught in a run of any version.
var editsOfFindings = []edit{
	{resultsFile, `("estimate": -?\d\.\d{5})`, "${1}50"},
	{resultsFile, `("high": )`, "${1}-"},
	{resultsFile, `"verdict": "supported"`, `"verdict": "proved"`},
	{resultsFile, `"verdict": "supported",(\s+"summary")`, `"verdict": "refuted",$1`},
	{resultsFile, `"expected": "supported"`, `"expected": "refuted"`},
	{resultsFile, `"seed": `, `"seed": 1`},
	{resultsFile, `"name": "mixbound"`, `"name": "other"`},
	{resultsFile, `\{`, ``},
}

func TestAnEditIsCaughtThoughTheChecksumsAreRenewed(t *testing.T) {
	p := toyPlan()
	run := reproduced(t, p)
	if v := wantVerified(t, p.release, run); v.Claims != 2 || len(v.Unchecked) > 0 {
		t.Errorf("the sound run gave %+v", v)
	}
	for _, e := range append([]edit{
		{resultsFile, `"verdict": "proved"`, `"verdict": "conditional"`},
		{resultsFile, `The rate is 0`, `The rate is 1`},
		{pageFile, `(The rate is 0\.\d+)`, "${1}1"},
		{pageFile, `>supported<`, `>proved<`},
		{"tables/toy.csv", `(,0\.\d{5})`, "${1}50"},
		{"tables/claims.csv", `supported`, `proved`},
		{"tables/toy-rates.tex", `(0\.\d+)`, "${1}1"},
		{"figures/toy.svg", `(d="M\d+\.?\d*,)`, "${1}1"},
		{"figures/toy.svg", `>(\d\.\d+)<`, ">${1}1<"},
		{"figures/toy.pdf", `(?s)(stream\n.{40}).`, "${1}??"},
		{raw.ManifestFile, `(?s)"studies": \[.*?\n \]`, `"studies": []`},
		{raw.ManifestFile, `"uses": \[\s+0`, `"uses": [9`},
		{raw.ManifestFile, `"method": "\w+"`, `"method": "guess"`},
		{toyTask, `(?s).`, "??"},
	}, editsOfFindings...) {
		wantProblem(t, p.release, e.on(t, run), Rerun{}, e.file+": ")
	}
}

func TestAChangedMissingOrExtraFileIsNamed(t *testing.T) {
	p := toyPlan()
	run := reproduced(t, p)
	for _, renewed := range []bool{false, true} {
		try := func(want string, alter func(store.Dir) error) {
			dir := copied(t, run)
			check(t, alter(dir))
			if renewed {
				renewSums(t, dir)
			}
			wantProblem(t, p.release, dir, Rerun{}, want)
		}
		for _, name := range []string{toyTask, raw.ManifestFile, resultsFile, pageFile, "figures/toy.pdf"} {
			try(name+": missing", func(d store.Dir) error { return os.Remove(d.Path(name)) })
			try(name+": ", func(d store.Dir) error { return d.Write(name, []byte("changed")) })
		}
		for _, name := range []string{"notes.txt", "raw/toy-d3/99.counts", "tables/more.csv"} {
			try(name+": extra", func(d store.Dir) error { return d.Write(name, []byte("more")) })
		}
	}
	// A label that calls the run a shard must not turn the report's checks off.
	dir := copied(t, run)
	check(t, dir.Write(shardFile, []byte("0/1")))
	renewSums(t, dir)
	wantProblem(t, p.release, dir, Rerun{}, resultsFile+": extra")

	check(t, os.Remove(run.Path(store.SumsFile)))
	wantProblem(t, p.release, run, Rerun{}, store.SumsFile+": missing")
}

func TestOnlyARerunCatchesForgedCounts(t *testing.T) {
	p := toyPlan()
	dir, forged := reproduced(t, p), p.tasks(nil)[1]
	if v := must(p.release.verify(t.Context(), string(dir), everyTask, twoWorkers)); !v.OK || v.Rerun != v.Tasks {
		t.Errorf("the sound run gave %+v", v)
	}
	forge(t, dir, forged)
	renewSums(t, dir)
	wantProblem(t, p.release, dir, Rerun{}, resultsFile)

	must(p.Reproduce(t.Context(), string(dir), twoWorkers)) // now the report agrees with the forgery
	wantVerified(t, p.release, dir)
	wantProblem(t, p.release, dir, everyTask, forged.File()+": simulating it again")
	found := map[bool]int{}
	for seed := range uint64(8) {
		v := must(p.release.verify(t.Context(), string(dir), Rerun{4, seed}, twoWorkers))
		found[v.OK] += v.Rerun
	}
	if found[true] == 0 || found[false] == 0 || found[true]+found[false] != 8*4 {
		t.Errorf("samples of half the tasks should find it about half the time, not %v", found)
	}
}

func TestVerifyingARunThatRanCoqNeedsNone(t *testing.T) {
	p, dir := toyPlan(), store.Dir(t.TempDir())
	must(p.Reproduce(t.Context(), string(dir), Options{RecheckProofs: true}))
	wantVerified(t, p.release, dir)
	wantProblem(t, p.release, edit{resultsFile, `"proved",(\s+"summary")`, `"refuted",$1`}.on(t, dir), Rerun{}, resultsFile)
	for _, e := range [][2]string{{"It holds", "More holds"}, {"SHA-256 abc", "SHA-256 abd"}, {"8.16.1", "8.16.1, which proved more"}} {
		wantProblem(t, p.release, replacedEverywhere(t, dir, e[0], e[1]), Rerun{}, resultsFile)
	}
}

// replacedEverywhere returns a copy of a directory whose report is edited
// consistently, with its checksums renewed.
func replacedEverywhere(t *testing.T, from store.Dir, old, with string) store.Dir {
	t.Helper()
	dir := copied(t, from)
	for _, name := range []string{resultsFile, pageFile, "tables/claims.csv", "tables/claims.tex"} {
		check(t, dir.Write(name, []byte(strings.ReplaceAll(string(must(dir.Read(name))), old, with))))
	}
	renewSums(t, dir)
	return dir
}

func TestAnotherVersionsNameExcusesNothing(t *testing.T) {
	r := toyRelease(usualToy)
	r.version, r.earlier = "made-up", map[string]string{"sample": store.Sum(nil)}
	run, weakened := reproduced(t, must(r.plan(toyRequest))), toyRelease(toy{id: "toy", statement: usualToy.statement, dims: []int{3}})
	for _, name := range []string{"0.9", "sample", ""} {
		renamed := replacedEverywhere(t, run, r.version, name)
		for _, e := range []edit{{pageFile, `>supported<`, `>proved<`}, {"tables/toy.csv", `(,0\.\d{5})`, "${1}50"}} {
			wantProblem(t, r, e.on(t, renamed), Rerun{}, e.file+": not what deriving")
			wantProblem(t, r, e.on(t, renamed), Rerun{}, resultsFile+": it names mixbound")
		}
		check(t, os.Remove(renamed.Path("figures/toy.svg")))
		renewSums(t, renamed)
		wantProblem(t, r, renamed, Rerun{}, "figures/toy.svg: missing")
		weakened.version = name
		wantProblem(t, r, reproduced(t, must(weakened.plan(toyRequest))), Rerun{}, raw.ManifestFile+": not the plan")
	}
}

func TestOnlyWhatDiffersMakesAnEarlierRunPartial(t *testing.T) {
	run, later := reproduced(t, toyPlan()), toyRelease(usualToy)
	later.version, later.earlier = "2", map[string]string{"1": ""}
	if v := wantVerified(t, later, run); v.Partial {
		t.Errorf("the sound run gave %+v", v)
	}
	check(t, os.Remove(run.Path("figures/toy.svg")))
	renewSums(t, run)
	if v := wantVerified(t, later, run); !v.Partial || !strings.Contains(strings.Join(v.Unchecked, ""), "figures/toy.svg") {
		t.Errorf("a run without a figure gave %+v", v)
	}
}

func TestALaterReleaseVerifiesTheRun(t *testing.T) {
	run := reproduced(t, must(toyRelease(usualToy, toy{id: "withdrawn", dims: []int{2}}).plan(toyRequest)))
	later := toyRelease(toy{id: "added", dims: []int{5}}, toy{
		id: "toy", statement: "Few proposals are rejected.", dims: []int{3, 10, 100},
		experiment: func(e *mixing.Experiment) { e.Steps, e.Batches, e.Chains = []int{0, 5, 50}, 6, 2*e.Chains },
	})
	later.version, later.earlier = "2", map[string]string{"1": ""}
	v := wantVerified(t, later, run)
	if unchecked := strings.Join(v.Unchecked, "\n"); !v.Partial || v.Claims != 2 || !strings.Contains(unchecked, "claim withdrawn") || !strings.Contains(unchecked, pageFile) {
		t.Errorf("got %+v", v)
	}
	for _, e := range editsOfFindings {
		wantProblem(t, later, e.on(t, run), Rerun{}, resultsFile)
	}
	wantProblem(t, later, run, everyTask, "raw/toy-d40: this version of mixbound has no such chains")
	if v := must(later.verify(t.Context(), string(run), everyTask, twoWorkers)); v.Rerun != 4 || len(v.Problems) != 2 {
		t.Errorf("the tasks of toy-d3, and no others, should be simulated again and agree: %+v", v)
	}
}

func TestALaterReleasesRunFailsWithItsVersionNamed(t *testing.T) {
	later := toyRelease(toy{id: "toy", statement: "Few proposals are rejected.", dims: usualToy.dims})
	later.version = "2"
	wantProblem(t, toyRelease(usualToy), reproduced(t, must(later.plan(toyRequest))), Rerun{}, resultsFile+`: it names mixbound "2"`)
}

func TestANewerFormatIsRefused(t *testing.T) {
	p := toyPlan()
	dir := edit{raw.ManifestFile, `(?s)"format": 1.*`, `"format": 2, "seed": "new"}`}.on(t, reproduced(t, p))
	_, err := p.release.verify(t.Context(), string(dir), Rerun{}, twoWorkers)
	wantError(t, err, "format 2", "newer mixbound")
	_, err = p.Reproduce(t.Context(), string(dir), twoWorkers)
	wantError(t, err, "format 2", "newer mixbound")
	_, err = p.release.verify(t.Context(), t.TempDir(), Rerun{}, twoWorkers)
	wantError(t, err, "not a results directory")
}
