package report_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/report"
)

// sample is a made-up run of the size of a real one, with every verdict and outcome.
func sample() report.Run {
	proof := claim.Evidence{
		Kind: claim.Proof, Verdict: claim.Proved, Summary: "Coq accepts kr_is_norm.", Replay: "make proofs",
		Detail: "Theorem kr_is_norm : forall (X : separable_metric_space) (mu nu : finite_signed_measure X),\n  KR (mu + nu) <= KR mu + KR nu.",
	}
	cited := proof
	cited.Verdict = claim.Conditional
	exact := claim.Evidence{
		Kind: claim.Exact, Verdict: claim.Certified, Summary: "‖μ + ν‖ ≤ ‖μ‖ + ‖ν‖ held in every case.",
		Rule: "One violation refutes.", Cases: 2000, NonTrivial: 1741, Replay: "mixbound check --seed 7",
	}
	broken := exact
	broken.Verdict, broken.Summary, broken.Detail = claim.Refuted, "a(2) > a(1) on three states.", "rows:\n  3/4 0 1/4\n  0 1/4 3/4"
	measured := claim.Evidence{
		Kind: claim.Statistical, Verdict: claim.Supported, Estimate: &claim.Estimate{Estimate: 0.3351, Low: 0.3312, High: 0.339},
		Summary: "On the normal target N(ε) grows like d^(1/3) from d = 10³ to 10⁹, and N(ε)/d^α is within 2% of the constant that the diffusion predicts.",
		Rule:    "Supported if the interval lies within 0.03 of 1/3, refuted if it lies wholly outside that band, and otherwise inconclusive.",
		Replay:  "mixbound measure --sampler mala --target normal --dim 1000,1000000,1000000000 --seed 18446744073709551615",
	}
	rejected, unsure := measured, measured
	rejected.Verdict, unsure.Verdict = claim.Refuted, claim.Inconclusive

	var all claim.Findings
	add := func(id string, expected claim.Verdict, evidence ...claim.Evidence) *claim.Claim {
		all.Claims = append(all.Claims, claim.Claim{
			ID: id, Expected: expected, Evidence: evidence, Place: "The lemma on monotonicity",
			Statement: "For a Markov chain X with stationary law π, a(n) = E ‖law(X_n | X₀) − π‖ is non-increasing in n.",
		})
		return &all.Claims[len(all.Claims)-1]
	}
	add("kr-norm", claim.Proved, proof, exact)
	c := add("mala-complexity", claim.Conditional, cited, measured, measured)
	c.Hypotheses = []string{"The diffusion limit of Roberts and Rosenthal (1998)", "h′/h is Lipschitz, and E(h′/h)^8 < ∞"}
	c.Note = "O(d^(1/3)) is about one coordinate, with the rest already stationary."
	add("monotone", claim.Proved, proof, broken)
	add("truncation", claim.Proved, exact)
	add("rwm-complexity", claim.Supported, unsure)
	add("false-fixed-start", claim.Refuted, broken)
	add("control-exponent", claim.Refuted, rejected).Control = true
	for i := range 38 {
		add(fmt.Sprint("scaling-", i), claim.Supported, measured)
	}
	for i, panels := range []int{1, 2, 3, 4, 6, 2, 3, 4} {
		all.Figures = append(all.Figures, sampleFigure(fmt.Sprint("figure-", i), panels))
	}
	all.Tables = []claim.Table{{
		ID: "constants", Title: "N(ε)/d^α against the prediction", Caption: "Intervals are 99%.",
		Columns: []string{"Sampler", "Target", "d", "ℓ", "Acceptance", "N(ε)/d^α", "Predicted", "Error"},
		Rows: [][]string{
			{"RWM", "normal", "10⁶", "2.381", "0.2338 [0.2331, 0.2345]", "2.574 [2.561, 2.587]", "2.582", "-0.3%"},
			{"MALA", "logistic", "1000", "2.474", "0.5742 [0.5731, 0.5753]", "2.183 [2.171, 2.195]", "2.189", "+0.3%"},
		},
	}}
	return report.Run{
		Seed: math.MaxUint64, Profile: "quick", Command: "mixbound reproduce --profile quick",
		Versions: []report.Version{{Name: "Go", Value: "go1.26"}, {Name: "Sources", Value: strings.Repeat("0123abcd", 8)}},
		Findings: claim.Merge(all),
	}
}

func sampleFigure(id string, panels int) claim.Figure {
	series := func(label string, style claim.Style, n int, at func(i float64) (x, y float64)) claim.Series {
		s := claim.Series{Label: label, Style: style}
		for i := range n {
			x, y := at(float64(i))
			s.Points = append(s.Points, claim.Point{X: x, Y: y, Low: 0.95 * y, High: 1.05 * y})
		}
		return s
	}
	collapse := claim.Panel{Title: "RWM, normal target, ℓ = 2.38", XLabel: "n / d^α", YLabel: "a(n) = E ‖law(Xₙ | X_0) − π‖"}
	for e := 1.0; e <= 7; e++ {
		collapse.Series = append(collapse.Series, series(fmt.Sprint("d = 10^", e), claim.Measured, 15, func(i float64) (x, y float64) {
			return i/3 + e/25, math.Exp(-i/4-e/33) + 0.03/e
		}))
	}
	collapse.Series = append(collapse.Series,
		series("diffusion", claim.Predicted, 100, func(i float64) (x, y float64) { return i / 20, math.Exp(-i * 0.0375) }),
		series("ε = 0.1", claim.Reference, 2, func(i float64) (x, y float64) { return 5 * i, 0.1 }))
	growth := claim.Panel{Title: "Steps to reach ε ∈ (0, 1)", XLabel: "dimension d", YLabel: "N(ε)", LogX: true, LogY: true}
	for _, power := range []float64{1, 1.0 / 3} {
		at := func(i float64) (x, y float64) { return math.Pow(10, i+1), 2.5 * math.Pow(10, power*(i+1)) }
		growth.Series = append(growth.Series, series(fmt.Sprintf("α = %.2f", power), claim.Measured, 9, at),
			series(fmt.Sprintf("predicted, d^%.2f", power), claim.Predicted, 9, at))
	}
	exact := claim.Panel{Title: "One coordinate of a Metropolis chain on {0,1}², from a stationary start", XLabel: "step n", YLabel: "distance", LogY: true, Series: []claim.Series{
		{Label: "a(n)", Style: claim.Stepwise, Points: []claim.Point{{X: 0, Y: 4.0 / 9}, {X: 1}, {X: 2, Y: 1.0 / 54}, {X: 3, Y: 1.0 / 648}}},
		series("A(n)", claim.Stepwise, 4, func(i float64) (x, y float64) { return i, 0.44 * math.Pow(0.22, i) }),
	}}
	f := claim.Figure{ID: id, Title: "The curves collapse", Caption: "Time is counted in units of d^α steps. Bars are 99% intervals."}
	for i := range panels {
		f.Panels = append(f.Panels, []claim.Panel{collapse, growth, exact}[i%3])
	}
	return f
}

func files(t testing.TB, run report.Run) map[string][]byte {
	t.Helper()
	all, err := report.Files(run)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func BenchmarkFiles(b *testing.B) {
	run := sample()
	for b.Loop() {
		files(b, run)
	}
}
