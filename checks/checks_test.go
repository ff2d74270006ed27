package checks

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/leanovate/gopter"

	"github.com/mixbound/mixbound/fixtures"
	"github.com/mixbound/mixbound/oracle"
)

const testSeed = 1

func run(t *testing.T, subject Subject, properties []Property, cases int) []Result {
	t.Helper()
	results, err := Run(t.Context(), subject, properties, Options{Seed: testSeed, Cases: cases, Workers: 2})
	if err != nil {
		t.Fatal(err)
	}
	return results
}

func named(names ...string) []Property {
	all := slices.Concat(Lemmas(), Searches())
	return vector(len(names), func(i int) Property {
		return all[slices.IndexFunc(all, func(p Property) bool { return p.Name == names[i] })]
	})
}

// sample calls visit on n of the property's cases, with no shrinking.
func sample(t *testing.T, p Property, n int, visit func(*trial)) {
	t.Helper()
	parameters := &gopter.GenParameters{Rng: batch{property: p}.parameters(testSeed).Rng}
	for range n {
		c := trial{recipe: recipes(p.sizes)(parameters).Result.(recipe), ctx: t.Context(), subject: Oracle()}
		if err := c.run(visit); err != nil {
			t.Fatal(err)
		}
	}
}

func TestLemmasHold(t *testing.T) {
	const cases = 200
	for _, r := range run(t, Oracle(), Lemmas(), cases) {
		t.Logf("%s: %d of %d cases were non-trivial", r.Property.Name, r.NonTrivial, r.Cases)
		switch f := r.Failure; {
		case f != nil:
			t.Errorf("%s: %s (error: %v)\n%s\nreplay: mixbound check --seed %d --cases %d --only %s",
				r.Property.Name, f.Violation, f.Err, f.Case, testSeed, cases, r.Property.Claim)
		case !r.Certified() || r.Cases != cases || 10*r.NonTrivial < 6*cases:
			t.Errorf("%s: too few cases were non-trivial", r.Property.Name)
		}
	}
}

func TestSearchesFindAndShrink(t *testing.T) {
	for seed := range uint64(5) {
		results, err := Run(t.Context(), Oracle(), Searches(), Options{Seed: seed, Cases: 1})
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range results {
			if !r.Refuted() {
				t.Fatalf("seed %d: %s found nothing: %+v", seed, r.Property.Name, r.Failure)
			}
			if f := r.Failure; f.Size > r.Property.sizes[0]+2 || len(f.Case) > 500 {
				t.Errorf("seed %d: %s left a large case:\n%s", seed, r.Property.Name, f.Case)
			}
		}
		if f := results[0].Failure; f.Size != 2 || f.Violation != "KR(μ − ν) = 2, but W₁(μ, ν) = 3" {
			t.Errorf("seed %d: the case against W1 = KR is not two unit masses 3 apart: %+v", seed, f)
		}
	}
}

// Cases are independent, so a search misses with probability (1 - rate)^Budget.
func TestSearchBudgets(t *testing.T) {
	const n = 1000
	for _, p := range Searches() {
		hits := 0.0
		sample(t, p, n, func(c *trial) {
			if p.check(c); c.violation != "" {
				hits++
			}
		})
		low := (hits - 5*math.Sqrt(hits)) / n
		t.Logf("%s: %.1f%% of cases refute it", p.Name, 100*hits/n)
		if low*float64(p.Budget) < 30 {
			t.Errorf("%s: a budget of %d is too small for a rate that may be %.3f", p.Name, p.Budget, low)
		}
	}
}

func TestGeneratorsReachTheAwkwardCases(t *testing.T) {
	const n = 500
	seen := map[string]int{}
	sample(t, named("truncated-transport")[0], n, func(c *trial) {
		s, chain := c.space(c.size), c.anyChain()
		mu, _ := c.laws(s)
		distances := slices.Concat(matrix(s.Len(), s.Distance)...)
		count := func(x *big.Rat) int {
			return len(slices.DeleteFunc(slices.Clone(distances), func(y *big.Rat) bool { return !equal(x, y) }))
		}
		huge := func(x *big.Rat) bool { return x.Denom().BitLen() > 64 }
		for kind, holds := range map[string]bool{
			"tied distances":         slices.ContainsFunc(distances, func(x *big.Rat) bool { return x.Sign() > 0 && count(x) > 2 }),
			"a distance of 2":        count(whole(2)) > 0,
			"a non-Euclidean metric": branches(s),
			"a zero mass":            slices.ContainsFunc(masses(mu), func(x *big.Rat) bool { return x.Sign() == 0 }),
			"a mass of many digits":  slices.ContainsFunc(masses(mu), huge),
			"a huge denominator":     slices.ContainsFunc(distances, huge),
			"a periodic chain":       chain.Period() > 1,
			"a non-reversible chain": !chain.Reversible(),
			"a reducible chain":      !ergodic(chain) && chain.Period() == 1,
		} {
			seen[kind] += indicator(holds).Sign()
		}
	})
	for kind, count := range seen {
		if count < n/20 {
			t.Errorf("only %d of %d cases have %s", count, n, kind)
		}
	}
}

// branches reports whether a geodesic forks, as none does in a Euclidean space.
func branches(s *oracle.Space) bool {
	through := func(x, y, z int) bool {
		return equal(s.Distance(x, z), add(s.Distance(x, y), s.Distance(y, z))) && x != y && y != z
	}
	n := s.Len()
	for k := range n * n * n * n {
		x, y, u, v := k%n, k/n%n, k/n/n%n, k/n/n/n
		if through(x, y, u) && through(x, y, v) && !equal(s.Distance(u, v), abs(sub(s.Distance(y, u), s.Distance(y, v)))) {
			return true
		}
	}
	return false
}

func TestResultsDependOnTheSeedAlone(t *testing.T) {
	// The fault is rare enough for several batches to be under way when it shows.
	subject := Oracle()
	subject.TV = func(mu oracle.Measure) (*big.Rat, error) {
		return add(totalMass(mu), indicator(mu.Space().Len() == 6 && mu.Total().Num().BitLen() > 64)), nil
	}
	with := func(seed uint64, workers int, names ...string) []Result {
		return must(Run(t.Context(), subject, named(names...), Options{Seed: seed, Cases: 400, Workers: workers}))
	}
	ignore := cmpopts.IgnoreUnexported(Property{})
	names := []string{"definite", "search-fixed-start", "below-tv"}
	want := with(1, 1, names...)
	if !want[2].Refuted() {
		t.Fatal("the fault went unseen")
	}
	if diff := cmp.Diff(want, with(1, 16, names...), ignore); diff != "" {
		t.Errorf("with 16 workers:\n%s", diff)
	}
	if diff := cmp.Diff(want[2:], with(1, 3, "below-tv"), ignore); diff != "" {
		t.Errorf("alone:\n%s", diff)
	}
	if cmp.Equal(want, with(2, 1, names...), ignore) {
		t.Error("another seed gave the same results")
	}
}

func TestAnErrorIsNoCounterexample(t *testing.T) {
	broken := errors.New("certificate rejected")
	for name, kr := range map[string]func(oracle.Measure) (*big.Rat, error){
		"error": func(oracle.Measure) (*big.Rat, error) { return whole(0), broken },
		"panic": func(oracle.Measure) (*big.Rat, error) { panic(broken) },
	} {
		subject := Oracle()
		subject.KR = kr
		for _, r := range run(t, subject, named("definite", "search-w1-bounded"), 50) {
			if r.Certified() || r.Refuted() || !strings.Contains(fmt.Sprint(r.Failure.Err), broken.Error()) {
				t.Errorf("%s: %s gave %+v", name, r.Property.Name, r.Failure)
			}
		}
	}
}

func TestRunStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := Run(ctx, Oracle(), Lemmas(), Options{Cases: 100_000, Progress: func(int, int) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestCounterexamplesStillRefute(t *testing.T) {
	all := must(fixtures.Counterexamples())
	if len(all) != len(refuters) {
		t.Errorf("%d counterexamples for %d statements", len(all), len(refuters))
	}
	for _, c := range all {
		for i, r := range must(Refute(t.Context(), Oracle(), c)) {
			if r.Violation == "" || r.Mismatch != "" || len(r.Values) != len(c.Instances[i].Values) {
				t.Errorf("%s, instance %d: %+v", c.Claim, i, r)
			}
		}
	}
}

func TestHarmlessInstancesRefuteNothing(t *testing.T) {
	for claim, instance := range map[string]fixtures.Instance{
		"false-w1-bounded":          {Distance: whole(2)},
		"false-truncation-level":    {Distance: whole(3), Level: whole(2)},
		"false-fixed-start":         {Chain: "fixed-start", Start: 0, Steps: 2},
		"false-coordinate-monotone": {Chain: "ring", Steps: 4},
		"false-without-markov":      {D: 4, Steps: 3},
		"false-stationary-start":    {D: 2, Grid: 1, Steps: 1},
	} {
		instance.Values = Values{"a": {whole(7)}}
		r := must(Refute(t.Context(), Oracle(), fixtures.Counterexample{Claim: claim, Instances: []fixtures.Instance{instance}}))[0]
		if r.Violation != "" || r.Mismatch == "" {
			t.Errorf("%s: %+v", claim, r)
		}
	}
}

func TestCompareRootSum(t *testing.T) {
	hair := quo(whole(1), power(10, 60))
	for _, c := range []struct {
		squares []*big.Rat
		x       *big.Rat
		want    int
	}{
		{nil, whole(0), 0},
		{[]*big.Rat{big.NewRat(1, 9), big.NewRat(4, 9)}, whole(1), 0},
		{[]*big.Rat{big.NewRat(1, 9), add(big.NewRat(4, 9), hair)}, whole(1), 1},
		{[]*big.Rat{big.NewRat(1, 9), sub(big.NewRat(4, 9), hair)}, whole(1), -1},
		{[]*big.Rat{whole(2), whole(3)}, big.NewRat(314626437, 1e8), -1}, // √2 + √3 = 3.14626436994...
		{[]*big.Rat{whole(0)}, whole(-1), 1},
	} {
		if got := compareRootSum(c.squares, c.x); got != c.want {
			t.Errorf("compareRootSum(%v, %v) = %d", c.squares, c.x, got)
		}
	}
}
