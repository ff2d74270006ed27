// Package pipeline carries out a reproduction. Data flows one way:
//
//	plan → seeded tasks → raw counts → estimates → verdicts → report
//
// and each stage is a function of the one before. Estimates are always derived
// from the counts as they were stored, never from memory.
package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/raw"
	"github.com/mixbound/mixbound/internal/study"
	"github.com/mixbound/mixbound/numeric/mixing"
)

// Request says what to reproduce. With the program's version, it fixes every result.
type Request struct {
	Seed    uint64
	Profile study.Profile
	// Only, if not empty, keeps the claims with these IDs.
	Only []string
}

// wants reports whether a claim is asked for.
func (r Request) wants(id string) bool { return len(r.Only) == 0 || slices.Contains(r.Only, id) }

// Command returns the command line that makes this request.
func (r Request) Command() string {
	command := fmt.Sprintf("mixbound reproduce --profile %s --seed %d", r.Profile, r.Seed)
	if len(r.Only) > 0 {
		command += " --only " + strings.Join(r.Only, ",")
	}
	return command
}

// Plan is a request with the simulations that it needs.
type Plan struct {
	Request
	release  release
	manifest raw.Manifest
	rules    []rule
}

// rule judges one claim by the results of some of the manifest's experiments.
type rule struct {
	claim claim.Claim
	judge func([]mixing.Result) (study.Outcome, error)
	uses  []int
}

// NewPlan designs the studies that a request asks for.
func NewPlan(r Request) (*Plan, error) { return thisRelease().plan(r) }

func (r release) plan(request Request) (*Plan, error) {
	if err := r.knows(request.Only); err != nil {
		return nil, err
	}
	return r.design(request)
}

// knows returns an error unless each ID is that of a claim.
func (r release) knows(ids []string) error {
	known := r.claimIDs()
	for _, id := range ids {
		if !slices.Contains(known, id) {
			return fmt.Errorf("no claim is called %q; the claims are %s", id, strings.Join(known, ", "))
		}
	}
	return nil
}

// design plans those of a request's claims that this release has.
func (r release) design(request Request) (*Plan, error) {
	request.Only = slices.Compact(slices.Sorted(slices.Values(request.Only)))
	p := &Plan{Request: request, release: r, manifest: raw.Manifest{
		Format: raw.Format, Seed: request.Seed, Profile: string(request.Profile), Only: request.Only,
		Studies: []raw.Study{}, Experiments: []raw.Experiment{},
	}}
	for _, s := range r.studies {
		if !request.wants(s.Claim.ID) {
			continue
		}
		if err := p.add(s); err != nil {
			return nil, fmt.Errorf("%s: %w", s.Claim.ID, err)
		}
	}
	return p, nil
}

// add puts a study in the plan, with those of its experiments that the plan lacks.
func (p *Plan) add(s study.Study) error {
	design, err := s.Design(p.Profile)
	if err != nil {
		return err
	}
	m, uses := &p.manifest, []int{}
	for _, designed := range design.Experiments {
		e, err := raw.NewExperiment(inShortTasks(designed))
		if err != nil {
			return err
		}
		i := slices.IndexFunc(m.Experiments, func(old raw.Experiment) bool { return old.ID() == e.ID() })
		if i < 0 {
			i, m.Experiments = len(m.Experiments), append(m.Experiments, e)
		}
		if m.Experiments[i].Description() != e.Description() {
			return fmt.Errorf("two different experiments are called %s", e.ID())
		}
		uses = append(uses, i)
	}
	m.Studies = append(m.Studies, raw.Study{Claim: s.Claim.ID, Uses: uses})
	p.rules = append(p.rules, rule{s.Claim, design.Judge, uses})
	return nil
}

// requestOf returns the request that a stored run answered.
func requestOf(m raw.Manifest) (Request, error) {
	profile, err := study.ProfileNamed(m.Profile)
	return Request{m.Seed, profile, m.Only}, err
}
