package pipeline

import (
	"context"
	"testing"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/lemma"
	"github.com/mixbound/mixbound/internal/proof"
	"github.com/mixbound/mixbound/internal/study"
)

func TestOnlyTheQuickProfileMayLackSimulations(t *testing.T) {
	for _, c := range []struct {
		profile          study.Profile
		kind             claim.Kind
		essential, fails bool
	}{
		{study.Quick, claim.Statistical, false, false},
		{study.Quick, claim.Statistical, true, true},
		{study.Quick, claim.Exact, false, true},
		{study.Quick, claim.Proof, false, true},
		{study.Standard, claim.Statistical, false, true},
	} {
		r := toyRelease()
		r.sources = []source{{ids: []string{"open"}, findings: func(context.Context, Request, Options) (claim.Findings, error) {
			evidence := []claim.Evidence{{Kind: c.kind, Verdict: claim.Inconclusive}}
			return claim.Findings{Claims: []claim.Claim{{ID: "open", Expected: claim.Supported, Essential: c.essential, Evidence: evidence}}}, nil
		}}}
		got := must(must(r.plan(Request{Profile: c.profile})).Reproduce(t.Context(), t.TempDir(), twoWorkers))
		if (len(got.Failed) > 0) != c.fails || got.Claims[0].Deferred == c.fails {
			t.Errorf("%+v gives %+v", c, got)
		}
	}
}

// worded returns the claims of the quick profile as each source gives them, in order.
func worded(t *testing.T) []claim.Claim {
	t.Helper()
	claims := must(lemma.Findings(t.Context(), lemma.Options{Cases: 1})).Claims
	claims = append(claims, must(proof.Findings(t.Context(), proof.Options{})).Claims...)
	for _, s := range study.All() {
		claims = append(claims, s.Claim)
	}
	return claims
}

// The first source of a claim words it, and a later one's wording would never be shown.
func TestEachClaimIsWordedByItsFirstSource(t *testing.T) {
	claims := worded(t)
	for _, c := range claims {
		first := findClaim(claims, c.ID)
		if first.Statement == "" || first.Place == "" || c.Statement != "" && c.Statement != first.Statement {
			t.Errorf("%s is worded %q (%s) first, and then %q", c.ID, first.Statement, first.Place, c.Statement)
		}
	}
}
