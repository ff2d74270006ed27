package main

import (
	"strings"
	"testing"
)

func TestAPartlyCheckedRunIsNotCalledOK(t *testing.T) {
	var out strings.Builder
	cmd := rootCommand()
	cmd.SetOut(&out)
	cmd.SetArgs([]string{"verify", "../../internal/pipeline/testdata/format-1"})
	err := cmd.ExecuteContext(t.Context())
	if got := out.String(); err != nil || !strings.Contains(got, "\nPARTLY VERIFIED: ") || strings.Contains(got, "OK") {
		t.Errorf("got error %v and\n%s", err, got)
	}
}
