package report

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/mitchellh/go-wordwrap"

	"github.com/mixbound/mixbound/internal/claim"
)

const terminalWidth = 100

// Terminal prints a line for each claim, its evidence below it, and then a
// tally. It adds the detail and the replay command where there is something to
// look into: evidence that is against expectation or inconclusive, or a
// counterexample found by search.
func Terminal(w io.Writer, claims []claim.Claim) {
	idWidth := 0
	for _, c := range claims {
		idWidth = max(idWidth, utf8.RuneCountInString(c.ID))
	}
	for _, c := range claims {
		note := string(outcomeOf(c))
		if outcomeOf(c) == against {
			note = strings.ToUpper(note)
		}
		if outcomeOf(c) != asExpected {
			note += fmt.Sprintf(" (expected: %s)", c.Expected)
		}
		fmt.Fprintf(w, "%-*s  %-12s  %s\n", idWidth, c.ID, c.Verdict, note)
		printWrapped(w, "  ", "  ", c.Statement)
		for _, e := range c.Evidence {
			printEvidence(w, c, e)
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w, tally(claims))
}

func printEvidence(w io.Writer, c claim.Claim, e claim.Evidence) {
	const indent = "      "
	kind := string(e.Kind)
	if e.Verdict != c.Verdict {
		kind += ", " + string(e.Verdict)
	}
	printWrapped(w, "  - ", "    ", kind+": "+e.Summary)
	if e.Rule != "" {
		printWrapped(w, "    rule: ", indent+"    ", e.Rule)
	}
	searched := e.Kind == claim.Exact && e.Verdict == claim.Refuted && e.Cases > 0
	if !troubling(c, e) && !searched {
		return
	}
	for line := range strings.Lines(e.Detail) {
		fmt.Fprintln(w, strings.TrimRight(indent+line, " \n"))
	}
	if e.Replay != "" {
		fmt.Fprintln(w, "    replay:", e.Replay) // unwrapped, so that it can be pasted
	}
}

// printWrapped starts the first line with first, and the others with rest.
func printWrapped(w io.Writer, first, rest, text string) {
	wrapped := wordwrap.WrapString(text, uint(terminalWidth-len(rest)))
	fmt.Fprintln(w, first+strings.ReplaceAll(wrapped, "\n", "\n"+rest))
}
