package markov

import (
	"fmt"
	"slices"
)

// Observation returns the point that each state shows: a checked copy of
// observe or, if that is nil, the identity.
func Observation(observe []int, states, points int) ([]int, error) {
	if observe == nil {
		if states != points {
			return nil, fmt.Errorf("the chain has %d states but the space has %d points: %q must say which point each state shows", states, points, "observe")
		}
		identity := make([]int, states)
		for i := range identity {
			identity[i] = i
		}
		return identity, nil
	}
	if len(observe) != states {
		return nil, fmt.Errorf("observe has %d entries for %d states", len(observe), states)
	}
	for state, point := range observe {
		if point < 0 || point >= points {
			return nil, fmt.Errorf("observe sends state %d to point %d, but the points are numbered 0 to %d", state, point, points-1)
		}
	}
	return slices.Clone(observe), nil
}

// Row names a row of a matrix over states. People count rows from 1, and
// states are numbered from 0, so it gives both.
func Row(matrix string, state int) string {
	return fmt.Sprintf("%s row %d (state %d)", matrix, state+1, state)
}
