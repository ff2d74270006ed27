package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/mixbound/mixbound/internal/pipeline"
	"github.com/mixbound/mixbound/internal/proof/audit"
	"github.com/mixbound/mixbound/proofs"
)

func wantIn(t *testing.T, file, text string) {
	t.Helper()
	if data, err := os.ReadFile(file); !strings.Contains(string(data), text) {
		t.Errorf("%s lacks %q (error: %v)", file, text, err)
	}
}

func TestTheCitationHasThisVersion(t *testing.T) {
	wantIn(t, "../../CITATION.cff", "\nversion: "+pipeline.Version)
}

func TestTheRecipePinsWhatCheckedTheProofs(t *testing.T) {
	var record audit.Record
	if err := json.Unmarshal([]byte(proofs.Record), &record); err != nil {
		t.Fatal(err)
	}
	wantIn(t, "install-coq.sh", "\tcoq="+record.Coq)
	for name, version := range record.Libraries {
		wantIn(t, "install-coq.sh", "\t"+name+"="+version)
	}
}
