package pipeline

import (
	"cmp"
	"context"
	"slices"
	"sync/atomic"

	"github.com/mixbound/mixbound/internal/raw"
	"github.com/mixbound/mixbound/internal/store"
	"github.com/mixbound/mixbound/numeric/mixing"
)

// complete stores the counts of some tasks. It simulates those whose files are
// missing or damaged, and returns the number that it found done.
func complete(ctx context.Context, dir store.Dir, tasks []raw.Task, o Options) (reused int, err error) {
	left := slices.DeleteFunc(slices.Clone(tasks), func(t raw.Task) bool { return holds(dir, t) })
	return len(tasks) - len(left), simulate(ctx, left, o, func(t raw.Task, data []byte) error { return dir.Write(t.File(), data) })
}

// holds reports whether a directory has a task's counts, undamaged.
func holds(dir store.Dir, t raw.Task) bool {
	data, err := dir.Read(t.File())
	return err == nil && t.Intact(data)
}

// simulate runs tasks, and hands the content of each one's file to keep. The
// longest go first, so that the workers finish together.
func simulate(ctx context.Context, tasks []raw.Task, o Options, keep func(raw.Task, []byte) error) error {
	tasks = longestFirst(tasks)
	var total int64
	for _, t := range tasks {
		total += cost(t)
	}
	var done atomic.Int64
	return inParallel(ctx, len(tasks), o, func(ctx context.Context, i int) error {
		t := tasks[i]
		left, weight := cost(t), float64(cost(t))/t.Experiment.Cost()
		counts, err := t.Experiment.Run(ctx, t.Seed, t.Batch, func(updates int64) {
			updates = min(int64(weight*float64(updates)), left) // whole blocks of chains can do more than the cost
			left -= updates
			o.progress("simulating", done.Add(updates), total)
		})
		if err != nil {
			return err
		}
		return keep(t, t.Encode(counts))
	})
}

// cost is a task's work, in coordinate updates.
func cost(t raw.Task) int64 { return batchCost(t.Experiment.Experiment) }

func batchCost(e mixing.Experiment) int64 {
	const decision = 3 // accepting or rejecting takes about as long as this many updates
	return int64(e.Cost()) + int64(e.Cost())/int64(e.StepCost)*decision
}

// inShortTasks deals the chains of a dear experiment into more batches. Then
// shards come out even, and a kill loses at most a minute or so on each worker.
func inShortTasks(e mixing.Experiment) mixing.Experiment {
	const longTask, fewChains = 1 << 33, 128
	_, pooled := e.Method.(mixing.Pooled) // other methods arrange the chains within a batch
	for pooled && batchCost(e) > longTask && e.Chains > fewChains {
		e.Batches, e.Chains = 2*e.Batches, (e.Chains+1)/2
	}
	return e
}

func longestFirst(tasks []raw.Task) []raw.Task {
	return slices.SortedStableFunc(slices.Values(tasks), func(a, b raw.Task) int { return cmp.Compare(cost(b), cost(a)) })
}

func filesOf(tasks []raw.Task) []string {
	names := make([]string, len(tasks))
	for i, t := range tasks {
		names[i] = t.File()
	}
	return names
}
