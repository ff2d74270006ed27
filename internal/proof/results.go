package proof

import (
	"slices"

	"github.com/mixbound/mixbound/internal/claim"
)

// results lists the claims that Coq settles: the paper's, in its order, and
// then the tempting statements that are false.
var results = slices.Concat(distanceResults, convergenceResults, samplerResults, counterexamples)

const onSeparable = "the metric space is separable"

var distanceResults = []result{{
	Claim:    claim.Claim{ID: "kr-norm", Expected: claim.Proved},
	theorems: []theorem{{"kr_norm", "On any metric space, KR is definite, homogeneous and subadditive.", []string{"KR_is", "Lip11_is"}}},
}, {
	Claim: claim.Claim{ID: "truncation", Expected: claim.Proved},
	theorems: []theorem{
		{"truncation", "Lip₁¹ is the same under ρ and min(ρ, 2).", []string{"Lip11_is", "truncate_is"}},
		{"truncation_is_metric", "min(ρ, 2) is a metric.", nil},
	},
}, {
	Claim: claim.Claim{ID: "kr-is-w1", Expected: claim.Proved},
	theorems: []theorem{
		{"kr_is_w1", "Duality holds on every separable metric space, complete or not.", []string{"W1_is", "coupling_is"}},
		{"kr_is_w1_small_diameter", "Where the diameter is at most 2, KR is W₁ under ρ itself.", nil},
	},
}, {
	Claim:    claim.Claim{ID: "kr-below-tv", Expected: claim.Proved},
	theorems: []theorem{{"kr_below_tv", "KR is at most the paper's total variation, which is twice the usual one.", []string{"TV_is"}}},
}, {
	Claim:    claim.Claim{ID: "weak-convergence", Expected: claim.Proved},
	theorems: []theorem{{"weak_convergence", "Both directions hold on every separable metric space.", []string{"converges_weakly_is"}}},
}}

var convergenceResults = []result{{
	Claim: claim.Claim{ID: "monotone", Expected: claim.Proved, Hypotheses: []string{onSeparable}},
	theorems: []theorem{
		{"monotone_chain", "The averaged distance of a Markov chain does not increase.", []string{"average_distance_is", "distance_measurable"}},
		{"monotone_process", "The same holds in continuous time.", []string{"semigroup_is"}},
	},
}, {
	Claim: claim.Claim{ID: "state-monotone", Expected: claim.Proved, Hypotheses: []string{onSeparable}},
	theorems: []theorem{
		{"state_distance_monotone", "A(n) does not increase.", []string{"state_distance"}},
		{"coordinate_below_state_distance", "a(n) is at most A(n).", []string{"coordinate_distance"}},
	},
}, {
	Claim: claim.Claim{ID: "reversibility-bound", Expected: claim.Proved, Hypotheses: []string{onSeparable}},
	theorems: []theorem{{
		"reversibility_bound_cells", "The covariances of the cells at lag 2n bound A(n), and so a(n).",
		[]string{"two_time_is", "coordinate_below_state_distance", "reversibility_bound"},
	}},
}, {
	Claim: claim.Claim{ID: "main-theorem", Expected: claim.Proved, Hypotheses: []string{onSeparable}},
	theorems: []theorem{
		{"main_theorem", "It holds for Markov processes in continuous time.", []string{"ergodic_is", "example_main_theorem"}},
		{"main_theorem_chains", "It holds for discrete chains that are sped up by a factor.", []string{"example_main_theorem_chains"}},
	},
}, {
	Claim: claim.Claim{
		ID: "main-theorem-coordinate", Expected: claim.Proved,
		Headline: "The theorem's form for one coordinate of a reversible chain. The bounds for RWM and MALA need it, and the arXiv version lacks it.",
		Statement: "Let X^(d) be one coordinate of a reversible chain that, sped up by s(d), converges in stationarity to a process that converges to π. " +
			"Then for each ε > 0 there are D and T with A(⌊s(d) t⌋) < ε for all d ≥ D and t ≥ T.",
		Place: "Not in the arXiv version: the form of the main theorem that its applications need",
		Hypotheses: []string{
			"the chain is reversible for all large d, and s(d) → ∞",
			"in stationarity, the law of (X^(d)₀, X^(d)ₙ) converges weakly to the limit's law at times 0 and t, whenever n/s(d) → t > 0",
			"the limit converges weakly to π from each start",
			onSeparable,
		},
		Note: "The coordinate need not be Markov, and the limit is needed only from a stationary start. " +
			"Where π is the coordinate's stationary law in every dimension, a ≤ A, so the bound holds for the paper's distance. " +
			"The argument is the suite's own. The hypercube meets every hypothesis.",
	},
	theorems: []theorem{{
		"main_theorem_coordinate", "O(s(d)) steps bring A below ε.",
		[]string{"stationary_limit_is", "coordinate_below_state_distance", "example_main_theorem_coordinate"},
	}},
}}
