package study

import (
	"math"
	"math/big"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/numeric/mixing"
	"github.com/mixbound/mixbound/numeric/sampler"
)

// judge simulates a design, and returns its evidence.
func judge(t *testing.T, d Design) []claim.Evidence {
	var results []mixing.Result
	for _, e := range d.Experiments {
		counts := make([]mixing.Counts, e.Batches)
		for b := range counts {
			counts[b] = must(e.Run(t.Context(), 1, b, nil))
		}
		results = append(results, must(e.Estimate(counts)))
	}
	return must(d.Judge(results)).Evidence
}

// A control says nothing unless its tests would have let a sound sampler through.
func TestControlsAreRefutedForTheirFaultAlone(t *testing.T) {
	for _, r := range rows() {
		t.Run(r.claim.ID, func(t *testing.T) {
			first := r.checks[0].(faultable)
			if e := deciding(judge(t, must(first.testFault("test", r.control)))); e.Verdict != claim.Refuted || e.Margin < 6 {
				t.Errorf("with the fault: %+v", e)
			}
			if e := deciding(judge(t, must(first.testFault("test", fault{plant: func(*mixing.Setup) {}})))); e.Verdict == claim.Refuted {
				t.Errorf("without it: %+v", e)
			}
		})
	}
}

func TestAWrongPublishedNumberIsRefuted(t *testing.T) {
	for want, verdict := range map[float64]claim.Verdict{0.2056: claim.Supported, 0.2057: claim.Refuted} {
		if e := judge(t, must(bestAcceptance(narrowSweep.subject, want, 5e-5).test(Quick)))[0]; e.Verdict != verdict {
			t.Errorf("%g: %+v", want, e)
		}
	}
}

func TestTheOracleTellsTheSingleFlipFormulaFromAWrongOne(t *testing.T) {
	for thirds, want := range map[int64]claim.Verdict{2: claim.Certified, 1: claim.Refuted} {
		if e := must(singleFlip(big.NewRat(thirds, 3))); e.Verdict != want {
			t.Errorf("q = %d/3: %+v", thirds, e)
		}
	}
}

func TestExactAcceptanceRatesTendToTheirLimits(t *testing.T) {
	for s, exact := range map[subject]func(float64, int) float64{
		{"barker", "normal"}: barkerAcceptance, {"mala-partial", "normal"}: partialMALAAcceptance, {"rwm-short", "cube"}: cubeAcceptance,
	} {
		m := must(s.model(0))
		if got := exact(m.Ell, 1e15); math.Abs(got-m.Acceptance) > 3e-5 {
			t.Errorf("%v: got %v, want %v", s, got, m.Acceptance)
		}
	}
}

func TestSphericalStepOnTheNormalTargetIsStudents(t *testing.T) {
	for _, dim := range []int{1, 2, 7, 1e4} {
		d := float64(dim)
		sigma := 2.4 / math.Sqrt(d)
		beyond := func(n float64) float64 { return 2 * distuv.StudentsT{Sigma: 1, Nu: n}.CDF(-sigma*math.Sqrt(n)/2) }
		acceptance, jump := sphericalStep(must(sampler.TargetNamed("normal")), sigma, dim)
		if math.Abs(acceptance-beyond(d)) > 1e-8 || math.Abs(jump/(sigma*sigma)-beyond(d+2)) > 1e-8 {
			t.Errorf("d = %d: got %v and %v", dim, acceptance, jump)
		}
	}
}
