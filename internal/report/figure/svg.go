package figure

import (
	"fmt"
	"html"
	"io"
	"regexp"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// svgCanvas writes an svg element that is valid both as a file and inside a
// page. It embeds no font. Instead each text states its width, so the layout
// holds in whichever font the reader has.
type svgCanvas struct {
	*vgsvg.Canvas
	title  string
	widths []vg.Length // of each text element
}

func (c *svgCanvas) FillString(face font.Face, at vg.Point, text string) {
	c.widths = append(c.widths, face.Width(text))
	c.Canvas.FillString(face, at, text)
}

func (c *svgCanvas) WriteTo(w io.Writer) (int64, error) {
	var document, out strings.Builder
	if _, err := c.Canvas.WriteTo(&document); err != nil {
		return 0, err
	}
	_, element, _ := strings.Cut(document.String(), "<svg")
	attributes, body, _ := strings.Cut(element, ">")
	fmt.Fprintf(&out, `<svg%s role="img" aria-label="%s" font-family="Liberation Sans,Arial,Helvetica,sans-serif">`,
		attributes, html.EscapeString(printable(c.title)))
	// Each text inherits that list of fonts, in place of the one font that vgsvg names.
	body = regexp.MustCompile(`style="font-family:[^"]*;font-size`).ReplaceAllString(body, `style="font-size`)
	for i, part := range strings.Split(body, "<text ") {
		if i > 0 {
			fmt.Fprintf(&out, `<text xml:space="preserve" textLength="%.2f" lengthAdjust="spacingAndGlyphs" `, c.widths[i-1].Points())
		}
		out.WriteString(part)
	}
	n, err := io.WriteString(w, out.String())
	return int64(n), err
}
