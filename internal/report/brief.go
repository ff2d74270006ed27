package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/mixbound/mixbound/internal/claim"
)

// headlines returns the claims that have a headline, the strongest verdict first.
func headlines(claims []claim.Claim) []claim.Claim {
	headed := where(claims, func(c claim.Claim) bool { return c.Headline != "" })
	slices.SortStableFunc(headed, func(a, b claim.Claim) int { return cmp.Compare(rank(a.Verdict), rank(b.Verdict)) })
	return headed
}

// longerRun decides what the quick profile defers. It names a directory, since the default may hold the quick run.
const longerRun = "mixbound reproduce --out results-standard"

// deferral explains the deferred claims, if there are any.
func deferral(claims []claim.Claim) string {
	n := len(where(claims, func(c claim.Claim) bool { return c.Deferred }))
	if n == 0 {
		return ""
	}
	return fmt.Sprintf("The quick profile simulates too little to decide %s. That is expected of it, and is no failure.", count(n, "statistical claim"))
}

// Brief prints what the page opens with: the main claims in words, and what to do about deferred ones.
func Brief(w io.Writer, claims []claim.Claim) {
	for i, c := range headlines(claims) {
		if i == 0 {
			fmt.Fprintln(w, "\nIn brief:")
		}
		verdict := fmt.Sprintf("  %-14s", c.Verdict)
		printWrapped(w, verdict, strings.Repeat(" ", len(verdict)), c.Headline)
	}
	if text := deferral(claims); text != "" {
		printWrapped(w, "\n", "", text)
		fmt.Fprintf(w, "For a verdict on every claim, run %q or %q.\n", "make reproduce", longerRun)
	}
	fmt.Fprintln(w)
}
