package measurement

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/mixbound/mixbound/internal/claim"
)

func numberText(x *float64) string {
	if x == nil {
		return "none"
	}
	return fmt.Sprintf("%.4g", *x)
}

func estimateText(e *claim.Estimate) string {
	if e == nil {
		return "not found"
	}
	return e.String()
}

// Print writes the summary as text.
func (s *Summary) Print(w *strings.Builder) {
	fmt.Fprintf(w, "%s on the target %s, ell = %g (optimum %s), seed %d. Intervals are at 99%%.\n",
		s.label(), s.Target, s.Ell, numberText(s.OptimalEll), s.Seed)
	if s.Density != nil {
		s.Density.print(w)
	}
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	row := func(name, limit string, cell func(*Summary) string) {
		fmt.Fprintf(table, "  %s\t", name)
		for _, side := range s.sides() {
			fmt.Fprintf(table, "%s\t", cell(side))
		}
		fmt.Fprintln(table, limit)
	}
	for i, run := range s.Runs {
		how := "every coordinate"
		if run.Reduced {
			how = "two-number reduction"
		}
		if run.Gradients > 0 {
			how += fmt.Sprintf(", %d gradients a step", run.Gradients)
		}
		fmt.Fprintf(table, "\nd = %d (%s, %.2g updates)\n", run.Dim, how, float64(run.Updates))
		row("", "limit", (*Summary).label)
		row("acceptance", numberText(run.PredictedAcceptance), func(s *Summary) string { return s.Runs[i].Acceptance.String() })
		row(fmt.Sprintf("N(%g)", s.Eps), numberText(run.PredictedIterations), func(s *Summary) string { return estimateText(s.Runs[i].Iterations) })
		for column, side := range s.sides() {
			for _, p := range side.Runs[i].Curve {
				fmt.Fprintf(table, "  a(%d)\t%s%v\t\n", p.Step, strings.Repeat("\t", column), p.Estimate)
			}
		}
		for _, p := range run.StateCurve {
			fmt.Fprintf(table, "  A(%d)\t%v\n", p.Step, p.Estimate)
		}
	}
	if len(s.Runs) > 1 {
		fmt.Fprintln(table, "\nOver these dimensions")
		row("", "limit", (*Summary).label)
		row("exponent", numberText(s.PredictedExponent), func(s *Summary) string { return estimateText(s.Exponent) })
	}
	_ = table.Flush() // a strings.Builder cannot fail
}

func (d *Density) print(w *strings.Builder) {
	fmt.Fprintf(w, "\nI = %s, K = %s. The paper's hypotheses, checked numerically:\n", numberText(d.I), numberText(d.K))
	for _, h := range d.Hypotheses {
		if h.Holds {
			fmt.Fprintf(w, "  ok      %s\n", h.Statement)
		} else {
			fmt.Fprintf(w, "  FAILS   %s: %s. The limit of %s is not assured.\n", h.Statement, h.Failure, h.NeededBy)
		}
	}
}
