package pipeline

import (
	"strings"

	"github.com/mixbound/mixbound/internal/claim"
)

// An edition is what it takes to derive an earlier version's report word for word.
type edition struct {
	reword    func(*claim.Claim) // puts a claim back as that version had it
	catalogue int                // the edition of the guard's catalogue
}

var editions = map[string]edition{"0.1.0": {reword: firstEdition, catalogue: 1}}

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
