package study

import (
	"math"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/numeric/sampler"
)

// Whether a row meets the hypotheses of the main theorem.
const (
	meets = "It meets the main theorem's hypotheses as far as RWM does: the coordinate has one stationary law and a limit that converges to it, " +
		"but is not Markov, so the bound needs the theorem's form for one coordinate of a reversible chain."
	coldStart = "It does not meet the main theorem's hypotheses: the other coordinates are not stationary, and the limit is not a Markov process in one coordinate. " +
		"Here a(n) is the distance from the mode, whose limit is that of a normal of variance w."
)

const (
	stationaryRest = "The other coordinates start in stationarity."
	cited          = "Cited after the bound for MALA: "
	notCited       = "Not cited by the paper: "
)

// reduced is the effort for a subject whose steps cost the same in any dimension, and that mixes in O(d) of them.
func reduced(s subject) scaling {
	return scaling{
		subject: s, tolerance: 0.02,
		dims:  byProfile[[]int]{{100, 1e3, 1e4}, {10, 1e3, 1e4, 1e5}, {10, 100, 1e3, 1e4, 1e5, 3e5}},
		pairs: byProfile[int]{1e6, 2e7, 6e7},
	}
}

var narrowSweep = sweep{
	subject: subject{"rwm", "narrow"}, dim: byProfile[int]{1e3, 1e3, 1e4}, pairs: byProfile[int]{2e5, 1e7, 6e7},
	ells: []float64{1.1, 1.4, 1.7, 2, 2.35, 2.75, 3.2},
}

// rows lists the scaling results other than those for RWM and MALA on products.
func rows() []row {
	var (
		unequal, narrow, ball = subject{"rwm", "unequal"}, narrowSweep.subject, subject{"rwm", "ball"}
		partRWM, partMALA     = subject{"rwm-partial", "normal"}, subject{"mala-partial", "normal"}
		uniform, cube         = subject{"rwm-uniform", "normal"}, subject{"rwm-short", "cube"}
		coldRWM, coldMALA     = subject{"rwm", "normal-mode"}, subject{"mala-cold", "normal-mode"}
		hmc, barker           = subject{"hmc", "normal"}, subject{"barker", "normal"}

		sphereDims, sphereChains = []int{2, 5, 20, 100, 1e3, 1e4}, byProfile[int]{1e5, 1e7, 4e7}
		flowPairs                = byProfile[int]{1e6, 2e7, 3.2e7}
	)
	return []row{{
		title: "The hypercube",
		claim: claim.Claim{
			ID: "bit-flips", Place: cited + "Roberts (1998)",
			Statement:  "Metropolis on the hypercube brings one bit within ε of stationarity in O(d) steps, and its best acceptance rate nears 0.234 as p nears 1/2.",
			Hypotheses: []string{"The target is d independent Bernoulli(p) bits.", "A proposal flips r bits, for a fixed odd r.", stationaryRest},
			Note:       "The hypercube's limit is a two-state jump process. For r = 1 one bit is itself Markov, and the main theorem applies as it stands. For larger r it needs the theorem's form for one coordinate of a reversible chain.",
		},
		checks: []check{
			growth{scaling{
				subject: flipBernoulli, ell: 3, tolerance: 0.02,
				dims: byProfile[[]int]{{100, 300, 1000}, {10, 100, 1e3, 1e4}, {10, 100, 1e3, 1e4, 1e5}}, pairs: byProfile[int]{1e6, 3e7, 2e8},
			}, 1},
			againstOracle{dim: 12, r: 3, pairs: byProfile[int]{3e5, 1e7, 5e7}}, checkFunc(nearlyFair),
		},
		control: fault{"Bit flips that are accepted by the square root of the ratio follow the same limit.", "square root of the ratio", scaleLogRatio(0.5)},
	}, {
		title: "Unequal scales",
		claim: claim.Claim{
			ID: "unequal-scales", Place: cited + "Bédard (2007), after Roberts and Rosenthal (2001)",
			Statement:  "On normals of precisions 1 and 4, RWM needs O(d) steps and its limit is still fastest at acceptance rate 0.234, with I replaced by the mean precision.",
			Hypotheses: []string{"Half of the coordinates have precision 1, and the rest 4. One of the first kind is watched.", stationaryRest},
			Note:       "With unequal scales the target is not a product of copies. " + meets,
		},
		checks:  []check{growth{reduced(unequal), 1}, bestAcceptance(unequal, 0.234, 5e-4)},
		control: fault{"With every precision 1, RWM follows the same limit as with precisions 1 and 4.", "equal scales", onNormal},
	}, {
		title: "One narrow component",
		claim: claim.Claim{
			ID: "narrow-component", Place: cited + "Bédard (2008)",
			Statement:  "With one normal of variance 1/d among standard ones, RWM needs O(d) steps, and is fastest at acceptance rate 0.2056, not 0.234.",
			Hypotheses: []string{"One coordinate has variance 1/d, and the rest 1. One of the rest is watched.", stationaryRest},
			Note:       "Beside a narrow component, the claim is for a standard one. " + meets,
		},
		checks: []check{
			growth{reduced(narrow), 1}, bestAcceptance(narrow, 0.2056, 5e-5), checkFunc(narrowSweep.study(claim.Claim{}, 0.2056).Design),
		},
		control: fault{"Without its narrow component, the target gives RWM the same limit.", "no narrow component", onNormal},
	}, {
		title: "Spherical targets",
		claim: claim.Claim{
			ID: "spherical", Place: cited + "Sherlock and Roberts (2009)",
			Statement: "On a spherical target in any dimension, RWM accepts a step of length r with probability 2F(−r/2), where F is the law of one coordinate. " +
				"That gives the acceptance rate and the mean squared jump exactly.",
			Hypotheses: []string{"The target is spherically symmetric and unimodal.", "The chain is stationary."},
			Note: "The result for spherical targets does not meet the main theorem's hypotheses: it is about one step, and gives no limiting process. " +
				"So it yields no bound on the steps to mix, and only what it says of one step is tested.",
		},
		checks:  []check{oneStep{subject{"rwm", "normal"}, sphereDims, sphereChains}, oneStep{ball, sphereDims, sphereChains}},
		control: fault{"The formulas for spherical targets also hold if RWM accepts by the square root of the ratio.", "square root of the ratio", scaleLogRatio(0.5)},
	}, {
		title: "Partial updates with RWM",
		claim: claim.Claim{
			ID: "partial-rwm", Place: cited + "Neal and Roberts (2006)",
			Statement:  "RWM that updates a random fraction c of the coordinates needs O(d) steps, and its best speed is free of c.",
			Hypotheses: []string{"The target is a product. Each coordinate is updated with probability c = 1/2.", stationaryRest},
			Note:       "Partial updates with RWM have a diffusion limit. " + meets,
		},
		checks: []check{
			growth{scaling{
				subject: partRWM, tolerance: 0.05, rate: 1,
				dims:  byProfile[[]int]{{75, 150, 300}, {75, 250, 900}, {75, 250, 1000}},
				pairs: byProfile[int]{1.5e5, 4e6, 1.2e7}, updates: byProfile[float64]{0, 3e9, 2e10},
			}, 1},
			bestAcceptance(partRWM, 0.234, 5e-4), bestSpeed(partRWM, rwmNormal.subject, 1),
		},
		control: fault{"At one ℓ, RWM follows the same limit whether it updates half of the coordinates or all.", "every coordinate", withSampler("rwm")},
	}, {
		title: "Partial updates with MALA",
		claim: claim.Claim{
			ID: "partial-mala", Place: cited + "Neal and Roberts (2006)",
			Statement:  "MALA that updates a random fraction c of the coordinates needs O(d^(1/3)) steps, and its best speed is proportional to c^(2/3).",
			Hypotheses: []string{"The target is a product. Each coordinate is updated with probability c = 1/2.", stationaryRest},
			Note:       "Partial updates with MALA have a diffusion limit. " + meets,
		},
		checks: []check{
			growth{scaling{
				subject: partMALA, tolerance: 0.05, rate: 1.0 / 3, exact: partialMALAAcceptance,
				dims:  byProfile[[]int]{{500, 1000, 2000}, {500, 3000, 2e4}, {500, 3000, 2e4}},
				pairs: byProfile[int]{1e5, 3.5e6, 5e6}, updates: byProfile[float64]{0, 2e9, 2e10},
			}, 1.0 / 3},
			bestAcceptance(partMALA, 0.574, 5e-4), bestSpeed(partMALA, malaNormal.subject, math.Pow(sampler.Fraction, 2.0/3)),
		},
		control: fault{"At one ℓ, MALA follows the same limit whether it updates half of the coordinates or all.", "every coordinate", withSampler("mala")},
	}, {
		title: "The ball",
		claim: claim.Claim{
			ID: "ball", Place: cited + "Neal and Roberts (2008)",
			Statement:  "On the uniform law in a ball of radius √d, RWM has the same limit as on the normal target, and needs O(d) steps.",
			Hypotheses: []string{"The target is uniform on the ball of radius √d.", stationaryRest},
			Note: "The ball does not meet the main theorem's hypotheses as they stand: the law of one coordinate changes with d, and is normal only in the limit. " +
				"The form for one coordinate of a reversible chain does apply, to the distance from that limit. " +
				"Here a(n) is the distance to the coordinate's law in each dimension.",
		},
		checks:  []check{growth{reduced(ball), 1}, bestAcceptance(ball, 0.234, 5e-4)},
		control: fault{"In the ball, RWM with twice the proposal variance follows the same limit.", "twice the variance", scaleSigma(math.Sqrt2, 0)},
	}, {
		title: "Steps that are not normal",
		claim: claim.Claim{
			ID: "step-laws", Place: cited + "Neal and Roberts (2011)",
			Statement:  "RWM with uniform steps has the same limit as with normal steps of that variance, and needs O(d) steps.",
			Hypotheses: []string{"The target is a product. The steps are independent, symmetric and light-tailed.", stationaryRest},
			Note:       "RWM with uniform steps has a diffusion limit. " + meets,
		},
		checks: []check{
			growth{scaling{
				subject: uniform, tolerance: 0.05,
				dims:  byProfile[[]int]{{30, 75, 200}, {30, 100, 400}, {30, 100, 300, 1000}},
				pairs: byProfile[int]{3e5, 4e6, 2e7},
			}, 1},
			bestAcceptance(uniform, 0.234, 5e-4),
		},
		control: fault{"Steps uniform on (−σ, σ) give the same limit as normal steps of standard deviation σ.", "half-width σ", scaleSigma(1/math.Sqrt(3), 0)},
	}, {
		title: "A discontinuous target",
		claim: claim.Claim{
			ID: "discontinuous", Place: cited + "Neal, Roberts and Yuen (2012)",
			Statement:  "On the unit cube RWM needs O(d²) steps, and its limit is fastest at acceptance rate 0.1353.",
			Hypotheses: []string{"The target is uniform on (0, 1)^d, and the steps on (−ℓ/d, ℓ/d).", stationaryRest},
			Note:       "On the cube the limit is reflected Brownian motion. " + meets,
		},
		checks: []check{
			growth{scaling{
				subject: cube, tolerance: 0.05, rate: 1, exact: cubeAcceptance,
				dims:  byProfile[[]int]{{16, 28, 48}, {16, 44, 128}, {16, 44, 80, 150}},
				pairs: byProfile[int]{1.5e5, 4e6, 1e7}, updates: byProfile[float64]{0, 3e9, 2e10},
			}, 2},
			bestAcceptance(cube, 0.1353, 5e-5),
		},
		control: fault{"On the cube, steps of order 1/√d give the same limit.", "steps ℓ/√d", scaleSigma(1, 0.5)},
	}, {
		title: "RWM from a cold start",
		claim: claim.Claim{
			ID: "transient-rwm", Place: cited + "Jourdain, Lelièvre and Miasojedow (2013)",
			Statement:  "From outside stationarity, the mean square w of RWM's coordinates follows a differential equation in n/d, so a cold start costs O(d) steps too.",
			Hypotheses: []string{"The target is normal, and the chain starts at the mode or at w = 4."},
			Note:       "RWM's transient is deterministic in the limit. " + coldStart,
		},
		checks: []check{
			growth{reduced(coldRWM), 1},
			flow{coldRWM, 0, byProfile[int]{1e4, 1e5, 1e6}, flowPairs}, flow{coldRWM, 4, byProfile[int]{1e4, 1e5, 1e6}, flowPairs},
		},
		control: fault{"From the mode, RWM that accepts by the square root of the ratio follows the same equation.", "square root of the ratio", scaleLogRatio(0.5)},
	}, {
		title: "MALA from a cold start",
		claim: claim.Claim{
			ID: "transient-mala", Place: notCited + "Christensen, Roberts and Rosenthal (2005)",
			Statement:  "From the mode, MALA with proposal variance ℓ²/√d needs O(√d) steps, and the mean square w of its coordinates follows a differential equation.",
			Hypotheses: []string{"The target is normal, and the chain starts at the mode or at w = 4."},
			Note:       "MALA's O(d^(1/3)) does not hold from the mode, where that scaling sticks. " + coldStart,
		},
		checks: []check{
			growth{scaling{
				subject: coldMALA, tolerance: 0.02,
				dims: byProfile[[]int]{{1e4, 1e6, 1e8}, {100, 1e6, 1e8, 1e10}, {100, 1e4, 1e6, 1e8, 1e10}}, pairs: byProfile[int]{1e6, 2e7, 1e8},
			}, 0.5},
			flow{coldMALA, 0, byProfile[int]{1e8, 1e9, 1e10}, flowPairs}, flow{coldMALA, 4, byProfile[int]{1e8, 1e9, 1e10}, flowPairs},
		},
		control: fault{"MALA with its stationary variance ℓ²/d^(1/3) also leaves the mode.", "variance ℓ²/d^(1/3)", scaleSigma(1, 1.0/12)},
	}, {
		title: "Hamiltonian Monte Carlo",
		claim: claim.Claim{
			ID: "hmc", Place: notCited + "Beskos, Pillai, Roberts, Sanz-Serna and Stuart (2013)",
			Statement:  "Hamiltonian Monte Carlo (HMC) needs O(1) steps of O(d^(1/4)) gradients each, and its limit accepts most for each gradient at acceptance rate 0.651.",
			Hypotheses: []string{"The target is normal. The leapfrog has step ℓ/d^(1/4), and runs for time π/2.", stationaryRest},
			Note: "HMC does not meet the main theorem's hypotheses as they stand: time is not rescaled, and the limit of one coordinate is not Markov, since rejections come in runs. " +
				"Its curve is computed from the chance that every proposal so far was rejected.",
		},
		checks: []check{
			growth{scaling{
				subject: hmc, tolerance: 0.02,
				dims: byProfile[[]int]{{1e8, 1e10, 1e12}, {1e4, 1e8, 1e10, 1e12}, {100, 1e4, 1e6, 1e8, 1e10, 1e12}}, pairs: byProfile[int]{5e5, 2.5e7, 1e8},
			}, 0.25},
			bestAcceptance(hmc, 0.651, 5e-4),
		},
		control: fault{"HMC with leapfrog step ℓ/d^(1/5) follows the same limit.", "step ℓ/d^(1/5)", scaleSigma(1, 0.05)},
	}, {
		title: "Barker's proposal",
		claim: claim.Claim{
			ID: "barker", Place: notCited + "Vogrinc, Livingstone and Zanella (2023)",
			Statement:  "Barker's proposal needs O(d^(1/3)) steps, and its limit is fastest at acceptance rate 0.574.",
			Hypotheses: []string{"The target is normal, and the proposal variance is ℓ²/d^(1/3).", stationaryRest},
			Note: "Barker's acceptance rate nears its limit slowly, so it is compared with its exact value in each dimension. The source is about the acceptance rate and the jump distance; " +
				"the diffusion limit is this suite's prediction. Given that limit, the main theorem applies as it does to MALA.",
		},
		checks: []check{
			growth{scaling{
				subject: barker, tolerance: 0.05, rate: 1.0 / 3, exact: barkerAcceptance,
				dims:  byProfile[[]int]{{64, 250, 1000}, {64, 512, 4096}, {64, 512, 2000, 8000}},
				pairs: byProfile[int]{1e5, 4e6, 6e6}, updates: byProfile[float64]{0, 5e8, 5e9},
			}, 1.0 / 3},
			bestAcceptance(barker, 0.574, 5e-4),
		},
		control: fault{"Barker's proposal follows the same limit with no accept step.", "no accept step", scaleLogRatio(0)},
	}}
}
