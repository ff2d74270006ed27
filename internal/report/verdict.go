package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/mixbound/mixbound/internal/claim"
)

// meaning explains a verdict to a reader.
type meaning struct {
	Verdict claim.Verdict
	Text    string
}

// meanings lists the verdicts, the strongest first.
var meanings = []meaning{
	{claim.Proved, "A theorem under the stated hypotheses, machine-checked by Coq."},
	{claim.Conditional, "Machine-checked by Coq, given a cited theorem that is assumed and not proved here."},
	{claim.Certified, "True in exact arithmetic on every instance tried. Not a proof."},
	{claim.Supported, "Measured: a simulation passed a decision rule fixed before the run. Not a proof."},
	{claim.Refuted, "Shown false, by a counterexample or by a statistical test."},
	{claim.Inconclusive, "Too little evidence to say."},
}

func rank(v claim.Verdict) int {
	return slices.IndexFunc(meanings, func(m meaning) bool { return m.Verdict == v })
}

// outcome is how a verdict compares with the expected one.
type outcome string

const (
	against    outcome = "against expectation"
	undecided  outcome = "undecided"
	weaker     outcome = "weaker than expected"
	asExpected outcome = "as expected"
)

func outcomeOf(c claim.Claim) outcome {
	switch {
	case c.Contradicted():
		return against
	case c.Verdict == claim.Inconclusive:
		return undecided
	case c.Verdict.Holds() && rank(c.Verdict) > rank(c.Expected):
		return weaker
	}
	return asExpected
}

func contradicted(claims []claim.Claim) bool {
	return slices.ContainsFunc(claims, func(c claim.Claim) bool { return c.Contradicted() })
}

// troubling reports whether e is inconclusive or against what is expected of c.
func troubling(c claim.Claim, e claim.Evidence) bool {
	c.Verdict = e.Verdict
	return c.Contradicted() || e.Verdict == claim.Inconclusive
}

// where returns the claims that pass a test.
func where(claims []claim.Claim, keep func(claim.Claim) bool) []claim.Claim {
	return slices.DeleteFunc(slices.Clone(claims), func(c claim.Claim) bool { return !keep(c) })
}

// group is one kind of claim.
type group struct {
	ID, Title, Introduction string
	Claims                  []claim.Claim
}

// groups sorts claims by kind, keeping their order and leaving out empty kinds.
func groups(claims []claim.Claim) []group {
	return slices.DeleteFunc([]group{
		{
			"paper", "The paper’s claims, and related results", "What the paper states or relies on, and what this project adds to it: each entry’s place says which. Each is expected to hold.",
			where(claims, func(c claim.Claim) bool { return !c.Control && c.Expected != claim.Refuted }),
		},
		{
			"false", "Tempting statements that are false", "Statements that a reader might take from the paper. Each is expected to be refuted, which shows where a hypothesis is needed.",
			where(claims, func(c claim.Claim) bool { return !c.Control && c.Expected == claim.Refuted }),
		},
		{
			"controls", "Negative controls", "Faults planted on purpose. Each must be refuted, which shows that the checks can fail.",
			where(claims, func(c claim.Claim) bool { return c.Control }),
		},
	}, func(g group) bool { return len(g.Claims) == 0 })
}

// tally counts the verdicts and the outcomes in one line.
func tally(claims []claim.Claim) string {
	if len(claims) == 0 {
		return "No claims."
	}
	var verdicts []string
	for _, m := range meanings {
		if n := len(where(claims, func(c claim.Claim) bool { return c.Verdict == m.Verdict })); n > 0 {
			verdicts = append(verdicts, fmt.Sprintf("%d %s", n, m.Verdict))
		}
	}
	return fmt.Sprintf("%s: %s. %s", count(len(claims), "claim"), strings.Join(verdicts, ", "), outcomes(claims))
}

// outcomes says in a sentence how many verdicts are not as expected.
func outcomes(claims []claim.Claim) string {
	var parts []string
	for _, o := range []outcome{against, undecided, weaker} {
		if n := len(where(claims, func(c claim.Claim) bool { return outcomeOf(c) == o })); n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, o))
		}
	}
	if parts == nil {
		return "All as expected."
	}
	if !contradicted(claims) {
		parts = append(parts, "none "+string(against))
	}
	return strings.Join(parts, ", ") + "."
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// cases says how many instances were tried, or nothing if none were counted.
func cases(e claim.Evidence) string {
	switch {
	case e.Cases == 0:
		return ""
	case e.NonTrivial == 0:
		return count(e.Cases, "case")
	}
	return fmt.Sprintf("%s, %d non-trivial", count(e.Cases, "case"), e.NonTrivial)
}

// interval writes an estimate with enough digits to tell the ends of its interval apart.
func interval(e claim.Estimate) string {
	digits := 4
	if needed := math.Log10(max(math.Abs(e.Low), math.Abs(e.High))/(e.High-e.Low)) + 2; needed > 4 && needed < 17 {
		digits = int(math.Ceil(needed))
	}
	format := func(x float64) string {
		return strings.NewReplacer("+Inf", "∞", "-Inf", "−∞").Replace(strconv.FormatFloat(x, 'g', digits, 64))
	}
	return fmt.Sprintf("%s (99%% interval %s to %s)", format(e.Estimate), format(e.Low), format(e.High))
}
