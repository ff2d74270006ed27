package table

import (
	"fmt"
	"slices"
	"strconv"
)

// On takes the table as weights on the points of a distance matrix. The result
// has no coordinates. The table is one row or column with a weight for each
// point in turn, or a column of weights beside a column that names the points.
// The second result gives the point of each weight; a point may have several.
func (t *Table) On(m *Matrix, s Selection) (*Distribution, []int, error) {
	n := len(m.Entries)
	if t.Rows() == 1 && t.width > 1 && (s.Weights == "" || t.width > 2) && s.Columns == nil && !namesWeights(t.Names) {
		return t.rowOn(m)
	}
	keys, weights, err := t.choose(s)
	if err != nil {
		return nil, nil, err
	}
	if weights == noColumn && s.Weights == "" && s.Columns == nil && len(keys) > 0 {
		if len(keys) > 1 && !t.hasTextColumn(keys[:1]) {
			return nil, nil, fmt.Errorf("%s: it is ambiguous which column holds the weights: name it with --weights", t.File)
		}
		keys, weights = keys[:len(keys)-1], keys[len(keys)-1]
	}
	index := len(keys) == 0 && t.isIndex(0) && weights != 0
	if index {
		keys = []int{0}
	}
	if len(keys) > 1 || len(keys) == 0 && weights == noColumn {
		return nil, nil, fmt.Errorf("%s: with --matrix, one column names the points; choose it with --columns", t.File)
	}

	d := t.describe(keys, weights)
	if weights == noColumn {
		d.Weights = slices.Repeat([]Number{{float: 1}}, t.Rows())
	} else if d.Weights, err = t.weights(weights); err != nil {
		return nil, nil, err
	}
	var labels []string
	if len(keys) == 1 {
		labels = t.texts(keys[0])
	} else if t.counting && t.Rows() == n+1 && t.pandasFloats() {
		d.Weights = d.Weights[1:]
	}
	// An index that just counts the rows says nothing of the points, so none may be missing.
	if labels == nil || index && len(labels) != n && (counts(labels, 0) || counts(labels, 1)) {
		points, err := t.inTurn(len(d.Weights), m)
		return d, points, err
	}
	points, err := t.locate(labels, m)
	return d, points, err
}

// rowOn reads a single row of weights, perhaps under the labels of their points.
func (t *Table) rowOn(m *Matrix) (d *Distribution, points []int, err error) {
	var columns []int
	for column := range t.width {
		if column > 0 || !t.isIndex(0) {
			columns = append(columns, column)
		}
	}
	d = &Distribution{File: t.File, WeightColumn: "the row"}
	if d.Weights, err = t.numbers(columns); err != nil {
		return nil, nil, err
	}
	first := func(int) int { return 0 }
	if err := t.checkWeights(d.Weights, first); err != nil {
		return nil, nil, err
	}
	if points, err = t.inTurn(len(columns), m); err == nil && t.Names != nil {
		if order, ok := permutation(t.Names[columns[0]:], m.Labels); ok {
			points = order
		}
	}
	return d, points, err
}

func (t *Table) inTurn(count int, m *Matrix) ([]int, error) {
	if n := len(m.Entries); count != n {
		return nil, fmt.Errorf("%s has %d weights, but the matrix in %s has %d points", t.File, count, m.table.File, n)
	}
	points := make([]int, count)
	for i := range points {
		points[i] = i
	}
	return points, nil
}

// locate finds the points that labels name: by the matrix's labels if these
// fit, in turn if they only number or name all the rows, and otherwise counted from 0.
func (t *Table) locate(labels []string, m *Matrix) ([]int, error) {
	n := len(m.Entries)
	known := make(map[string]int, n)
	for i := range n {
		label := strconv.Itoa(i)
		if m.Labels != nil {
			label = m.Labels[i]
		}
		known[label] = i
	}
	points := make([]int, len(labels))
	for i, label := range labels {
		point, ok := known[label]
		if !ok {
			point = slices.IndexFunc(m.Labels, func(other string) bool { return fold(other) == fold(label) })
		}
		if number, err := t.style.parse(label); point < 0 && err == nil { // 2.0 is 2
			if place, ok := known[number.Rat().RatString()]; ok {
				point = place
			}
		}
		if points[i] = point; point >= 0 {
			continue
		}
		if len(labels) == n && (counts(labels, 0) || counts(labels, 1) || m.Labels == nil && !slices.ContainsFunc(labels, numeric)) {
			return t.inTurn(n, m)
		}
		if m.Labels == nil {
			return nil, fmt.Errorf("%s: %s is no point of %s, whose points are 0 to %d", t.Where(i), quote(label), m.table.File, n-1)
		}
		return nil, fmt.Errorf("%s: %s is no point of %s, whose points are %s", t.Where(i), quote(label), m.table.File, list(m.Labels))
	}
	return points, nil
}
