package lemma

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/mixbound/mixbound/checks"
	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/oracle"
)

func find(t *testing.T, subject checks.Subject, o Options) claim.Findings {
	t.Helper()
	f, err := findings(t.Context(), subject, o)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestEveryClaimComesOutAsExpected(t *testing.T) {
	var progress [2]int
	f := find(t, checks.Oracle(), Options{Seed: 2, Cases: 100, Workers: 1, Progress: func(done, total int) { progress = [2]int{done, total} }})
	var ids []string
	for _, c := range f.Claims {
		ids = append(ids, c.ID)
		if c.Verdict != c.Expected || (c.Verdict == claim.Refuted) != strings.HasPrefix(c.ID, "false-") {
			t.Errorf("%s is %s: %+v", c.ID, c.Verdict, c.Evidence)
		}
	}
	if diff := cmp.Diff(IDs(), ids); diff != "" {
		t.Error(diff)
	}
	for _, p := range slices.Concat(checks.Lemmas(), checks.Searches()) {
		if !slices.Contains(ids, p.Claim) {
			t.Errorf("the property %s bears on no claim", p.Name)
		}
	}
	if progress[0] == 0 || progress[0] != progress[1] {
		t.Errorf("progress ended at %v", progress)
	}
	if diff := cmp.Diff([]claim.Point{{X: 0, Y: 2.0 / 3}, {X: 1, Y: 0.75}}, f.Figures[0].Panels[0].Series[0].Points[:2]); diff != "" {
		t.Errorf("the figure (-want +got):\n%s", diff)
	}
	if diff := cmp.Diff(f, find(t, checks.Oracle(), Options{Seed: 2, Cases: 100, Workers: 5})); diff != "" {
		t.Errorf("with 5 workers:\n%s", diff)
	}
}

func TestFewCasesCertifyNothing(t *testing.T) {
	for _, c := range find(t, checks.Oracle(), Options{Cases: checks.MinNonTrivial - 1}).Claims {
		if want := map[claim.Verdict]claim.Verdict{claim.Certified: claim.Inconclusive, claim.Refuted: claim.Refuted}[c.Expected]; c.Verdict != want {
			t.Errorf("%s is %s, want %s", c.ID, c.Verdict, want)
		}
	}
}

// alteredW1 returns a subject whose W1 is passed through alter.
func alteredW1(alter func(*big.Rat) (*big.Rat, error)) checks.Subject {
	s := checks.Oracle()
	s.W1 = func(mu, nu oracle.Measure) (*big.Rat, error) {
		w1, _ := checks.Oracle().W1(mu, nu)
		return alter(w1)
	}
	return s
}

func TestAFailureIsReplayedByItsCommand(t *testing.T) {
	rounded := alteredW1(func(x *big.Rat) (*big.Rat, error) {
		f, _ := x.Float64()
		return x.SetFloat64(f), nil
	})
	f := find(t, rounded, Options{Seed: 77, Cases: 30, Workers: 2})
	failed := f.Claims[slices.Index(IDs(), "kr-is-w1")]
	if !failed.Contradicted() || !strings.Contains(failed.Evidence[0].Detail, "metric = ") {
		t.Fatalf("got %+v", failed)
	}
	again := Options{Only: make([]string, 1)}
	if _, err := fmt.Sscanf(failed.Evidence[0].Replay, "mixbound check --seed %d --cases %d --only %s", &again.Seed, &again.Cases, &again.Only[0]); err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff([]claim.Claim{failed}, find(t, rounded, again).Claims); diff != "" {
		t.Errorf("the replay differs:\n%s", diff)
	}
}

func TestACounterexampleThatChangesIsNotRefuted(t *testing.T) {
	for name, c := range map[string]struct {
		value *big.Rat
		err   error
		want  claim.Verdict
	}{
		"no longer refutes": {big.NewRat(2, 1), nil, claim.Certified},
		"other numbers":     {big.NewRat(4, 1), nil, claim.Inconclusive},
		"an error":          {nil, errors.New("no certificate"), claim.Inconclusive},
	} {
		subject := alteredW1(func(*big.Rat) (*big.Rat, error) { return c.value, c.err })
		if got := find(t, subject, Options{Cases: 1, Only: []string{"false-w1-bounded"}}).Claims[0]; got.Verdict != c.want {
			t.Errorf("%s: %s, want %s", name, got.Verdict, c.want)
		}
	}
}
