package figure

import (
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/mixbound/mixbound/internal/claim"
)

// A panel is as wide as a phone's screen, at which size its text can be read.
const (
	panelWidth vg.Length = 300
	plotHeight vg.Length = 205
	inset      vg.Length = 8
	titleSize  vg.Length = 11
	labelSize  vg.Length = 10
	smallSize  vg.Length = 9.5
)

// panel is a title, a plot and a legend, one above the other.
type panel struct {
	title       string
	titleHeight vg.Length
	plot        *plot.Plot
	legend      legend
}

func titleStyle() text.Style { return textStyle(titleSize, text.XLeft, text.YTop) }

func layOut(f claim.Figure) []panel {
	shared := sharedLabels(f)
	panels := make([]panel, len(f.Panels))
	var titleHeight vg.Length
	for i, p := range f.Panels {
		panels[i] = newPanel(p, shared)
		if panels[i].title != "" {
			titleHeight = max(titleHeight, titleStyle().Height(panels[i].title)+4)
		}
	}
	for i := range panels {
		panels[i].titleHeight = titleHeight // so that neighbours' axes line up
	}
	return panels
}

// sharedLabels lists the labels of a figure's markers, if each can have its own colour.
func sharedLabels(f claim.Figure) []string {
	var labels []string
	for _, p := range f.Panels {
		for _, s := range p.Series {
			if hasMarkers(s) && !slices.Contains(labels, s.Label) {
				labels = append(labels, s.Label)
			}
		}
	}
	if len(labels) > len(palette) {
		return nil
	}
	return labels
}

func newPanel(p claim.Panel, shared []string) panel {
	x, y, hidden := axes(p)
	chart := plot.New()
	chart.BackgroundColor = nil
	setAxis(&chart.X, x, p.XLabel, panelWidth-60)
	setAxis(&chart.Y, y, p.YLabel, plotHeight-30)
	faint := draw.LineStyle{Color: color.Gray{Y: 0xe8}, Width: 0.5}
	chart.Add(&plotter.Grid{Vertical: faint, Horizontal: faint})

	all := dress(p.Series, x, y, shared)
	for _, onTop := range []bool{false, true} {
		for _, s := range all {
			if hasMarkers(s.Series) == onTop {
				chart.Add(s)
			}
		}
	}
	note := ""
	if hidden == 1 {
		note = "Not drawn: 1 point that this scale cannot show"
	} else if hidden > 1 {
		note = fmt.Sprintf("Not drawn: %d points that this scale cannot show", hidden)
	}
	return panel{title: wrap(p.Title, titleStyle(), panelWidth-2*inset), plot: chart, legend: newLegend(all, note)}
}

// axes returns axes that hold every point that can be drawn, and counts the others.
func axes(p claim.Panel) (x, y axis, hidden int) {
	var xs, ys []float64
	for _, s := range p.Series {
		for _, point := range s.Points {
			if !(axis{log: p.LogX}).shows(point.X) || !(axis{log: p.LogY}).shows(point.Y) {
				hidden++
				continue
			}
			xs, ys = append(xs, point.X), append(ys, point.Y)
			if hasBar(s, point) {
				ys = append(ys, point.Low, point.High)
			}
		}
	}
	y = newAxis(ys, p.LogY)
	y.whole = false // only counts along the bottom, such as steps, lack fractions
	return newAxis(xs, p.LogX), y, hidden
}

func setAxis(to *plot.Axis, a axis, label string, length vg.Length) {
	to.Min, to.Max, to.Padding = a.min, a.max, 0
	to.LineStyle = draw.LineStyle{Color: ink, Width: 0.6}
	to.Label.TextStyle = textStyle(labelSize, to.Label.TextStyle.XAlign, to.Label.TextStyle.YAlign)
	to.Label.Text = wrap(label, to.Label.TextStyle, length)
	to.Label.Padding = 4
	to.Tick.Label = textStyle(smallSize, to.Tick.Label.XAlign, to.Tick.Label.YAlign)
	to.Tick.LineStyle, to.Tick.Length = to.LineStyle, 4
	to.Tick.Marker = plot.ConstantTicks(a.ticks())
}

func (p panel) height() vg.Length { return 2*inset + p.titleHeight + plotHeight + p.legend.height }

func (p panel) draw(canvas vg.Canvas, topLeft vg.Point) {
	corner := topLeft.Add(vg.Point{X: inset, Y: -inset})
	top := corner.Y - p.titleHeight
	area := draw.Canvas{Canvas: canvas, Rectangle: vg.Rectangle{
		Min: vg.Point{X: corner.X, Y: top - plotHeight},
		Max: vg.Point{X: corner.X + panelWidth - 2*inset, Y: top},
	}}
	area.FillText(titleStyle(), corner, p.title)
	p.plot.Draw(area)
	p.legend.draw(area, area.Min)
}
