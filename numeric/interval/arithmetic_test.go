package interval

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestMeanOfTwoBatchesHasOneDegreeOfFreedom(t *testing.T) {
	if diff := cmp.Diff(Value{Estimate: 3, Lower: 3, Upper: 3, StdErr: 2, DF: 1}, Mean([]float64{1, 5})); diff != "" {
		t.Error(diff)
	}
}

func TestScaleLeavesOnlyTheDegreesOfFreedom(t *testing.T) {
	got := Value{Estimate: 3, Lower: 2, Upper: 5, StdErr: 0.5, DF: 7}.Scale(4)
	if diff := cmp.Diff(Value{Estimate: 12, Lower: 8, Upper: 20, StdErr: 2, DF: 7}, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnExactInputAddsNoNoise(t *testing.T) {
	noisy := Value{Estimate: 3, Lower: 3, Upper: 3, StdErr: 2, DF: 5}
	if diff := cmp.Diff(noisy, Difference(noisy, Exactly(0))); diff != "" {
		t.Error(diff)
	}
	if diff := cmp.Diff(Exactly(2), Difference(Exactly(3), Exactly(1))); diff != "" {
		t.Error(diff)
	}
}
