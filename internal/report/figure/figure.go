// Package figure draws a claim.Figure with gonum/plot, as SVG, PDF or PNG. The
// bytes depend on the figure alone.
package figure

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/mixbound/mixbound/internal/claim"
)

const pngDPI = 160

// Draw returns the whole figure as "svg", "pdf" or "png". The title and the
// caption are left to the document that shows it.
func Draw(f claim.Figure, format string) ([]byte, error) {
	return render(layOut(f), f.Title, format)
}

// Panels returns each panel as an svg element of its own, for a page to arrange.
func Panels(f claim.Figure) ([]string, error) {
	var elements []string
	for i, p := range layOut(f) {
		svg, err := render([]panel{p}, strings.TrimSpace(f.Title+"\n"+f.Panels[i].Title), "svg")
		if err != nil {
			return nil, err
		}
		elements = append(elements, string(svg))
	}
	return elements, nil
}

// Columns returns how many of a figure's panels stand side by side.
func Columns(panels int) int {
	if panels <= 1 {
		return 1
	}
	if panels%3 == 0 || panels == 5 {
		return 3
	}
	return 2
}

func render(panels []panel, title, format string) ([]byte, error) {
	columns := Columns(len(panels))
	if format == "pdf" {
		columns = min(columns, 2) // three across a printed page are too small to read
	}
	rows := slices.Collect(slices.Chunk(panels, columns))
	width, height := vg.Length(columns)*panelWidth, vg.Length(1)
	for _, row := range rows {
		height += rowHeight(row)
	}

	var canvas interface {
		vg.Canvas
		io.WriterTo
	}
	switch format {
	case "svg":
		canvas = &svgCanvas{Canvas: vgsvg.New(width, height), title: title}
	case "pdf":
		canvas = newPDFCanvas(width, height, title)
	case "png":
		canvas = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(pngDPI))}
	default:
		return nil, fmt.Errorf("cannot draw a figure as %q: the formats are svg, pdf and png", format)
	}
	page := draw.NewCanvas(canvas, width, height)
	page.SetColor(color.White)
	page.Fill(page.Path())
	top := height
	for _, row := range rows {
		for i, p := range row {
			p.draw(canvas, vg.Point{X: vg.Length(i) * panelWidth, Y: top})
		}
		top -= rowHeight(row)
	}
	var out bytes.Buffer
	_, err := canvas.WriteTo(&out)
	return out.Bytes(), err
}

func rowHeight(row []panel) vg.Length {
	var height vg.Length
	for _, p := range row {
		height = max(height, p.height())
	}
	return height
}
