package report

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/mixbound/mixbound/internal/claim"
)

// number matches a decimal or a fraction.
var number = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-+]?(\d+/\d+|(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?%?)$`)
})

// inert puts an apostrophe before a cell that a spreadsheet would run as a formula.
func inert(cell string) string {
	if strings.IndexAny(strings.TrimSpace(cell), "=+-@") == 0 && !number().MatchString(cell) && cell != "-Inf" {
		return "'" + cell
	}
	return cell
}

func writeCSV(columns []string, rows [][]string) []byte {
	var records [][]string
	for _, row := range append([][]string{columns}, rows...) {
		record := make([]string, len(row))
		for i, cell := range row {
			record[i] = inert(cell)
		}
		records = append(records, record)
	}
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll(records) // a buffer takes every write
	return out.Bytes()
}

// exactly writes the shortest decimal that reads back as x.
func exactly(x float64) string { return strings.TrimPrefix(strconv.FormatFloat(x, 'g', -1, 64), "+") }

// figureCSV has a row for each point.
func figureCSV(f claim.Figure) []byte {
	styles := map[claim.Style]string{
		claim.Measured: "measured", claim.Predicted: "predicted", claim.Stepwise: "stepwise", claim.Reference: "reference",
	}
	var rows [][]string
	for _, panel := range f.Panels {
		for _, s := range panel.Series {
			for _, p := range s.Points {
				low, high := "", ""
				if s.Style == claim.Measured && (p.Low != 0 || p.High != 0) {
					low, high = exactly(p.Low), exactly(p.High)
				}
				rows = append(rows, []string{panel.Title, s.Label, styles[s.Style], exactly(p.X), exactly(p.Y), low, high, panel.XLabel, panel.YLabel})
			}
		}
	}
	return writeCSV([]string{"panel", "series", "kind", "x", "y", "low", "high", "x_label", "y_label"}, rows)
}

// claimsCSV has a row for each claim.
func claimsCSV(claims []claim.Claim) []byte {
	var rows [][]string
	for _, c := range claims {
		var evidence []string
		for _, e := range c.Evidence {
			evidence = append(evidence, string(e.Kind)+", "+string(e.Verdict)+": "+e.Summary)
		}
		rows = append(rows, []string{
			c.ID, string(c.Verdict), string(c.Expected), string(outcomeOf(c)), strconv.FormatBool(c.Control),
			c.Statement, c.Place, strings.Join(c.Hypotheses, " | "), strings.Join(evidence, " | "),
		})
	}
	return writeCSV([]string{"id", "verdict", "expected", "outcome", "control", "statement", "place", "hypotheses", "evidence"}, rows)
}
