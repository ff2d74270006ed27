package mixing

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"slices"

	"github.com/mixbound/mixbound/numeric/sampler"
)

// methods lists the methods that a description can name. Its fields are a
// method's parameters. Stored runs depend on these names and on the fields'.
var methods = map[string]Method{
	"pooled":      Pooled{},
	"definition":  Definition{},
	"given-state": GivenState{},
	"mean":        Mean{},
}

// Description is an experiment as JSON. It is the same on every machine, and
// has all that is needed to estimate from the experiment's counts.
type Description struct {
	Name string `json:"name"`
	Dim  int    `json:"dim"`
	// Probe is a hash of the first steps from a fixed stream. It stands for what
	// only the chains know: the sampler, its target and scale, and what is watched.
	Probe      string          `json:"probe"`
	Method     string          `json:"method"`
	Parameters json.RawMessage `json:"parameters"`
	Steps      []int           `json:"steps"`
	Batches    int             `json:"batches"`
	Chains     int             `json:"chains"`
	StepCost   int             `json:"step_cost"`
	Grid       GridDescription `json:"grid"`
}

// GridDescription is a [Grid] with its probabilities in whole units of 2⁻³²,
// which drops the bits that differ between machines.
type GridDescription struct {
	Low     float64 `json:"low"`
	Step    float64 `json:"step"`
	Mass    []int64 `json:"mass"`
	Outside int64   `json:"outside"`
	Atomic  bool    `json:"atomic,omitempty"`
}

const massUnits = 1 << 32

// Describe returns the experiment's description.
func (e Experiment) Describe() (Description, error) {
	units := func(p float64) int64 { return int64(math.Round(p * massUnits)) }
	d := Description{
		Name: e.Name, Dim: e.Dim, Steps: e.Steps, Batches: e.Batches, Chains: e.Chains, StepCost: e.StepCost,
		Grid: GridDescription{Low: e.Grid.Low, Step: e.Grid.Step, Outside: units(e.Grid.Outside), Atomic: e.Grid.Atomic},
	}
	below := 0.0
	for _, m := range e.Grid.Mass { // rounding the partial sums keeps the total at 1
		d.Grid.Mass = append(d.Grid.Mass, units(below+m)-units(below))
		below += m
	}
	for name, method := range methods {
		if reflect.TypeOf(method) == reflect.TypeOf(e.Method) {
			d.Method = name
		}
	}
	if d.Method == "" {
		return d, fmt.Errorf("%s: %T is not in the list of methods that can be stored", e.Name, e.Method)
	}
	var err error
	if d.Parameters, err = json.Marshal(e.Method); err != nil {
		return d, err
	}
	d.Probe, err = e.probe()
	return d, err
}

func (e Experiment) probe() (string, error) {
	const updates, leastSteps, mostSteps = 1 << 16, 2, 256
	chains, err := e.Start(sampler.Derive(0, "probe", 0, 0))
	if err != nil {
		return "", err
	}
	chains.Restart()
	accepted := chains.Advance(min(max(updates/chains.Width()/e.StepCost, leastSteps), mostSteps))
	data, err := binary.Append(fmt.Appendf(nil, "%d %d ", chains.Width(), accepted), binary.LittleEndian, chains.Watched())
	return fmt.Sprintf("%.16x", sha256.Sum256(data)), err
}

// Experiment returns the experiment described. It has no Start, so it can
// estimate but not run.
func (d Description) Experiment() (Experiment, error) {
	const mostBatches, mostEntries = 1 << 16, 1 << 27
	kind, ok := methods[d.Method]
	if !ok {
		return Experiment{}, fmt.Errorf("%s: unknown method %q", d.Name, d.Method)
	}
	method := reflect.New(reflect.TypeOf(kind))
	if err := json.Unmarshal(d.Parameters, method.Interface()); err != nil {
		return Experiment{}, fmt.Errorf("%s: %w", d.Name, err)
	}
	e := Experiment{
		Name: d.Name, Dim: d.Dim, Method: method.Elem().Interface().(Method),
		Steps: d.Steps, Batches: d.Batches, Chains: d.Chains, StepCost: d.StepCost,
		Grid: Grid{Low: d.Grid.Low, Step: d.Grid.Step, Outside: float64(d.Grid.Outside) / massUnits, Atomic: d.Grid.Atomic},
	}
	for _, m := range d.Grid.Mass {
		e.Grid.Mass = append(e.Grid.Mass, float64(m)/massUnits)
	}
	_, rows := e.Method.shape(e.Grid)
	if min(len(e.Steps), len(e.Grid.Mass), rows, e.Batches, e.Chains, e.StepCost) < 1 || !slices.IsSorted(e.Steps) ||
		e.Grid.Step < 1.0/(1<<16) || e.Batches > mostBatches || rows > mostEntries/len(e.Grid.Mass) {
		return Experiment{}, fmt.Errorf("%s: no experiment has these steps, sizes and grid", d.Name)
	}
	return e, nil
}
