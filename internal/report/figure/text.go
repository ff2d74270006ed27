package figure

import (
	"image/color"
	"math"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"github.com/mixbound/mixbound/internal/report/notation"
)

const (
	lineSpacing = 1.25 // in font sizes, as are the next two
	ascent      = 0.98
	scriptSize  = 0.75
)

var (
	ink  = color.Gray{Y: 0x22}
	sans = font.Font{Typeface: "Liberation", Variant: "Sans"}
)

// fallback has the mathematical signs that Liberation Sans lacks.
var fallback = sync.OnceValue(func() font.Face {
	face, err := sfnt.Parse(dejavusans.TTF)
	if err != nil {
		panic(err) // the font is compiled in
	}
	return font.Face{Font: font.Font{Typeface: "DejaVu", Variant: "Sans"}, Face: face}
})

func textStyle(size vg.Length, x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{
		Color: ink, Font: font.From(sans, size), XAlign: x, YAlign: y,
		Handler: typesetter{plot.DefaultTextHandler},
	}
}

// typesetter is a text handler that raises and lowers scripts, and takes each
// character from a font that has it.
type typesetter struct{ text.Handler }

// piece is text in one face, at an offset from the start of its line.
type piece struct {
	text   string
	face   font.Face
	offset vg.Point
}

func (t typesetter) set(line string, f font.Font) (pieces []piece, width vg.Length) {
	for _, span := range notation.Parse(line) {
		size, rise := f.Size, vg.Length(0)
		switch span.Level {
		case notation.Superscript:
			size, rise = scriptSize*size, 0.38*size
		case notation.Subscript:
			size, rise = scriptSize*size, -0.18*size
		}
		first := len(pieces)
		for _, r := range span.Text {
			face, r := t.faceFor(r, size)
			if len(pieces) == first || pieces[len(pieces)-1].face != face {
				pieces = append(pieces, piece{face: face, offset: vg.Point{Y: rise}})
			}
			pieces[len(pieces)-1].text += string(r)
		}
	}
	for i := range pieces {
		pieces[i].offset.X = width
		width += pieces[i].face.Width(pieces[i].text)
	}
	return pieces, width
}

// faceFor returns a face that has r, or else one that has the replacement character.
func (t typesetter) faceFor(r rune, size vg.Length) (font.Face, rune) {
	face := t.Cache().Lookup(sans, size)
	if has(face, r) {
		return face, r
	}
	face = fallback()
	face.Font.Size = size
	if !has(face, r) {
		r = unicode.ReplacementChar
	}
	return face, r
}

func has(face font.Face, r rune) bool {
	glyph, err := face.Face.GlyphIndex(nil, r)
	return err == nil && glyph != 0 && r <= math.MaxUint16 // fpdf stops at 16 bits
}

// Extents counts a line's depth in its height, since Draw places whole lines
// and gonum would otherwise shift labels by the depth.
func (t typesetter) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: lineSpacing * f.Size, Height: lineSpacing * f.Size}
}

func (t typesetter) Box(line string, f font.Font) (width, height, depth vg.Length) {
	_, width = t.set(line, f)
	return width, lineSpacing * f.Size, 0
}

func (t typesetter) Draw(c vg.Canvas, label string, style text.Style, at vg.Point) {
	c.SetColor(style.Color)
	if style.Rotation != 0 {
		c.Push()
		defer c.Pop()
		c.Rotate(style.Rotation)
		sin, cos := vg.Length(math.Sin(style.Rotation)), vg.Length(math.Cos(style.Rotation))
		at = vg.Point{X: at.X*cos + at.Y*sin, Y: at.Y*cos - at.X*sin}
	}
	lines, size := t.Lines(label), style.Font.Size
	at.Y += vg.Length(1+style.YAlign)*vg.Length(len(lines))*lineSpacing*size - ascent*size
	for _, line := range lines {
		pieces, width := t.set(line, style.Font)
		start := vg.Point{X: at.X + vg.Length(style.XAlign)*width, Y: at.Y}
		for _, p := range pieces {
			c.FillString(p.face, start.Add(p.offset), p.text)
		}
		at.Y -= lineSpacing * size
	}
}

// wrap breaks a label between words, into lines that fit the width.
func wrap(label string, style text.Style, width vg.Length) string {
	var lines []string
	for _, word := range strings.Fields(label) {
		if last := len(lines) - 1; last >= 0 && style.Width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n")
}

// printable replaces what XML or a PDF's metadata cannot hold by spaces.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) || r > math.MaxUint16 {
			return ' '
		}
		return r
	}, s)
}
