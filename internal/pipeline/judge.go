package pipeline

import (
	"context"
	"fmt"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/raw"
	"github.com/mixbound/mixbound/numeric/mixing"
)

// estimate derives every experiment's result from its stored counts.
func (p *Plan) estimate(ctx context.Context, dir directory, o Options) ([]mixing.Result, error) {
	results := make([]mixing.Result, len(p.experiments))
	var done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(o.Workers)
	for i, e := range p.experiments {
		group.Go(func() error {
			batches, err := load(dir, e)
			if err != nil {
				return err
			}
			if results[i], err = e.Estimate(batches); err != nil {
				return err
			}
			o.Progress("estimating", done.Add(1), int64(len(results)))
			return ctx.Err()
		})
	}
	return results, group.Wait()
}

func load(dir directory, e mixing.Experiment) ([]mixing.Counts, error) {
	var batches []mixing.Counts
	for _, t := range tasksOf(e) {
		data, err := dir.read(t.file())
		if err != nil {
			return nil, err
		}
		counts, err := raw.Decode(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", dir.path(t.file()), err)
		}
		batches = append(batches, counts)
	}
	return batches, nil
}

// judge applies each study's rule to its results.
func (p *Plan) judge(results []mixing.Result) (claim.Findings, error) {
	var findings claim.Findings
	for _, s := range p.studies {
		own := make([]mixing.Result, len(s.uses))
		for i, place := range s.uses {
			own[i] = results[place]
		}
		outcome, err := s.design.Judge(own)
		if err != nil {
			return claim.Findings{}, fmt.Errorf("%s: %w", s.Claim.ID, err)
		}
		c := s.Claim
		for _, e := range outcome.Evidence {
			e.Replay = Request{p.Seed, p.Profile, []string{c.ID}}.Command() + " --out results-" + c.ID
			c.Evidence = append(c.Evidence, e)
		}
		findings.Claims = append(findings.Claims, c)
		findings.Figures = append(findings.Figures, outcome.Figures...)
		findings.Tables = append(findings.Tables, outcome.Tables...)
	}
	return findings, nil
}
