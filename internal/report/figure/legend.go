package figure

import (
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	legendWidth           = panelWidth - 2*inset
	sampleWidth vg.Length = 16
	labelIndent           = sampleWidth + 4
	columnGap   vg.Length = 9
)

// legend names a panel's series. It stands below the axes, where it can cover no data.
type legend struct {
	entries []entry
	height  vg.Length
}

// entry is a label at an offset from the legend's top left corner.
type entry struct {
	label  string
	offset vg.Point
	series *series // nil in a note
}

func legendStyle() text.Style { return textStyle(smallSize, text.XLeft, text.YTop) }

// newLegend sets the labels in rows, on as fine a grid as suits most of them,
// and then the note. A long label takes several columns.
func newLegend(all []series, note string) legend {
	style := legendStyle()
	widths := []vg.Length{0}
	for _, s := range all {
		widths = append(widths, style.Width(s.Label))
	}
	slices.Sort(widths)
	usual := labelIndent + widths[len(widths)*3/4] + columnGap
	column := (legendWidth + columnGap) / vg.Length(min(max(int((legendWidth+columnGap)/usual), 2), 4))

	l := legend{height: 4}
	next := vg.Point{Y: -l.height}
	add := func(label string, s *series) {
		label = wrap(label, style, legendWidth-labelIndent)
		if label == "" {
			return
		}
		width := labelIndent + style.Width(label)
		if s == nil || next.X+width > legendWidth {
			next = vg.Point{Y: -l.height}
		}
		l.entries = append(l.entries, entry{label, next, s})
		l.height = max(l.height, style.Height(label)+1-next.Y)
		next.X += column * vg.Length(1+int((width+columnGap/2)/column))
	}
	for i := range all {
		add(all[i].Label, &all[i])
	}
	add(note, nil)
	return l
}

func (l legend) draw(c draw.Canvas, topLeft vg.Point) {
	for _, e := range l.entries {
		at := topLeft.Add(e.offset)
		if e.series != nil {
			e.series.sample(c, at.Add(vg.Point{X: sampleWidth / 2, Y: -smallSize * lineSpacing / 2}))
		}
		c.FillText(legendStyle(), at.Add(vg.Point{X: labelIndent}), e.label)
	}
}
