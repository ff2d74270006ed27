// Package baseline holds a run against the archived results of the default seed.
//
// A summary is small, and still says where two runs part: in an experiment's
// design, in its counts, or in what was derived from the counts.
package baseline

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/mixbound/mixbound/internal/agree"
	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/raw"
	"github.com/mixbound/mixbound/internal/store"
)

// Seed is the seed of the archived runs: the command line's default, and the paper's arXiv number.
const Seed = 14110712

// Summary is what is archived of a run.
type Summary struct {
	Seed        uint64                `json:"seed"`
	Profile     string                `json:"profile"`
	Experiments map[string]Experiment `json:"experiments"`
	Claims      map[string]Claim      `json:"claims"`
}

// Experiment has the checksums of an experiment's description, and of the
// lines of SHA256SUMS that list its counts.
type Experiment struct {
	Design string `json:"design"`
	Counts string `json:"counts"`
}

// Claim is a claim without its wording.
type Claim struct {
	Verdict  claim.Verdict `json:"verdict"`
	Evidence []Evidence    `json:"evidence"`
}

// Evidence is evidence without its wording.
type Evidence struct {
	Kind     claim.Kind      `json:"kind"`
	Verdict  claim.Verdict   `json:"verdict"`
	Estimate *claim.Estimate `json:"estimate,omitempty"`
}

// EvidenceOf drops the wording. The studies' evidence counts as one kind, simulated or not.
func EvidenceOf(e claim.Evidence) Evidence {
	if e.Kind == claim.Numerical {
		e.Kind = claim.Statistical
	}
	return Evidence{e.Kind, e.Verdict, e.Estimate}
}

// Agrees reports whether two pieces of evidence are the same, but for last bits.
func (e Evidence) Agrees(other Evidence) bool {
	a, b := e.Estimate, other.Estimate
	return e.Kind == other.Kind && e.Verdict == other.Verdict && (a == nil) == (b == nil) &&
		(a == nil || agree.Numbers(a.Estimate, b.Estimate) && agree.Numbers(a.Low, b.Low) && agree.Numbers(a.High, b.High))
}

func (e Evidence) String() string {
	if v := e.Estimate; v != nil {
		return fmt.Sprintf("%s at %.10g [%.10g, %.10g]", e.Verdict, v.Estimate, v.Low, v.High)
	}
	return fmt.Sprintf("%s (%s)", e.Verdict, e.Kind)
}

// Summarise sums up a run, given the checksums of its files.
func Summarise(m raw.Manifest, sums store.Sums, claims []claim.Claim) Summary {
	s := Summary{m.Seed, m.Profile, map[string]Experiment{}, map[string]Claim{}}
	for i, e := range m.Experiments {
		own := store.Sums{}
		for _, t := range m.TasksOf(i) {
			own[t.File()] = sums[t.File()]
		}
		s.Experiments[e.ID()] = Experiment{store.Sum([]byte(e.Description())), store.Sum(own.Encode())}
	}
	for _, c := range claims {
		summary := Claim{Verdict: c.Verdict}
		for _, e := range c.Evidence {
			summary.Evidence = append(summary.Evidence, EvidenceOf(e))
		}
		s.Claims[c.ID] = summary
	}
	return s
}

// File is the name under which a profile's summary is archived.
func File(profile string) string { return "results/" + profile + ".json" }

// Read returns the archived summary of a profile, or nil if there is none.
func Read(archive fs.FS, profile string) (*Summary, error) {
	data, err := fs.ReadFile(archive, File(profile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var s Summary
	if err == nil {
		err = json.Unmarshal(data, &s)
	}
	return &s, err
}

// Comparison says how a run compares with the archived one.
type Comparison struct {
	// Experiments and Claims count what was compared. Both are 0 if nothing is archived for the run.
	Experiments int      `json:"experiments"`
	Claims      int      `json:"claims"`
	Differences []string `json:"differences"`
}

// Compare holds a run against an archived one, which may be nil. A partial run
// is compared on what both have.
func Compare(run Summary, archived *Summary, partial bool) Comparison {
	c := Comparison{Differences: []string{}}
	if archived == nil || archived.Seed != run.Seed {
		return c
	}
	c.Experiments = compare(&c, "raw/", run.Experiments, archived.Experiments, partial, Experiment.difference)
	c.Claims = compare(&c, "claim ", run.Claims, archived.Claims, partial, Claim.difference)
	return c
}

// compare adds the differences between two sets of entries to c, and counts the entries of both.
func compare[T any](c *Comparison, prefix string, run, archived map[string]T, partial bool, difference func(T, T) string) (shared int) {
	all := map[string]T{}
	maps.Copy(all, run)
	maps.Copy(all, archived)
	for _, id := range slices.Sorted(maps.Keys(all)) {
		got, ran := run[id]
		want, kept := archived[id]
		var text string
		switch {
		case ran && kept:
			shared, text = shared+1, difference(got, want)
		case partial:
		case ran:
			text = "not in the archived run"
		default:
			text = "only in the archived run"
		}
		if text != "" {
			c.Differences = append(c.Differences, prefix+id+": "+text)
		}
	}
	return shared
}

func (e Experiment) difference(archived Experiment) string {
	switch {
	case e.Design != archived.Design:
		return "the design or the sampler differs"
	case e.Counts != archived.Counts:
		return "the counts differ"
	}
	return ""
}

func (c Claim) difference(archived Claim) string {
	if c.Verdict != archived.Verdict {
		return fmt.Sprintf("%s, but %s in the archived run", c.Verdict, archived.Verdict)
	}
	if len(c.Evidence) != len(archived.Evidence) {
		return fmt.Sprintf("%d pieces of evidence, but %d in the archived run", len(c.Evidence), len(archived.Evidence))
	}
	for i, e := range c.Evidence {
		if !e.Agrees(archived.Evidence[i]) {
			return fmt.Sprintf("evidence %d is %v, but %v in the archived run", i+1, e, archived.Evidence[i])
		}
	}
	return ""
}
