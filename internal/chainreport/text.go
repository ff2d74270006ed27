package chainreport

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
)

// The text shows every step of a run up to maxRows, and the curve from each
// start for up to maxStarts states. JSON always holds everything.
const (
	maxRows   = 200
	maxStarts = 8
)

// Write prints the report for a reader.
func (r *Report) Write(w io.Writer) {
	reversible := map[bool]string{true: "reversible", false: "not reversible"}[r.Reversible]
	period := "aperiodic"
	if r.Period > 1 {
		period = fmt.Sprint("period ", r.Period)
	}
	fmt.Fprintf(w, "States: %d, %s, %s.\n", r.States, reversible, period)
	fmt.Fprintln(w, "KR distance to stationarity: a(n) averages over the starting point, A(n) over the starting state.")

	t := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	r.writeCurves(t)
	last := r.Average.Len() - 1
	fmt.Fprintf(t, "\nstart\tstationary\tdistance at step %d\tbelow %g at step\n", last, r.Eps)
	line := func(name, mass string, curve Values, c Crossing) {
		if curve.Len() > 0 {
			fmt.Fprintf(t, "%s\t%s\t%s\t%s\n", name, mass, curve.text(last), c.text(last))
		}
	}
	line("a(n)", "", r.Average, r.BelowEps.Average)
	line("A(n)", "", r.AverageState, r.BelowEps.AverageState)
	for z, curve := range r.FromState {
		line(r.stateName(z), r.Stationary.text(z), curve, r.BelowEps.FromState[z])
	}
	for x, curve := range r.FromPoint {
		line(fmt.Sprint("point ", x), r.StationaryPoints.text(x), curve, r.BelowEps.FromPoint[x])
	}
	_ = t.Flush() // the error of a builder or a terminal is not worth handling

	if last > maxRows || r.States > maxStarts || strings.HasPrefix(r.AverageState.text(last), "≈") {
		fmt.Fprintln(w, "\n--json gives every step from every start, with all its digits.")
	}
}

func (r *Report) writeCurves(w io.Writer) {
	header, curves := []string{"step", "a(n)", "A(n)"}, []Values{r.Average, r.AverageState}
	if r.States <= maxStarts {
		for z, curve := range r.FromState {
			header, curves = append(header, "from "+r.stateName(z)), append(curves, curve)
		}
	}
	fmt.Fprintf(w, "\n%s\n", strings.Join(header, "\t"))
	last, stride := r.Average.Len()-1, 1
	for last > maxRows*stride {
		stride *= 10
	}
	for n := range last + 1 {
		if n%stride != 0 && n != last && n > 10 {
			continue
		}
		cells := []string{strconv.Itoa(n)}
		for _, curve := range curves {
			cells = append(cells, curve.text(n))
		}
		fmt.Fprintln(w, strings.Join(cells, "\t"))
	}
}

func (r *Report) stateName(z int) string {
	if r.Labels == nil || r.Labels[z] == strconv.Itoa(z) {
		return fmt.Sprint("state ", z)
	}
	label := strings.Join(strings.FieldsFunc(r.Labels[z], func(c rune) bool { return !unicode.IsGraphic(c) }), " ")
	return fmt.Sprintf("state %d (%.30s)", z, label)
}

func (c Crossing) text(last int) string {
	switch {
	case c.First == nil:
		return fmt.Sprint("not by ", last)
	case c.Stays == nil:
		return fmt.Sprintf("%d, but not at %d", *c.First, last)
	case *c.Stays != *c.First:
		return fmt.Sprintf("%d, and stays from %d", *c.First, *c.Stays)
	}
	return strconv.Itoa(*c.First)
}
