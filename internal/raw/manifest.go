// Package raw is the stored form of a run: a manifest that describes its
// experiments, and one file of integer counts for each task. The bytes depend
// on the seed and the plan alone. docs/archive.md specifies them.
package raw

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/mixbound/mixbound/numeric/mixing"
)

const (
	// Format is the version of the stored form that this release writes, and the newest that it reads.
	Format = 1
	// ManifestFile is where the manifest is kept, within a results directory.
	ManifestFile = "raw/manifest.json"
)

// ErrNewer is the error for a run whose format is above [Format].
var ErrNewer = errors.New("use a newer mixbound")

// Manifest says what a run's counts are counts of, and which claims use them.
type Manifest struct {
	Format      int          `json:"format"`
	Seed        uint64       `json:"seed"`
	Profile     string       `json:"profile"`
	Only        []string     `json:"only,omitempty"`
	Studies     []Study      `json:"studies"`
	Experiments []Experiment `json:"experiments"`
}

// Study is one test of a claim.
type Study struct {
	Claim string `json:"claim"`
	// Uses holds indices into the manifest's experiments.
	Uses []int `json:"uses"`
}

// Encode returns the content of [ManifestFile].
func (m Manifest) Encode() ([]byte, error) {
	data, err := json.MarshalIndent(m, "", " ")
	return append(data, '\n'), err
}

// ParseManifest reads what [Manifest.Encode] wrote, in this release or an earlier one.
func ParseManifest(data []byte) (Manifest, error) {
	var head struct {
		Format int `json:"format"`
	}
	if err := json.Unmarshal(data, &head); err != nil {
		return Manifest{}, err
	}
	if head.Format > Format {
		return Manifest{}, fmt.Errorf("it is in format %d, and this release reads formats up to %d: %w", head.Format, Format, ErrNewer)
	}
	if head.Format < 1 {
		return Manifest{}, errors.New("it states no format")
	}
	var m Manifest
	if err := json.Unmarshal(data, &m); err != nil {
		return Manifest{}, err
	}
	for _, s := range m.Studies {
		for _, i := range s.Uses {
			if i < 0 || i >= len(m.Experiments) {
				return Manifest{}, fmt.Errorf("%s uses experiment %d, which is not listed", s.Claim, i)
			}
		}
	}
	return m, nil
}

// Experiment is an experiment as a manifest has it. One that was parsed has no Start.
type Experiment struct {
	mixing.Experiment
	// Probe identifies the chains; see [mixing.Description].
	Probe string
	// description keeps the JSON as it was written, since the tasks' seals cover it.
	description []byte
}

// NewExperiment returns e as it will be read back, with e's Start. So a run
// and its later verification use the very same grid.
func NewExperiment(e mixing.Experiment) (Experiment, error) {
	d, err := e.Describe()
	if err != nil {
		return Experiment{}, err
	}
	data, err := json.Marshal(d)
	if err != nil {
		return Experiment{}, err
	}
	var stored Experiment
	err = stored.UnmarshalJSON(data)
	stored.Start = e.Start
	return stored, err
}

// ID names the experiment within a plan, and the folder of its counts.
func (e Experiment) ID() string { return fmt.Sprintf("%s-d%d", e.Name, e.Dim) }

// Description returns everything that decides the counts, apart from the seed.
func (e Experiment) Description() string { return string(e.description) }

// MarshalJSON returns the description.
func (e Experiment) MarshalJSON() ([]byte, error) { return e.description, nil }

// UnmarshalJSON reads a description.
func (e *Experiment) UnmarshalJSON(data []byte) error {
	var d mixing.Description
	var compact bytes.Buffer
	if err := errors.Join(json.Unmarshal(data, &d), json.Compact(&compact, data)); err != nil {
		return err
	}
	if strings.ContainsAny(d.Name, "/\\:*?\"<>|\r\n") {
		return fmt.Errorf("the experiment %q cannot name a folder", d.Name)
	}
	experiment, err := d.Experiment()
	*e = Experiment{experiment, d.Probe, compact.Bytes()}
	return err
}
