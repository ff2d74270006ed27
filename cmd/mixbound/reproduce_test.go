package main

import (
	"errors"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/mixbound/mixbound/internal/baseline"
	"github.com/mixbound/mixbound/internal/pipeline"
)

func TestARunEndsBySayingWhetherItMatches(t *testing.T) {
	for _, c := range []struct {
		archived baseline.Comparison
		lastLine string
		want     error
	}{
		{baseline.Comparison{Claims: 1}, "This run matches the archived results", nil},
		{baseline.Comparison{Claims: 1, Differences: []string{"raw/x-d2: the counts differ"}}, "  raw/x-d2: the counts differ", errFailed},
	} {
		var output strings.Builder
		cmd := &cobra.Command{}
		cmd.SetOut(&output)
		err := emitOutcome(cmd, pipeline.Outcome{Archived: c.archived}, "results")
		lines := strings.Split(strings.TrimSpace(output.String()), "\n")
		if !errors.Is(err, c.want) || !strings.HasPrefix(lines[len(lines)-1], c.lastLine) {
			t.Errorf("got error %v and\n%s", err, &output)
		}
	}
}
