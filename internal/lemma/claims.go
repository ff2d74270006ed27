package lemma

import "github.com/mixbound/mixbound/internal/claim"

const (
	markovX   = "X is a Markov process with stationary law π"
	observedX = "X = φ(Z) for a stationary Markov chain Z, and π is the stationary law of X"
)

// statements words the claims, true ones first. Package checks supplies their evidence by ID.
func statements() []claim.Claim {
	return []claim.Claim{
		{
			ID: "kr-norm", Expected: claim.Certified,
			Statement:  "KR(μ) = sup |μ(f)| over Lip₁¹, the 1-Lipschitz f with |f| ≤ 1, is a norm on signed measures.",
			Place:      "Proof of the main theorem: the lemma that KR is a norm",
			Hypotheses: []string{"finite signed measures, of any total mass, on a metric space"},
		}, {
			ID: "truncation", Expected: claim.Certified,
			Statement:  "min(ρ, 2) is a metric, and replacing ρ by it leaves Lip₁¹ unchanged.",
			Place:      "Proof of the main theorem: the lemma on truncating the metric",
			Hypotheses: []string{"ρ is a metric"},
		}, {
			ID: "kr-is-w1", Expected: claim.Certified,
			Statement:  "KR(μ − ν) is the Wasserstein distance W₁(μ, ν) under min(ρ, 2), and so under ρ itself where the diameter is at most 2.",
			Place:      "Proof that KR metrises weak convergence: the appeal to Kantorovich–Rubinstein duality",
			Hypotheses: []string{"μ and ν are probability measures on a separable metric space"},
		}, {
			ID: "kr-below-tv", Expected: claim.Certified,
			Statement:  "KR(μ) ≤ TV(μ), where TV is the paper's total variation: sup |μ(f)| over |f| ≤ 1.",
			Place:      "The definitions of the two distances",
			Hypotheses: []string{"finite signed measures on a metric space"},
			Note: "The paper's total variation is twice the usual one, and reaches 2. " +
				"KR can exceed the usual one: for unit masses 2 apart, KR is 2 and the usual total variation is 1.",
		}, {
			ID: "weak-convergence", Expected: claim.Certified,
			Statement:  "KR metrises weak convergence: μₖ ⇒ μ exactly when KR(μₖ − μ) → 0.",
			Place:      "Proof of the main theorem: the proposition that KR metrises weak convergence",
			Hypotheses: []string{"probability measures on a separable metric space"},
			Note: "The arXiv version sets out from a general metric space, not required to be separable, " +
				"while the standard theorems on W₁ and weak convergence assume separability. The real line is separable, so the applications are unaffected.",
		}, {
			ID: "monotone", Expected: claim.Certified,
			Statement:  "The π-averaged distance a(n) = E KR(law(Xₙ | X₀) − π) is non-increasing in n.",
			Place:      "Proof of the main theorem: the lemma that the averaged distance is non-increasing",
			Hypotheses: []string{markovX},
		}, {
			ID: "state-monotone", Expected: claim.Certified,
			Statement:  "With A(n) = E KR(law(Xₙ | Z₀) − π), conditioned on the whole starting state, a(n) ≤ A(n), and A is non-increasing.",
			Place:      "Not in the arXiv version: it stands in for the monotonicity lemma when X is not Markov",
			Hypotheses: []string{observedX},
		}, {
			ID: "reversibility-bound", Expected: claim.Certified,
			Statement:  "a(n) ≤ A(n) ≤ Σⱼ √Cov(1[X₀ ∈ Cⱼ], 1[X₂ₙ ∈ Cⱼ]) + 4δ.",
			Place:      "Not in the arXiv version: it links a diffusion limit to the distance of one coordinate",
			Hypotheses: []string{observedX, "Z is reversible", "finitely many disjoint cells Cⱼ of diameter at most δ leave out a π-mass of at most δ"},
			Note: "This argument is the suite's own. Its right side needs only the stationary two-time law, which a diffusion limit gives, " +
				"and the monotonicity of A covers all later steps. RWM and MALA are reversible, so it closes the gap left by their first coordinate not being Markov.",
		}, {
			ID: "main-theorem", Expected: claim.Certified,
			Headline: "The main theorem: if Markov processes with one stationary law converge weakly, from each start, to an ergodic limit, " +
				"then for large d they mix in bounded time. To mix is to come within ε of that law in the paper's distance, KR, on average over a stationary start.",
			Statement: "If Markov processes X^(d) converge weakly to a process that converges to π, then for each ε > 0 there are D and T " +
				"with E KR(law(X^(d)_t | X^(d)_0) − π) < ε for all d ≥ D and t ≥ T.",
			Place: "The main theorem",
			Hypotheses: []string{
				"each X^(d) is Markov, with the same stationary law π",
				"X^(d) converges weakly to the limit from each start, at each time",
				"the limit converges weakly to π from each start",
			},
			Note: "Two slips in the arXiv version do no harm. The proof prints the inclusion between the sets Bₘ backwards: they increase to the whole space, " +
				"as the next step needs. And the MALA limit is cited as Roberts and Rosenthal (1999), where the references list the paper under 1998.",
		}, {
			ID: "false-w1-bounded", Expected: claim.Refuted,
			Headline:  "The Wasserstein distance equals the paper's distance, KR, on every bounded space. (It does up to diameter 2, which is all that the paper uses.)",
			Statement: "W₁(μ, ν) = KR(μ − ν) on every bounded metric space.",
			Place:     "Suggested by the reason given for W₁ = KR in the proof that KR metrises weak convergence",
			Note: "The arXiv version gives boundedness as the reason why W₁ equals KR. It takes a diameter of at most 2. " +
				"The paper uses the equality only for min(ρ, 2), where it is right.",
		}, {
			ID: "false-truncation-level", Expected: claim.Refuted,
			Statement: "Truncating the metric at any level c would serve as well as at 2.",
			Place:     "Not claimed: a variant of the lemma on truncating the metric",
			Note:      "The level 2 is the only one that works. Below it KR changes, and above it W₁ can exceed KR.",
		}, {
			ID: "false-fixed-start", Expected: claim.Refuted,
			Statement:  "The distance from a fixed start, KR(law(Xₙ | X₀ = x) − π), is non-increasing in n.",
			Place:      "Not claimed: the remark before the monotonicity lemma warns that it may fail",
			Hypotheses: []string{markovX},
			Note:       "The paper's warning is right, and three states suffice to show it. Averaging over the start is needed.",
		}, {
			ID: "false-coordinate-monotone", Expected: claim.Refuted,
			Statement:  "a(n) is non-increasing for one coordinate of a Metropolis chain.",
			Place:      "What applying the monotonicity lemma to the first coordinate of RWM or MALA would need",
			Hypotheses: []string{"the target is a product, and the other coordinates start in stationarity"},
			Note: "One coordinate of a Metropolis chain is not Markov, and the monotonicity lemma can fail for it. " +
				"A(n), which conditions on the whole starting state, bounds a(n) and is non-increasing.",
		}, {
			ID: "false-without-markov", Expected: claim.Refuted,
			Headline:  "The main theorem holds without the Markov property, as applying it directly to one coordinate of RWM or MALA would need.",
			Statement: "The main theorem holds for stationary processes that are not Markov.",
			Place:     "What applying the main theorem directly to the first coordinate of RWM or MALA would need",
			Note: "The arXiv version says that the main theorem immediately yields the RWM bound, and uses it likewise for MALA. " +
				"Their first coordinate is not Markov, and without that hypothesis the theorem is false. " +
				"This is a gap in the argument, not a counterexample to the two bounds: the reversibility bound closes it.",
		}, {
			ID: "false-stationary-start", Expected: claim.Refuted,
			Statement: "The main theorem needs weak convergence only from a stationary start.",
			Place:     "Not claimed: a weaker form of the main theorem's hypothesis",
			Note: "Convergence of the stationary processes does not give convergence from each start, even for Markov processes, " +
				"so a diffusion limit stated in stationarity is not enough by itself. With reversibility it is, by the reversibility bound.",
		},
	}
}
