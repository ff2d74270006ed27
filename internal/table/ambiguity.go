package table

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// manyRows is more than people type. In a longer table, a pattern that pandas or R would leave is no accident.
const manyRows = 10

const weightsFlag = "give --weights last or --weights none"

// ambiguity reports a table that could be read in two ways.
func (t *Table) ambiguity(s Selection, coordinates []int) error {
	switch {
	case t.counting && (t.pandasFloats() || t.width > 2 && t.Rows() > manyRows):
		return fmt.Errorf("%s: %s may be a point or the header that pandas writes for an array: give --header yes or --header no",
			t.Where(0), quote(strings.Join(t.cells[:t.width], ",")))
	case s.Columns != nil || len(coordinates) < 2:
	case (t.width > 2 || t.Names != nil) && t.mayBeIndex(coordinates[0], coordinates[1]):
		return fmt.Errorf("%s: %s counts the rows, so it may be an index or a coordinate: choose the coordinates with --columns",
			t.File, t.title(coordinates[0]))
	case s.Weights != "" || namesWeights(t.Names):
	case t.Names != nil:
		return t.unnamedWeights(coordinates)
	case t.width == 2 && t.lines != nil:
		hint := ""
		if t.pairs {
			hint = ", or --decimal comma for one column with decimal commas"
		} else if t.mayBeIndex(0, 1) {
			hint = ", or --columns 2 if the first is an index"
		}
		return fmt.Errorf("%s: two columns without a header are ambiguous, as the second may hold weights or a coordinate: %s%s", t.File, weightsFlag, hint)
	case t.probabilities(t.width - 1):
		return fmt.Errorf("%s: the last column is ambiguous, as it has no name and sums to 1: %s", t.File, weightsFlag)
	}
	return nil
}

// unnamedWeights reports a coordinate whose name suggests weights, as dplyr's "n" and scikit-learn's "sample_weight" do.
func (t *Table) unnamedWeights(coordinates []int) error {
	for _, column := range coordinates {
		name := stem(t.Names[column])
		ending := name[strings.LastIndexAny(name, " _.")+1:]
		if isWeight(ending) && strings.HasPrefix(strings.TrimPrefix(name, "."), "log") {
			return fmt.Errorf("%s: %s may hold logarithms of weights: exponentiate them, or choose the coordinates with --columns", t.File, t.title(column))
		}
		if isWeight(ending) || mayBeWeight(ending) || slices.Contains([]string{"n", "density", "percent", "share"}, name) ||
			(name == "p" || name == "w") && t.probabilities(column) {
			return t.doubtfulWeights(column)
		}
	}
	return nil
}

// mayBeIndex reports a column of text that counts the rows, and has no name or an index's. R names it
// X when it reads its own file back. Without names, the next column tells a machine's table from a typed one.
func (t *Table) mayBeIndex(column, next int) bool {
	if t.lines == nil || t.Rows() < 3 || !t.countsRows(column) {
		return false
	}
	if t.Names == nil {
		return t.Rows() > manyRows || slices.ContainsFunc(t.texts(next), func(cell string) bool { return strings.ContainsAny(cell, ".,") })
	}
	switch stem(t.Names[column]) {
	case "sample", "obs", "observation", "idx", "no", "no.", "nr", "step", "iter", "trial", "rownames":
		return true
	}
	return t.Names[column] == "X" && t.cell(0, column) == "1" && !slices.Contains(t.Names, "Y")
}

// countsRows reports that a column holds 0, 1, 2, ... or 1, 2, 3, ...
func (t *Table) countsRows(column int) bool {
	from := slices.Index([]string{"0", "1"}, t.cell(0, column))
	for row := range t.Rows() {
		if from < 0 || t.cell(row, column) != strconv.Itoa(from+row) {
			return false
		}
	}
	return true
}

// pandasFloats reports that the rows below the first are written as pandas
// writes floats, and not as they would be typed below a first row of integers.
func (t *Table) pandasFloats() bool {
	machine := t.width > 2 || t.Rows() > manyRows
	for _, cell := range t.cells[t.width:] {
		if !strings.ContainsAny(cell, ".,e") {
			return false
		}
		machine = machine || strings.HasSuffix(cell, ".0") || len(cell) > 14
	}
	return machine && t.Rows() > 2
}

// probabilities reports a column of numbers from 0 up to but not including 1, with sum 1.
func (t *Table) probabilities(column int) bool {
	sum := 0.0
	for row := range t.Rows() {
		n, err := t.number(row, column)
		if sum += n.float; err != nil || n.float < 0 || n.float >= 1 || sum > 2 {
			return false
		}
	}
	return math.Abs(sum-1) < 1e-6
}
