package study

import (
	"fmt"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/numeric/mixing"
)

// distanceSeries plots a curve against some function of the step.
func distanceSeries(label string, curve mixing.Curve, x func(step int) float64) claim.Series {
	out := claim.Series{Label: label, Style: claim.Measured}
	for _, p := range curve {
		out.Points = append(out.Points, claim.EstimateOf(p.Distance).Within(0, 2).At(x(p.Step)))
	}
	return out
}

// collapsePanel draws up to four curves, the first and last among them, over the diffusion's.
func collapsePanel(title string, s series) (claim.Panel, error) {
	const curves = 4
	drawn, err := s.drawn()
	theory := claim.Series{Label: "limit", Style: claim.Predicted}
	for _, p := range drawn.Points {
		theory.Points = append(theory.Points, claim.Point{X: p.X / s.Speed, Y: p.Y})
	}
	panel := claim.Panel{Title: title, XLabel: per("n", s.Exponent), YLabel: "a(n)", Series: []claim.Series{theory}}
	shown := min(curves, len(s.results))
	for i := range shown {
		r := s.results[i*(len(s.results)-1)/max(shown-1, 1)]
		scaled := func(step int) float64 { return float64(step) / s.SpeedUp(r.Dim) }
		panel.Series = append(panel.Series, distanceSeries("d = "+dimText(r.Dim), r.Curve, scaled))
	}
	return panel, err
}

func collapseFigure(s series) (claim.Figure, error) {
	panel, err := collapsePanel(s.title(), s)
	return claim.Figure{
		ID: "collapse", Title: "The curves collapse onto the diffusion's", Panels: []claim.Panel{panel},
		Caption: "The paper's distance a(n) for one coordinate, with time rescaled by d^α. The line is computed from the " +
			"limit's generator, with nothing fitted. Bars are 99% intervals, and most are smaller than their markers.",
	}, err
}

// iterationsPanel draws N(eps)/unit(d) against d, measured and predicted.
func iterationsPanel(s series, yLabel string, unit func(dim int) float64) claim.Panel {
	predicted := claim.Series{Label: "predicted", Style: claim.Predicted}
	measured := claim.Series{Label: "measured", Style: claim.Measured}
	for _, r := range s.results {
		d := float64(r.Dim)
		predicted.Points = append(predicted.Points, claim.Point{X: d, Y: s.Iterations(r.Dim) / unit(r.Dim)})
		if n, ok := r.Curve.Iterations(eps); ok {
			measured.Points = append(measured.Points, claim.EstimateOf(n.Scale(1/unit(r.Dim))).At(d))
		}
	}
	return claim.Panel{Title: s.title(), XLabel: "d", YLabel: yLabel, LogX: true, Series: []claim.Series{predicted, measured}}
}

func growthPanel(s series) claim.Panel {
	label := fmt.Sprintf("N(%g)", eps)
	if s.sampler.Gradients != nil {
		label += ", in gradients"
	}
	panel := iterationsPanel(s, label, func(dim int) float64 { return 1 / s.work(dim) })
	panel.LogY = true
	return panel
}

func constantPanel(s series) claim.Panel {
	panel := iterationsPanel(s, per(fmt.Sprintf("N(%g)", eps), s.Exponent), s.SpeedUp)
	if s.exact != nil {
		paced := iterationsPanel(s, "", func(dim int) float64 { return s.SpeedUp(dim) / s.pace(dim) }).Series[1]
		paced.Label = "at the limit's acceptance"
		panel.Series = append(panel.Series, paced)
	}
	return panel
}

func growthFigure(s series) claim.Figure {
	return claim.Figure{
		ID: "growth", Title: "Steps to mix, against dimension", Panels: []claim.Panel{growthPanel(s)},
		Caption: fmt.Sprintf("The step N(%g) at which a(n) falls to %[1]g, with the prediction d^α·S(%[1]g)/v.", eps),
	}
}

func constantFigure(s series) claim.Figure {
	return claim.Figure{
		ID: "constants", Title: "The constants, magnified", Panels: []claim.Panel{constantPanel(s)},
		Caption: "The same measurements divided by d^α, with 99% intervals. MALA nears its limit slowly, like 1/d^(1/3), " +
			"so a line through small dimensions overstates its exponent.",
	}
}

func growthTable(s series) claim.Table {
	table := claim.Table{
		ID: "mixing-times", Title: "Mixing times", Caption: "Measurements have 99% intervals. The limits are computed, not fitted.",
		Columns: []string{"Sampler and target", "ℓ", "d", "Acceptance", "Its limit", fmt.Sprintf("N(%g)/d^α", eps), "Its limit"},
	}
	for _, r := range s.results {
		constant := "not reached"
		if n, ok := r.Curve.Iterations(eps); ok {
			constant = claim.EstimateOf(n.Scale(1 / s.SpeedUp(r.Dim))).String()
		}
		table.Rows = append(table.Rows, []string{
			s.title(), fmt.Sprintf("%.4g", s.Ell), dimText(r.Dim), claim.EstimateOf(r.Acceptance).String(),
			fmt.Sprintf("%.4f", s.expectedAcceptance(r)), constant, fmt.Sprintf("%.3f", s.Constant),
		})
	}
	return table
}
