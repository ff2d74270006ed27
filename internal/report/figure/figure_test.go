package figure

import (
	"bytes"
	"encoding/xml"
	"image/png"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/mixbound/mixbound/internal/claim"
)

func mustDraw(t *testing.T, format string, panels ...claim.Panel) []byte {
	t.Helper()
	drawing, err := Draw(claim.Figure{Title: "a \x00 <title>", Panels: panels}, format)
	if err != nil {
		t.Fatal(err)
	}
	return drawing
}

func TestFormats(t *testing.T) {
	p := claim.Panel{Title: "ℓ ∈ ℝ 猫 𝔼 \x00 \xff", Series: []claim.Series{{Label: "ε", Points: []claim.Point{{X: 1, Y: 2}}}}}
	for _, panels := range [][]claim.Panel{nil, {{}}, {p, p, p, p, p}} {
		if err := xml.Unmarshal(mustDraw(t, "svg", panels...), new(struct{})); err != nil {
			t.Error(err)
		}
		if _, err := png.Decode(bytes.NewReader(mustDraw(t, "png", panels...))); err != nil {
			t.Error(err)
		}
		if pdf := mustDraw(t, "pdf", panels...); !bytes.HasPrefix(pdf, []byte("%PDF-")) {
			t.Errorf("the PDF starts with %.8q", pdf)
		}
	}
	if _, err := Draw(claim.Figure{}, "gif"); err == nil {
		t.Error("an unknown format was drawn")
	}
}

func TestMathematicsHasGlyphs(t *testing.T) {
	style := legendStyle()
	pieces, _ := style.Handler.(typesetter).set("ℓεαπΦ≤≥≈−×√∞∈‖∇→′⅓ d⁻¹ᐟ³ Xₙ dᵅ", style.Font)
	var all string
	for _, p := range pieces {
		all += p.text
		for _, r := range p.text {
			if glyph, _ := p.face.Face.GlyphIndex(nil, r); glyph == 0 {
				t.Errorf("%s has no %c", p.face.Name(), r)
			}
		}
	}
	if want := "ℓεαπΦ≤≥≈−×√∞∈‖∇→′⅓ d−1/3 Xn dα"; all != want {
		t.Errorf("set %q, want %q", all, want)
	}
}

func TestTickLabels(t *testing.T) {
	for _, test := range []struct {
		low, high float64
		log       bool
		want      string
	}{
		{10, 1e9, true, "10^1 10^2 10^3 10^4 10^5 10^6 10^7 10^8 10^9"},
		{1e-20, 1, true, "10^-21 10^-18 10^-15 10^-12 10^-9 10^-6 10^-3 10^0"},
		{0.001, 1, true, "0.001 0.01 0.1 1"},
		{10, 200, true, "10 20 50 100 200"},
		{2.5, 2.6, true, "2.50 2.52 2.54 2.56 2.58 2.60"},
		{0, 3, false, "0 1 2 3"},
		{-0.3, 0.3, false, "−0.3 −0.2 −0.1 0.0 0.1 0.2 0.3"},
		{0, 3e6, false, "0 10^6 2×10^6 3×10^6"},
	} {
		var labels []string
		for _, tick := range newAxis([]float64{test.low, test.high}, test.log).ticks() {
			if tick.Label != "" {
				labels = append(labels, tick.Label)
			}
		}
		if got := strings.Join(labels, " "); got != test.want {
			t.Errorf("%+v: got %s", test, got)
		}
	}
}

func TestAwkwardValuesStayInsideThePanel(t *testing.T) {
	awkward := []float64{
		0, 1, -1, 2, 1 + 1e-15, 1 + 1e-9, 1e9, 1e-9, 1e300, -1e300, 1e-300, 1e-299,
		math.MaxFloat64, math.SmallestNonzeroFloat64, math.NaN(), math.Inf(1), math.Inf(-1),
	}
	random := rand.New(rand.NewPCG(1, 2))
	value := func() float64 { return awkward[random.IntN(len(awkward))] }
	for range 1500 {
		s := claim.Series{Style: claim.Style(random.IntN(4))}
		for range random.IntN(4) {
			s.Points = append(s.Points, claim.Point{X: value(), Y: value(), Low: value(), High: value()})
		}
		data := claim.Panel{LogX: random.IntN(2) == 0, LogY: random.IntN(2) == 0, Series: []claim.Series{s}}
		p := newPanel(data, nil)
		var canvas recorder.Canvas
		p.draw(&canvas, vg.Point{Y: p.height()})
		for _, path := range paths(&canvas) {
			for _, step := range path {
				if inside := step.Pos.X >= 0 && step.Pos.X <= panelWidth && step.Pos.Y >= 0 && step.Pos.Y <= p.height(); !inside {
					t.Fatalf("%+v is drawn at %v", data, step.Pos)
				}
			}
		}
	}
}

func paths(canvas *recorder.Canvas) []vg.Path {
	var all []vg.Path
	for _, action := range canvas.Actions {
		switch a := action.(type) {
		case *recorder.Stroke:
			all = append(all, a.Path)
		case *recorder.Fill:
			all = append(all, a.Path)
		}
	}
	return all
}

func TestAZeroOnALogAxisLeavesAGapAndANote(t *testing.T) {
	data := claim.Panel{LogY: true, Series: []claim.Series{{Style: claim.Predicted, Points: []claim.Point{
		{X: 0, Y: 1000}, {X: 1, Y: 100}, {X: 2, Y: 0}, {X: 3, Y: 10}, {X: 4, Y: 1},
	}}}}
	var canvas recorder.Canvas
	newPanel(data, nil).draw(&canvas, vg.Point{})
	all := paths(&canvas)
	line := all[len(all)-1]
	var steps []int
	for _, step := range line {
		steps = append(steps, step.Type)
	}
	if diff := cmp.Diff([]int{vg.MoveComp, vg.LineComp, vg.MoveComp, vg.LineComp}, steps); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
	if first, last := line[0].Pos.Y-line[1].Pos.Y, line[2].Pos.Y-line[3].Pos.Y; first <= 0 || math.Abs(float64(first-last)) > 1e-9 {
		t.Errorf("two decades fall by %v and %v", first, last)
	}
	if !regexp.MustCompile(`Not drawn: 1 point\b`).Match(mustDraw(t, "svg", data)) {
		t.Error("the figure does not say that a point is missing")
	}
}

func TestSeriesCanBeToldApart(t *testing.T) {
	dressed := dress(make([]claim.Series, len(palette)), axis{}, axis{}, nil)
	for i, a := range dressed {
		for _, b := range dressed[:i] {
			if a.marker == b.marker || a.line.Color == b.line.Color {
				t.Errorf("series %d repeats a marker or a colour", i)
			}
		}
	}
}

func TestALabelKeepsItsLookAcrossPanels(t *testing.T) {
	panels := layOut(claim.Figure{Panels: []claim.Panel{
		{Series: []claim.Series{{Label: "RWM"}, {Label: "MALA"}}}, {Series: []claim.Series{{Label: "MALA"}}},
	}})
	if a, b := panels[0].legend.entries[1].series, panels[1].legend.entries[0].series; a.marker != b.marker || a.line.Color != b.line.Color {
		t.Errorf("%+v differs from %+v", a, b)
	}
}

func TestSVGTextDoesNotNeedOneFont(t *testing.T) {
	svg := mustDraw(t, "svg", claim.Panel{Title: "ε ∈ ℝ"})
	texts := bytes.Count(svg, []byte("<text "))
	if texts == 0 || bytes.Count(svg, []byte(" textLength=")) != texts || bytes.Contains(svg, []byte("font-family:")) {
		t.Errorf("%s", svg)
	}
}
