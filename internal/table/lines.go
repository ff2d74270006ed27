package table

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// maxLines leaves room for an empty line after each row.
const maxLines = 2*MaxRows + 1000

// A line is one that has more than blanks and rules.
type line struct {
	text   string
	number int32
}

// splitLines returns the lines of a text that are no comments, and the
// comments, less their "#", among the first lines.
func splitLines(text string) (lines, comments []line, err error) {
	if strings.ContainsRune(text[:min(len(text), 4096)], 0) {
		return nil, nil, errors.New("this is neither a text table nor a .npy array; save it as CSV")
	}
	end := "\n"
	if !strings.Contains(text, end) {
		end = "\r"
	}
	count := strings.Count(text, end)
	if count > maxLines {
		return nil, nil, errRows
	}
	lines = make([]line, 0, count+1)
	number := int32(0)
	for text := range strings.SplitSeq(text, end) {
		number++
		trimmed := strings.TrimSpace(text)
		if blank(trimmed) || strings.HasPrefix(trimmed, "```") {
			continue
		}
		if trimmed[0] != '#' || spreadsheetError(trimmed) {
			lines = append(lines, line{strings.TrimRight(text, "\r"), number})
		} else if len(lines) < maxPreamble {
			comments = append(comments, line{strings.TrimLeft(trimmed, "# "), number})
		}
	}
	if len(lines) > MaxRows+maxPreamble {
		return nil, nil, errRows
	}
	return lines, comments, nil
}

var (
	errRows    = fmt.Errorf("there are more rows than the limit of %d", MaxRows)
	errColumns = fmt.Errorf("there are more columns than the limit of %d", MaxColumns)
	errCells   = fmt.Errorf("there are more cells than the limit of %d", MaxCells)
)

// blank reports a line with only separators, or a rule such as "---|---".
func blank(text string) bool {
	for i := range len(text) {
		switch text[i] {
		case ',', ';', '|', ' ', '\t', '\x1a':
		case '-', '=', ':', '+':
			if !strings.Contains(text, "---") && !strings.Contains(text, "===") {
				return false
			}
		default:
			return false
		}
	}
	return true
}

// spreadsheetError reports a line that starts with a cell such as #N/A, and so is no comment.
func spreadsheetError(text string) bool {
	if end := strings.IndexAny(text, separators); end >= 0 {
		text = text[:end]
	}
	return notFinite(text)
}

// separators are in order of preference. The last stands for any run of blanks.
const separators = "\t;|, "

// noSeparator makes each line one cell.
const noSeparator = '\n'

// A splitter cuts lines into cells.
type splitter struct {
	separator byte
	quoted    *bufio.Reader // kept from line to line
}

// split appends the cells of a line, trimmed, up to the last that is not empty.
// It stops soon after MaxColumns.
func (s *splitter) split(cells []string, text string) []string {
	start := len(cells)
	switch {
	case strings.Contains(text, `"`) && len(text) < 1<<24:
		cells = append(cells, s.unquote(text)...)
	case s.separator == ' ':
		for cell := range strings.FieldsSeq(text) {
			if cells = append(cells, cell); len(cells)-start > MaxColumns {
				break
			}
		}
	default:
		for len(cells)-start <= MaxColumns {
			end := strings.IndexByte(text, s.separator)
			if end < 0 {
				cells = append(cells, text)
				break
			}
			cells, text = append(cells, text[:end]), text[end+1:]
		}
	}
	end := start
	for i := start; i < len(cells); i++ {
		if cells[i] = strings.TrimSpace(cells[i]); cells[i] != "" {
			end = i + 1
		}
	}
	return cells[:end]
}

func (s *splitter) unquote(text string) []string {
	if s.separator == ' ' {
		text = strings.ReplaceAll(text, "\t", " ")
	}
	if s.quoted == nil {
		s.quoted = bufio.NewReader(nil)
	}
	s.quoted.Reset(strings.NewReader(strings.TrimRight(text, " ")))
	reader := csv.NewReader(s.quoted)
	reader.Comma, reader.LazyQuotes, reader.TrimLeadingSpace = rune(s.separator), true, s.separator != '\t'
	if s.separator == noSeparator {
		reader.Comma = '\x1f'
	}
	cells, err := reader.Read()
	if err != nil {
		return []string{text}
	}
	return cells
}

// findSeparator returns the separator that cuts the most numbers cleanly from
// the last lines, which are the least likely to be titles.
func findSeparator(lines []line, decimal Mark) byte {
	best, bestScore := byte(','), 0
	if decimal == Comma {
		best = noSeparator
	}
	for _, separator := range []byte(separators) {
		s, score := splitter{separator: separator}, 0
		for _, l := range lines[max(len(lines)-32, 0):] {
			if separator != ',' || decimal != Comma || strings.Contains(l.text, `"`) {
				score += cleanNumbers(s.split(nil, l.text[:min(len(l.text), 2*MaxDigits)]))
			}
		}
		if score > bestScore {
			best, bestScore = separator, score
		}
	}
	return best
}

// cleanNumbers counts the numbers among two or more cells, unless a cell holds several.
func cleanNumbers(cells []string) int {
	if len(cells) < 2 {
		return 0
	}
	count := 0
	for _, cell := range cells {
		if numeric(cell) {
			count++
		} else if parts := words(cell); len(parts) > 1 && allNumeric(parts) {
			return 0
		}
	}
	return count
}

// words cuts text at every separator.
func words(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(separators+`"`, r) })
}

// allNumeric reports that every cell is a number or empty.
func allNumeric(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return cell != "" && !numeric(cell) })
}
