package sampler

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// eachPair runs a subtest for every sampler on every target that it suits.
func eachPair(t *testing.T, test func(*testing.T, Sampler, Target)) {
	for _, s := range Samplers() {
		for _, target := range Targets() {
			if s.Suits(target) == nil {
				t.Run(s.Name+"/"+target.Name, func(t *testing.T) { test(t, s, target) })
			}
		}
	}
}

// eachRealPair keeps the pairs that move real vectors. To save time, only RWM and MALA meet t5.
func eachRealPair(t *testing.T, test func(*testing.T, Sampler, Target)) {
	eachPair(t, func(t *testing.T, s Sampler, target Target) {
		if target.Atoms == nil && (target.Name != "t5" || s.Name == "rwm" || s.Name == "mala") {
			test(t, s, target)
		}
	})
}

// everyKind returns chains in each layout that a sampler has on a target.
func everyKind(t *testing.T, s Sampler, target Target) (all []Chains) {
	for _, dim := range []int{s.MinDim, 7, 150, 2501, 1_000_000_000} {
		c := optimal(s, target, dim)
		c.Watch = min(dim, 70)
		if dim <= MaxDirectDim {
			all = append(all, start(t, s, c))
		}
		if s.Reduces(target, dim) {
			all = append(all, reduce(t, s, c))
		}
	}
	return all
}

// The hashes hold every CPU and compiler setting to the same bits, from the seed,
// the optimal scale and the step size on. If one changes, so do archived results.
func TestSameBitsEverywhere(t *testing.T) {
	want := map[string]string{
		"rwm/normal":    "2fddc64ea264dea6",
		"rwm/logistic":  "ab442891599fb033",
		"rwm/t5":        "6640b7a414333608",
		"mala/normal":   "596b94073cb12988",
		"mala/logistic": "d4e161afdb9f3515",
		"mala/t5":       "bdfd7e7ac1ec8ea3",

		"rwm/unequal":           "bc70bcafbb05df0f",
		"rwm/narrow":            "bff819c4293d3e1d",
		"rwm/ball":              "bbd20ac51b68069d",
		"rwm/normal-mode":       "4e00a678e817c079",
		"rwm-partial/normal":    "8a402158bd5cb5a2",
		"rwm-partial/logistic":  "eb13a6cfbdab1391",
		"rwm-partial/t5":        "e50df79e9b892f1b",
		"mala-partial/normal":   "1aaec04262d72eef",
		"mala-partial/logistic": "bd79944bd92d61f5",
		"mala-partial/t5":       "007e657d548c6b6a",
		"rwm-uniform/normal":    "dc2c18d9368771f4",
		"rwm-uniform/logistic":  "3a8bbe0f7bd04c7a",
		"rwm-uniform/t5":        "b7f4f432f26f3e7d",
		"rwm-short/cube":        "6560a3f12eb599d5",
		"mala-cold/normal-mode": "dabea8b0981ba443",
		"hmc/normal":            "af3151fb7a06a08e",
		"barker/normal":         "639dcb3e9e0ad4b3",
		"barker/logistic":       "fec497df01ffdeb3",
		"barker/t5":             "f73b3ef5b2c2cbfa",
		"flip/bernoulli":        "cd258d0a63b419f4",
	}
	eachPair(t, func(t *testing.T, s Sampler, target Target) {
		hash := sha256.New()
		for _, chains := range everyKind(t, s, target) {
			for range 3 {
				chains.Restart()
				fmt.Fprintln(hash, chains.Width(), chains.Advance(40))
				if err := binary.Write(hash, binary.LittleEndian, chains.Watched()); err != nil {
					t.Fatal(err)
				}
			}
		}
		name := s.Name + "/" + target.Name
		if got := fmt.Sprintf("%x", hash.Sum(nil)[:8]); got != want[name] {
			t.Errorf("got %q: %q, want %q", name, got, want[name])
		}
	})
}

func TestChainsDoNotAllocate(t *testing.T) {
	eachPair(t, func(t *testing.T, s Sampler, target Target) {
		for i, chains := range everyKind(t, s, target) {
			if n := testing.AllocsPerRun(5, func() { chains.Restart(); chains.Advance(20); chains.Watched() }); n > 0 {
				t.Errorf("kind %d allocates %g times", i, n)
			}
		}
	})
}

func TestDerive(t *testing.T) {
	// printf 'mixbound 1 10 0 rwm' | sha256sum
	if got := fmt.Sprintf("%x", Derive(1, "rwm", 10, 0)); got != "288439912b73eab433ba8491fbd23be840e333ed2c27b752f2ba60bd6dddb2c1" {
		t.Errorf("got %s", got)
	}
	seen := map[Seed]bool{}
	for i, seed := range []Seed{
		Derive(1, "a", 1, 11), Derive(1, "a", 11, 1), Derive(11, "a", 1, 1),
		Derive(1, "1a", 1, 1), Derive(1, "1 a", 1, 1), Derive(1, "a", 1, 1), Derive(1, "A", 1, 1),
	} {
		if seen[seed] {
			t.Errorf("seed %d repeats an earlier one", i)
		}
		seen[seed] = true
	}
}

func TestNames(t *testing.T) {
	if s, err := Named(" MALA"); err != nil || s.Name != "mala" {
		t.Errorf("got %q, %v", s.Name, err)
	}
	if target, err := TargetNamed("T5"); err != nil || target.Name != "t5" {
		t.Errorf("got %q, %v", target.Name, err)
	}
	if _, err := Named("nuts"); !strings.HasPrefix(fmt.Sprint(err), `unknown sampler "nuts": choose from rwm, mala`) {
		t.Errorf("got %v", err)
	}
	if _, err := TargetNamed(""); !strings.HasPrefix(fmt.Sprint(err), `unknown target "": choose from normal, logistic, t5`) {
		t.Errorf("got %v", err)
	}
}

func TestSigma(t *testing.T) {
	for _, dim := range []int{2, 10, 64, 1000, 1_000_000_000} {
		d := float64(dim)
		for got, want := range map[float64]float64{rwm.Sigma(2, dim): 2 / math.Sqrt(d-1), mala.Sigma(3, dim): 3 * math.Pow(d, -1.0/6)} {
			if !(math.Abs(got/want-1) <= 1e-14) {
				t.Errorf("d = %d: got %v, want %v", dim, got, want)
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	directly := func(c Config) error { _, err := rwm.Direct(c); return err }
	reducing := func(c Config) error { _, err := rwm.Reduced(c); return err }
	_, unlisted := Sampler{}.Direct(Config{Target: normal, Dim: 2, Sigma: 1})
	for want, err := range map[string]error{
		"no limit is known for hmc on the cube target: hmc goes with normal, and that target with rwm-short":              hmc.Suits(cube),
		"ell is the number of bits to flip, and must be odd and at most the dimension 9, not 2: choose an ell such as 1":  flip.CheckScale(2, 9),
		"ell is the number of bits to flip, and must be odd and at most the dimension 9, not 11: choose an ell such as 1": flip.CheckScale(11, 9),
		"ell 1e-09 in dimension 9 needs 1000000 or more leapfrog steps in each proposal":                                  hmc.CheckScale(1e-9, 9),
		"the sampler is not one of those listed":                                  unlisted,
		"the target is not one of those listed":                                   directly(Config{Dim: 2, Sigma: 1}),
		"the dimension must be at least 1, not 0":                                 directly(Config{Target: normal, Sigma: 1}),
		"the proposal's standard deviation must be positive and finite, not 0":    directly(Config{Target: normal, Dim: 2}),
		"the proposal's standard deviation must be positive and finite, not NaN":  reducing(Config{Target: normal, Dim: 9, Sigma: math.NaN()}),
		"the proposal's standard deviation must be positive and finite, not +Inf": directly(optimal(rwm, normal, 1)),
		"cannot watch -1 coordinates":                                             directly(Config{Target: normal, Dim: 2, Sigma: 1, Watch: -1}),
		"cannot watch 3 coordinates of 2":                                         directly(Config{Target: normal, Dim: 2, Sigma: 1, Watch: 3}),
		"cannot watch 1000001 coordinates: the limit is 1000000":                  reducing(Config{Target: normal, Dim: 9, Sigma: 1, Watch: 1_000_001}),
		"cannot simulate 1000000000 coordinates directly: the limit is 100000000": directly(optimal(rwm, normal, 1e9)),
		"RWM on the logistic target has no reduction in dimension 100":            reducing(optimal(rwm, logistic, 100)),
		"RWM on the normal target has no reduction in dimension 3":                reducing(optimal(rwm, normal, 3)),
	} {
		if diff := cmp.Diff(want, fmt.Sprint(err)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestWidthAndStepCost(t *testing.T) {
	for _, c := range []struct {
		sampler     Sampler
		target      Target
		dim         int
		ell         float64
		reduced     bool
		width, cost int
	}{
		{rwm, logistic, 512, 1, false, 8, 512}, {rwm, logistic, 513, 1, false, 1, 513}, {rwm, ball, 9, 1, false, 1, 9},
		{rwm, normal, 99, 1, true, 32, 2}, {rwm, unequal, 99, 1, true, 32, 4},
		{flip, Bernoulli(1, 3), 99, 7, false, 1, 7}, {hmc, normal, 256, 1, false, 8, 6 * 256},
	} {
		config, build := Config{Target: c.target, Dim: c.dim, Sigma: c.sampler.Sigma(c.ell, c.dim)}, start
		if c.reduced {
			build = reduce
		}
		width, cost := c.sampler.Width(config, c.reduced), c.sampler.StepCost(config, c.reduced)
		if width != c.width || build(t, c.sampler, config).Width() != c.width || cost != c.cost {
			t.Errorf("%s on %s, d = %d: width %d and cost %d, want %d and %d", c.sampler.Name, c.target.Name, c.dim, width, cost, c.width, c.cost)
		}
	}
}

func TestRequestsAtTheLimitsAreTaken(t *testing.T) {
	for name, err := range map[string]error{
		"every bit flips":      flip.CheckScale(9, 9),
		"a usual trajectory":   hmc.CheckScale(1, 9),
		"any scale":            rwm.CheckScale(1e-9, 9),
		"the most coordinates": rwm.checkDirect(Config{Target: normal, Dim: MaxDirectDim, Sigma: 1}),
	} {
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	for dim, want := range map[int]bool{7: false, 8: true, MaxReducedDim: true, MaxReducedDim + 1: false} {
		if rwm.Reduces(unequal, dim) != want {
			t.Errorf("two groups in dimension %d: reduces is %v", dim, !want)
		}
	}
}
