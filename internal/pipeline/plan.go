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

	"github.com/mixbound/mixbound/internal/study"
	"github.com/mixbound/mixbound/numeric/mixing"
)

// Request says what to reproduce. With the program's version, it fixes every result.
type Request struct {
	Seed    uint64        `json:"seed"`
	Profile study.Profile `json:"profile"`
	// Only, if not empty, keeps the claims with these IDs.
	Only []string `json:"only,omitempty"`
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
	studies     []planned
	experiments []mixing.Experiment
}

// planned is a study's design, with its experiments' places in the plan.
type planned struct {
	study.Study
	design study.Design
	uses   []int
}

// NewPlan designs the studies that a request asks for.
func NewPlan(r Request) (*Plan, error) {
	known := ClaimIDs()
	for _, id := range r.Only {
		if !slices.Contains(known, id) {
			return nil, fmt.Errorf("no claim is called %q; the claims are %s", id, strings.Join(known, ", "))
		}
	}
	r.Only = slices.Compact(slices.Sorted(slices.Values(r.Only)))
	p := &Plan{Request: r}
	for _, s := range study.All() {
		if !r.wants(s.Claim.ID) {
			continue
		}
		design, err := s.Design(r.Profile)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.Claim.ID, err)
		}
		p.studies = append(p.studies, planned{s, design, p.include(design.Experiments)})
	}
	return p, nil
}

// include adds the experiments that the plan lacks, and returns the places of all.
func (p *Plan) include(experiments []mixing.Experiment) []int {
	var places []int
	for _, e := range experiments {
		i := slices.IndexFunc(p.experiments, func(old mixing.Experiment) bool { return old.Name == e.Name && old.Dim == e.Dim })
		if i < 0 {
			i, p.experiments = len(p.experiments), append(p.experiments, e)
		}
		places = append(places, i)
	}
	return places
}

// task is one batch of one experiment: the unit of work and of storage.
type task struct {
	experiment mixing.Experiment
	batch      int
}

// file is where the task's counts are kept, within a results directory.
func (t task) file() string {
	return fmt.Sprintf("raw/%s-d%d/%02d.counts", t.experiment.Name, t.experiment.Dim, t.batch)
}

func tasksOf(experiments ...mixing.Experiment) []task {
	var tasks []task
	for _, e := range experiments {
		for batch := range e.Batches {
			tasks = append(tasks, task{e, batch})
		}
	}
	return tasks
}
