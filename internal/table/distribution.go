package table

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Distribution is a list of points, with weights that are not negative and not all zero.
type Distribution struct {
	File string
	// Coordinates holds Dimension numbers for each point in turn.
	Coordinates []Number
	Dimension   int
	// Weights is nil if they are equal.
	Weights []Number

	// Columns names the coordinates, and is nil without a header. WeightColumn
	// and Ignored name the other columns, by their place if they have no name.
	Columns      []string
	WeightColumn string
	Ignored      []string

	byPlace bool // the user chose the columns so
}

// Len returns the number of points.
func (d *Distribution) Len() int {
	if d.Dimension == 0 {
		return len(d.Weights)
	}
	return len(d.Coordinates) / d.Dimension
}

// pointColumns is choose for a table of points.
func (t *Table) pointColumns(s Selection) (coordinates []int, weights int, err error) {
	if strings.EqualFold(s.Weights, last) && (t.width == 1 || t.width == 2 && t.isIndex(0) && s.Columns == nil) {
		s.Weights = "" // it is meant for the other file
	}
	return t.choose(s)
}

// Dimension returns the number of coordinates without reading them, or 0 if the columns are in doubt.
func (t *Table) Dimension(s Selection) int {
	coordinates, _, err := t.pointColumns(s)
	if err != nil || t.ambiguity(s, coordinates) != nil {
		return 0
	}
	return len(coordinates)
}

// Distribution takes the table as one point a row.
func (t *Table) Distribution(s Selection) (*Distribution, error) {
	coordinates, weights, err := t.pointColumns(s)
	if err != nil {
		return nil, err
	}
	if err := t.ambiguity(s, coordinates); err != nil {
		return nil, err
	}
	if len(coordinates) == 0 {
		hint := "name one with --columns, or give --matrix"
		if t.Names != nil && t.isIndex(0) {
			hint = "if the index holds the positions, give --columns 1"
		}
		return nil, fmt.Errorf("%s: no column holds coordinates; %s", t.File, hint)
	}
	d := t.describe(coordinates, weights)
	d.Dimension, d.byPlace = len(coordinates), s.Columns != nil && !slices.ContainsFunc(s.Columns, func(name string) bool { return skipDigits(name) != "" })
	if d.Coordinates, err = t.numbers(coordinates); err != nil {
		if s.Columns == nil && errors.Is(err, errNotNumber) && t.hasTextColumn(coordinates) {
			err = fmt.Errorf("%w; choose the coordinates with --columns", err)
		}
		return nil, err
	}
	if weights != noColumn {
		d.Weights, err = t.weights(weights)
	}
	return d, err
}

func (t *Table) hasTextColumn(columns []int) bool {
	return slices.ContainsFunc(columns, func(column int) bool { return !slices.ContainsFunc(t.texts(column), numeric) })
}

// describe returns a Distribution that names its columns, and has no points yet.
func (t *Table) describe(coordinates []int, weights int) *Distribution {
	d, used := &Distribution{File: t.File}, make([]bool, t.width)
	for _, column := range coordinates {
		if used[column] = true; t.Names != nil {
			d.Columns = append(d.Columns, t.Names[column])
		}
	}
	for column := range t.width {
		name := "column " + strconv.Itoa(column+1)
		if t.Names != nil && t.Names[column] != "" {
			name = t.Names[column]
		}
		if column == weights {
			d.WeightColumn = name
		} else if !used[column] {
			d.Ignored = append(d.Ignored, name)
		}
	}
	return d
}

func (t *Table) weights(column int) ([]Number, error) {
	weights, err := t.numbers([]int{column})
	if err != nil {
		return nil, err
	}
	if end := t.Rows() - 1; t.isIndex(0) && slices.Contains([]string{"total", "sum", "all"}, fold(t.cell(end, 0))) {
		return nil, fmt.Errorf("%s: the row %s is a total, not a point; remove it", t.Where(end), quote(t.cell(end, 0)))
	}
	return weights, t.checkWeights(weights, func(i int) int { return i })
}

// checkWeights refuses negative weights and zero mass. Weight i is in the table's row(i).
func (t *Table) checkWeights(weights []Number, row func(i int) int) error {
	positive := false
	for i, weight := range weights {
		sign := weight.Sign()
		if sign < 0 {
			return fmt.Errorf("%s: the weight %s is negative", t.Where(row(i)), quote(weight.String()))
		}
		positive = positive || sign > 0
	}
	if !positive {
		return fmt.Errorf("%s: every weight from %s on is zero, so there is no mass", t.File, t.Line(0))
	}
	return nil
}

// Align puts d's coordinates in the order of first's. Columns are matched by
// name if both have real names and more than one column, and otherwise by place.
func (d *Distribution) Align(first *Distribution) error {
	if d.Dimension == 1 && first.Dimension == 1 {
		return nil
	}
	if !d.named() || !first.named() {
		if d.Dimension != first.Dimension {
			return fmt.Errorf("the columns do not match: %s has points in %d dimensions, but %s in %d", first.File, first.Dimension, d.File, d.Dimension)
		}
		return nil
	}
	if slices.Equal(d.Columns, first.Columns) {
		return nil
	}
	order, ok := permutation(elementNames(first.Columns), elementNames(d.Columns))
	if !ok {
		return fmt.Errorf("the columns do not match: %s has %s, but %s has %s; choose with --columns, by name or by place",
			first.File, list(first.Columns), d.File, list(d.Columns))
	}
	old := make([]Number, d.Dimension)
	for point := range slices.Chunk(d.Coordinates, d.Dimension) {
		copy(old, point)
		for i, from := range order {
			point[i] = old[from]
		}
	}
	d.Columns = first.Columns
	return nil
}

func elementNames(names []string) []string {
	out := make([]string, len(names))
	for i, name := range names {
		out[i] = elementName(name)
	}
	return out
}

// named reports names that are not just pandas's 0, 1, ... or R's V1, V2, ...
func (d *Distribution) named() bool {
	places := make([]string, len(d.Columns))
	for i, name := range d.Columns {
		places[i] = strings.TrimPrefix(fold(name), "v")
	}
	return !d.byPlace && !counts(places, 0) && !counts(places, 1)
}
