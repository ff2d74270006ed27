package table

// A text table is read in four steps: drop the comments and empty lines, find
// the separator, find where the numbers start, and find the header above them.
// A line with only numbers is never skipped as a title, so no data are lost.

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxPreamble is the most lines of titles and header, comments aside.
const maxPreamble = 50

func (t *Table) readText(text string, format Format) error {
	lines, comments, err := splitLines(text)
	if err != nil {
		return err
	}
	s := &splitter{separator: findSeparator(lines, format.Decimal)}
	head := s.head(lines)
	start := bodyStart(head, format.Header)
	if start >= len(head) {
		return noNumbers(lines)
	}
	if s.separator != noSeparator && oneColumn(lines, head, start, s.separator) {
		s.separator = noSeparator
		head = s.head(lines)
		start = min(bodyStart(head, format.Header), len(head)-1)
	}
	if t.width = len(head[start]); t.width == 0 {
		return lineError{lines[start].number, errors.New("the first row is empty")}
	}
	t.pairs = s.separator == ',' && decimalCommas(lines[start:])

	var header []string
	if format.Header != NoHeader {
		comments = slices.DeleteFunc(comments, func(c line) bool { return c.number > lines[start].number })
		if header, err = findHeader(lines[:start], comments, firstRows{head[start:], lines[start].text}, s); err != nil {
			return err
		}
	}
	if format.Header == 0 && s.separator == ' ' && !namesWeights(header) && sentence().MatchString(strings.Join(header, " ")) {
		header = nil // a title that happens to have a word for each column
	}
	if format.Header == 0 && len(header) == 1 && start > 0 && spoiledNumber().MatchString(header[0]) {
		return lineError{lines[start-1].number, fmt.Errorf("%s is not a number; if it is a header, give --header yes", quote(header[0]))}
	}
	t.width = max(t.width, len(header))
	if err := t.readRows(lines[start:], header, s); err != nil {
		return err
	}
	t.Names = header
	if header != nil && len(header) < t.width { // R's write.table
		t.Names = append([]string{""}, header...)
	}
	t.dropEmptyColumns()
	t.counting = format.Header == 0 && header == nil && t.Rows() > 1 && counts(t.cells[:t.width], 0)
	t.style = findStyle(t.cells, s.separator, format.Decimal)
	return nil
}

func noNumbers(lines []line) error {
	if len(lines) < 2 {
		return errors.New("there are no rows of numbers")
	}
	return lineError{lines[1].number, fmt.Errorf("%s is not a row of numbers, and none is near", quote(lines[1].text))}
}

// head returns the cells of the lines among which the numbers must start.
func (s *splitter) head(lines []line) [][]string {
	head := make([][]string, min(len(lines), maxPreamble+1))
	for i := range head {
		head[i] = s.split(nil, lines[i].text)
	}
	return head
}

// bodyStart returns the index of the first row of data.
func bodyStart(head [][]string, header Header) int {
	for i, row := range head {
		switch {
		case !slices.ContainsFunc(row, numeric):
		case i+1 == len(head):
			return i
		case header == HasHeader && (i == 0 || len(head[i-1]) != len(row)) && len(row) >= len(head[i+1])-1:
			return i + 1
		case header != NoHeader && numberedHeader(head[i:]):
			return i + 1
		case allNumeric(row) || !isTitle(head[i:]):
			return i
		}
	}
	return len(head)
}

// numberedHeader reports that the first row has no number in its corner and then
// numbers for names, as pandas and R write for an array without names.
func numberedHeader(rows [][]string) bool {
	row, next := rows[0], rows[1]
	if len(next) == len(row)+1 { // R's write.table and pandas's print leave the corner out
		return (counts(row, 0) || counts(row, 1)) && next[0] == row[0] && len(rows) == len(row)+1
	}
	if len(row) < 2 || numeric(row[0]) || len(next) != len(row) || next[0] == "" {
		return false
	}
	if row[0] == "" && (counts(row[1:], 0) || counts(row[1:], 1)) {
		return true
	}
	for i, other := range rows[1:min(len(rows), len(row))] { // a matrix, with labels along both edges
		if len(other) == 0 || other[0] != row[i+1] {
			return false
		}
	}
	return len(row) > 2 && (row[0] == "" || len(rows) >= min(len(row), 4))
}

// isTitle reports that the first row, which has both text and numbers, stands
// above the table: the rows of numbers below have another shape.
func isTitle(rows [][]string) bool {
	last := rows[len(rows)-1]
	if len(rows[0]) == len(last) && slices.EqualFunc(rows[0], last, func(a, b string) bool { return numeric(a) == numeric(b) }) {
		return false
	}
	for _, row := range rows[1:] {
		if len(row) > 0 && !slices.ContainsFunc(row, numeric) {
			return true // a header follows
		}
		if allNumeric(row) {
			return len(row) != len(rows[0]) && !numeric(rows[0][0])
		}
	}
	return false
}

// oneColumn reports that the separator belongs to the titles or the numbers of a table of one column.
func oneColumn(lines []line, head [][]string, start int, separator byte) bool {
	if separator == ' ' {
		return len(head[start]) == 1
	}
	if separator != ',' || start == 0 || len(head[start-1]) != 1 || !decimalCommas(lines[start:]) {
		return false
	}
	// The text over "0,5" may also be the title of a histogram, which has two columns and lists no point twice.
	name, seen := head[start-1][0], map[string]bool{}
	for _, row := range head[start:] {
		if len(row) < 2 || seen[row[0]] && len(words(name)) == 1 {
			return true
		}
		seen[row[0]] = true
	}
	return columnName().MatchString(name)
}

// decimalCommas reports that each line is one number with no point, and that some have a comma.
func decimalCommas(lines []line) bool {
	some := false
	for _, l := range lines {
		text := strings.TrimSpace(l.text)
		if _, err := parseDecimal(strings.Replace(text, ",", ".", 1)); err != nil || strings.Contains(text, ".") {
			return false
		}
		some = some || strings.Contains(text, ",")
	}
	return some
}

func (t *Table) readRows(lines []line, header []string, s *splitter) error {
	switch {
	case t.width > MaxColumns:
		return errColumns
	case len(lines) > MaxRows:
		return errRows
	case len(lines) > MaxCells/t.width:
		return errCells
	}
	t.cells, t.lines = make([]string, 0, len(lines)*t.width), make([]int32, 0, len(lines))
	for _, l := range lines {
		start := len(t.cells)
		t.cells = s.split(t.cells, l.text)
		row := t.cells[start:]
		// Files joined end to end repeat their header. An empty quoted cell on its own is pandas's NaN.
		if header != nil && len(t.lines) > 0 && slices.Equal(row, header) && !allNumeric(row) || len(row) == 0 && t.width > 1 {
			t.cells = t.cells[:start]
			continue
		}
		if len(row) > t.width || len(row) < t.width && len(row) > 0 && (s.separator == ' ' || strings.Count(l.text, string(s.separator)) < t.width-1) {
			return lineError{l.number, t.ragged(len(row))}
		}
		t.cells = append(t.cells, make([]string, t.width-len(row))...)
		t.lines = append(t.lines, l.number)
	}
	return nil
}

func (t *Table) ragged(cells int) error {
	hint := ""
	if t.pairs {
		hint = "; for one column with decimal commas, give --decimal comma"
	}
	return fmt.Errorf("the rows are ragged: the table has %d columns, and this row %d%s", t.width, cells, hint)
}

// dropEmptyColumns removes the margins and spacers of a spreadsheet.
func (t *Table) dropEmptyColumns() {
	var kept []int
	for column := range t.width {
		used := t.Names != nil && t.Names[column] != ""
		for i := column; i < len(t.cells) && !used; i += t.width {
			used = t.cells[i] != ""
		}
		if used {
			kept = append(kept, column)
		}
	}
	if len(kept) == t.width {
		return
	}
	keep := func(cells []string) []string {
		out := cells[:0]
		for start := 0; start < len(cells); start += t.width {
			for _, column := range kept {
				out = append(out, cells[start+column])
			}
		}
		return out
	}
	t.cells, t.Names, t.width = keep(t.cells), keep(t.Names), len(kept)
}
