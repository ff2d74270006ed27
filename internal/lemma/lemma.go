// Package lemma turns the exact checks of the paper's lemmas, and of the
// counterexamples to tempting variants, into claims with evidence.
package lemma

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/mixbound/mixbound/checks"
	"github.com/mixbound/mixbound/fixtures"
	"github.com/mixbound/mixbound/internal/claim"
)

// DefaultCases is the number of cases for each property in "mixbound check".
const DefaultCases = 1000

// maxCases is a few hours' work for one core.
const maxCases = 1_000_000

// Options says what to check, and how hard.
type Options struct {
	Seed uint64
	// Cases is the number of cases for each property of a true claim. Findings
	// do not depend on Workers.
	Cases, Workers int
	// Only names the claims to check. If it is empty, all are checked.
	Only []string
	// Progress, if not nil, is told of finished work, one call at a time.
	Progress func(done, total int)
}

// IDs returns the IDs of the claims, in the order of their findings.
func IDs() []string {
	var ids []string
	for _, c := range statements() {
		ids = append(ids, c.ID)
	}
	return ids
}

// Findings checks the claims and decides them. If any counterexample is among
// them, the findings hold the figure "counterexamples".
func Findings(ctx context.Context, o Options) (claim.Findings, error) {
	return findings(ctx, checks.Oracle(), o)
}

func findings(ctx context.Context, subject checks.Subject, o Options) (claim.Findings, error) {
	if err := o.validate(); err != nil {
		return claim.Findings{}, err
	}
	counterexamples, err := fixtures.Counterexamples()
	if err != nil {
		return claim.Findings{}, err
	}
	evidence := map[string][]claim.Evidence{}
	var panels []claim.Panel
	for _, c := range counterexamples {
		if o.skips(c.Claim) {
			continue
		}
		refutations, err := checks.Refute(ctx, subject, c)
		evidence[c.Claim] = []claim.Evidence{counterexampleEvidence(c, refutations, err)}
		if draw, ok := panelOf[c.Claim]; ok && err == nil {
			panels = append(panels, draw(c.Instances, refutations))
		}
	}

	properties := slices.DeleteFunc(slices.Concat(checks.Lemmas(), checks.Searches()), func(p checks.Property) bool { return o.skips(p.Claim) })
	results, err := checks.Run(ctx, subject, properties, checks.Options{Seed: o.Seed, Cases: o.Cases, Workers: o.Workers, Progress: o.Progress})
	if err != nil {
		return claim.Findings{}, err
	}
	for _, r := range results {
		evidence[r.Property.Claim] = append(evidence[r.Property.Claim], propertyEvidence(r, o))
	}

	f := claim.Findings{Claims: slices.DeleteFunc(statements(), func(c claim.Claim) bool { return o.skips(c.ID) })}
	for i := range f.Claims {
		f.Claims[i].Evidence = evidence[f.Claims[i].ID]
		f.Claims[i].Decide()
	}
	if len(panels) > 0 {
		f.Figures = []claim.Figure{figure(panels)}
	}
	return f, nil
}

func (o Options) validate() error {
	if o.Cases < 1 || o.Cases > maxCases {
		return fmt.Errorf("--cases must be from 1 to %d, not %d", maxCases, o.Cases)
	}
	for _, id := range o.Only {
		if !slices.Contains(IDs(), id) {
			return fmt.Errorf("no exact check has the ID %q; the IDs are %s", id, strings.Join(IDs(), ", "))
		}
	}
	return nil
}

func (o Options) skips(id string) bool { return len(o.Only) > 0 && !slices.Contains(o.Only, id) }
