package checks

import (
	"context"
	"math/big"
	"slices"
	"testing"

	"github.com/mixbound/mixbound/oracle"
)

func trueKR(mu oracle.Measure) *big.Rat { return must(oracle.KR(mu)).Value }

func positivePart(mu oracle.Measure) oracle.Measure {
	return must(oracle.NewMeasure(mu.Space(), vector(mu.Space().Len(), func(x int) *big.Rat { return greatest(mu.Mass(x), whole(0)) })))
}

// plainW1 is W1 between the two parts of a measure of mass 0, and KR otherwise.
func plainW1(mu oracle.Measure) *big.Rat {
	if mu.Total().Sign() != 0 || isZero(mu) {
		return trueKR(mu)
	}
	return must(oracle.W1(positivePart(mu), positivePart(mu.Scale(whole(-1))))).Value
}

// dudley bounds the sum of sup |f| and the Lipschitz constant by 1. For masses
// ±m at distance ρ that gives 2mρ/(2+ρ). Other measures keep the true KR, which
// only makes the fault harder to see.
func dudley(mu oracle.Measure) *big.Rat {
	var atoms []int
	for x, m := range masses(mu) {
		if m.Sign() != 0 {
			atoms = append(atoms, x)
		}
	}
	if len(atoms) != 2 || mu.Total().Sign() != 0 {
		return trueKR(mu)
	}
	rho := mu.Space().Distance(atoms[0], atoms[1])
	return quo(mul(totalMass(mu), rho), add(whole(2), rho))
}

// areaBetweenCDFs applies where the points lie in order on a line.
func areaBetweenCDFs(mu oracle.Measure) *big.Rat {
	s := mu.Space()
	step := func(x int) *big.Rat { return s.Distance(x, x+1) }
	if mu.Total().Sign() != 0 || !equal(sum(s.Len()-1, step), s.Distance(0, s.Len()-1)) {
		return trueKR(mu)
	}
	return sum(s.Len()-1, func(x int) *big.Rat { return mul(abs(sum(x+1, mu.Mass)), step(x)) })
}

func wrongKR(kr func(oracle.Measure) *big.Rat) Subject {
	s := Oracle()
	s.KR = func(mu oracle.Measure) (*big.Rat, error) { return kr(mu), nil }
	return s
}

func usualTV() Subject {
	s := Oracle()
	s.TV = func(mu oracle.Measure) (*big.Rat, error) { return quo(totalMass(mu), whole(2)), nil }
	return s
}

func wrongLevel(level *big.Rat) Subject {
	s := Oracle()
	s.Truncate = func(space *oracle.Space, _ *big.Rat) (*oracle.Space, error) { return space.Truncate(level) }
	return s
}

// wrongCurves alters the distances that the oracle gives for the step power(n).
func wrongCurves(power func(n int) int, alter func(*oracle.Process, *oracle.Distances)) Subject {
	s := Oracle()
	s.Curves = func(ctx context.Context, p *oracle.Process, steps ...int) ([]oracle.Distances, error) {
		return vector(len(steps), func(i int) oracle.Distances {
			d := must(p.Curves(ctx, power(steps[i])))[0]
			alter(p, &d)
			return d
		}), nil
	}
	return s
}

func wrongPower(power func(n int) int) Subject {
	return wrongCurves(power, func(*oracle.Process, *oracle.Distances) {})
}

func wrongAverage(alter func(*oracle.Process, *oracle.Distances)) Subject {
	return wrongCurves(func(n int) int { return n }, alter)
}

func TestEveryLemmaFailsOnAPlantedFault(t *testing.T) {
	monotone := []string{"monotone-reversible", "monotone-non-reversible", "monotone-periodic"}
	faults := map[string]struct {
		subject  Subject
		caughtBy []string
	}{
		"KR is min(W1, 2)":               {wrongKR(func(mu oracle.Measure) *big.Rat { return least(plainW1(mu), whole(2)) }), []string{"homogeneous", "truncated-transport"}},
		"KR is W1":                       {wrongKR(plainW1), []string{"truncated-transport", "below-tv", "convergent"}},
		"KR is Dudley's metric":          {wrongKR(dudley), []string{"narrow-space", "truncated-transport", "divergent"}},
		"KR is the area between CDFs":    {wrongKR(areaBetweenCDFs), []string{"truncated-transport", "below-tv"}},
		"KR is TV":                       {wrongKR(totalMass), []string{"narrow-space", "convergent"}},
		"KR is 0":                        {wrongKR(func(oracle.Measure) *big.Rat { return whole(0) }), []string{"definite", "divergent"}},
		"KR ignores negative mass":       {wrongKR(func(mu oracle.Measure) *big.Rat { return trueKR(positivePart(mu)) }), []string{"definite", "homogeneous"}},
		"KR is squared":                  {wrongKR(func(mu oracle.Measure) *big.Rat { return mul(trueKR(mu), trueKR(mu)) }), []string{"subadditive"}},
		"TV is the usual one":            {usualTV(), []string{"below-tv"}},
		"the level is 1":                 {wrongLevel(whole(1)), []string{"truncated-metric", "truncated-lipschitz", "truncated-transport"}},
		"the level is just below 2":      {wrongLevel(sub(whole(2), quo(whole(1), power(10, 40)))), []string{"truncated-lipschitz", "truncated-transport"}},
		"the level is 3":                 {wrongLevel(whole(3)), []string{"truncated-metric", "truncated-transport"}},
		"the power is one too low":       {wrongPower(func(n int) int { return max(n-1, 0) }), []string{"reversibility-bound"}},
		"the power keeps its low bits":   {wrongPower(func(n int) int { return n & 3 }), slices.Concat(monotone, []string{"state-monotone", "main-theorem"})},
		"the power is never more than 1": {wrongPower(func(n int) int { return min(n, 1) }), []string{"reversibility-bound", "main-theorem"}},
		"a is the distance from state 0": {
			wrongAverage(func(_ *oracle.Process, d *oracle.Distances) { d.Average = d.FromState[0] }), monotone,
		},
		"a and A are swapped": {
			wrongAverage(func(_ *oracle.Process, d *oracle.Distances) { d.Average, d.AverageState = d.AverageState, d.Average }),
			[]string{"state-monotone", "reversibility-bound"},
		},
		"A is a": {
			wrongAverage(func(_ *oracle.Process, d *oracle.Distances) { d.AverageState = d.Average }), []string{"state-monotone"},
		},
	}
	var covered []string
	for name, fault := range faults {
		for _, r := range run(t, fault.subject, named(fault.caughtBy...), 1000) {
			if !r.Refuted() {
				t.Errorf("%s passes although %s: %+v", r.Property.Name, name, r.Failure)
			}
		}
		covered = append(covered, fault.caughtBy...)
	}
	for _, p := range Lemmas() {
		if !slices.Contains(covered, p.Name) {
			t.Errorf("no planted fault exercises %s", p.Name)
		}
	}
}

func TestTheBoundNeedsReversibility(t *testing.T) {
	p := named("reversibility-bound")[0]
	p.check = func(t *trial) { t.requireReversibilityBound(t.chain(unrestricted)) }
	if !run(t, Oracle(), []Property{p}, 100)[0].Refuted() {
		t.Error("the bound held for non-reversible chains too")
	}
}
