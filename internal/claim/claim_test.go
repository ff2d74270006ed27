package claim

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func claimWith(expected Verdict, verdicts ...Verdict) Claim {
	c := Claim{ID: "c", Expected: expected}
	for _, v := range verdicts {
		c.Evidence = append(c.Evidence, Evidence{Verdict: v})
	}
	return c
}

func TestDecide(t *testing.T) {
	for name, test := range map[string]struct {
		claim        Claim
		want         Verdict
		contradicted bool
	}{
		"the strongest stands":           {claimWith(Proved, Supported, Proved, Certified), Proved, false},
		"a proof hides no failed check":  {claimWith(Proved, Proved, Inconclusive, Refuted), Refuted, true},
		"nor an inconclusive one":        {claimWith(Proved, Proved, Inconclusive), Inconclusive, false},
		"no evidence":                    {claimWith(Supported), Inconclusive, false},
		"a control that is caught":       {claimWith(Refuted, Refuted, Refuted), Refuted, false},
		"a control that passes one test": {claimWith(Refuted, Refuted, Supported), Supported, true},
	} {
		if test.claim.Decide(); test.claim.Verdict != test.want || test.claim.Contradicted() != test.contradicted {
			t.Errorf("%s: got %s, contradicted %v", name, test.claim.Verdict, test.claim.Contradicted())
		}
	}
}

func TestMergePoolsWhatSharesAnID(t *testing.T) {
	part := func(verdict Verdict, text string) Findings {
		c := claimWith(verdict, verdict)
		c.Statement, c.Hypotheses = text, []string{"shared", text}
		return Findings{[]Claim{c}, []Figure{{ID: "f", Panels: []Panel{{Title: text}}}}, []Table{{ID: "t", Rows: [][]string{{text}}}}}
	}
	merged := claimWith(Conditional, Supported, Conditional)
	merged.Statement, merged.Hypotheses, merged.Verdict = "a", []string{"shared", "a", "b"}, Conditional
	want := Findings{[]Claim{merged}, []Figure{{ID: "f", Panels: []Panel{{Title: "a"}, {Title: "b"}}}}, []Table{{ID: "t", Rows: [][]string{{"a"}, {"b"}}}}}
	if diff := cmp.Diff(want, Merge(part(Supported, "a"), part(Conditional, "b"))); diff != "" {
		t.Error(diff)
	}
}

func TestAPrintedIntervalIsRoundedOutward(t *testing.T) {
	if got := (Estimate{2.5741, 2.5429, 2.6051}).String(); got != "2.574 [2.542, 2.606]" {
		t.Error(got)
	}
}
