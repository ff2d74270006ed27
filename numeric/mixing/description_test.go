package mixing

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/floats"
)

func TestADescriptionKeepsTheExperiment(t *testing.T) {
	s, steps := setupOf("mala", "logistic", 5, 1), []int{0, 3}
	for _, e := range []Experiment{s.Pooled(steps, Effort{Pairs: 1e4}), s.Definition(steps, 64), s.GivenState(steps, 1e4), s.Mean(Square, steps, 64, 2)} {
		var stored Description
		if err := json.Unmarshal(must(json.Marshal(must(e.Describe()))), &stored); err != nil {
			t.Fatal(err)
		}
		got := must(stored.Experiment())
		if diff := cmp.Diff(e, got, cmpopts.EquateApprox(0, 1.0/massUnits), cmpopts.IgnoreFields(Experiment{}, "Start"),
			cmpopts.EquateComparable(Pooled{}, Definition{})); diff != "" {
			t.Error(diff)
		}
		if total := floats.Sum(got.Grid.Mass); total != 1 {
			t.Errorf("%s: the masses add up to %v", stored.Method, total)
		}
	}
}

// Stored runs depend on the probe: 2¹⁶ updates, but between 2 and 256 steps.
func TestProbeOfAClock(t *testing.T) {
	for stepCost, steps := range map[int]int{1: 256, 1000: 32, 1e6: 2} {
		e := clockExperiment(Pooled{}, 1, 2, 1)
		e.StepCost = stepCost
		ends := []float64{float64(steps % 4), float64((steps + 1) % 4)}
		hash := sha256.Sum256(must(binary.Append(fmt.Appendf(nil, "2 %d ", steps), binary.LittleEndian, ends)))
		if got, want := must(e.Describe()).Probe, fmt.Sprintf("%x", hash[:16]); got != want {
			t.Errorf("step cost %d: got %s, want %s", stepCost, got, want)
		}
	}
}

func TestImpossibleDescriptionsAreRefused(t *testing.T) {
	extreme := Description{
		Method: "given-state", Parameters: []byte(`{"States": 1, "Coordinates": 67108864}`), Steps: []int{0, 1},
		Batches: 1 << 16, Chains: 1, StepCost: 1, Grid: GridDescription{Step: 1.0 / (1 << 16), Mass: []int64{1, 1}},
	}
	must(extreme.Experiment())
	for name, change := range map[string]func(*Description){
		"unknown method": func(d *Description) { d.Method = "guess" },
		"bad parameters": func(d *Description) { d.Parameters = []byte(`{"States": "one"}`) },
		"no rows":        func(d *Description) { d.Parameters = []byte(`{}`) },
		"too many rows":  func(d *Description) { d.Parameters = []byte(`{"States": 1, "Coordinates": 67108865}`) },
		"no steps":       func(d *Description) { d.Steps = nil },
		"unsorted steps": func(d *Description) { d.Steps = []int{1, 0} },
		"many batches":   func(d *Description) { d.Batches++ },
		"no chains":      func(d *Description) { d.Chains = 0 },
		"no cells":       func(d *Description) { d.Grid.Mass = nil },
		"narrow cells":   func(d *Description) { d.Grid.Step /= 2 },
	} {
		d := extreme
		change(&d)
		if _, err := d.Experiment(); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
