// Package chainfile reads the Markov chains that users bring, as JSON or as a
// bare transition table, and builds them exactly or in float64. Every error
// names the file, the line where there is one, and the cause.
package chainfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/mixbound/mixbound/internal/markov"
	"github.com/mixbound/mixbound/internal/table"
)

// maxStates limits the states of a chain, and the points of its space.
const maxStates = 2000

// File is a chain as it was written, with parts that fit together.
type File struct {
	Name string
	// Labels names the states, or is nil.
	Labels []string
	// Observe is the point that each state shows, or nil if each shows its own.
	Observe []int

	// Each part is nil if it is absent. One of points and metric is present, and
	// either transition or else target and proposal.
	points, target, stationary   *row
	metric, transition, proposal []row
}

// row is a list of exact numbers, with its place in the file.
type row struct {
	where   string
	numbers []number
}

// number is what a cell of a table and a value in JSON have in common.
type number interface {
	Rat() *big.Rat
	Float() float64
	Sign() int
	String() string
}

// Parse reads a chain. A table is a transition matrix, and so is a JSON list.
func Parse(name string, data []byte, format table.Format) (*File, error) {
	f := &File{Name: name}
	var err error
	if text, isJSON := asJSON(data); isJSON {
		err = f.readJSON(text)
	} else {
		err = f.readTable(data, format)
	}
	if err == nil {
		err = f.complete()
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

// asJSON tells JSON from a table, which may begin with one "[", as R prints it.
// An object below other text is JSON too, and is then refused as such.
func asJSON(data []byte) ([]byte, bool) {
	text, err := table.Decode(data)
	if err != nil || !utf8.Valid(text[:min(len(text), 1)]) { // a .npy array begins with no character
		return nil, false
	}
	rest, opensList := bytes.CutPrefix(bytes.TrimSpace(text), []byte("["))
	if opensList {
		return text, bytes.HasPrefix(bytes.TrimSpace(rest), []byte("["))
	}
	return text, bytes.HasPrefix(rest, []byte("{")) || bytes.Contains(rest, []byte("\n{"))
}

func (f *File) readTable(data []byte, format table.Format) error {
	t, err := table.Parse(f.Name, data, format)
	if err != nil {
		return err
	}
	if t.Rows() > maxStates+1 {
		return fmt.Errorf("%s: %d rows are more than the limit of %d states", f.Name, t.Rows(), maxStates)
	}
	m, err := t.Matrix()
	if err != nil {
		return err
	}
	for i, cells := range m.Entries {
		r := row{where: m.Where(i), numbers: make([]number, len(cells))}
		for j := range cells {
			r.numbers[j] = &cells[j]
		}
		f.transition = append(f.transition, r)
	}
	if len(m.Labels) == len(m.Entries) {
		f.Labels = m.Labels
	}
	return nil
}

// NameStationary sets the stationary law from the command line, in place of any in the file.
func (f *File) NameStationary(weights []string) error {
	law := &row{where: "--stationary"}
	for _, text := range weights {
		x, err := parseLiteral(text)
		if err != nil {
			return fmt.Errorf("--stationary: %w", err)
		}
		law.numbers = append(law.numbers, x)
	}
	f.stationary = law
	return f.complete()
}

// States returns the number of states.
func (f *File) States() int { return len(f.transition) + len(f.proposal) }

func (f *File) pointCount() int {
	if f.points != nil {
		return len(f.points.numbers)
	}
	return len(f.metric)
}

// kernel returns whichever stochastic matrix the file has, and its name.
func (f *File) kernel() (string, []row) {
	if f.proposal != nil {
		return "proposal", f.proposal
	}
	return "transition", f.transition
}

// complete checks that the parts fit, and puts the points at 0, 1, 2, ... if there are none.
func (f *File) complete() error {
	if err := f.checkParts(); err != nil {
		return fmt.Errorf("%s: %w", f.Name, err)
	}
	name, kernel := f.kernel()
	for i, r := range kernel {
		if err := r.checkWeights(markov.Row(name, i), len(kernel)); err != nil {
			return err
		}
	}
	if err := cmp.Or(f.target.checkWeights("target", len(kernel)), f.stationary.checkWeights("stationary", len(kernel))); err != nil {
		return err
	}
	for i, r := range f.metric {
		if len(r.numbers) != len(f.metric) {
			return fmt.Errorf("%s: metric row %d has %d entries for %d points", r.where, i+1, len(r.numbers), len(f.metric))
		}
	}
	if f.points == nil && f.metric == nil {
		count := f.States()
		if f.Observe != nil {
			count = slices.Max(f.Observe) + 1
		}
		f.points = &row{where: f.Name}
		for x := range count {
			f.points.numbers = append(f.points.numbers, literal{strconv.Itoa(x), float64(x), min(x, 1)})
		}
	}
	if f.points != nil {
		if err := f.points.checkDistinct(); err != nil {
			return err
		}
	}
	if _, err := markov.Observation(f.Observe, f.States(), f.pointCount()); err != nil {
		return fmt.Errorf("%s: %w", f.Name, err)
	}
	return nil
}

func (f *File) checkParts() error {
	switch {
	case f.points != nil && f.metric != nil:
		return errors.New(`give "points" or "metric", not both`)
	case f.transition != nil && f.proposal != nil:
		return errors.New(`give "transition" or "proposal", not both`)
	case f.transition != nil && f.target != nil:
		return errors.New(`"target" goes with "proposal"; the law of a "transition" matrix is named "stationary"`)
	case f.transition == nil && (f.target == nil || f.proposal == nil):
		return errors.New(`a chain needs "transition", or both "target" and "proposal"`)
	case f.target != nil && f.stationary != nil:
		return errors.New(`leave out "stationary": the law of a Metropolis-Hastings chain is its "target"`)
	case f.States() > maxStates:
		return fmt.Errorf("%d states are more than the limit of %d", f.States(), maxStates)
	case f.Labels != nil && len(f.Labels) != f.States():
		return fmt.Errorf("labels has %d entries for %d states", len(f.Labels), f.States())
	}
	return nil
}

// checkWeights accepts an absent row.
func (r *row) checkWeights(name string, states int) error {
	if r == nil {
		return nil
	}
	if len(r.numbers) != states {
		return fmt.Errorf("%s: %s has %d entries for %d states", r.where, name, len(r.numbers), states)
	}
	for j, x := range r.numbers {
		if x.Sign() < 0 {
			return fmt.Errorf("%s: %s has the negative entry %.40s for state %d", r.where, name, x, j)
		}
	}
	return nil
}

func (r *row) checkDistinct() error {
	first := map[string]int{}
	for j, x := range r.rats() {
		if i, seen := first[x.String()]; seen {
			return fmt.Errorf(`%s: points %d and %d are both %.40s: list each point once, and use "observe" to let states share one`, r.where, i, j, r.numbers[j])
		}
		first[x.String()] = j
	}
	return nil
}
