// Package proof turns the Coq development into evidence for claims.
//
// It needs no Coq: the record of the last audit vouches for the embedded
// sources, provided that its hash is theirs. If it is not, nothing is proved.
package proof

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/proofs"
)

// Options says how far to trust the record.
type Options struct {
	// Recheck builds and audits the proofs now, as "make proofs" does, and
	// ignores the record. It needs Coq and takes minutes.
	Recheck bool
	// Progress, if not nil, gets a line at each stage of a recheck.
	Progress io.Writer
}

// IDs lists the claims that [Findings] returns, in order.
func IDs() []string {
	ids := make([]string, len(results))
	for i, r := range results {
		ids[i] = r.ID
	}
	return ids
}

// Findings returns every claim that Coq proves or refutes. A failed recheck is
// inconclusive evidence; a recheck without Coq is an error.
func Findings(ctx context.Context, o Options) (claim.Findings, error) {
	return findings(ctx, o, proofs.Sources, proofs.Record, results)
}

func findings(ctx context.Context, o Options, sources fs.FS, record string, results []result) (claim.Findings, error) {
	var s standing
	var err error
	if o.Recheck {
		s, err = rechecked(ctx, sources, o.Progress)
	} else {
		s, err = recorded(sources, record)
	}
	if err != nil {
		return claim.Findings{}, err
	}
	text, err := readText(sources)
	if err != nil {
		return claim.Findings{}, err
	}
	var all claim.Findings
	for _, r := range results {
		c, err := r.toClaim(text, s)
		if err != nil {
			return claim.Findings{}, fmt.Errorf("claim %s: %w", r.ID, err)
		}
		all.Claims = append(all.Claims, c)
	}
	return all, nil
}

// result is a claim with the Coq statements that settle it. Its expected
// verdict is the one that they give. Where package lemma words the claim, it has
// only the hypotheses that the proof adds.
type result struct {
	claim.Claim
	theorems []theorem
	// assumes names the Coq definitions that are quoted as hypotheses.
	assumes []string
}

// theorem points to one statement in Statements.v.
type theorem struct {
	name string
	// says is the statement in a sentence.
	says string
	// with names the definitions and examples that are quoted after it.
	with []string
}

func (r result) toClaim(text coqText, s standing) (claim.Claim, error) {
	c := r.Claim
	c.Hypotheses = slices.Clone(c.Hypotheses)
	for _, name := range r.assumes {
		d, err := text.find(name)
		if err != nil {
			return c, err
		}
		c.Hypotheses = append(c.Hypotheses, fmt.Sprintf("Assumed, in the words of %s: %s", place(d), strings.Join(strings.Fields(d.Text), " ")))
	}
	for _, t := range r.theorems {
		e, err := t.evidence(r.Expected, text, s)
		if err != nil {
			return c, err
		}
		c.Evidence = append(c.Evidence, e)
	}
	c.Decide()
	return c, nil
}

func (t theorem) evidence(verdict claim.Verdict, text coqText, s standing) (claim.Evidence, error) {
	statement, err := text.find(t.name)
	if err != nil {
		return claim.Evidence{}, err
	}
	e := claim.Evidence{
		Kind:   claim.Proof,
		Rule:   "coqc and coqchk accept the proof, and it rests only on the axioms in proofs/axioms.txt.",
		Replay: "make proofs",
	}
	if e.Detail, err = text.quote(slices.Concat([]string{t.name}, t.with)); err != nil {
		return e, err
	}
	if _, ok := s.proved[t.name]; ok {
		e.Verdict = verdict
		e.Summary = fmt.Sprintf("%s This is %s, %s. %s", t.says, t.name, place(statement), s.provenance)
		return e, nil
	}
	e.Verdict = claim.Inconclusive
	e.Summary = fmt.Sprintf("No audit covers %s, %s. %s", t.name, place(statement), s.provenance)
	e.Detail = strings.TrimSpace(e.Detail + "\n\n" + s.log)
	return e, nil
}
