package figure

import (
	"bytes"
	"image/color"
	"io"
	"math"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// pdfCanvas draws on one PDF page. It stands in for gonum's vgpdf, which knows
// only Windows-1252 and stamps each file with the time. It has the operations
// that panels use: straight paths, text and rotation.
type pdfCanvas struct {
	vg.Canvas // nil: the other operations
	doc       *fpdf.Fpdf
	height    float64
	embedded  map[string]bool
}

func newPDFCanvas(width, height vg.Length, title string) *pdfCanvas {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width.Points(), Ht: height.Points()}})
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetCatalogSort(true)
	doc.SetTitle(printable(title), true)
	doc.AddPage()
	doc.SetLineJoinStyle("round")
	return &pdfCanvas{doc: doc, height: height.Points(), embedded: map[string]bool{}}
}

// at converts a point to fpdf's coordinates, which run down from the top.
func (c *pdfCanvas) at(p vg.Point) (x, y float64) { return p.X.Points(), c.height - p.Y.Points() }

func (c *pdfCanvas) SetLineWidth(w vg.Length) { c.doc.SetLineWidth(w.Points()) }
func (c *pdfCanvas) Rotate(angle float64)     { c.doc.TransformRotate(angle*180/math.Pi, 0, c.height) }
func (c *pdfCanvas) Push()                    { c.doc.TransformBegin() }
func (c *pdfCanvas) Pop()                     { c.doc.TransformEnd() }
func (c *pdfCanvas) Stroke(path vg.Path)      { c.paint(path, "D") }
func (c *pdfCanvas) Fill(path vg.Path)        { c.paint(path, "F") }

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	dashes := make([]float64, len(pattern))
	for i, dash := range pattern {
		dashes[i] = dash.Points()
	}
	c.doc.SetDashPattern(dashes, offset.Points())
}

func (c *pdfCanvas) SetColor(shade color.Color) {
	r, g, b, _ := shade.RGBA()
	for _, set := range []func(r, g, b int){c.doc.SetDrawColor, c.doc.SetFillColor, c.doc.SetTextColor} {
		set(int(r>>8), int(g>>8), int(b>>8))
	}
}

func (c *pdfCanvas) paint(path vg.Path, style string) {
	for _, step := range path {
		switch step.Type {
		case vg.MoveComp:
			c.doc.MoveTo(c.at(step.Pos))
		case vg.LineComp:
			c.doc.LineTo(c.at(step.Pos))
		case vg.CloseComp:
			c.doc.ClosePath()
		default:
			c.doc.SetErrorf("a PDF figure cannot hold a curved path")
		}
	}
	c.doc.DrawPath(style)
}

func (c *pdfCanvas) FillString(face font.Face, p vg.Point, text string) {
	name := face.Name()
	if !c.embedded[name] {
		var source bytes.Buffer
		if _, err := face.Face.WriteSourceTo(nil, &source); err != nil {
			c.doc.SetError(err)
		}
		c.doc.AddUTF8FontFromBytes(name, "", source.Bytes())
		c.embedded[name] = true
	}
	c.doc.SetFont(name, "", face.Font.Size.Points())
	x, y := c.at(p)
	c.doc.Text(x, y, text)
}

func (c *pdfCanvas) WriteTo(w io.Writer) (int64, error) {
	var out bytes.Buffer
	if err := c.doc.Output(&out); err != nil {
		return 0, err
	}
	return out.WriteTo(w)
}
