package pipeline

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/mixbound/mixbound/internal/raw"
	"github.com/mixbound/mixbound/internal/store"
	"github.com/mixbound/mixbound/internal/study"
)

func shards(t *testing.T, p *Plan, count int) []string {
	t.Helper()
	dirs := make([]string, count)
	for i := range dirs {
		dirs[i] = filepath.Join(t.TempDir(), fmt.Sprint(count-i))
		must(p.Simulate(t.Context(), dirs[i], Shard{i, count}, twoWorkers))
	}
	return dirs
}

func TestAnyShardingGivesTheSameBytes(t *testing.T) {
	p := toyPlan()
	want := content(t, reproduced(t, p))
	for _, count := range []int{1, 3, len(p.tasks(nil)) + 2} {
		dirs, out := shards(t, p, count), t.TempDir()
		rand.New(rand.NewPCG(1, 2)).Shuffle(count, func(i, j int) { dirs[i], dirs[j] = dirs[j], dirs[i] })
		for range 2 { // merging again changes nothing
			must(p.release.merge(t.Context(), out, dirs, twoWorkers))
			wantContent(t, want, store.Dir(out))
		}
		wantVerified(t, p.release, store.Dir(dirs[0]))
	}
}

func TestMergeRefusesByName(t *testing.T) {
	p := toyPlan()
	dirs := shards(t, p, 3)
	task := p.tasks(&Shard{1, 3})[0].File()
	altered := func(alter func(store.Dir) error) string {
		dir := copied(t, store.Dir(dirs[1]))
		check(t, alter(dir))
		return string(dir)
	}
	retuned := usualToy
	retuned.dims = []int{3, 41}
	for why, second := range map[string]string{
		"another seed (8, not 7)": shards(t, must(p.release.plan(Request{Seed: 8, Profile: study.Quick})), 3)[1],
		"another plan":            shards(t, must(toyRelease(retuned).plan(toyRequest)), 3)[1],
		"it is shard 1/4":         shards(t, p, 4)[1],
		"both are shard 0/3":      string(copied(t, store.Dir(dirs[0]))),
		"is not a shard":          string(reproduced(t, p)),
		"unfinished":              altered(func(d store.Dir) error { return os.Remove(d.Path(store.SumsFile)) }),
		task + " is changed":      altered(func(d store.Dir) error { return d.Write(task, []byte{1}) }),
		task + " is missing, dam": altered(func(d store.Dir) error { defer renewSums(t, d); return d.Write(task, []byte{1}) }),
	} {
		out := filepath.Join(t.TempDir(), "out")
		_, err := p.release.merge(t.Context(), out, []string{second, dirs[0], dirs[2]}, twoWorkers)
		wantError(t, err, why, second)
		if _, err := os.Stat(out); err == nil {
			t.Errorf("%s: the refused merge made its directory", why)
		}
	}

	_, err := p.release.merge(t.Context(), t.TempDir(), dirs[1:2], twoWorkers)
	wantError(t, err, "missing shard 0/3, 2/3")
	_, err = toyRelease(retuned).merge(t.Context(), t.TempDir(), dirs, twoWorkers)
	wantError(t, err, "merge with the version that made it")
	_, err = p.release.merge(t.Context(), dirs[0], dirs, twoWorkers)
	wantError(t, err, "holds shard 0/3, not a whole run")
	_, err = p.Simulate(t.Context(), dirs[0], Shard{1, 3}, twoWorkers)
	wantError(t, err, "holds shard 0/3, not shard 1/3")

	out := reproduced(t, p)
	forge(t, out, p.tasks(&Shard{1, 3})[0])
	_, err = p.release.merge(t.Context(), string(out), dirs, twoWorkers)
	wantError(t, err, "conflicts with", out.Path(task))
}

// forge alters a task's counts, and seals them as the program would.
func forge(t *testing.T, dir store.Dir, task raw.Task) {
	t.Helper()
	counts := must(task.Decode(must(dir.Read(task.File()))))
	counts.Accepted--
	check(t, dir.Write(task.File(), task.Encode(counts)))
}

func TestTheFullPlanSplitsEvenly(t *testing.T) {
	const count = 64
	var work []float64
	total := 0.0
	for _, tasks := range split(must(NewPlan(Request{Profile: study.Full})).tasks(nil), count) {
		sum := 0.0
		for _, task := range tasks {
			sum += float64(cost(task))
		}
		work, total = append(work, sum), total+sum
	}
	ratio := slices.Max(work) / (total / count)
	t.Logf("the largest of %d shards is %.3f times the mean", count, ratio)
	if ratio > 1.2 {
		t.Error("that is over 1.2: give the dearest experiment more batches")
	}
}

func FuzzParseShard(f *testing.F) {
	for _, text := range []string{"0/1", " 3 / 64\n", "1/1", "-1/2", "0/0", "2", "0/2/3"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := ParseShard(text)
		if err == nil && (s.Index < 0 || s.Index >= s.Count || must(ParseShard(s.String())) != s) {
			t.Errorf("%q was read as %v", text, s)
		}
	})
}
