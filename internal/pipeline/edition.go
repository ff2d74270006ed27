package pipeline

import (
	"strings"

	"github.com/mixbound/mixbound/internal/claim"
)

// editions has, for each earlier version whose report can still be derived word
// for word, the function that puts a claim back as that version had it.
var editions = map[string]func(*claim.Claim){"0.1.0": firstEdition}

func firstEdition(c *claim.Claim) {
	c.Headline, c.Deferred = "", false
	if c.ID == "main-theorem" {
		c.Note = "Exact instances exercise this theorem on finite chains, at finitely many d and t; they cannot prove it. " + c.Note
	}
	for i := range c.Evidence {
		if e := &c.Evidence[i]; e.Kind == claim.Numerical && e.Estimate != nil {
			e.Kind, e.Summary = claim.Statistical, e.Summary[:strings.LastIndexByte(e.Summary, ' ')+1]+e.Estimate.String()+"."
		}
	}
}
