package pipeline

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unique"

	"github.com/mixbound/mixbound/internal/raw"
	"github.com/mixbound/mixbound/internal/store"
)

// Merge joins the shards of one run, given in any order, into the directory
// that an unsharded run would have written. It writes nothing unless every
// shard is there, finished and sound.
func Merge(ctx context.Context, out string, dirs []string, o Options) (Outcome, error) {
	return thisRelease().merge(ctx, out, dirs, o)
}

func (r release) merge(ctx context.Context, out string, dirs []string, o Options) (Outcome, error) {
	p, parts, err := r.gather(dirs)
	if err != nil {
		return Outcome{}, err
	}
	from := map[string]store.Dir{}
	tasks := p.tasks(nil)
	for i, own := range split(tasks, len(parts)) {
		if err := parts[i].check(own); err != nil {
			return Outcome{}, fmt.Errorf("%s, shard %v: %w", parts[i].dir, parts[i].Shard, err)
		}
		for _, t := range own {
			from[t.File()] = parts[i].dir
		}
	}

	dir, err := p.open(out, nil)
	if err != nil {
		return Outcome{}, err
	}
	defer dir.unlock()
	err = inParallel(ctx, len(tasks), o, func(_ context.Context, i int) error {
		name := tasks[i].File()
		data, err := from[name].Read(name)
		if err != nil {
			return err
		}
		if old, err := dir.Read(name); err == nil && tasks[i].Intact(old) && !bytes.Equal(old, data) {
			return fmt.Errorf("%s conflicts with %s", from[name].Path(name), dir.Path(name))
		}
		return dir.Write(name, data)
	})
	if err != nil {
		return Outcome{}, err
	}
	return p.conclude(ctx, dir, o)
}

// part is a directory that holds a shard.
type part struct {
	Shard
	dir      store.Dir
	manifest unique.Handle[string] // the shards of a run share one copy
}

func readPart(dir store.Dir) (part, error) {
	shard, err := readShard(dir)
	if err != nil {
		return part{}, fmt.Errorf("%s: %w", dir, err)
	}
	if shard == nil {
		return part{}, fmt.Errorf("%s is not a shard: it has no file %s, which reproduce --shard writes", dir, shardFile)
	}
	manifest, err := dir.Read(raw.ManifestFile)
	return part{*shard, dir, unique.Make(string(manifest))}, err
}

// gather returns the plan that the shards are parts of, and the shards in order.
func (r release) gather(dirs []string) (*Plan, []part, error) {
	var parts []part
	for _, dir := range slices.Sorted(slices.Values(dirs)) {
		part, err := readPart(store.Dir(dir))
		if err != nil {
			return nil, nil, err
		}
		parts = append(parts, part)
	}
	model := commonest(parts)
	p, err := r.planOf(model)
	if err != nil {
		return nil, nil, err
	}
	ordered := make([]part, model.Count)
	for _, part := range parts {
		switch {
		case part.manifest != model.manifest:
			return nil, nil, fmt.Errorf("%s is foreign: beside %s, it holds %s", part.dir, model.dir, p.describeOther([]byte(part.manifest.Value())))
		case part.Count != model.Count:
			return nil, nil, fmt.Errorf("%s is foreign: it is shard %v, but %s is shard %v", part.dir, part.Shard, model.dir, model.Shard)
		case ordered[part.Index].dir != "":
			return nil, nil, fmt.Errorf("%s conflicts with %s: both are shard %v", part.dir, ordered[part.Index].dir, part.Shard)
		}
		ordered[part.Index] = part
	}
	return p, ordered, missing(ordered)
}

// commonest returns a part of the run that most parts belong to, so that the odd one out gets the blame.
func commonest(parts []part) part {
	votes, best := map[part]int{}, 0
	var model part
	for _, p := range parts {
		run := part{Shard: Shard{Count: p.Count}, manifest: p.manifest}
		if votes[run]++; votes[run] > best {
			best, model = votes[run], p
		}
	}
	return model
}

// planOf returns this release's plan for a shard's request, if that is the shard's plan.
func (r release) planOf(s part) (*Plan, error) {
	stored := []byte(s.manifest.Value())
	m, err := raw.ParseManifest(stored)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.dir.Path(raw.ManifestFile), err)
	}
	request, err := requestOf(m)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.dir, err)
	}
	p, err := r.plan(request)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.dir, err)
	}
	manifest, err := p.manifest.Encode()
	if err == nil && !bytes.Equal(manifest, stored) {
		err = fmt.Errorf("%s holds %s: merge with the version that made it", s.dir, p.describeOther(stored))
	}
	return p, err
}

// missing names the shards that no directory holds.
func missing(ordered []part) error {
	const mostNamed = 20
	var names []string
	for i, p := range ordered {
		if p.dir == "" {
			names = append(names, Shard{i, len(ordered)}.String())
		}
	}
	if len(names) > mostNamed {
		names = append(names[:mostNamed], fmt.Sprintf("and %d more", len(names)-mostNamed))
	}
	if len(names) > 0 {
		return fmt.Errorf("missing shard %s", strings.Join(names, ", "))
	}
	return nil
}

// check returns an error unless the shard is finished, and has these tasks undamaged.
func (s part) check(tasks []raw.Task) error {
	const remedy = "run its reproduce command again"
	listed, err := s.dir.ReadSums()
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("it is unfinished: " + remedy)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", store.SumsFile, err)
	}
	faults, err := s.dir.Check(listed)
	if err != nil {
		return err
	}
	if len(faults) > 0 {
		name := slices.Min(slices.Collect(maps.Keys(faults)))
		if _, ours := listed[name]; !ours { // reproduce would refuse the directory
			return fmt.Errorf("%s is %s; move it away", name, faults[name])
		}
		return fmt.Errorf("%s is %s; %s", name, faults[name], remedy)
	}
	for _, t := range tasks {
		if !holds(s.dir, t) {
			return fmt.Errorf("%s is missing, damaged or another run's: %s", t.File(), remedy)
		}
	}
	return nil
}
