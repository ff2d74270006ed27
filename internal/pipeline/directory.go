package pipeline

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/mixbound/mixbound/internal/raw"
	"github.com/mixbound/mixbound/internal/store"
)

const (
	resultsFile = "results.json"
	pageFile    = "report.html"
)

// isExhibit reports whether a name is in one of the report's folders.
func isExhibit(name string) bool { return path.Dir(name) == "figures" || path.Dir(name) == "tables" }

// IsReport reports whether a path is that of a run's results.json or report.html.
func IsReport(file string) bool {
	if name := filepath.Base(file); name != resultsFile && name != pageFile {
		return false
	}
	_, err := readManifest(store.Dir(filepath.Dir(file)))
	return err == nil
}

// directory is a results directory that this process alone may write to.
type directory struct {
	store.Dir
	unlock func()
	// names lists the manifest, the counts and a shard's label: all but the report.
	names []string
}

// open takes a directory that is new, empty, or holds this plan's run, and
// leaves any other as it is. A nil shard stands for the whole plan.
func (p *Plan) open(out string, shard *Shard) (*directory, error) {
	manifest, err := p.manifest.Encode()
	if err != nil {
		return nil, err
	}
	// The label is written before the manifest, so a shard never looks like a whole run.
	labels := map[string][]byte{raw.ManifestFile: manifest}
	order := []string{raw.ManifestFile}
	if shard != nil {
		labels[shardFile], order = []byte(shard.String()+"\n"), []string{shardFile, raw.ManifestFile}
	}
	d := &directory{Dir: store.Dir(out), names: append(filesOf(p.tasks(shard)), order...)}

	if err := standsAlone(out); err != nil {
		return nil, err
	}
	// Looking first keeps even the lock out of other people's directories.
	if _, err := p.inspect(d, shard, manifest); err != nil {
		return nil, err
	}
	if d.unlock, err = d.Lock(); err != nil {
		return nil, err
	}
	leftovers, err := p.inspect(d, shard, manifest)
	for _, name := range leftovers {
		err = errors.Join(err, os.Remove(d.Path(name)))
	}
	for _, name := range order {
		if err == nil {
			err = d.Write(name, labels[name])
		}
	}
	if err != nil {
		d.unlock()
		return nil, err
	}
	return d, nil
}

// standsAlone refuses a place within another run or shard, which would then neither verify nor merge.
func standsAlone(out string) error {
	dir, err := filepath.Abs(out)
	for err == nil && dir != filepath.Dir(dir) {
		dir = filepath.Dir(dir)
		if _, unread := readManifest(store.Dir(dir)); unread == nil {
			return fmt.Errorf("%s is inside %s, which holds a run: choose another --out", out, dir)
		}
	}
	return err
}

// inspect returns an error unless all that a directory holds is this run's.
// It lists the temporary files that a killed run left.
func (p *Plan) inspect(d *directory, shard *Shard, manifest []byte) (leftovers []string, err error) {
	stored, err := d.Read(raw.ManifestFile)
	begun := err == nil
	if begun && !bytes.Equal(stored, manifest) {
		return nil, fmt.Errorf("%s holds %s: choose another --out, or remove it", d.Dir, p.describeOther(stored))
	}
	if held, err := readShard(d.Dir); err == nil && (begun || held != nil) && partName(held) != partName(shard) {
		return nil, fmt.Errorf("%s holds %s, not %s: choose another --out", d.Dir, partName(held), partName(shard))
	}

	ours := map[string]bool{store.SumsFile: true, resultsFile: shard == nil, pageFile: shard == nil}
	for _, name := range d.names {
		ours[name] = true
	}
	err = d.Walk(func(name string) error {
		target, temporary := store.Unfinished(name)
		if !temporary {
			target = name
		}
		known := ours[target] || shard == nil && isExhibit(target) // publish looks closer at those
		if !known || !begun && target != shardFile && target != raw.ManifestFile {
			return d.foreign(name)
		}
		if temporary {
			leftovers = append(leftovers, name)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return leftovers, nil
}

func (d *directory) foreign(name string) error {
	return fmt.Errorf("%s holds %s, which is not part of this run's results: choose another --out, or move it", d.Dir, name)
}

// describeOther says how a stored manifest differs from the plan's.
func (p *Plan) describeOther(stored []byte) string {
	m, err := raw.ParseManifest(stored)
	switch {
	case err != nil:
		return fmt.Sprintf("a %s that cannot be read (%v)", raw.ManifestFile, err)
	case m.Seed != p.Seed:
		return fmt.Sprintf("the results of another seed (%d, not %d)", m.Seed, p.Seed)
	case m.Profile != string(p.Profile):
		return fmt.Sprintf("the results of another profile (%s, not %s)", m.Profile, p.Profile)
	case !slices.Equal(m.Only, p.Only):
		return "the results of another choice of claims (--only)"
	}
	return "the results of another plan, from another version of mixbound"
}

// publish writes a report, and then the checksums of everything. It removes
// the figures and tables of an earlier report that this one lacks.
func (d *directory) publish(report map[string][]byte) (store.Sums, error) {
	present, err := d.Names()
	if err != nil {
		return nil, err
	}
	listed, _ := d.ReadSums() // without them, no other file is known to be an earlier report's
	for _, name := range present {
		if _, kept := report[name]; kept || !isExhibit(name) {
			continue
		}
		if data, err := d.Read(name); err != nil || store.Sum(data) != listed[name] {
			return nil, d.foreign(name)
		}
		if err := os.Remove(d.Path(name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	if err := d.WriteAll(report); err != nil {
		return nil, err
	}
	return d.WriteSums(slices.AppendSeq(slices.Clone(d.names), maps.Keys(report)))
}
