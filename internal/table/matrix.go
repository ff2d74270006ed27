package table

import (
	"fmt"
	"math/big"
	"slices"
)

// A Matrix is a square table, less any header and any column of labels.
type Matrix struct {
	// Entries holds the rows.
	Entries [][]Number
	// Labels names the rows, or is nil.
	Labels []string

	table *Table
	top   int // the table's rows above the matrix
}

// Matrix takes the table as a square matrix. If both its rows and its columns
// have labels, and these are the same in another order, it follows the rows' order.
func (t *Table) Matrix() (*Matrix, error) {
	m, names, left := &Matrix{table: t}, t.Names, 0
	if t.counting && t.Rows() == t.width+1 {
		m.top = 1
	}
	n := t.Rows() - m.top
	if t.width == n+1 && t.labelled() {
		left, m.Labels = 1, t.texts(0)
	} else if names != nil && t.isIndex(0) && t.width > 1 {
		left = 1
	}
	if t.width-left != n {
		return nil, fmt.Errorf("%s: the matrix must be square, but it has %d rows of %d numbers", t.File, n, t.width-left)
	}
	columns := make([]int, n)
	for j := range columns {
		columns[j] = left + j
	}
	switch {
	case names == nil:
	case m.Labels == nil:
		m.Labels = names
	default:
		if order, ok := permutation(m.Labels, names[left:]); ok {
			for j := range columns {
				columns[j] = left + order[j]
			}
		}
	}
	numbers, err := t.numbers(columns)
	if err != nil {
		return nil, err
	}
	m.Entries = slices.Collect(slices.Chunk(numbers[m.top*n:], n))
	return m, nil
}

// labelled reports that the first column, which is one too many for a square, names the rows.
func (t *Table) labelled() bool {
	first := t.texts(0)
	return t.isIndex(0) || !slices.ContainsFunc(first, numeric) || t.Names != nil && slices.Equal(t.Names[1:], first) ||
		t.lines != nil && len(first) > 1 && t.countsRows(0)
}

// Where names the file and the line of row i, counted from 0, to begin a message.
func (m *Matrix) Where(i int) string { return m.table.Where(m.top + i) }

// Rats returns the exact entries.
func (m *Matrix) Rats() [][]*big.Rat {
	rows := make([][]*big.Rat, len(m.Entries))
	for i, row := range m.Entries {
		rows[i] = Rats(row)
	}
	return rows
}

// Rats returns the exact values of numbers, or nil for nil.
func Rats(numbers []Number) []*big.Rat {
	if numbers == nil {
		return nil
	}
	rats := make([]*big.Rat, len(numbers))
	for i, n := range numbers {
		rats[i] = n.Rat()
	}
	return rats
}

// permutation returns the place in have of each name in want, if they are the same distinct names.
func permutation(want, have []string) ([]int, bool) {
	places := make(map[string]int, len(have))
	for i, name := range have {
		places[fold(name)] = i
	}
	order := make([]int, len(want))
	for i, name := range want {
		place, ok := places[fold(name)]
		if !ok {
			return nil, false
		}
		order[i] = place
		delete(places, fold(name))
	}
	return order, len(want) == len(have)
}
