package pipeline

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/mixbound/mixbound/internal/raw"
	"github.com/mixbound/mixbound/internal/store"
)

// Rerun says how many of a stored run's tasks to simulate again, and seeds their choice.
type Rerun struct {
	Tasks int
	Seed  uint64
}

// Verification is what [Verify] found.
type Verification struct {
	OK bool `json:"ok"`
	// Partial says that an earlier version made the run, and that some of it could not be derived again.
	Partial bool `json:"partial"`
	// MadeBy is the version of mixbound that the report names, if it could be read.
	MadeBy string `json:"made_by,omitempty"`
	// Problems each begin with the name of a file.
	Problems []string `json:"problems"`
	// Unchecked says what could be held against nothing but its checksum.
	Unchecked []string `json:"unchecked"`
	// Files counts the checksums compared, Claims the claims derived again,
	// and Rerun the tasks simulated again, out of Tasks.
	Files  int `json:"files"`
	Claims int `json:"claims"`
	Tasks  int `json:"tasks"`
	Rerun  int `json:"rerun"`
}

// Verify checks a results directory or a shard: first the checksums, then the
// report against what the counts give, then the counts against new simulations.
// It returns an error only if it could not look.
func Verify(ctx context.Context, dir string, rerun Rerun, o Options) (Verification, error) {
	return thisRelease().verify(ctx, dir, rerun, o)
}

// audit is a verification under way.
type audit struct {
	Verification
	dir     store.Dir
	options Options
	// stored has the directory's experiments, and this release's rules for them.
	stored *Plan
	// ownManifest is what this release would have written for the run's request.
	ownManifest []byte
	// faults has what is wrong with each file. The first fault found in a file stands.
	faults map[string]string
}

func (a *audit) fault(name, format string, args ...any) {
	if _, known := a.faults[name]; !known {
		a.faults[name] = fmt.Sprintf(format, args...)
	}
}

func (r release) verify(ctx context.Context, dir string, rerun Rerun, o Options) (Verification, error) {
	a := &audit{Verification: Verification{Problems: []string{}, Unchecked: []string{}}, dir: store.Dir(dir), options: o}
	if err := a.run(ctx, r, rerun); err != nil {
		return Verification{}, err
	}
	for _, name := range slices.Sorted(maps.Keys(a.faults)) {
		a.Problems = append(a.Problems, name+": "+a.faults[name])
	}
	a.OK = len(a.Problems) == 0
	return a.Verification, nil
}

func (a *audit) run(ctx context.Context, r release, rerun Rerun) error {
	m, unread := readManifest(a.dir)
	if errors.Is(unread, raw.ErrNewer) {
		return fmt.Errorf("cannot verify %s: %w", a.dir, unread)
	}
	if err := a.checkSums(errors.Is(unread, fs.ErrNotExist)); err != nil {
		return err
	}
	if unread == nil {
		a.stored, a.ownManifest, unread = r.adopt(m)
	}
	if unread != nil {
		a.read(raw.ManifestFile) // says so if it is missing
		a.fault(raw.ManifestFile, "%v", unread)
		return nil
	}
	shard, err := readShard(a.dir)
	if err != nil {
		a.fault(shardFile, "%v", err)
		return nil
	}
	tasks := a.stored.tasks(shard)
	sound, err := a.checkCounts(tasks, shard != nil)
	if err != nil {
		return err
	}
	if shard == nil && len(sound) == len(tasks) {
		if err := a.checkReport(ctx); err != nil {
			return err
		}
	}
	return a.rerun(ctx, sound, rerun)
}

func readManifest(dir store.Dir) (raw.Manifest, error) {
	data, err := dir.Read(raw.ManifestFile)
	if err != nil {
		return raw.Manifest{}, err
	}
	return raw.ParseManifest(data)
}

func (a *audit) checkSums(noManifest bool) error {
	listed, err := a.dir.ReadSums()
	switch absent := errors.Is(err, fs.ErrNotExist); {
	case absent && noManifest:
		return fmt.Errorf("%s is not a results directory: it has neither %s nor %s", a.dir, raw.ManifestFile, store.SumsFile)
	case absent:
		a.faults = map[string]string{store.SumsFile: "missing: if the run is unfinished, its reproduce command resumes it"}
	case err != nil:
		a.faults = map[string]string{store.SumsFile: err.Error()}
	default:
		a.Files = len(listed)
		a.faults, err = a.dir.Check(listed)
		return err
	}
	return nil
}

// checkCounts holds the directory against the manifest, whatever the checksums
// list. It returns the tasks whose files are sound.
func (a *audit) checkCounts(tasks []raw.Task, isShard bool) (sound []raw.Task, err error) {
	a.Tasks = len(tasks)
	known := map[string]bool{raw.ManifestFile: true, store.SumsFile: true, shardFile: true, resultsFile: !isShard, pageFile: !isShard}
	for _, t := range tasks {
		known[t.File()] = true
		if data, ok := a.read(t.File()); ok && t.Intact(data) {
			sound = append(sound, t)
		} else {
			a.fault(t.File(), "%v", raw.ErrDamaged)
		}
	}
	return sound, a.dir.Walk(func(name string) error {
		if !known[name] && (isShard || !isExhibit(name)) {
			a.fault(name, extra)
		}
		return nil
	})
}

const extra = "extra: the run does not write it"

// read returns a file that must be there.
func (a *audit) read(name string) ([]byte, bool) {
	data, err := a.dir.Read(name)
	if errors.Is(err, fs.ErrNotExist) {
		a.fault(name, "missing")
	} else if err != nil {
		a.fault(name, "%v", err)
	}
	return data, err == nil
}

// rerun simulates a random sample of the tasks, and compares the bytes.
func (a *audit) rerun(ctx context.Context, tasks []raw.Task, rerun Rerun) error {
	rand.New(rand.NewPCG(rerun.Seed, 0)).Shuffle(len(tasks), func(i, j int) { tasks[i], tasks[j] = tasks[j], tasks[i] })
	tasks = slices.DeleteFunc(tasks[:min(rerun.Tasks, len(tasks))], func(t raw.Task) bool {
		if t.Experiment.Start == nil {
			a.fault("raw/"+t.Experiment.ID(), "this version of mixbound has no such chains to simulate: use the version that made the run")
		}
		return t.Experiment.Start == nil
	})
	a.Rerun = len(tasks)
	var mu sync.Mutex
	return simulate(ctx, tasks, a.options, func(t raw.Task, again []byte) error {
		mu.Lock()
		defer mu.Unlock()
		if data, ok := a.read(t.File()); ok && !bytes.Equal(data, again) {
			a.fault(t.File(), "simulating it again gives other counts")
		}
		return nil
	})
}
