package pipeline

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/raw"
	"github.com/mixbound/mixbound/internal/store"
	"github.com/mixbound/mixbound/internal/study"
	"github.com/mixbound/mixbound/numeric/mixing"
)

// findings gathers every kind of evidence, given the stored counts.
func (p *Plan) findings(ctx context.Context, dir store.Dir, o Options) (claim.Findings, error) {
	results, err := estimate(ctx, dir, p.manifest, o)
	if err != nil {
		return claim.Findings{}, err
	}
	statistical, err := p.judge(ctx, results, o)
	if err != nil {
		return claim.Findings{}, err
	}
	all, err := p.withSources(ctx, statistical, o)
	for i := range all.Claims {
		all.Claims[i].Deferred = p.Profile == study.Quick && mayWait(all.Claims[i])
	}
	return all, err
}

// mayWait reports whether a claim lacks only simulations, and need not be decided by the quick profile.
func mayWait(c claim.Claim) bool {
	unchecked := func(e claim.Evidence) bool { return e.Verdict == claim.Inconclusive && e.Kind != claim.Statistical }
	return c.Verdict == claim.Inconclusive && !c.Essential && len(c.Evidence) > 0 && !slices.ContainsFunc(c.Evidence, unchecked)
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
func (p *Plan) judge(ctx context.Context, results []mixing.Result, o Options) ([]claim.Findings, error) {
	parts := make([]claim.Findings, len(p.rules))
	var done atomic.Int64
	return parts, inParallel(ctx, len(parts), o, func(_ context.Context, i int) (err error) {
		parts[i], err = p.apply(p.rules[i], results)
		o.progress("judging", done.Add(1), int64(len(parts)))
		return err
	})
}

func (p *Plan) apply(r rule, results []mixing.Result) (claim.Findings, error) {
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
	return claim.Findings{Claims: []claim.Claim{c}, Figures: outcome.Figures, Tables: outcome.Tables}, nil
}
