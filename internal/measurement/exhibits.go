package measurement

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/numeric/diffusion"
)

// curvesPerPanel keeps the legends readable.
const curvesPerPanel = 6

func (s *Summary) exhibits() (claim.Findings, error) {
	curves := claim.Figure{
		ID: "curves", Title: "Distance to stationarity",
		Caption: "a(n) against the time that the limiting diffusion would have run, at unit speed. Bars are 99% intervals.",
	}
	growth := claim.Panel{Title: s.Target, XLabel: "d", YLabel: fmt.Sprintf("N(%g)", s.Eps), LogX: true, LogY: true}
	runs := claim.Table{
		ID: "runs", Title: "Mixing times", Caption: "Measurements have 99% intervals.",
		Columns: []string{"Sampler", "d", "σ", "Acceptance", "Its limit", growth.YLabel, "Its limit"},
	}
	distances := claim.Table{ID: "distances", Title: "Distances", Columns: []string{"Sampler", "d", "Distance", "n", "Estimate", "Low", "High"}}

	predicted := claim.Series{Label: "limit", Style: claim.Predicted}
	for _, run := range s.Runs {
		if run.PredictedIterations != nil {
			predicted.Points = append(predicted.Points, claim.Point{X: float64(run.Dim), Y: *run.PredictedIterations})
		}
	}
	growth.Series = append(growth.Series, predicted)
	for _, side := range s.sides() {
		panels, err := side.curvePanels()
		if err != nil {
			return claim.Findings{}, err
		}
		curves.Panels = append(curves.Panels, panels...)
		measured := claim.Series{Label: side.label(), Style: claim.Measured}
		for _, run := range side.Runs {
			if run.Iterations != nil {
				measured.Points = append(measured.Points, run.Iterations.At(float64(run.Dim)))
			}
			runs.Rows = append(runs.Rows, []string{
				side.label(), strconv.Itoa(run.Dim), numberText(&run.Sigma), run.Acceptance.String(), numberText(run.PredictedAcceptance),
				estimateText(run.Iterations), numberText(run.PredictedIterations),
			})
			distances.Rows = append(append(distances.Rows, side.rows(run, "a", run.Curve)...), side.rows(run, "A", run.StateCurve)...)
		}
		growth.Series = append(growth.Series, measured)
	}
	return claim.Findings{
		Figures: []claim.Figure{curves, {ID: "growth", Title: "Steps to mix, against dimension", Panels: []claim.Panel{growth}}},
		Tables:  []claim.Table{runs, distances},
	}, nil
}

func (s *Summary) rows(run Run, name string, curve []Point) [][]string {
	var rows [][]string
	for _, p := range curve {
		rows = append(rows, []string{
			s.label(), strconv.Itoa(run.Dim), name, strconv.Itoa(p.Step),
			fmt.Sprintf("%.5f", p.Estimate.Estimate), fmt.Sprintf("%.5f", p.Low), fmt.Sprintf("%.5f", p.High),
		})
	}
	return rows
}

func (s *Summary) curvePanels() ([]claim.Panel, error) {
	var measured []claim.Series
	end := 0.0
	for i, run := range s.Runs {
		prediction := s.measurement.Runs[i].Prediction
		series := claim.Series{Label: fmt.Sprintf("d = %d", run.Dim), Style: claim.Measured}
		for _, p := range run.Curve {
			time := prediction.Speed * float64(p.Step) / prediction.SpeedUp(run.Dim)
			series.Points, end = append(series.Points, p.At(time)), max(end, time)
		}
		measured = append(measured, series)
	}
	limit, err := DiffusionSeries(s.measurement.Diffusion, end)
	var panels []claim.Panel
	for some := range slices.Chunk(measured, curvesPerPanel) {
		panels = append(panels, claim.Panel{Title: s.label(), XLabel: "diffusion time", YLabel: "a(n)", Series: append([]claim.Series{limit}, some...)})
	}
	return panels, err
}

// DiffusionSeries draws a diffusion's curve, at unit speed, up to a time.
func DiffusionSeries(curve *diffusion.Curve, end float64) (claim.Series, error) {
	const samples = 30
	series := claim.Series{Label: "diffusion", Style: claim.Predicted}
	for i := range samples + 1 {
		t := end * float64(i*i) / (samples * samples) // D falls like √t at first
		d, err := curve.Distance(t)
		if err != nil {
			return series, err
		}
		series.Points = append(series.Points, claim.Point{X: t, Y: d})
	}
	return series, nil
}
