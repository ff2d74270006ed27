package proof

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/proof/audit"
	"github.com/mixbound/mixbound/proofs"
)

var (
	toySources = fstest.MapFS{
		"Support.v":    {Data: []byte("Definition cited :=\n  True.\nLemma easy : 1 = 1. Proof. reflexivity. Qed.\n")},
		"Statements.v": {Data: []byte("From Mixbound Require Import Support.\nTheorem easy : cited -> True.\nProof. trivial. Qed.\n")},
		"axioms.txt":   {Data: []byte("# none\n")},
	}
	toyResults = []result{{
		Claim:    claim.Claim{ID: "toy", Expected: claim.Conditional},
		theorems: []theorem{{name: "easy", says: "It is easy.", with: []string{"cited"}}},
		assumes:  []string{"cited"},
	}}
)

func toyRecord(t *testing.T, statement string) string {
	t.Helper()
	hash, err := audit.Hash(toySources)
	if err != nil {
		t.Fatal(err)
	}
	data, err := json.Marshal(audit.Record{Hash: hash, Coq: "8.16.1", Statements: map[string][]string{statement: {}}})
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func toyClaim(t *testing.T, o Options, sources fstest.MapFS, record string) claim.Claim {
	t.Helper()
	f, err := findings(t.Context(), o, sources, record, toyResults)
	if err != nil {
		t.Fatal(err)
	}
	return f.Claims[0]
}

// edited returns the toy sources with one file replaced or added.
func edited(name, text string) fstest.MapFS {
	sources := maps.Clone(toySources)
	sources[name] = &fstest.MapFile{Data: []byte(text)}
	return sources
}

func TestRecordedProofIsQuoted(t *testing.T) {
	c := toyClaim(t, Options{}, toySources, toyRecord(t, "easy"))
	if c.Verdict != claim.Conditional || !strings.Contains(c.Evidence[0].Summary, "recorded earlier") {
		t.Errorf("got %+v", c)
	}
	want := []string{
		"Assumed, in the words of proofs/Support.v:1: Definition cited := True.",
		"(* proofs/Statements.v:2 *)\nTheorem easy : cited -> True.\n\n(* proofs/Support.v:1 *)\nDefinition cited :=\n  True.",
	}
	if diff := cmp.Diff(want, append(c.Hypotheses, c.Evidence[0].Detail)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestSourcesThatDifferFromTheRecordProveNothing(t *testing.T) {
	record := toyRecord(t, "easy")
	for name, c := range map[string]claim.Claim{
		"changed statement":  toyClaim(t, Options{}, edited("Statements.v", "Theorem easy : False. Admitted."), record),
		"changed definition": toyClaim(t, Options{}, edited("Support.v", "Definition cited := False."), record),
		"new file":           toyClaim(t, Options{}, edited("More.v", ""), record),
		"new axiom allowed":  toyClaim(t, Options{}, edited("axioms.txt", "magic"), record),
		"cut record":         toyClaim(t, Options{}, toySources, record[:len(record)-1]),
		"empty record":       toyClaim(t, Options{}, toySources, "{}"),
	} {
		if c.Verdict != claim.Inconclusive || !strings.Contains(c.Evidence[0].Summary, "run make proofs") {
			t.Errorf("%s: got %+v", name, c)
		}
	}
}

func TestStatementMissingFromTheRecordIsNotProved(t *testing.T) {
	if c := toyClaim(t, Options{}, toySources, toyRecord(t, "other")); c.Verdict != claim.Inconclusive {
		t.Errorf("got %+v", c)
	}
}

func TestRecheckWithoutCoqIsAnError(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := Findings(t.Context(), Options{Recheck: true}); !errors.Is(err, audit.ErrNoCoq) {
		t.Errorf("got %v", err)
	}
}

func TestEveryClaimCitesAuditedStatements(t *testing.T) {
	f, err := Findings(t.Context(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	text, err := readText(proofs.Sources)
	if err != nil {
		t.Fatal(err)
	}
	for i, r := range results {
		if c := f.Claims[i]; c.ID != IDs()[i] || len(c.Evidence) == 0 {
			t.Errorf("incomplete claim %+v", c)
		}
		if (r.Expected == claim.Conditional) != (len(r.assumes) > 0) {
			t.Errorf("%s: a claim is conditional exactly if it quotes an assumption", r.ID)
		}
		for _, cited := range r.theorems {
			if d, _ := text.find(cited.name); !d.Statement || d.File != audit.StatementsFile {
				t.Errorf("%s cites %s, which the audit does not cover", r.ID, cited.name)
			}
		}
	}
}

func TestTheRecordIsCurrent(t *testing.T) {
	f, err := Findings(t.Context(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range f.Claims {
		if c.Verdict != c.Expected {
			t.Fatalf("%s is %s: %s", c.ID, c.Verdict, c.Evidence[0].Summary)
		}
	}
}

func TestARecheckIsKnownByItsWording(t *testing.T) {
	recorded := "It holds. " + fmt.Sprintf(asRecorded, "8.16.1", "abc")
	for summary, want := range map[string]bool{
		"It holds. " + fmt.Sprintf(asRechecked, "8.17", "abc"):   true,
		"It holds. " + fmt.Sprintf(asRechecked, "8.17", "abd"):   false,
		"More holds. " + fmt.Sprintf(asRechecked, "8.17", "abc"): false,
	} {
		if IsRecheckOf(summary, recorded) != want {
			t.Errorf("%q: want %t", summary, want)
		}
	}
}
