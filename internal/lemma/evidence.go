package lemma

import (
	"fmt"
	"strings"

	"github.com/mixbound/mixbound/checks"
	"github.com/mixbound/mixbound/fixtures"
	"github.com/mixbound/mixbound/internal/claim"
)

func propertyEvidence(r checks.Result, o Options) claim.Evidence {
	p := r.Property
	e := claim.Evidence{
		Kind: claim.Exact, Verdict: claim.Inconclusive, Cases: r.Cases, NonTrivial: r.NonTrivial,
		Rule:   fmt.Sprintf("No case fails, and at least %d are non-trivial: %s.", checks.MinNonTrivial, p.NonTrivial),
		Replay: fmt.Sprintf("mixbound check --seed %d --cases %d --only %s", o.Seed, o.Cases, p.Claim),
	}
	if p.Budget > 0 {
		e.Rule = fmt.Sprintf("One of at most %d generated cases fails.", p.Budget)
	}
	switch f := r.Failure; {
	case r.Refuted():
		e.Verdict, e.Detail = claim.Refuted, f.Case
		e.Summary = fmt.Sprintf("Generated case %d refutes that %s. Once it is shrunk, %s.", r.Cases, p.Statement, f.Violation)
	case f != nil:
		e.Summary, e.Detail = fmt.Sprintf("A case could not be evaluated in checking that %s: %v.", p.Statement, f.Err), f.Case
	case p.Budget > 0:
		e.Summary = fmt.Sprintf("None of %d generated cases refutes that %s.", r.Cases, p.Statement)
	case r.Certified():
		e.Verdict = claim.Certified
		e.Summary = fmt.Sprintf("In all %d cases (%d non-trivial), %s.", r.Cases, r.NonTrivial, p.Statement)
	default:
		e.Summary = fmt.Sprintf("Too few cases were non-trivial (%d of %d) to say that %s.", r.NonTrivial, r.Cases, p.Statement)
	}
	return e
}

// counterexampleEvidence repeats the recorded description only if every number
// came out as recorded. A statement that survives an instance has held on it,
// which is evidence against the expected verdict.
func counterexampleEvidence(c fixtures.Counterexample, refutations []checks.Refutation, err error) claim.Evidence {
	e := claim.Evidence{
		Kind: claim.Exact, Verdict: claim.Refuted, Summary: c.Description,
		Rule:   "Every recorded instance is recomputed, gives the recorded values and contradicts the statement.",
		Replay: "mixbound check --only " + c.Claim,
	}
	if err != nil {
		e.Verdict, e.Summary = claim.Inconclusive, fmt.Sprintf("The counterexample could not be recomputed: %v.", err)
		return e
	}
	var violations []string
	for i, r := range refutations {
		switch {
		case r.Violation == "":
			e.Verdict, e.Summary, e.Detail = claim.Certified, fmt.Sprintf("The statement holds on recorded instance %d, which should refute it.", i+1), r.Mismatch
			return e
		case r.Mismatch != "":
			e.Verdict, e.Summary = claim.Inconclusive, fmt.Sprintf("In recorded instance %d, %s.", i+1, r.Mismatch)
		}
		violations = append(violations, r.Violation)
	}
	e.Detail = strings.Join(violations, "\n")
	return e
}
