package pipeline

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/mixbound/mixbound/internal/raw"
)

// simulate runs the tasks whose counts are not stored yet, longest first so
// that the workers finish together. It returns the number that it found done.
func (p *Plan) simulate(ctx context.Context, dir directory, o Options) (reused int, err error) {
	all := tasksOf(p.experiments...)
	tasks := slices.DeleteFunc(slices.Clone(all), func(t task) bool { return dir.has(t.file()) })
	slices.SortStableFunc(tasks, func(a, b task) int { return cmp.Compare(b.experiment.Cost(), a.experiment.Cost()) })

	var total int64
	for _, t := range tasks {
		total += int64(t.experiment.Cost())
	}
	var done atomic.Int64
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(o.Workers)
	for _, t := range tasks {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			left := int64(t.experiment.Cost()) // whole blocks of chains can do more than that
			counts, err := t.experiment.Run(ctx, p.Seed, t.batch, func(updates int64) {
				updates = min(updates, left)
				left -= updates
				o.Progress("simulating", done.Add(updates), total)
			})
			if err != nil {
				return err
			}
			return dir.write(t.file(), raw.Encode(counts))
		})
	}
	return len(all) - len(tasks), group.Wait()
}
