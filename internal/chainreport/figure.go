package chainreport

import (
	"fmt"
	"slices"

	"github.com/mixbound/mixbound/internal/claim"
)

const (
	maxMarkers     = 40 // longer curves are drawn as lines
	maxDrawnStarts = 6  // for more states, only the best and the worst start at each step
)

// Figure draws a(n) and A(n) in one panel, and the distance from the starts in another.
func (r *Report) Figure() claim.Figure {
	last := r.Average.Len() - 1
	panel := func(title string, series ...claim.Series) claim.Panel {
		eps := claim.Series{Label: fmt.Sprintf("ε = %g", r.Eps), Style: claim.Reference, Points: []claim.Point{{Y: r.Eps}, {X: float64(last), Y: r.Eps}}}
		return claim.Panel{Title: title, XLabel: "step n", YLabel: "KR distance", Series: append(series, eps)}
	}
	averages := []claim.Series{series("a(n) = A(n)", r.Average.floats)}
	if r.FromPoint != nil {
		averages = []claim.Series{series("a(n)", r.Average.floats), series("A(n)", r.AverageState.floats)}
	}
	return claim.Figure{
		ID: "chain", Title: "Distance to stationarity",
		Panels: []claim.Panel{panel("Averaged over the start", averages...), panel("From each start", r.starts()...)},
	}
}

func (r *Report) starts() []claim.Series {
	var starts []claim.Series
	if r.States <= maxDrawnStarts {
		for z, curve := range r.FromState {
			starts = append(starts, series(r.stateName(z), curve.floats))
		}
		return starts
	}
	worst, best := slices.Clone(r.FromState[0].floats), slices.Clone(r.FromState[0].floats)
	for _, curve := range r.FromState {
		for n, value := range curve.floats {
			worst[n], best[n] = max(worst[n], value), min(best[n], value)
		}
	}
	return []claim.Series{series("worst start", worst), series("best start", best)}
}

func series(label string, curve []float64) claim.Series {
	s := claim.Series{Label: label, Style: claim.Stepwise}
	if len(curve) > maxMarkers {
		s.Style = claim.Predicted
	}
	for n, value := range curve {
		s.Points = append(s.Points, claim.Point{X: float64(n), Y: value})
	}
	return s
}
