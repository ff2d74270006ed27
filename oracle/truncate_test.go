package oracle_test

import (
	"math/big"
	"testing"

	"github.com/mixbound/mixbound/oracle"
)

func TestTruncateCapsOnlyTheLongDistances(t *testing.T) {
	line := sure(oracle.Line(fractions("0 1/2 2 7")))
	truncated := sure(line.Truncate(big.NewRat(2, 1)))
	for i, row := range kernel("0 1/2 2 2; 1/2 0 3/2 2; 2 3/2 0 2; 2 2 2 0") {
		for j, want := range row {
			if got := truncated.Distance(i, j); got.Cmp(want) != 0 {
				t.Errorf("distance (%d, %d) is %v, want %v", i, j, got, want)
			}
		}
	}
	if line.Diameter().Cmp(big.NewRat(7, 1)) != 0 {
		t.Error("Truncate changed the space that it was given")
	}
}

// One point has no distance that a level of 0 would spoil, so only the level can be at fault.
func TestTruncateNeedsAPositiveLevel(t *testing.T) {
	point := sure(oracle.Line(fractions("3")))
	for _, level := range []*big.Rat{nil, new(big.Rat), big.NewRat(-1, 1)} {
		if _, err := point.Truncate(level); err == nil {
			t.Errorf("level %v was accepted", level)
		}
	}
}
