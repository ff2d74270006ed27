package report_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/report"
)

func TestThePageAndTheTerminalOpenWithTheVerdictsFound(t *testing.T) {
	run := report.Run{Findings: claim.Findings{Claims: []claim.Claim{
		{ID: "broken", Headline: "The lemma.", Expected: claim.Proved, Verdict: claim.Refuted},
		{ID: "sound", Headline: "The theorem.", Expected: claim.Proved, Verdict: claim.Proved},
		{ID: "waiting", Expected: claim.Supported, Verdict: claim.Inconclusive, Deferred: true},
	}}}
	var terminal strings.Builder
	report.Brief(&terminal, run.Claims)
	page := regexp.MustCompile(`<.*?>`).ReplaceAllString(string(files(t, run)["report.html"]), " ")
	for _, text := range []string{terminal.String(), page} {
		for _, want := range []string{`(?s)proved +The theorem\..*refuted +(False: +)?The lemma\.`, `decide 1 statistical claim\.`, `make reproduce`} {
			if !regexp.MustCompile(want).MatchString(text) {
				t.Errorf("no %s in\n%s", want, text)
			}
		}
	}
	if flagged := regexp.MustCompile(`(broken|waiting) +is `).FindAllStringSubmatch(page, -1); len(flagged) != 1 || flagged[0][1] != "broken" {
		t.Errorf("the page flags %q", flagged)
	}
}
