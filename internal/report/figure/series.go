package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/mixbound/mixbound/internal/claim"
)

// palette is Okabe and Ito's, which readers with any colour vision can tell
// apart. Indigo and grey replace its yellow, faint on white, and its black,
// which is kept for predictions.
var palette = []color.Color{
	color.RGBA{0x00, 0x72, 0xb2, 0xff}, color.RGBA{0xd5, 0x5e, 0x00, 0xff},
	color.RGBA{0x00, 0x9e, 0x73, 0xff}, color.RGBA{0xcc, 0x79, 0xa7, 0xff},
	color.RGBA{0xe6, 0x9f, 0x00, 0xff}, color.RGBA{0x56, 0xb4, 0xe9, 0xff},
	color.RGBA{0x33, 0x22, 0x88, 0xff}, color.RGBA{0x77, 0x77, 0x77, 0xff},
}

// marker is a regular polygon, turned by a share of a full circle.
type marker struct {
	corners int
	turn    float64
	radius  vg.Length
	hollow  bool
}

// Most markers are hollow, so that series which agree do not hide each other.
// There is one more than there are colours, so no pair soon repeats.
var markers = []marker{
	{12, 0, 2.1, false}, {4, 0.125, 3.7, true}, {3, 0.25, 4, true}, {4, 0, 3.8, true}, {3, 0.75, 4, true},
	{12, 0, 3.2, true}, {4, 0.125, 2.4, false}, {3, 0.25, 2.8, false}, {4, 0, 2.6, false},
}

var (
	predictionDashes = [][]vg.Length{nil, {7, 2.5}, {7, 2, 1.5, 2}, {1.5, 2}}
	referenceDashes  = [][]vg.Length{{4, 3}, {1, 2}, {6, 2, 1, 2}, {10, 3}}
)

// maxMarkers is the most markers on a joined series; more would hide its line.
const maxMarkers = 40

// series is a claim.Series with its look. It is a plot.Plotter.
type series struct {
	claim.Series
	x, y   axis
	line   draw.LineStyle
	marker marker
}

func hasMarkers(s claim.Series) bool { return s.Style == claim.Measured || s.Style == claim.Stepwise }

// dress gives each series of a panel its look. A label listed in shared looks
// the same in every panel. Where there are as many predictions as sets of
// markers, they pair up by colour; a lone prediction is black.
func dress(all []claim.Series, x, y axis, shared []string) []series {
	var looks []int
	count := map[claim.Style]int{}
	for _, s := range all {
		count[s.Style]++
		if hasMarkers(s) {
			look := slices.Index(shared, s.Label)
			if look < 0 || slices.Contains(looks, look) {
				for look = 0; slices.Contains(looks, look); {
					look++
				}
			}
			looks = append(looks, look)
		}
	}
	var dressed []series
	var marked, predicted, guides int
	for _, s := range all {
		d := series{Series: s, x: x, y: y, line: draw.LineStyle{Color: ink, Width: 1.1}}
		switch {
		case hasMarkers(s):
			d.line = draw.LineStyle{Color: palette[looks[marked]%len(palette)], Width: 0.9}
			d.marker = markers[looks[marked]%len(markers)]
			marked++
		case s.Style == claim.Predicted:
			d.line.Dashes = predictionDashes[predicted%len(predictionDashes)]
			if n := count[claim.Predicted]; n > 1 && n == len(looks) {
				d.line.Color = palette[looks[predicted]%len(palette)]
			} else if n > 1 && (len(looks) == 0 || n > len(predictionDashes)) {
				d.line.Color = palette[predicted%len(palette)]
			}
			predicted++
		default:
			d.line = draw.LineStyle{Color: color.Gray{Y: 0x66}, Width: 0.7, Dashes: referenceDashes[guides%len(referenceDashes)]}
			guides++
		}
		dressed = append(dressed, d)
	}
	return dressed
}

// hasBar reports whether p comes with an interval: a zero or NaN one is absent.
func hasBar(s claim.Series, p claim.Point) bool { return s.Style == claim.Measured && p.Low < p.High }

func (s series) shows(p claim.Point) bool { return s.x.shows(p.X) && s.y.shows(p.Y) }

// Plot draws the series. A point that is off the axes leaves a gap in the line.
func (s series) Plot(c draw.Canvas, p *plot.Plot) {
	toX, toY := p.Transforms(&c)
	var line vg.Path
	var centres []vg.Point
	joined := false
	for _, point := range s.Points {
		if !s.shows(point) {
			joined = false
			continue
		}
		at := vg.Point{X: toX(s.x.position(point.X)), Y: toY(s.y.position(point.Y))}
		centres = append(centres, at)
		switch {
		case hasBar(s.Series, point):
			line = append(line, bar(at.X, toY(s.y.clamped(point.Low)), toY(s.y.clamped(point.High)))...)
		case s.Style == claim.Measured:
		case joined:
			line.Line(at)
		default:
			line.Move(at)
		}
		joined = true
	}
	stride := 1
	if s.Style == claim.Stepwise {
		stride += len(centres) / (maxMarkers + 2)
	}
	s.paint(c, line, centres, stride)
}

// sample draws the series' entry in a legend.
func (s series) sample(c draw.Canvas, centre vg.Point) {
	line := vg.Path{
		{Type: vg.MoveComp, Pos: centre.Add(vg.Point{X: -sampleWidth / 2})},
		{Type: vg.LineComp, Pos: centre.Add(vg.Point{X: sampleWidth / 2})},
	}
	if s.Style == claim.Measured {
		line = nil
	}
	s.paint(c, line, []vg.Point{centre}, 1)
}

func (s series) paint(c draw.Canvas, line vg.Path, centres []vg.Point, stride int) {
	c.SetLineStyle(s.line)
	if len(line) > 0 {
		c.Stroke(line)
	}
	if !hasMarkers(s.Series) || len(centres) == 0 {
		return
	}
	var outlines vg.Path
	for i := 0; i < len(centres); i += stride {
		outlines = append(outlines, s.marker.outline(centres[i])...)
	}
	if s.marker.hollow {
		c.Stroke(outlines)
	} else {
		c.Fill(outlines)
	}
}

func bar(x, low, high vg.Length) vg.Path {
	const halfCap = 2
	var path vg.Path
	for _, ends := range [][4]vg.Length{{x, low, x, high}, {x - halfCap, low, x + halfCap, low}, {x - halfCap, high, x + halfCap, high}} {
		path.Move(vg.Point{X: ends[0], Y: ends[1]})
		path.Line(vg.Point{X: ends[2], Y: ends[3]})
	}
	return path
}

func (m marker) outline(centre vg.Point) vg.Path {
	var path vg.Path
	for i := range m.corners {
		sin, cos := math.Sincos(2 * math.Pi * (m.turn + float64(i)/float64(m.corners)))
		path.Line(centre.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(m.radius)))
	}
	path[0].Type = vg.MoveComp
	path.Close()
	return path
}
