// Package agree compares derived results across machines. Counts are the same
// everywhere, but what is computed from them passes through math.Exp and
// gonum, whose last bits depend on the CPU.
package agree

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"io"
	"math"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// tolerance is relative for values above 1, and absolute below. The largest
// difference seen between CPUs is some hundred times smaller.
const tolerance = 1e-8

// Numbers reports whether two values agree.
func Numbers(a, b float64) bool {
	return a == b || math.Abs(a-b)/max(1, math.Abs(a), math.Abs(b)) <= tolerance
}

// coordinates allows for one unit in the last digit that a drawing prints: a
// hundredth of a point in PDF, and the fifth digit in SVG.
func coordinates(a, b float64) bool { return math.Abs(a-b) <= 0.0101+1.01e-4*math.Abs(a) }

// Files returns an error that quotes the first difference between a stored
// file and the same file derived again. Words and whole numbers must be equal,
// other numbers must agree, and drawings must look the same.
func Files(name string, stored, derived []byte) error {
	if bytes.Equal(stored, derived) {
		return nil
	}
	drawn := func(string) bool { return false }
	switch path.Ext(name) {
	case ".pdf":
		stored, derived, drawn = inflate(stored), inflate(derived), inPageContent
	case ".svg", ".html":
		drawn = inTag
	}
	return texts(string(stored), string(derived), drawn)
}

var number = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-?\d+(\.\d+)?(e[-+]?\d+)?`) })

// texts compares two texts number by number. Given all that comes before a
// number, drawn says whether it is a coordinate.
func texts(stored, derived string, drawn func(before string) bool) error {
	for i, j := 0, 0; i < len(stored) || j < len(derived); {
		wordsA, a := cutNumber(stored[i:])
		wordsB, b := cutNumber(derived[j:])
		if wordsA != wordsB || a != b && !numerals(a, b, drawn(derived[:j+len(wordsB)])) {
			for i < len(stored) && j < len(derived) && stored[i] == derived[j] {
				i, j = i+1, j+1
			}
			return fmt.Errorf("line %d has %q instead of %q", 1+strings.Count(stored[:i], "\n"), around(stored, i), around(derived, j))
		}
		i, j = i+len(wordsA)+len(a), j+len(wordsB)+len(b)
	}
	return nil
}

// cutNumber returns the first number in s, if any, and the words before it.
func cutNumber(s string) (words, numeral string) {
	at := number().FindStringIndex(s)
	if at == nil {
		return s, ""
	}
	return s[:at[0]], s[at[0]:at[1]]
}

func numerals(a, b string, drawn bool) bool {
	x, errA := strconv.ParseFloat(a, 64)
	y, errB := strconv.ParseFloat(b, 64)
	switch {
	case errA != nil || errB != nil:
		return false
	case !strings.ContainsAny(a+b, ".e"):
		return x == 0 && y == 0 // a sign may be left on a value that rounds to 0
	case drawn:
		return coordinates(x, y)
	}
	return Numbers(x, y)
}

// around returns the part of a line that is near a position.
func around(s string, at int) string {
	const reach = 30
	before, after := s[max(at-reach, 0):at], s[at:min(at+reach, len(s))]
	after, _, _ = strings.Cut(after, "\n")
	return strings.ToValidUTF8(strings.TrimSpace(before[strings.LastIndexByte(before, '\n')+1:]+after), "")
}

func inTag(before string) bool {
	at := strings.LastIndexAny(before, "<>")
	return at >= 0 && before[at] == '<'
}

// inPageContent need not tell a PDF's text from its geometry. The text is in
// UTF-16, so each of its digits is a whole number.
func inPageContent(string) bool { return true }

// inflate returns a PDF with its streams decompressed, and without the lengths
// and offsets that follow from the compression.
func inflate(pdf []byte) []byte {
	const mostBytes = 64 << 20
	pdf = regexp.MustCompile(`(?s)\nstream\n.*?\nendstream`).ReplaceAllFunc(pdf, func(stream []byte) []byte {
		r, err := zlib.NewReader(bytes.NewReader(stream[len("\nstream\n"):]))
		if err != nil {
			return stream
		}
		content, err := io.ReadAll(io.LimitReader(r, mostBytes))
		if err != nil {
			return stream
		}
		return content
	})
	return regexp.MustCompile(`/Length \d+|\d{10} \d{5} n|startxref\n\d+`).ReplaceAll(pdf, nil)
}
