package lemma

import (
	"fmt"
	"math/big"

	"github.com/mixbound/mixbound/checks"
	"github.com/mixbound/mixbound/fixtures"
	"github.com/mixbound/mixbound/internal/claim"
)

func figure(panels []claim.Panel) claim.Figure {
	return claim.Figure{
		ID:    "counterexamples",
		Title: "Where tempting statements fail",
		Caption: "Exact KR distances to stationarity, recomputed in this run. The distance from a fixed start can rise, though its π-average a(n) cannot. " +
			"For one coordinate of a Metropolis chain a(n) can rise too, though A(n) cannot. " +
			"The cyclic shift on d bits looks iid for d steps and then returns. The map x ↦ d·x mod 1, here on a grid, never mixes from a fixed start.",
		Panels: panels,
	}
}

// panelOf draws the recomputed curves of the counterexamples that have any.
var panelOf = map[string]func([]fixtures.Instance, []checks.Refutation) claim.Panel{
	"false-fixed-start": func(in []fixtures.Instance, r []checks.Refutation) claim.Panel {
		return panel("A fixed start", curve(fmt.Sprint("from state ", in[0].Start), r[0].Values["from start"]), curve("a(n)", r[0].Values["a"]))
	},
	"false-coordinate-monotone": func(_ []fixtures.Instance, r []checks.Refutation) claim.Panel {
		return panel("One coordinate of a Metropolis chain", curve("a(n)", r[0].Values["a"]), curve("A(n)", r[0].Values["A"]))
	},
	"false-without-markov":   family("The cyclic shift on d bits"),
	"false-stationary-start": family("The map d·x mod 1"),
}

// family draws a(n) for each d.
func family(title string) func([]fixtures.Instance, []checks.Refutation) claim.Panel {
	return func(in []fixtures.Instance, r []checks.Refutation) claim.Panel {
		p := panel(title)
		for i := range in {
			p.Series = append(p.Series, curve(fmt.Sprint("a(n), d = ", in[i].D), r[i].Values["a"]))
		}
		return p
	}
}

func panel(title string, series ...claim.Series) claim.Panel {
	return claim.Panel{Title: title, XLabel: "step n", YLabel: "KR distance", Series: series}
}

func curve(label string, values []*big.Rat) claim.Series {
	s := claim.Series{Label: label, Style: claim.Stepwise}
	for n, v := range values {
		y, _ := v.Float64()
		s.Points = append(s.Points, claim.Point{X: float64(n), Y: y})
	}
	return s
}
