package markov

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestClassesAndPeriod(t *testing.T) {
	for name, c := range map[string]struct {
		next    [][]int
		classes [][]int
		period  int
	}{
		"one state":             {[][]int{{0}}, [][]int{{0}}, 1},
		"cycle":                 {[][]int{{1}, {2}, {0}}, [][]int{{0, 1, 2}}, 3},
		"cycles of 2 and 3":     {[][]int{{1}, {0, 2}, {0}}, [][]int{{0, 1, 2}}, 1},
		"cycles of 2 and 4":     {[][]int{{1}, {0, 2}, {3}, {0}}, [][]int{{0, 1, 2, 3}}, 2},
		"transient start":       {[][]int{{0, 1}, {2}, {1}}, [][]int{{1, 2}}, 2},
		"gambler's ruin":        {[][]int{{0}, {0, 2}, {1, 3}, {3}}, [][]int{{0}, {3}}, 1},
		"two periodic classes":  {[][]int{{2}, {3}, {0}, {4}, {1}}, [][]int{{0, 2}, {1, 3, 4}}, 6},
		"transient cycle first": {[][]int{{1}, {0, 2}, {2}}, [][]int{{2}}, 1},
	} {
		moves := func(from, to int) bool { return slices.Contains(c.next[from], to) }
		if diff := cmp.Diff(c.classes, ClosedClasses(len(c.next), moves)); diff != "" {
			t.Errorf("%s: closed classes (-want +got):\n%s", name, diff)
		}
		if got := Period(len(c.next), moves); got != c.period {
			t.Errorf("%s: period %d, want %d", name, got, c.period)
		}
	}
}
