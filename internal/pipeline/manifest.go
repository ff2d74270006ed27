package pipeline

import (
	"encoding/json"
)

// formatVersion is the version of the stored form of a run.
const formatVersion = 1

// manifest says what a run's counts are counts of.
type manifest struct {
	Format int `json:"format"`
	Request
	Experiments []storedExperiment `json:"experiments"`
}

type storedExperiment struct {
	Name    string  `json:"name"`
	Dim     int     `json:"dim"`
	Steps   []int   `json:"steps"`
	Batches int     `json:"batches"`
	Chains  int     `json:"chains"`
	Low     float64 `json:"grid_low"`
	Step    float64 `json:"grid_step"`
	Cells   int     `json:"grid_cells"`
}

func (p *Plan) manifest() ([]byte, error) {
	m := manifest{Format: formatVersion, Request: p.Request}
	for _, e := range p.experiments {
		m.Experiments = append(m.Experiments, storedExperiment{
			e.Name, e.Dim, e.Steps, e.Batches, e.Chains, e.Grid.Low, e.Grid.Step, len(e.Grid.Mass),
		})
	}
	return json.MarshalIndent(m, "", " ")
}
