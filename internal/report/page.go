package report

import (
	"bytes"
	"embed"
	"html/template"
	"slices"
	"strings"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/report/figure"
	"github.com/mixbound/mixbound/internal/report/notation"
)

//go:embed page.html page.css
var templates embed.FS

// pageData is a run, sorted into the sections of page.html.
type pageData struct {
	Run
	Outcomes string
	Alarm    bool          // some verdict is against expectation
	Flagged  []claim.Claim // not as expected, the worst first; none is deferred
	Deferral string        // why the deferred claims are undecided
	Brief    []claim.Claim
	Legend   []legendRow
	Groups   []group
	Noted    []claim.Claim
	Formal   []claim.Claim // with a Coq statement
}

// legendRow is a verdict with the claims that have it.
type legendRow struct {
	meaning
	Count  int
	Groups []group
}

func page(run Run) ([]byte, error) {
	data := pageData{
		Run:      run,
		Outcomes: outcomes(run.Claims),
		Alarm:    contradicted(run.Claims),
		Deferral: deferral(run.Claims),
		Brief:    headlines(run.Claims),
		Groups:   groups(run.Claims),
		Noted:    where(run.Claims, func(c claim.Claim) bool { return c.Note != "" }),
		Formal:   where(run.Claims, hasCoq),
	}
	for _, o := range []outcome{against, undecided, weaker} {
		data.Flagged = append(data.Flagged, where(run.Claims, func(c claim.Claim) bool { return outcomeOf(c) == o && !c.Deferred })...)
	}
	for _, m := range meanings {
		claims := where(run.Claims, func(c claim.Claim) bool { return c.Verdict == m.Verdict })
		data.Legend = append(data.Legend, legendRow{m, len(claims), groups(claims)})
	}

	layout, err := template.New("page.html").Funcs(template.FuncMap{
		"math": notation.HTML, "sentence": sentence, "count": count, "cases": cases, "interval": interval,
		"outcome": outcomeOf, "troubling": troubling, "isCoq": isCoq, "hasCoq": hasCoq,
		"panels": panels, "columns": figure.Columns, "rectangular": rectangular,
		"longerRun": func() string { return longerRun },
		"number":    func(index int) int { return index + 1 },
		"trim":      func(s string) string { return strings.Trim(s, "\n") },
	}).ParseFS(templates, "page.html", "page.css")
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = layout.Execute(&out, data)
	return out.Bytes(), err
}

// isCoq reports whether e's detail is a Coq statement.
func isCoq(e claim.Evidence) bool {
	return e.Kind == claim.Proof && e.Detail != "" && e.Verdict != claim.Inconclusive
}

func hasCoq(c claim.Claim) bool { return slices.ContainsFunc(c.Evidence, isCoq) }

func panels(f claim.Figure) (template.HTML, error) {
	elements, err := figure.Panels(f)
	return template.HTML(strings.Join(elements, "")), err // package figure escapes all text
}
