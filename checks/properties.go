package checks

// Property is a statement that can be tried on generated cases.
type Property struct {
	// Claim is the ID of the claim that the property bears on.
	Claim string
	// Name is unique among properties, and picks the property's random streams.
	Name string
	// Statement says what is required of each case.
	Statement string
	// NonTrivial says which cases count as able to fail.
	NonTrivial string
	// Budget is the most cases that a search tries. It is 0 for a lemma.
	Budget int

	sizes []int // numbers of points or states, drawn evenly, the least first
	check func(*trial)
}

// Lemmas returns the properties that should hold in every case.
func Lemmas() []Property {
	spaces := []int{1, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 6, 6}
	chains := []int{2, 3, 3, 3, 4, 4, 5, 6}
	const moving = "a takes more than one value"
	return []Property{
		{
			Claim: "kr-norm", Name: "definite", sizes: spaces, check: definite,
			Statement:  "KR(μ) ≥ 0, with equality only for μ = 0",
			NonTrivial: "μ ≠ 0",
		}, {
			Claim: "kr-norm", Name: "homogeneous", sizes: spaces, check: homogeneous,
			Statement:  "KR(cμ) = |c|·KR(μ)",
			NonTrivial: "μ ≠ 0 and c is neither 0 nor 1",
		}, {
			Claim: "kr-norm", Name: "subadditive", sizes: spaces, check: subadditive,
			Statement:  "KR(μ + ν) ≤ KR(μ) + KR(ν)",
			NonTrivial: "neither μ nor ν is 0",
		}, {
			Claim: "truncation", Name: "truncated-metric", sizes: spaces, check: truncatedMetric,
			Statement:  "min(ρ, 2) satisfies the axioms of a metric",
			NonTrivial: "some distance exceeds 2",
		}, {
			Claim: "truncation", Name: "truncated-lipschitz", sizes: spaces, check: truncatedLipschitz,
			Statement:  "f is in Lip₁¹ for ρ exactly when it is for min(ρ, 2)",
			NonTrivial: "some distance exceeds 2",
		}, {
			Claim: "kr-is-w1", Name: "narrow-space", sizes: spaces, check: narrowSpace,
			Statement:  "KR(μ − ν) = W₁(μ, ν) where the diameter is at most 2",
			NonTrivial: "μ ≠ ν",
		}, {
			Claim: "kr-is-w1", Name: "truncated-transport", sizes: spaces, check: truncatedTransport,
			Statement:  "KR(μ − ν) under ρ equals W₁(μ, ν) under min(ρ, 2)",
			NonTrivial: "μ ≠ ν and some distance exceeds 2",
		}, {
			Claim: "kr-below-tv", Name: "below-tv", sizes: spaces, check: belowTV,
			Statement:  "KR(μ) ≤ TV(μ) = Σ|μ(x)|, the paper's TV (twice the usual one)",
			NonTrivial: "μ ≠ 0",
		}, {
			Claim: "weak-convergence", Name: "convergent", sizes: []int{1, 2, 3, 4}, check: convergent,
			Statement:  "KR(μₖ − μ) ≤ 3/k on sequences that converge weakly while the paper's TV stays at its maximum of 2",
			NonTrivial: "TV is 2 at every term tried",
		}, {
			Claim: "weak-convergence", Name: "divergent", sizes: []int{1, 2, 3, 4}, check: divergent,
			Statement:  "KR(μₖ − μ) stays above a positive constant on sequences that lose mass to infinity or tend to another law",
			NonTrivial: "the sequence does not converge to μ",
		}, {
			Claim: "monotone", Name: "monotone-reversible", sizes: chains, check: monotoneReversible,
			Statement:  "a(n+1) ≤ a(n) for reversible chains",
			NonTrivial: moving,
		}, {
			Claim: "monotone", Name: "monotone-non-reversible", sizes: chains[1:], check: monotoneNonReversible,
			Statement:  "a(n+1) ≤ a(n) for non-reversible chains",
			NonTrivial: "the chain is not reversible and " + moving,
		}, {
			Claim: "monotone", Name: "monotone-periodic", sizes: chains[1:], check: monotonePeriodic,
			Statement:  "a(n+1) ≤ a(n) for periodic chains",
			NonTrivial: "the period exceeds 1 and a(0) > 0",
		}, {
			Claim: "state-monotone", Name: "state-monotone", sizes: []int{3, 4, 5, 5, 6, 6}, check: stateMonotone,
			Statement:  "a(n) ≤ A(n) and A(n+1) ≤ A(n) for a chain seen through a map that merges states",
			NonTrivial: "a(n) < A(n) at some step",
		}, {
			Claim: "reversibility-bound", Name: "reversibility-bound", sizes: chains, check: reversibilityBound,
			Statement:  "a(n) ≤ A(n) ≤ Σⱼ √Cov(1[X₀ ∈ Cⱼ], 1[X₂ₙ ∈ Cⱼ]) + 4δ for reversible chains",
			NonTrivial: "A(n) > 0 and the bound is below min(2, diameter)",
		}, {
			Claim: "main-theorem", Name: "main-theorem", sizes: []int{2, 3, 3, 4}, check: mainTheorem,
			Statement: "for finite chains (1 − 1/d)·P + Q/d with one stationary law and an ergodic limit P, and explicit D and T, " +
				"the distance is below ε at two values of d ≥ D and two of t ≥ T",
			NonTrivial: "the distance starts above ε",
		},
	}
}

// Searches returns false statements, for which a failure is the right outcome.
//
// A test holds each budget above 30 divided by the share of generated cases that
// refute the statement, so a search misses with probability below e⁻³⁰ ≈ 10⁻¹³.
// A search stops at its first success.
func Searches() []Property {
	spaces := []int{2, 3, 4, 5}
	return []Property{
		{
			Claim: "false-w1-bounded", Name: "search-w1-bounded", Budget: 1000, sizes: spaces, check: w1OnAnySpace,
			Statement: "KR(μ − ν) = W₁(μ, ν) on every finite space",
		}, {
			Claim: "false-truncation-level", Name: "search-low-level", Budget: 1000, sizes: spaces, check: lowLevel,
			Statement: "truncating the metric at a level c < 2 leaves KR unchanged",
		}, {
			Claim: "false-truncation-level", Name: "search-high-level", Budget: 1000, sizes: spaces, check: highLevel,
			Statement: "KR is W₁ under min(ρ, c) for a level c > 2",
		}, {
			Claim: "false-fixed-start", Name: "search-fixed-start", Budget: 1000, sizes: []int{3, 3, 4}, check: fixedStart,
			Statement: "the KR distance from each fixed start of an irreducible aperiodic chain is non-increasing",
		}, {
			Claim: "false-coordinate-monotone", Name: "search-coordinate", Budget: 1000, sizes: []int{4}, check: coordinateMonotone,
			Statement: "a is non-increasing for one coordinate of an irreducible aperiodic Metropolis–Hastings chain on a product target",
		}, {
			Claim: "false-without-markov", Name: "search-relapse", Budget: 1000, sizes: []int{4, 4, 5, 6}, check: noRelapse,
			Statement: "a process that has reached a(n) = 0 never returns to a(0) > 0, Markov or not (the proof's passage from one time T to all later ones)",
		},
	}
}
