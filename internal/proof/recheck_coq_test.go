//go:build coq

package proof

import (
	"io/fs"
	"strings"
	"testing"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/proofs"
)

func TestCoqRecheckIgnoresTheRecord(t *testing.T) {
	makefile, err := fs.ReadFile(proofs.Sources, "Makefile")
	if err != nil {
		t.Fatal(err)
	}
	sources := edited("Makefile", string(makefile))
	c := toyClaim(t, Options{Recheck: true}, sources, "{}")
	if c.Verdict != claim.Conditional || !strings.Contains(c.Evidence[0].Summary, "Re-checked in this run") {
		t.Errorf("honest sources: got %+v", c)
	}

	sources["Statements.v"] = edited("Statements.v", "Theorem easy : False. Admitted.")["Statements.v"]
	c = toyClaim(t, Options{Recheck: true}, sources, toyRecord(t, "easy"))
	if c.Verdict != claim.Inconclusive || !strings.Contains(c.Evidence[0].Detail, "easy rests on") {
		t.Errorf("an admitted proof: got %+v", c)
	}
}
