package guard

import (
	"fmt"
	"slices"
)

// Vectors are test vectors, for projects that do not run the guard.
type Vectors struct {
	Version   int              `json:"version"`
	Distances []DistanceVector `json:"distances"`
	Kernels   []KernelVector   `json:"kernels"`
}

// A DistanceVector is a request and what a right program makes of it.
type DistanceVector struct {
	ID string `json:"id"`
	// Fault is what the vector is aimed at.
	Fault   string  `json:"fault"`
	Request Problem `json:"request"`
	// Expect is "value", "error", or for a cost that is no metric "value-or-error".
	Expect string `json:"expect"`
	// Answer is absent if an error is expected.
	Answer *Exact `json:"answer,omitempty"`
	// Tolerance is the absolute error allowed in double precision.
	Tolerance float64 `json:"tolerance"`
}

// A KernelVector is a proposed move and its log acceptance ratio.
type KernelVector struct {
	ID      string    `json:"id"`
	Fault   string    `json:"fault"`
	Sampler Sampler   `json:"sampler"`
	Target  string    `json:"target"`
	Sigma   float64   `json:"sigma"`
	From    []float64 `json:"from"`
	To      []float64 `json:"to"`
	// LogRatio has 12 significant digits. It is nil if the move must always be rejected.
	LogRatio *float64 `json:"log_ratio"`
}

// NewVectors computes the test vectors: the inputs from bug reports, two small
// inputs from each family of awkward ones, and probes of the acceptance ratio.
func NewVectors() (Vectors, error) {
	vectors := Vectors{Version: 1, Kernels: kernelVectors()}
	for _, kind := range []Kind{W1, KR} {
		for _, space := range []Space{Line, Matrix} {
			inputs := knownInputs(kind, space)
			for _, r := range slices.Concat(recipes[space], largeRecipes[space][:1], shortcutRecipes[space]) {
				g := generator{stream(0, "vectors", space, r.name, r.aim), double}
				sizes := []int{3, 5}
				if r.aim == largeRecipes[space][0].aim {
					sizes = []int{map[Space]int{Line: 300, Matrix: 40}[space]}
				}
				for _, n := range sizes {
					inputs = append(inputs, knownInput{r.aim, g.finish(kind, r.make(g, n))})
				}
			}
			for i, input := range inputs {
				t, err := solve(input.Problem)
				if err != nil {
					return Vectors{}, err
				}
				if double.fair(input.Problem, t) {
					vectors.Distances = append(vectors.Distances, distanceVector(fmt.Sprintf("%s-%s-%02d", kind, space, i+1), input, t))
				}
			}
		}
	}
	return vectors, nil
}

func distanceVector(id string, input knownInput, t truth) DistanceVector {
	v := DistanceVector{ID: id, Fault: input.aim, Request: input.Problem, Expect: "error", Answer: t.exact()}
	if t.defect == "" {
		v.Expect, v.Tolerance = "value", rounded(double.allowance(input.Problem, t.value), 3)
		if !t.metric {
			v.Expect = "value-or-error"
		}
	}
	return v
}

func kernelVectors() (vectors []KernelVector) {
	type v = []float64
	probes := map[string][]KernelVector{
		"normal": {
			{Fault: "forward and reverse terms swapped, dropped, or computed from a stale gradient", Sigma: 1, From: v{1}, To: v{2}},
			{Fault: "sigma taken for its square", Sigma: 0.5, From: v{1, -2}, To: v{0.5, -1}},
			{Fault: "a density that underflows in the far tail", Sigma: 0.25, From: v{40}, To: v{39.5}},
		},
		"shifted":  {{Fault: "underflow outside log space", Sigma: 1, From: v{1}, To: v{2}}},
		"logistic": {{Fault: "a wrong gradient", Sigma: 1.5, From: v{-3, 0.5}, To: v{-1, 2}}},
		"gumbel":   {{Fault: "a symmetric target assumed", Sigma: 0.75, From: v{-1}, To: v{1}}},
		"beta": {
			{Fault: "a wrong gradient near the boundary", Sigma: 0.125, From: v{0.0625}, To: v{0.25}},
			{Fault: "a NaN ratio, or a point outside the support, accepted", Sigma: 0.5, From: v{0.25}, To: v{-0.25}},
		},
	}
	for _, sampler := range []Sampler{RWM, MALA} {
		for _, target := range Targets() {
			for i, probe := range probes[target.Name] {
				probe.ID, probe.Sampler, probe.Target = fmt.Sprintf("%s-%s-%d", sampler, target.Name, i+1), sampler, target.Name
				r := newReference(target, sampler, len(probe.From), probe.Sigma)
				if supported(target.LogDensity(probe.To)) {
					probe.LogRatio = new(rounded(r.logRatio(r.at(probe.From), r.at(probe.To)), 12))
				}
				vectors = append(vectors, probe)
			}
		}
	}
	return vectors
}
