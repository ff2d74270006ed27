package pipeline

import (
	"context"
	"fmt"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/raw"
	"github.com/mixbound/mixbound/internal/store"
	"github.com/mixbound/mixbound/numeric/mixing"
)

// findings gathers every kind of evidence, given the stored counts.
func (p *Plan) findings(ctx context.Context, dir store.Dir, o Options) (claim.Findings, error) {
	results, err := estimate(ctx, dir, p.manifest, o)
	if err != nil {
		return claim.Findings{}, err
	}
	statistical, err := p.judge(results)
	if err != nil {
		return claim.Findings{}, err
	}
	return p.withSources(ctx, statistical, o)
}

// estimate derives every experiment's result from its stored counts.
func estimate(ctx context.Context, dir store.Dir, m raw.Manifest, o Options) ([]mixing.Result, error) {
	results := make([]mixing.Result, len(m.Experiments))
	var done atomic.Int64
	return results, inParallel(ctx, len(results), o, func(_ context.Context, i int) error {
		batches, err := load(dir, m.TasksOf(i))
		if err != nil {
			return err
		}
		results[i], err = m.Experiments[i].Estimate(batches)
		o.progress("estimating", done.Add(1), int64(len(results)))
		return err
	})
}

// inParallel does n jobs in order on the workers, and stops at the first error.
func inParallel(ctx context.Context, n int, o Options, job func(ctx context.Context, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(o.Workers, 1))
	for i := range n {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			return job(ctx, i)
		})
	}
	return group.Wait()
}

func load(dir store.Dir, tasks []raw.Task) ([]mixing.Counts, error) {
	batches := make([]mixing.Counts, len(tasks))
	for i, t := range tasks {
		data, err := dir.Read(t.File())
		if err != nil {
			return nil, err
		}
		if batches[i], err = t.Decode(data); err != nil {
			return nil, fmt.Errorf("%s: %w", dir.Path(t.File()), err)
		}
	}
	return batches, nil
}

// judge applies each rule to its results.
func (p *Plan) judge(results []mixing.Result) (claim.Findings, error) {
	var findings claim.Findings
	for _, r := range p.rules {
		own := make([]mixing.Result, len(r.uses))
		for i, place := range r.uses {
			own[i] = results[place]
		}
		outcome, err := r.judge(own)
		if err != nil {
			return claim.Findings{}, fmt.Errorf("%s: %w", r.claim.ID, err)
		}
		c := r.claim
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
