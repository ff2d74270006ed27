// Package report presents findings: as verdicts in a terminal, as one
// self-contained page, and as figures and tables for a paper.
//
// It decides nothing, and shows the verdicts that package claim has set. Its
// output depends on its input alone, so a report can be checksummed.
package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"strings"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/report/figure"
)

// Run is a set of findings with what it takes to get them again.
type Run struct {
	Seed     uint64    `json:"seed"`
	Profile  string    `json:"profile"`
	Command  string    `json:"command"`
	Versions []Version `json:"versions"`
	claim.Findings
}

// Version is the version of one program or library.
type Version struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Files returns a run's report by slash-separated path: report.html,
// results.json, tables/claims.csv, tables/claims.tex and the Exhibits.
func Files(run Run) (map[string][]byte, error) {
	files, err := Exhibits(run.Findings)
	if err != nil {
		return nil, err
	}
	page, err := page(run)
	if err != nil {
		return nil, err
	}
	results, err := resultsJSON(run)
	if err != nil {
		return nil, err
	}
	all := folder(files)
	err = cmp.Or(
		all.add("", "report", "html", page),
		all.add("", "results", "json", results),
		all.add("tables/", "claims", "csv", claimsCSV(run.Claims)),
		all.add("tables/", "claims", "tex", tableLaTeX(claimsTable(run.Claims))),
	)
	if err != nil {
		return nil, err
	}
	return all, nil
}

// Exhibits returns figures/ID.svg, figures/ID.pdf and tables/ID.csv for each
// figure, and tables/ID.csv and tables/ID.tex for each table. Figures and
// tables cannot share an ID.
func Exhibits(f claim.Findings) (map[string][]byte, error) {
	files := folder{}
	var errs []error
	for _, fig := range f.Figures {
		for _, format := range []string{"svg", "pdf"} {
			drawing, err := Draw(fig, format)
			errs = append(errs, err, files.add("figures/", fig.ID, format, drawing))
		}
		errs = append(errs, files.add("tables/", fig.ID, "csv", figureCSV(fig)))
	}
	for _, t := range f.Tables {
		t = rectangular(t)
		errs = append(errs, files.add("tables/", t.ID, "csv", writeCSV(t.Columns, t.Rows)), files.add("tables/", t.ID, "tex", tableLaTeX(t)))
	}
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	return files, nil
}

// Draw returns a figure as "svg", "pdf" or "png".
func Draw(f claim.Figure, format string) ([]byte, error) { return figure.Draw(f, format) }

// folder maps paths to contents.
type folder map[string][]byte

func (f folder) add(dir, id, extension string, content []byte) error {
	if !fs.ValidPath(id) || strings.ContainsAny(id, `/\:*?"<>|#%`) {
		return fmt.Errorf("the ID %q cannot name a file", id)
	}
	path := dir + id + "." + extension
	if _, taken := f[path]; taken {
		return fmt.Errorf("two figures or tables have the ID %q", id)
	}
	f[path] = content
	return nil
}

// resultsJSON leaves out an estimate that is not finite, which JSON cannot hold.
func resultsJSON(run Run) ([]byte, error) {
	run.Versions = append([]Version{}, run.Versions...)
	run.Claims = append([]claim.Claim{}, run.Claims...)
	for i := range run.Claims {
		evidence := append([]claim.Evidence{}, run.Claims[i].Evidence...)
		for j, e := range evidence {
			if v := e.Estimate; v != nil && (!finite(v.Estimate) || !finite(v.Low) || !finite(v.High)) {
				evidence[j].Estimate = nil
			}
		}
		run.Claims[i].Evidence = evidence
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(run)
	return out.Bytes(), err
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
