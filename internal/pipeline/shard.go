package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/mixbound/mixbound/internal/raw"
	"github.com/mixbound/mixbound/internal/store"
)

// shardFile says which shard a directory holds. It is outside raw/, which no sharding may change.
const shardFile = "SHARD"

// maxShards is well above the number of tasks in any plan.
const maxShards = 100_000

// Shard is one of Count parts of a plan. Index counts from 0.
type Shard struct{ Index, Count int }

// ParseShard reads "I/N".
func ParseShard(text string) (Shard, error) {
	i, n, _ := strings.Cut(text, "/")
	index, errIndex := strconv.Atoi(strings.TrimSpace(i))
	count, errCount := strconv.Atoi(strings.TrimSpace(n))
	if errIndex != nil || errCount != nil || index < 0 || index >= count || count > maxShards {
		return Shard{}, fmt.Errorf("a shard is I/N, with I from 0 to N-1 and N at most %d, not %.40q", maxShards, text)
	}
	return Shard{index, count}, nil
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

func partName(s *Shard) string {
	if s == nil {
		return "a whole run"
	}
	return "shard " + s.String()
}

// readShard returns the shard that a directory holds, or nil if it names none.
func readShard(dir store.Dir) (*Shard, error) {
	data, err := dir.Read(shardFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	s, err := ParseShard(string(data))
	return &s, err
}

// split deals the tasks out, longest first, each to the first of the shards with least work.
func split(tasks []raw.Task, count int) [][]raw.Task {
	shards, work := make([][]raw.Task, count), make([]int64, count)
	for _, t := range longestFirst(tasks) {
		i := slices.Index(work, slices.Min(work))
		shards[i], work[i] = append(shards[i], t), work[i]+cost(t)
	}
	return shards
}

// tasks lists the tasks of a shard, or all of them if it is nil.
func (p *Plan) tasks(s *Shard) []raw.Task {
	if s == nil {
		return p.manifest.Tasks()
	}
	return split(p.manifest.Tasks(), s.Count)[s.Index]
}

// ShardOutcome is what the run of one shard did.
type ShardOutcome struct {
	// Claims is empty: one shard decides nothing.
	Claims []struct{} `json:"claims"`
	Shard  string     `json:"shard"`
	Tasks  int        `json:"tasks"`
	Reused int        `json:"reused_tasks"`
}

// Simulate writes the counts of one shard to a directory, for [Merge].
func (p *Plan) Simulate(ctx context.Context, out string, s Shard, o Options) (ShardOutcome, error) {
	dir, err := p.open(out, &s)
	if err != nil {
		return ShardOutcome{}, err
	}
	defer dir.unlock()
	tasks := p.tasks(&s)
	reused, err := complete(ctx, dir.Dir, tasks, o)
	if err == nil {
		_, err = dir.WriteSums(dir.names)
	}
	return ShardOutcome{[]struct{}{}, s.String(), len(tasks), reused}, err
}
