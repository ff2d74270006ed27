package mutants

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/mixbound/mixbound/internal/claim"
)

const claimID = "guard-catalogue"

// Options configures [Findings]. Results do not depend on Workers.
type Options struct {
	Seed    uint64
	Workers int
	// Edition, if not 0, leaves out the entries that later editions of the catalogue added.
	Edition int
	// Progress, if not nil, is called after each entry, by one goroutine at a time.
	Progress func(done, total int)
}

// IDs lists the claims that [Findings] returns.
func IDs() []string { return []string{claimID} }

// Findings runs the guard on the whole catalogue, and returns the table of
// outcomes and the claim that every one is correct.
func Findings(ctx context.Context, o Options) (claim.Findings, error) {
	later := func(e Entry) bool { return o.Edition > 0 && e.edition > o.Edition }
	return findings(ctx, slices.DeleteFunc(Catalogue(), later), o)
}

func findings(ctx context.Context, entries []Entry, o Options) (claim.Findings, error) {
	outcomes := make([]Outcome, len(entries))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(o.Workers, 1))
	var progress sync.Mutex
	done := 0
	for i, e := range entries {
		group.Go(func() (err error) {
			if outcomes[i], err = e.Run(ctx, o.Seed); err != nil || o.Progress == nil {
				return err
			}
			progress.Lock()
			defer progress.Unlock()
			done++
			o.Progress(done, len(entries))
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return claim.Findings{}, err
	}
	return claim.Findings{Claims: []claim.Claim{conclusion(entries, outcomes)}, Tables: []claim.Table{tabulate(entries, outcomes)}}, nil
}

func conclusion(entries []Entry, outcomes []Outcome) claim.Claim {
	var mutants, caught, passed int
	var wrong []string
	for i, e := range entries {
		if e.Mutant {
			mutants++
		}
		switch {
		case !outcomes[i].Correct:
			wrong = append(wrong, fmt.Sprintf("%s (%s): %s", e.Name, e.Subject, outcomes[i].Verdict))
		case e.Mutant:
			caught++
		default:
			passed++
		}
	}
	evidence := claim.Evidence{
		Kind: claim.Statistical, Verdict: claim.Supported,
		Summary: fmt.Sprintf("The guard caught %d of %d mutants, and passed %d of %d right implementations.", caught, mutants, passed, len(entries)-mutants),
		Rule:    "At the default budget every mutant fails, no valid kernel is called invalid, and every right implementation passes.",
		Cases:   len(entries), NonTrivial: len(entries), Detail: strings.Join(wrong, "\n"),
	}
	if len(wrong) > 0 {
		evidence.Verdict = claim.Refuted
	}
	c := claim.Claim{
		ID:        claimID,
		Statement: "The guard catches every mutant in its catalogue of faulty distances and samplers, and passes the right implementations.",
		Place:     "Not in the paper: a claim about this suite's guard for numerical code.",
		Expected:  claim.Supported, Evidence: []claim.Evidence{evidence},
	}
	c.Decide()
	return c
}

func tabulate(entries []Entry, outcomes []Outcome) claim.Table {
	table := claim.Table{
		ID: claimID, Title: "The guard's catalogue",
		Caption: "Each mutant plants one fault in a right implementation. Where a report is named, the mutant imitates its kind of fault; " +
			"it is not that library's code. A sampler given as \"any\" is tested without its one-step law.",
		Columns: []string{"Implementation", "Tested as", "Report", "Should be", "Outcome"},
	}
	for i, e := range entries {
		// Which test fires first may depend on the CPU's last bits, so the table leaves it out.
		should, outcome := "passed", "passed"
		if e.Mutant {
			should = "caught"
		}
		if !outcomes[i].Report.OK {
			outcome = "caught"
		}
		if e.valid {
			should, outcome = "caught: not "+strings.ToUpper(e.Subject), outcomes[i].Verdict
		}
		table.Rows = append(table.Rows, []string{e.Name, e.Subject, e.Source, should, outcome})
	}
	return table
}
