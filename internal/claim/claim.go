// Package claim is the vocabulary between the checks and the report: claims,
// the evidence for them, and the rule that turns evidence into a verdict.
//
// All text here is plain Unicode, such as "a(n) ≤ A(n)". Renderers escape it.
package claim

import "slices"

// Verdict says whether a claim holds, and how strongly.
type Verdict string

// The verdicts. The first four say that the claim holds, strongest first.
const (
	Proved       Verdict = "proved"       // by Coq
	Conditional  Verdict = "conditional"  // by Coq, given a cited theorem
	Certified    Verdict = "certified"    // exactly, on the instances tried
	Supported    Verdict = "supported"    // by simulation, or numerically
	Refuted      Verdict = "refuted"      // shown false
	Inconclusive Verdict = "inconclusive" // too little data to say
)

// byStrength lists the verdicts under which a claim holds, strongest first.
var byStrength = []Verdict{Proved, Conditional, Certified, Supported}

// Holds reports whether v says that a claim is true.
func (v Verdict) Holds() bool { return slices.Contains(byStrength, v) }

// stronger returns the stronger of two verdicts that hold.
func stronger(a, b Verdict) Verdict {
	if slices.Index(byStrength, b) < slices.Index(byStrength, a) {
		return b
	}
	return a
}

// Kind names the method behind a piece of evidence.
type Kind string

// The kinds of evidence.
const (
	Proof       Kind = "proof"
	Exact       Kind = "exact"
	Statistical Kind = "statistical"
	Numerical   Kind = "numerical" // in float64, with no simulation
)

// Evidence is the outcome of one proof, exact check or statistical test.
type Evidence struct {
	Kind    Kind    `json:"kind"`
	Verdict Verdict `json:"verdict"`
	// Summary says in a sentence what was found.
	Summary string `json:"summary"`
	// Rule is the decision rule, fixed before the run.
	Rule     string    `json:"rule,omitempty"`
	Estimate *Estimate `json:"estimate,omitempty"`
	// Margin is how many standard errors the estimate of a statistical test
	// could move before the verdict would change.
	Margin float64 `json:"margin,omitempty"`
	// Cases counts the instances tried, and NonTrivial those that could have failed.
	Cases      int `json:"cases,omitempty"`
	NonTrivial int `json:"non_trivial,omitempty"`
	// Detail is preformatted: a shrunk case, or the text of a Coq statement.
	Detail string `json:"detail,omitempty"`
	// Replay is the command that gives this evidence again.
	Replay string `json:"replay,omitempty"`
}

// Claim is a statement with the evidence for or against it.
type Claim struct {
	ID        string `json:"id"`
	Statement string `json:"statement"`
	// Headline, if any, puts the claim in words for the report's opening summary.
	Headline string `json:"-"`
	// Place says where the paper makes the claim, by content and not by number.
	Place      string   `json:"place"`
	Hypotheses []string `json:"hypotheses,omitempty"`
	// Note is what a referee should be told about the claim, if anything.
	Note string `json:"note,omitempty"`
	// Control marks a negative control: a planted fault that the suite must catch.
	Control bool `json:"control,omitempty"`
	// Essential marks a claim that even the quick profile must decide.
	Essential bool `json:"-"`
	// Deferred marks a claim that the quick profile has left to a longer run, as it may.
	Deferred bool `json:"-"`
	// Verdict is set by Decide.
	Verdict  Verdict    `json:"verdict"`
	Expected Verdict    `json:"expected"`
	Evidence []Evidence `json:"evidence"`
}

// Decide sets the verdict from the evidence. Evidence against the expected
// verdict outranks everything, so a proof never hides a failed check; next
// comes inconclusive evidence; otherwise the strongest evidence stands.
func (c *Claim) Decide() {
	c.Verdict = Inconclusive
	if len(c.Evidence) == 0 {
		return
	}
	if i := slices.IndexFunc(c.Evidence, func(e Evidence) bool { return c.against(e.Verdict) }); i >= 0 {
		c.Verdict = c.Evidence[i].Verdict
		return
	}
	if slices.ContainsFunc(c.Evidence, func(e Evidence) bool { return e.Verdict == Inconclusive }) {
		return
	}
	c.Verdict = c.Evidence[0].Verdict
	for _, e := range c.Evidence {
		c.Verdict = stronger(c.Verdict, e.Verdict)
	}
}

// Contradicted reports whether the verdict is the opposite of the expected one.
func (c *Claim) Contradicted() bool { return c.against(c.Verdict) }

func (c *Claim) against(v Verdict) bool {
	return v != Inconclusive && v.Holds() != c.Expected.Holds()
}
