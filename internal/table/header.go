package table

import (
	"fmt"
	"slices"
	"strings"
)

// In a single column, any text at the top could be the header. These tell a
// name from a title, and a name from a number such as "(1.5)", "about 1.5" or "2 mm".
var (
	columnName    = pattern(`^"?[a-z][\w.]*"?$`)
	spoiledNumber = pattern(`^(\PL*\d\PL*|\pL+ [-+]?\d+[.,]\d+|[-+]?\d[\d.,]* ?\pL+)$`)
)

// sentence matches a title such as "My data".
var sentence = pattern(`^\p{Lu}\p{Ll}+( \p{Ll}{2,})+$`)

// firstRows is the top of a table's body.
type firstRows struct {
	cells [][]string
	text  string // of the first
}

// findHeader chooses among the lines above the body. The nearest that has a
// name for each column wins, unless another names the weights. A comment counts
// only if no other line does, since numpy.savetxt puts its header in one.
func findHeader(titles, comments []line, body firstRows, s *splitter) ([]string, error) {
	width := len(body.cells[0])
	var header []string
	for i, l := range slices.Backward(titles) {
		names, fits := s.names(l.text, body)
		switch {
		case fits && header == nil:
			header = names
		case fits && !namesWeights(header) && (namesWeights(names) || width == 1 && columnName().MatchString(l.text)):
			return nil, lineError{titles[i+1].number, fmt.Errorf("%s stands between the header and the numbers", quote(titles[i+1].text))}
		case header == nil && len(names) > 1 && (namesWeights(names) || i == len(titles)-1 && s.separator != ' ' && width > 1):
			return nil, lineError{l.number, fmt.Errorf("the header has %d columns, but the first row has %d", len(names), width)}
		}
	}
	if header != nil {
		return header, nil
	}
	for i, l := range slices.Backward(comments) {
		names, fits := s.names(l.text, body)
		if fits && len(names) >= width && !slices.ContainsFunc(names, numeric) {
			if namesWeights(names) {
				return names, nil
			} else if i == len(comments)-1 {
				header = names
			}
		}
	}
	return header, nil
}

// names cuts a line into names, and reports whether they fit the body.
// numpy.savetxt writes its header as given, so perhaps with another separator.
func (s *splitter) names(text string, body firstRows) ([]string, bool) {
	names, width := s.split(nil, text), len(body.cells[0])
	if other := words(text); len(other) == width && !slices.Equal(other, names) && strings.Join(other, "") != strings.Join(names, "") {
		// Blanks alone cut a title too, so that takes a name for the weights.
		if s.separator == ' ' || len(names) == 1 && (namesWeights(other) || strings.ContainsAny(text, ",;\t")) {
			return other, true
		}
	}
	if len(names) == width-1 {
		return names, body.rowNames(text, s.separator)
	}
	// The first row may end in empty cells.
	return names, len(names) == width || len(names) > width && s.separator != ' ' && strings.Count(body.text, string(s.separator)) >= len(names)-1
}

// rowNames reports that the rows begin with R's row names, for which the header has no name.
func (r firstRows) rowNames(header string, separator byte) bool {
	// R quotes both the names and the row names, and no numbers.
	if strings.HasPrefix(header, `"`) && strings.HasPrefix(r.text, `"`) && !strings.HasSuffix(r.text, `"`) {
		return true
	}
	var first []string
	for _, row := range r.cells {
		if len(row) > 0 {
			first = append(first, row[0])
		}
	}
	// One word, or one cell of a spreadsheet, is more likely a title.
	printed := separator == ' ' && strings.HasPrefix(header, " ") && counts(first, 0) // by pandas
	plausible := printed || len(r.cells[0]) > 2 || isWeight(header)
	return plausible && (printed || counts(first, 1) && separator != ',' || !slices.ContainsFunc(first, numeric))
}
