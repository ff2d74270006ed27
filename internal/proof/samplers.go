package proof

import "github.com/mixbound/mixbound/internal/claim"

const (
	productTarget    = "The target is a product of d copies of a density h > 0."
	smoothTarget     = "h′/h is continuous, which is all that the Coq proof asks of it."
	othersStationary = "The other coordinates start in stationarity."
	oneCoordinate    = "The bound is about one coordinate, with the rest already stationary. "
	citedSpeed       = "Coq proves where the limit's speed function is largest. That the sampler has this limit, with this speed, is cited and not proved."
)

var samplerResults = []result{{
	Claim: claim.Claim{
		ID: "rwm-complexity", Expected: claim.Conditional,
		Headline: "Random-walk Metropolis (RWM) mixes one coordinate in O(d) steps, given its cited diffusion limit and with the rest already stationary.",
		Statement: "Random-walk Metropolis (RWM), with proposal variance ℓ²/(d − 1), brings one coordinate within ε of stationarity in O(d) steps: " +
			"there are D and T with a(⌊d t⌋) < ε for all d ≥ D and t ≥ T.",
		Place:      "The complexity bound for RWM",
		Hypotheses: []string{productTarget, smoothTarget, othersStationary},
		Note:       oneCoordinate + "The diffusion limit of Roberts, Gelman and Gilks (1997), and its ergodicity, are assumed and not proved.",
	},
	assumes: []string{"rwm_diffusion_limit", "limit_is_ergodic"},
	theorems: []theorem{{
		"rwm_complexity", "The bound follows if the cited diffusion limit holds and is ergodic. RWM itself is defined and proved reversible.",
		[]string{"rwm_diffusion_limit", "limit_is_ergodic", "rwm_kernel", "rwm_reversible"},
	}},
}, {
	Claim: claim.Claim{
		ID: "mala-complexity", Expected: claim.Conditional,
		Headline: "The Langevin algorithm (MALA) mixes one coordinate in O(d^(1/3)) steps, given its cited diffusion limit and with the rest already stationary.",
		Statement: "The Metropolis-adjusted Langevin algorithm (MALA), with proposal variance ℓ² d^(−1/3), brings one coordinate within ε of " +
			"stationarity in O(d^(1/3)) steps: there are D and T with a(⌊d^(1/3) t⌋) < ε for all d ≥ D and t ≥ T.",
		Place:      "The complexity bound for MALA",
		Hypotheses: []string{productTarget, smoothTarget, othersStationary},
		Note:       oneCoordinate + "The diffusion limit of Roberts and Rosenthal (1998), and its ergodicity, are assumed and not proved.",
	},
	assumes: []string{"mala_diffusion_limit", "limit_is_ergodic"},
	theorems: []theorem{{
		"mala_complexity", "The bound follows if the cited diffusion limit holds and is ergodic. MALA itself is defined and proved reversible.",
		[]string{"mala_diffusion_limit", "limit_is_ergodic", "mala_kernel", "mala_reversible"},
	}},
}, {
	Claim: claim.Claim{
		ID: "hypercube", Expected: claim.Proved,
		Statement: "Metropolis on the hypercube {0, 1}^d, flipping one bit at a time, brings one coordinate within ε of stationarity in O(d) steps: " +
			"a(n) ≤ A(n) = 2p(1 − p) |1 − 1/(d max(p, 1 − p))|ⁿ, and a(n) < ε once n ≥ d ln(1/ε).",
		Place: "The closing remark on other limits, for Roberts (1998)",
		Hypotheses: []string{
			"The target is d ≥ 2 independent bits, each 1 with probability p, where 0 < p < 1.",
			"For the proof, the proposal flips one bit, chosen uniformly.", othersStationary,
		},
		Note: oneCoordinate + "The proof assumes no limit theorem. " +
			"It covers single flips only: evidence about flipping several bits, or about the best acceptance rate, is not proof.",
	},
	theorems: []theorem{
		{"hypercube_complexity", "d ln(1/ε) steps are enough. Coq's d is one less than the number of bits.", []string{"hypercube_kernel"}},
		{"hypercube_exact", "A(n) has this closed form.", nil},
	},
}, {
	Claim: claim.Claim{
		ID: "rwm-optimal-acceptance", Expected: claim.Proved,
		Statement: "The speed function of the RWM limit, ℓ² a(ℓ) with acceptance rate a(ℓ) = 2Φ(−ℓ√I/2), " +
			"has one global maximum over ℓ > 0, and there the acceptance rate is 0.234.",
		Place:      "Cited before the bound for RWM",
		Hypotheses: []string{"I = E (log h)′² is positive."},
		Note:       citedSpeed,
	},
	theorems: []theorem{{
		"rwm_optimal_acceptance", "For every I > 0 the limit's speed function, as cited, has one global maximum, where a lies in [0.2338, 0.2339].",
		[]string{"Phi_is_normal"},
	}},
}, {
	Claim: claim.Claim{
		ID: "mala-optimal-acceptance", Expected: claim.Proved,
		Statement: "The speed function of the MALA limit, ℓ² a(ℓ) with acceptance rate a(ℓ) = 2Φ(−Kℓ³/2), " +
			"has one global maximum over ℓ > 0, and there the acceptance rate is 0.574.",
		Place:      "Cited before the bound for MALA",
		Hypotheses: []string{"The target's constant K is positive."},
		Note:       citedSpeed,
	},
	theorems: []theorem{{
		"mala_optimal_acceptance", "For every K > 0 the limit's speed function, as cited, has one global maximum, where a lies in [0.5742, 0.5743].",
		[]string{"Phi_is_normal"},
	}},
}}
