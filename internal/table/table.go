// Package table reads the numbers, tables, matrices and NumPy arrays that users
// bring, as their tools really write them. It reads numbers exactly, finds the
// separator, the header and the index column, and refuses what is ambiguous.
// Every error names the file, the line where there is one, and the cause.
//
// [Load] or [Parse] gives a [Table], which is then taken as a [Matrix] or as a
// [Distribution]. [ParseRat] reads a single number.
package table

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits on one file.
const (
	MaxBytes   = 1 << 30
	MaxRows    = 10_000_000
	MaxColumns = 100_000
	MaxCells   = 50_000_000
)

// A Header says whether the first row of a table names its columns.
type Header int

// The zero Header leaves that to the file.
const (
	HasHeader Header = iota + 1
	NoHeader
)

// Format settles what a file leaves ambiguous. The zero Format settles nothing.
// Messages call its fields --header and --decimal.
type Format struct {
	Header  Header
	Decimal Mark
}

// A Table is a rectangle of cells with at least one row, and perhaps names for its columns.
type Table struct {
	// File is the name that messages use.
	File string
	// Names is nil if there is no header. An index column's name may be empty.
	Names []string

	width  int
	cells  []string  // row by row, from text
	floats []float64 // or from an array of floats
	lines  []int32   // of each row; nil for an array
	style  numberStyle

	// counting marks a first row 0, 1, 2, ... that may be pandas's names for the columns.
	counting bool
	// pairs marks a table that may be one column with decimal commas.
	pairs bool
}

// ReadFile returns the name to use in messages and the bytes of a file, or of
// stdin if path is "-", within the limit of MaxBytes.
func ReadFile(path string, stdin io.Reader) (name string, data []byte, err error) {
	name, source, size := "standard input", stdin, int64(0)
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", nil, err
		}
		defer file.Close() //nolint:errcheck // it is only read
		info, err := file.Stat()
		if err != nil {
			return "", nil, err
		}
		name, source, size = path, file, info.Size()
	}
	var buffer bytes.Buffer
	if size <= MaxBytes {
		buffer.Grow(int(size) + bytes.MinRead)
		if size, err = buffer.ReadFrom(io.LimitReader(source, MaxBytes+1)); err != nil {
			return "", nil, err
		}
	}
	if size > MaxBytes {
		return "", nil, fmt.Errorf("%s: the file is larger than the limit of 1 GiB", name)
	}
	return name, buffer.Bytes(), nil
}

// Load reads a table from a file, or from stdin if path is "-".
func Load(path string, stdin io.Reader, format Format) (*Table, error) {
	name, data, err := ReadFile(path, stdin)
	if err != nil {
		return nil, err
	}
	return Parse(name, data, format)
}

// Decode returns the text of a file, in UTF-8 and without a byte order mark.
func Decode(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(decoder(), data)
	return text, err
}

func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// Parse reads a text table or a .npy array.
func Parse(name string, data []byte, format Format) (*Table, error) {
	t := &Table{File: name}
	var text string
	var err error
	if bytes.HasPrefix(data, []byte(npyMagic)) {
		err = t.readArray(data)
	} else if text, _, err = transform.String(decoder(), string(data)); err == nil { // Decode, with one copy fewer
		err = t.readText(text, format)
	}
	if fault, ok := errors.AsType[lineError](err); ok {
		return nil, fmt.Errorf("%s: line %d: %w", name, fault.line, fault.error)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return t, nil
}

type lineError struct {
	line int32
	error
}

// Rows returns the number of rows below the header.
func (t *Table) Rows() int { return (len(t.cells) + len(t.floats)) / t.width }

// Where names the file and the line of a row, counted from 0, to begin a message.
func (t *Table) Where(row int) string { return t.File + ": " + t.Line(row) }

// Line names the line of a row, as "line 7", or for an array as "row 6".
func (t *Table) Line(row int) string {
	if t.lines == nil {
		return fmt.Sprintf("row %d", row)
	}
	return fmt.Sprintf("line %d", t.lines[row])
}

// title names a column in a message.
func (t *Table) title(column int) string {
	if t.Names == nil || t.Names[column] == "" {
		return fmt.Sprintf("column %d", column+1)
	}
	return "column " + quote(t.Names[column])
}

func (t *Table) cell(row, column int) string {
	if t.floats != nil {
		return Number{float: t.floats[row*t.width+column]}.String()
	}
	return t.cells[row*t.width+column]
}

// number reads one cell.
func (t *Table) number(row, column int) (n Number, err error) {
	if t.floats == nil {
		n, err = t.style.parse(t.cells[row*t.width+column])
	} else if n.float = t.floats[row*t.width+column]; math.IsNaN(n.float) || math.IsInf(n.float, 0) {
		err = errNotFinite
	}
	if err == nil {
		return n, nil
	}
	if cell := t.cell(row, column); cell != "" {
		return n, fmt.Errorf("%s: %s in %s %w", t.Where(row), quote(cell), t.title(column), err)
	}
	return n, fmt.Errorf("%s: %s is empty", t.Where(row), t.title(column))
}

// numbers reads the given columns, row by row.
func (t *Table) numbers(columns []int) ([]Number, error) {
	numbers := make([]Number, 0, t.Rows()*len(columns))
	for row := range t.Rows() {
		for _, column := range columns {
			n, err := t.number(row, column)
			if err != nil {
				return nil, err
			}
			numbers = append(numbers, n)
		}
	}
	return numbers, nil
}

// texts returns the cells of a column.
func (t *Table) texts(column int) []string {
	texts := make([]string, t.Rows())
	for row := range texts {
		texts[row] = t.cell(row, column)
	}
	return texts
}

// fold makes names that differ only in case and spacing equal.
func fold(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), " ")) }

// counts reports whether the cells are from, from+1, from+2 and so on.
func counts(cells []string, from int) bool {
	for i, cell := range cells {
		if cell != fmt.Sprint(from+i) {
			return false
		}
	}
	return true
}
