package table

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Selection says which columns to use. The zero Selection leaves that to the
// header. A column is given by its name, or by its place, counted from 1.
// Messages call the fields --columns and --weights.
type Selection struct {
	// Columns are the coordinates. A name such as "theta" also stands for Stan's theta.1, theta.2, ...
	Columns []string
	// Weights is a column, or "none", or "last", which yields to a column that is named as weights.
	Weights string
}

const (
	noColumn = -1
	last     = "last"
)

// stem is a name without its case, and without a unit in brackets.
func stem(name string) string {
	if end := strings.IndexAny(name, "(["); end > 0 {
		name = name[:end]
	}
	return fold(name)
}

func isWeight(name string) bool {
	switch stem(name) {
	case "weight", "weights", "mass", "masses", "count", "counts", "prob", "probs", "probability", "probabilities":
		return true
	}
	return false
}

// mayBeWeight reports a name that is more often given to weights than to a coordinate.
func mayBeWeight(name string) bool {
	switch stem(name) {
	case "freq", "frequency", "wt", "wgt", "pmf", "proportion":
		return true
	}
	return false
}

func namesWeights(names []string) bool { return slices.ContainsFunc(names, isWeight) }

// isIndex reports a column that numbers, labels or annotates the rows, or holds a sampler's diagnostics.
func (t *Table) isIndex(column int) bool {
	if t.Names == nil {
		return false
	}
	switch name := fold(t.Names[column]); name {
	case "":
		return column == 0 || t.isIndex(column-1)
	case "index", "level_0", "id", "row", "rowname", "...1", "#", "name", "label",
		"note", "notes", "remark", "remarks", "comment", "comments", "description",
		"chain", "draw", "iteration", ".chain", ".draw", ".iteration":
		return true
	default:
		return strings.HasPrefix(name, "unnamed: 0") || strings.HasSuffix(name, "__")
	}
}

// find returns the columns that a name or a place stands for.
func (t *Table) find(name, flag string) ([]int, error) {
	where := func(match func(string) bool) (columns []int) {
		for column, have := range t.Names {
			if match(have) {
				columns = append(columns, column)
			}
		}
		return columns
	}
	want := fold(name)
	columns := where(func(have string) bool { return have == name })
	if columns == nil {
		columns = where(func(have string) bool { return elementName(have) == elementName(name) })
	}
	if len(columns) > 1 {
		return nil, fmt.Errorf("%s: %d columns are named %s; give %s a place, counted from 1", t.File, len(columns), quote(name), flag)
	}
	if columns == nil {
		columns = where(func(have string) bool {
			element, ok := strings.CutPrefix(elementName(have), want+".")
			return ok && strings.Trim(element, "0123456789.") == ""
		})
	}
	if columns != nil {
		return columns, nil
	}
	if place, err := strconv.Atoi(name); err == nil && place >= 1 && place <= t.width {
		return []int{place - 1}, nil
	}
	if t.Names == nil {
		return nil, fmt.Errorf("%s: there is no header, so %s takes places from 1 to %d, not %s", t.File, flag, t.width, quote(name))
	}
	return nil, fmt.Errorf("%s: %s names %s, but the columns are %s", t.File, flag, quote(name), list(t.Names))
}

var brackets = strings.NewReplacer("[", ".", ",", ".", "]", "")

// elementName makes theta[1,2] equal to theta.1.2, which is Stan's name for it in a file.
func elementName(name string) string { return brackets.Replace(fold(name)) }

// weightColumn returns the column of weights, or noColumn. It is none of the coordinates.
func (t *Table) weightColumn(choice string, coordinates []int) (int, error) {
	switch {
	case strings.EqualFold(choice, "none"):
		return noColumn, nil
	case strings.EqualFold(choice, last):
		if !namesWeights(t.Names) {
			return t.width - 1, nil
		}
	case choice != "":
		columns, err := t.find(choice, "--weights")
		if err == nil && len(columns) > 1 {
			err = fmt.Errorf("%s: --weights %s stands for %d columns", t.File, quote(choice), len(columns))
		}
		if err != nil {
			return noColumn, err
		}
		return columns[0], nil
	}
	found, doubtful := noColumn, noColumn
	for column, name := range t.Names {
		switch {
		case slices.Contains(coordinates, column):
		case isWeight(name) && found != noColumn:
			return noColumn, fmt.Errorf("%s: both %s and %s may hold the weights: name one with --weights", t.File, t.title(found), t.title(column))
		case isWeight(name):
			found = column
		case mayBeWeight(name):
			doubtful = column
		}
	}
	if found == noColumn && doubtful != noColumn {
		return noColumn, t.doubtfulWeights(doubtful)
	}
	return found, nil
}

func (t *Table) doubtfulWeights(column int) error {
	return fmt.Errorf("%s: %s may hold weights or a coordinate: give --weights %s or --weights none", t.File, t.title(column), quote(t.Names[column]))
}

// choose returns the columns of coordinates, which may be none, and that of weights.
func (t *Table) choose(s Selection) (coordinates []int, weights int, err error) {
	for _, name := range s.Columns {
		columns, err := t.find(name, "--columns")
		if err != nil {
			return nil, 0, err
		}
		coordinates = append(coordinates, columns...)
	}
	if len(slices.Compact(slices.Sorted(slices.Values(coordinates)))) < len(coordinates) {
		return nil, 0, fmt.Errorf("%s: --columns names a column twice", t.File)
	}
	if weights, err = t.weightColumn(s.Weights, coordinates); err != nil {
		return nil, 0, err
	}
	if slices.Contains(coordinates, weights) {
		return nil, 0, fmt.Errorf("%s: %s cannot hold both a coordinate and the weights", t.File, t.title(weights))
	}
	if s.Columns == nil {
		for column := range t.width {
			if column != weights && !t.isIndex(column) && (t.Names == nil || !isWeight(t.Names[column]) || weights == noColumn) {
				coordinates = append(coordinates, column)
			}
		}
	}
	return coordinates, weights, nil
}

// list shows names in a message.
func list(names []string) string {
	var shown []string
	for _, name := range names[:min(len(names), 12)] {
		shown = append(shown, quote(name))
	}
	if more := len(names) - len(shown); more > 0 {
		shown = append(shown, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(shown, ", ")
}
