package report

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/report/notation"
)

// lineCharacters is about how many characters fit across a page in \footnotesize.
const lineCharacters = 84

// padding, in characters, allows for the gap between columns and for wide letters.
const padding = 3

// tableLaTeX returns a rectangular table as a longtable, for a paper to \input.
func tableLaTeX(t claim.Table) []byte {
	var out strings.Builder
	row := func(cells []string) {
		escaped := make([]string, len(cells))
		for i, cell := range cells {
			escaped[i] = notation.LaTeX(cell)
		}
		out.WriteString(strings.Join(escaped, " & ") + " \\\\\n")
	}
	head := func(end string) {
		out.WriteString("\\toprule\n")
		row(t.Columns)
		out.WriteString("\\midrule\n" + end + "\n")
	}
	out.WriteString("% Needs \\usepackage{amssymb,array,booktabs,longtable}.\n")
	out.WriteString("\\begingroup\\footnotesize\\setlength{\\tabcolsep}{3pt}\\setlength{\\LTcapwidth}{\\linewidth}\n")
	out.WriteString("\\renewcommand{\\arraystretch}{1.25}\n")
	fmt.Fprintf(&out, "\\begin{longtable}{%s}\n", columnTypes(t))
	caption := t.Caption
	if t.Title != "" {
		caption = strings.TrimSpace(sentence(t.Title) + " " + caption)
	}
	fmt.Fprintf(&out, "\\caption{%s}\\\\\n", notation.LaTeX(caption))
	head(`\endfirsthead`)
	head(`\endhead`)
	for _, cells := range t.Rows {
		row(cells)
	}
	out.WriteString("\\bottomrule\n\\end{longtable}\n\\endgroup\n")
	return []byte(out.String())
}

// sentence ends a title with a full stop, unless it has an ending.
func sentence(title string) string {
	if title == "" || strings.ContainsAny(title[len(title)-1:], ".?!") {
		return title
	}
	return title + "."
}

// rectangular pads the heading and the rows to one length, of at least one cell.
func rectangular(t claim.Table) claim.Table {
	width := max(1, len(t.Columns))
	for _, row := range t.Rows {
		width = max(width, len(row))
	}
	pad := func(row []string) []string { return slices.Concat(row, make([]string, width-len(row))) }
	t.Columns, t.Rows = pad(t.Columns), slices.Clone(t.Rows)
	for i, row := range t.Rows {
		t.Rows[i] = pad(row)
	}
	return t
}

// columnTypes gives a narrow table its natural widths. In a wide one each column
// has room for its longest word, and those with most text share what is left.
func columnTypes(t claim.Table) string {
	longest, word := make([]float64, len(t.Columns)), make([]float64, len(t.Columns))
	for _, row := range append([][]string{t.Columns}, t.Rows...) {
		for i, cell := range row {
			longest[i] = max(longest[i], float64(utf8.RuneCountInString(cell)+padding))
			word[i] = max(word[i], padding)
			for w := range strings.FieldsFuncSeq(cell, func(r rune) bool { return r == ' ' || r == '-' }) {
				word[i] = max(word[i], float64(utf8.RuneCountInString(w)+padding))
			}
		}
	}
	var natural, least, wanted float64
	for i := range longest {
		natural += longest[i]
		least += word[i]
		wanted += longest[i] - word[i]
	}
	if natural <= lineCharacters {
		return strings.Repeat("l", len(longest))
	}
	var types strings.Builder
	for i := range longest {
		share := (word[i] + max(0, lineCharacters-least)*(longest[i]-word[i])/max(wanted, 1)) / max(least, lineCharacters)
		fmt.Fprintf(&types, "\n  >{\\raggedright\\arraybackslash}p{\\dimexpr%.3f\\linewidth-2\\tabcolsep\\relax}", math.Floor(1000*share)/1000)
	}
	return types.String()
}

// claimsTable is the table of claims, cut down to fit a printed page.
func claimsTable(claims []claim.Claim) claim.Table {
	t := claim.Table{Title: "Claims and verdicts", Caption: tally(claims), Columns: []string{"Claim", "Statement", "Verdict"}}
	for _, g := range groups(claims) {
		for _, c := range g.Claims {
			statement, verdict := c.Statement, string(c.Verdict)
			if c.Control {
				statement = "Negative control: " + statement
			}
			if len(c.Hypotheses) > 0 {
				statement = sentence(statement) + " Hypotheses: " + sentence(strings.ReplaceAll(strings.Join(c.Hypotheses, "; "), ".; ", "; "))
			}
			if o := outcomeOf(c); o != asExpected || c.Verdict == claim.Refuted {
				verdict += ", " + string(o)
			}
			t.Rows = append(t.Rows, []string{c.ID, statement, verdict})
		}
	}
	return t
}
