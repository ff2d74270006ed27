package report_test

import (
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/report"
)

func ExampleTerminal() {
	findings := claim.Merge(claim.Findings{Claims: []claim.Claim{{
		ID: "kr-below-tv", Statement: "KR is at most TV.", Expected: claim.Certified,
		Evidence: []claim.Evidence{{
			Kind: claim.Exact, Verdict: claim.Certified, Summary: "It held in 500 cases.", Rule: "One violation refutes.",
		}},
	}}})
	report.Terminal(os.Stdout, findings.Claims)
	// Output:
	// kr-below-tv  certified     as expected
	//   KR is at most TV.
	//   - exact: It held in 500 cases.
	//     rule: One violation refutes.
	//
	// 1 claim: 1 certified. All as expected.
}

func TestTerminalOutcomes(t *testing.T) {
	for _, test := range []struct {
		expected, found claim.Verdict
		kind            claim.Kind
		cases           int
		outcome         string
		detailed        bool
	}{
		{claim.Proved, claim.Proved, claim.Proof, 0, "  as expected", false},
		{claim.Certified, claim.Proved, claim.Proof, 0, "  as expected", false},
		{claim.Proved, claim.Certified, claim.Exact, 9, "weaker than expected (expected: proved)", false},
		{claim.Certified, claim.Refuted, claim.Exact, 1, "AGAINST EXPECTATION (expected: certified)", true},
		{claim.Refuted, claim.Supported, claim.Statistical, 0, "AGAINST EXPECTATION (expected: refuted)", true},
		{claim.Refuted, claim.Inconclusive, claim.Statistical, 0, "undecided (expected: refuted)", true},
		{claim.Refuted, claim.Refuted, claim.Exact, 0, "  as expected", false},
		{claim.Refuted, claim.Refuted, claim.Exact, 9, "  as expected", true},
		{claim.Refuted, claim.Refuted, claim.Statistical, 9, "  as expected", false},
	} {
		c := claim.Claim{Expected: test.expected, Evidence: []claim.Evidence{
			{Kind: test.kind, Verdict: test.found, Cases: test.cases, Detail: "the case", Replay: "the command"},
		}}
		c.Decide()
		var out strings.Builder
		report.Terminal(&out, []claim.Claim{c})
		got := out.String()
		if !strings.Contains(got, test.outcome+"\n") || strings.Contains(got, "the case\n    replay: the command\n") != test.detailed {
			t.Errorf("%+v gives\n%s", test, got)
		}
	}
}

func TestTerminalWrapsAllButCommands(t *testing.T) {
	var out strings.Builder
	report.Terminal(&out, sample().Claims)
	lines := strings.Split(strings.TrimSpace(out.String()), "\n")
	for _, line := range lines[:len(lines)-1] {
		if utf8.RuneCountInString(line) > 100 && !strings.HasPrefix(line, "    replay: ") {
			t.Errorf("too long: %s", line)
		}
	}
	want := "45 claims: 1 proved, 1 conditional, 1 certified, 38 supported, 3 refuted, 1 inconclusive. " +
		"1 against expectation, 1 undecided, 1 weaker than expected."
	if got := lines[len(lines)-1]; got != want {
		t.Errorf("the tally is %q", got)
	}
}
