package pipeline

import (
	"fmt"
	"slices"

	"github.com/mixbound/mixbound/internal/raw"
	"github.com/mixbound/mixbound/internal/study"
	"github.com/mixbound/mixbound/numeric/mixing"
)

// adopt returns the plan of a stored run, whichever release made it, and the
// manifest that this release would write for the same request, if it could.
//
// The experiments, and which claim uses which, are the stored manifest's. This
// release lends only what cannot be stored: each claim's rule, and the chains that
// can simulate an experiment again. Where it has none, the plan goes without.
func (r release) adopt(m raw.Manifest) (stored *Plan, own []byte, err error) {
	request, err := requestOf(m)
	if err != nil {
		return nil, nil, err
	}
	today, err := r.design(request)
	if err != nil {
		return nil, nil, err
	}
	for i, e := range m.Experiments {
		if j := slices.IndexFunc(today.manifest.Experiments, func(t raw.Experiment) bool { return t.Name == e.Name && t.Probe == e.Probe }); j >= 0 {
			m.Experiments[i].Start = today.manifest.Experiments[j].Start
		}
	}

	stored = &Plan{Request: request, release: r, manifest: m}
	for _, s := range m.Studies {
		if i := today.likest(s, m); i >= 0 {
			stored.rules = append(stored.rules, rule{today.rules[i].claim, guarded(today.rules[i].judge), s.Uses})
			today.rules = slices.Delete(today.rules, i, i+1)
		}
	}
	if r.knows(request.Only) == nil {
		own, err = today.manifest.Encode()
	}
	return stored, own, err
}

// likest returns the index of the rule for a stored study, or -1. Of several
// rules for one claim, it takes the first that shares most experiments with it.
func (p *Plan) likest(s raw.Study, m raw.Manifest) int {
	best, most := -1, -1
	for i, r := range p.rules {
		if r.claim.ID != s.Claim {
			continue
		}
		shared := 0
		for _, j := range r.uses {
			e := p.manifest.Experiments[j]
			if slices.ContainsFunc(s.Uses, func(k int) bool { return m.Experiments[k].Name == e.Name }) {
				shared++
			}
		}
		if shared > most {
			best, most = i, shared
		}
	}
	return best
}

// guarded makes a rule safe on a manifest's experiments. Rules are written for
// their own designs, and index the results without looking.
func guarded(judge func([]mixing.Result) (study.Outcome, error)) func([]mixing.Result) (study.Outcome, error) {
	return func(results []mixing.Result) (outcome study.Outcome, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("its rule cannot judge the experiments that the manifest lists (%v)", cause)
			}
		}()
		return judge(results)
	}
}
