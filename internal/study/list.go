package study

import (
	"math"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/numeric/mixing"
)

var (
	rwmHypotheses = []string{
		"The target is a product of d copies of a density h > 0.",
		"h′/h is Lipschitz, and E(h′/h)⁸ and E(h″/h)⁴ are finite.",
		"The proposal variance is ℓ²/(d − 1).",
		"The other coordinates start in stationarity.",
	}
	malaHypotheses = []string{
		"The target is a product of d copies of a density h > 0.",
		"h has all moments, h′/h is Lipschitz, and all derivatives of log h are polynomially bounded.",
		"The proposal variance is ℓ²/d^(1/3).",
		"The other coordinates start in stationarity.",
	}
)

var (
	rwmNormal = scaling{
		subject: subject{"rwm", "normal"}, tolerance: 0.02,
		dims:  byProfile[[]int]{{10, 100, 1e3, 1e4}, {10, 100, 1e3, 1e4, 1e5, 1e6}, {10, 100, 1e3, 1e4, 1e5, 1e6}},
		pairs: byProfile[int]{2e6, 2e7, 1e8},
	}
	malaNormal = scaling{
		subject: subject{"mala", "normal"}, tolerance: 0.02,
		dims:  byProfile[[]int]{{100, 1e5, 1e7, 1e9}, {100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9}, {100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9}},
		pairs: byProfile[int]{2e6, 3e7, 1.5e8},
	}
	rwmLogistic = scaling{
		subject: subject{"rwm", "logistic"}, tolerance: 0.05, slopeFrom: 30,
		dims:  byProfile[[]int]{{10, 30, 100}, {10, 30, 100, 300, 1000}, {10, 30, 100, 300, 1000, 2000}},
		pairs: byProfile[int]{4e5, 2e6, 6e6},
	}
	rwmStudent = scaling{
		subject: subject{"rwm", "t5"}, tolerance: 0.05, slopeFrom: 30,
		dims:  byProfile[[]int]{{10, 30, 100}, {10, 30, 100, 300, 1000}, {10, 30, 100, 300, 1000, 2000}},
		pairs: byProfile[int]{4e5, 2e6, 6e6},
	}
	malaLogistic = scaling{
		subject: subject{"mala", "logistic"}, tolerance: 0.05, rate: 1.0 / 3,
		dims:  byProfile[[]int]{{100, 400, 2000}, {30, 100, 1000, 10000}, {30, 100, 1000, 10000, 30000}},
		pairs: byProfile[int]{1.5e5, 2.5e6, 6e6},
	}

	rwmSweep = sweep{
		subject: subject{"rwm", "normal"}, dim: byProfile[int]{1e3, 1e4, 3e4}, pairs: byProfile[int]{1e6, 2e7, 8e7},
		ells: []float64{0.7, 1.3, 1.7, 2.05, 2.4, 2.8, 3.25, 3.8, 4.8}, margin: 1,
	}
	malaSweep = sweep{
		subject: subject{"mala", "normal"}, dim: byProfile[int]{1e7, 1e9, 1e9}, pairs: byProfile[int]{1e6, 2e7, 8e7},
		ells: []float64{0.8, 1.25, 1.4, 1.52, 1.65, 1.78, 1.9, 2.05, 2.45}, margin: 1,
	}
)

// All lists the statistical claims. Those with no statement are worded by package proof.
func All() []Study {
	const method = "Not in the paper: a check on this suite's method"
	crossPairs := byProfile[int]{5e5, 4e6, 4e7}
	reduction := claim.Claim{
		ID: "reduction", Place: method, Expected: claim.Supported,
		Statement: "On the normal target, a chain reduced to two numbers has the same a(n) as the chain with all d coordinates.",
	}
	pooling := claim.Claim{
		ID: "pooling", Place: method, Expected: claim.Supported,
		Statement: "Pooling the coordinates of stationary chains gives the same a(n) as fixing X₀ and drawing the rest afresh.",
	}
	studies := []Study{
		rwmNormal.exponentStudy(claim.Claim{ID: "rwm-complexity", Hypotheses: rwmHypotheses, Expected: claim.Supported}, 1),
		malaNormal.exponentStudy(claim.Claim{ID: "mala-complexity", Hypotheses: malaHypotheses, Expected: claim.Supported}, 1.0/3),

		rwmNormal.limitStudy(headed(limitClaim("rwm-normal", "RWM", "normal", "d", rwmHypotheses),
			"Simulated on the normal target, RWM takes the number of steps that its limit predicts, with nothing fitted.")),
		rwmLogistic.limitStudy(limitClaim("rwm-logistic", "RWM", "logistic", "d", rwmHypotheses)),
		rwmStudent.limitStudy(limitClaim("rwm-t5", "RWM", "Student's t₅", "d", rwmHypotheses)),
		malaNormal.limitStudy(headed(limitClaim("mala-normal", "MALA", "normal", "d^(1/3)", malaHypotheses),
			"Simulated on the normal target, MALA takes the number of steps that its limit predicts, with nothing fitted.")),
		malaLogistic.limitStudy(limitClaim("mala-logistic", "MALA", "logistic", "d^(1/3)", malaHypotheses)),

		rwmSweep.study(claim.Claim{
			ID: "rwm-fastest-mixing", Place: "Cited before the bound for RWM", Hypotheses: rwmHypotheses, Expected: claim.Supported,
			Statement: "In high dimensions RWM itself mixes fastest, in the paper's distance, at acceptance rate 0.234.",
		}, 0.234),
		malaSweep.study(claim.Claim{
			ID: "mala-fastest-mixing", Place: "Cited before the bound for MALA", Hypotheses: malaHypotheses, Expected: claim.Supported,
			Statement: "In high dimensions MALA itself mixes fastest, in the paper's distance, at acceptance rate 0.574.",
		}, 0.574),

		{claim.Claim{ID: "hypercube", Expected: claim.Certified}, singleFlipFormula},

		crosscheck{subject{"rwm", "normal"}, 10, byProfile[int]{1e6, 2e7, 8e7}, "A(n)", mixing.Setup.GivenState}.exceeds(claim.Claim{
			ID: "rwm-given-state", Place: "Not in the paper: the quantity that repairs its argument", Expected: claim.Supported,
			Statement: "For RWM, the distance A(n) given the whole starting state falls to ε too, and is never more than 0.02 below a(n).",
		}),
		crosscheck{subject{"rwm", "normal"}, 12, crossPairs, "the reduced a(n)", byReduction}.agrees(reduction),
		crosscheck{subject{"mala", "normal"}, 27, crossPairs, "the reduced a(n)", byReduction}.agrees(reduction),
		crosscheck{subject{"rwm", "logistic"}, 4, crossPairs, "a(n) by definition", mixing.Setup.Definition}.agrees(pooling),
		crosscheck{subject{"mala", "normal"}, 8, crossPairs, "a(n) by definition", mixing.Setup.Definition}.agrees(pooling),

		rwmNormal.exponentStudy(controlClaim("control-rwm-exponent", "RWM needs only about d^0.9 steps."), 0.9),
		malaNormal.exponentStudy(controlClaim("control-mala-exponent", "MALA needs only about d^(1/4) steps."), 0.25),
		rwmSweep.study(controlClaim("control-rwm-acceptance", "In high dimensions RWM mixes fastest at acceptance rate 0.44."), 0.44),
		rwmNormal.faulty(controlClaim("control-rwm-scaling", "RWM with proposal variance ℓ²/√d follows the same limit."),
			"variance ℓ²/√d", 1000, func(s *mixing.Setup) { s.Sigma *= math.Sqrt(math.Sqrt(float64(s.Dim))) }),
		malaNormal.faulty(controlClaim("control-mala-scaling", "MALA with proposal variance ℓ²/√d follows the same limit."),
			"variance ℓ²/√d", 1e6, func(s *mixing.Setup) { s.Sigma /= mixing.Round(math.Pow(float64(s.Dim), 1.0/12), 6) }),
		rwmNormal.faulty(controlClaim("control-rwm-accept", "RWM that accepts by the square root of the density ratio follows the same limit."),
			"square root of the ratio", 1000, scaleLogRatio(0.5)),
		malaNormal.faulty(controlClaim("control-mala-accept", "MALA that accepts every proposal follows the same limit."),
			"no accept step", 1e6, scaleLogRatio(0)),
	}
	for _, r := range rows() {
		studies = append(studies, r.studies()...)
	}
	return studies
}
