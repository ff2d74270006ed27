package report_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/report"
)

const markup = `</svg></pre>"><blink>a & b</blink>`

// runOf returns a small run with one text in every place that takes text.
func runOf(text string) report.Run {
	evidence := claim.Evidence{Kind: claim.Proof, Verdict: claim.Proved, Summary: text, Rule: text, Detail: text, Replay: text}
	exact := evidence
	exact.Kind, exact.Verdict = claim.Exact, claim.Certified
	return report.Run{
		Profile: text, Command: text, Versions: []report.Version{{Name: text, Value: text}},
		Findings: claim.Merge(claim.Findings{
			Claims: []claim.Claim{{
				ID: "c", Statement: text, Place: text, Hypotheses: []string{text}, Note: text,
				Expected: claim.Proved, Evidence: []claim.Evidence{evidence, exact},
			}},
			Figures: []claim.Figure{{ID: "f", Title: text, Caption: text, Panels: []claim.Panel{{
				Title: text, XLabel: text, YLabel: text,
				Series: []claim.Series{{Label: text, Points: []claim.Point{{X: -1, Y: 1.0 / 3, Low: -1e-9, High: math.Inf(1)}}}},
			}}}},
			Tables: []claim.Table{{ID: "t", Title: text, Caption: text, Columns: []string{text}, Rows: [][]string{{text}}}},
		}),
	}
}

func readCSV(t *testing.T, content []byte) [][]string {
	t.Helper()
	records, err := csv.NewReader(bytes.NewReader(content)).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	return records
}

func TestThePageLinksToEveryOtherFile(t *testing.T) {
	all := files(t, runOf("x"))
	want := []string{
		"figures/f.pdf", "figures/f.svg", "report.html", "results.json",
		"tables/claims.csv", "tables/claims.tex", "tables/f.csv", "tables/t.csv", "tables/t.tex",
	}
	if diff := cmp.Diff(want, slices.Sorted(maps.Keys(all))); diff != "" {
		t.Errorf("files (-want +got):\n%s", diff)
	}
	linked := []string{"report.html"}
	for _, match := range regexp.MustCompile(`<a href="([^#"]+)"`).FindAllSubmatch(all["report.html"], -1) {
		linked = append(linked, string(match[1]))
	}
	slices.Sort(linked)
	if diff := cmp.Diff(want, linked); diff != "" {
		t.Errorf("links (-want +got):\n%s", diff)
	}
}

func TestFilesDependOnTheRunAlone(t *testing.T) {
	run := sample()
	first := files(t, run)
	if diff := cmp.Diff(sample(), run); diff != "" {
		t.Errorf("the run was changed:\n%s", diff)
	}
	for path, content := range files(t, run) {
		if !bytes.Equal(content, first[path]) {
			t.Errorf("%s differs between two calls", path)
		}
	}
	if n := bytes.Count(first["figures/figure-0.pdf"], []byte("Date (D:19700101000000")); n != 2 {
		t.Errorf("%d of the PDF's two dates are fixed", n)
	}
}

func TestResultsReadBack(t *testing.T) {
	want := sample()
	var got report.Run
	if err := json.Unmarshal(files(t, want)["results.json"], &got); err != nil {
		t.Fatal(err)
	}
	want.Figures, want.Tables = nil, nil
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestAnUnboundedEstimateDoesNotCostTheReport(t *testing.T) {
	run := runOf("x")
	run.Claims[0].Evidence[0].Estimate = &claim.Estimate{Estimate: 2, Low: 1, High: math.Inf(1)}
	all := files(t, run)
	if bytes.Contains(all["results.json"], []byte("estimate")) || !bytes.Contains(all["report.html"], []byte("2 (99% interval 1 to ∞)")) {
		t.Error("want the estimate on the page and not in the JSON")
	}
}

func TestAnEmptyRunClaimsNothing(t *testing.T) {
	all := files(t, report.Run{})
	if bytes.Contains(all["report.html"], []byte("All as expected")) || !bytes.Contains(all["results.json"], []byte(`"claims": []`)) {
		t.Errorf("%s", all["results.json"])
	}
}

func TestThePageFlagsWhatIsNotExpected(t *testing.T) {
	status := func(run report.Run) string {
		box := regexp.MustCompile(`(?s)<div class="status.*?</div>`).Find(files(t, run)["report.html"])
		return strings.Join(strings.Fields(regexp.MustCompile(`<div class="|<.*?>|">`).ReplaceAllString(string(box), "")), " ")
	}
	if got, want := status(runOf("x")), "status 1 claim. All as expected."; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	want := "status alarm 45 claims. 1 against expectation, 1 undecided, 1 weaker than expected. " +
		"monotone is refuted, against expectation (expected: proved). " +
		"rwm-complexity is inconclusive (expected: supported). truncation is certified (expected: proved)."
	if got := status(sample()); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestThePageGroupsClaims(t *testing.T) {
	page := string(files(t, sample())["report.html"])
	for _, id := range []string{
		"group-paper", "claim-monotone", "claim-scaling-37", "group-false", "claim-false-fixed-start",
		"group-controls", "claim-control-exponent", "note-mala-complexity", "figure-figure-0", "table-constants", "coq-kr-norm", "run",
	} {
		var found bool
		if _, page, found = strings.Cut(page, `id="`+id+`"`); !found {
			t.Fatalf("%s is missing or out of order", id)
		}
	}
}

func TestMarkupStaysText(t *testing.T) {
	all := files(t, runOf(markup))
	for _, path := range []string{"report.html", "figures/f.svg"} {
		if bytes.Contains(all[path], []byte("<blink")) || !bytes.Contains(all[path], []byte("&lt;blink&gt;a &amp; b")) {
			t.Errorf("%s does not escape its text", path)
		}
	}
	all = files(t, runOf(`\input{x} & 5%`))
	for _, path := range []string{"tables/t.tex", "tables/claims.tex"} {
		if bytes.Contains(all[path], []byte(`\input`)) || !bytes.Contains(all[path], []byte(`\textbackslash{}input\{x\} \& 5\%`)) {
			t.Errorf("%s does not escape its text", path)
		}
	}
}

func TestCSVCellsAreNotFormulas(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", "+A1": "'+A1", "-2+3": "'-2+3", "@SUM(A1)": "'@SUM(A1)", "\t=1": "'\t=1", "-x^2/2": "'-x^2/2",
		"-2": "-2", "-1.5e-09": "-1.5e-09", "-3/4": "-3/4", "+0.3%": "+0.3%", "a = \"b\",\nc": "a = \"b\",\nc",
	} {
		all := files(t, runOf(cell))
		got := []string{readCSV(t, all["tables/t.csv"])[0][0], readCSV(t, all["tables/f.csv"])[1][1], readCSV(t, all["tables/claims.csv"])[1][5]}
		if diff := cmp.Diff([]string{want, want, want}, got); diff != "" {
			t.Errorf("(-want +got):\n%s", diff)
		}
	}
}

func TestAFiguresNumbersAreKeptInFull(t *testing.T) {
	want := [][]string{
		{"panel", "series", "kind", "x", "y", "low", "high", "x_label", "y_label"},
		{"s", "s", "measured", "-1", "0.3333333333333333", "-1e-09", "Inf", "s", "s"},
	}
	if diff := cmp.Diff(want, readCSV(t, files(t, runOf("s"))["tables/f.csv"])); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestRaggedRowsArePadded(t *testing.T) {
	run := runOf("x")
	run.Tables[0].Rows = [][]string{{"1", "2"}, {"3"}}
	all := files(t, run)
	if diff := cmp.Diff([][]string{{"x", ""}, {"1", "2"}, {"3", ""}}, readCSV(t, all["tables/t.csv"])); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if !bytes.Contains(all["tables/t.tex"], []byte("{longtable}{ll}")) {
		t.Errorf("%s", all["tables/t.tex"])
	}
}

func TestIDsThatCannotNameAFileAreRefused(t *testing.T) {
	for _, id := range []string{"", "../up", `a\b`, "a#b", "f", "claims"} {
		run := runOf("x")
		run.Tables[0].ID = id
		if _, err := report.Files(run); err == nil || strings.Contains(err.Error(), "\n") {
			t.Errorf("table %q: got %v, want an error of one line", id, err)
		}
	}
}
