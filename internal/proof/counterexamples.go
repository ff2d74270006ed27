package proof

import "github.com/mixbound/mixbound/internal/claim"

var counterexamples = []result{{
	Claim:    claim.Claim{ID: "false-w1-bounded", Expected: claim.Refuted},
	theorems: []theorem{{"false_w1_bounded", "Point masses 3 apart have W₁ = 3 and KR = 2.", nil}},
}, {
	Claim: claim.Claim{ID: "false-truncation-level", Expected: claim.Refuted},
	theorems: []theorem{{
		"false_truncation_level", "For every level c > 0, two distant point masses have KR = 2 but truncated W₁ = c. For c < 2, Lip₁¹ changes too.", nil,
	}},
}, {
	Claim:    claim.Claim{ID: "false-fixed-start", Expected: claim.Refuted},
	theorems: []theorem{{"false_fixed_start", "A chain on three points has distances 2/3, 3/4 and 7/24 at steps 0, 1 and 2.", nil}},
}, {
	Claim: claim.Claim{ID: "false-coordinate-monotone", Expected: claim.Refuted},
	theorems: []theorem{{
		"false_coordinate_monotone", "A Metropolis chain on two bits has a(1) = 0 and a(2) = 1/54.",
		[]string{"pair_chain_is", "conditional_start_is"},
	}},
}, {
	Claim: claim.Claim{ID: "false-without-markov", Expected: claim.Refuted},
	theorems: []theorem{{
		"false_without_markov",
		"For every d, the first bit of the cyclic shift on d fair bits has law π from each start at steps 1 to d − 1, yet a(n) = 1/2 whenever d divides n.",
		[]string{"conditional_start_is"},
	}},
}, {
	Claim: claim.Claim{ID: "false-stationary-start", Expected: claim.Refuted},
	theorems: []theorem{{
		"false_stationary_start",
		"From a uniform start, x ↦ d·x mod 1 tends to iid uniforms in all finite-dimensional laws, yet a(n) = 1/3 for every d and n.",
		[]string{"path_moment_is"},
	}},
}}
