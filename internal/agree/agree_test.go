package agree

import (
	"math"
	"testing"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/report"
)

func TestFiles(t *testing.T) {
	for _, c := range []struct {
		name, stored, derived string
		same                  bool
	}{
		{"a.json", `{"x": 0.6121367701374035}`, `{"x": 0.6121367701579217}`, true},
		{"a.json", `[1, 0, -0.000]`, `[0.9999999999999999, 5e-17, 0.000]`, true},
		{"a.json", `{"x": 0.6121368}`, `{"x": 0.6121367}`, false},
		{"a.json", `{"seed": 1411071200001}`, `{"seed": 1411071200002}`, false},
		{"a.json", `1e999`, `1.5`, false},
		{"a.csv", "0.5,supported", "0.5,refuted", false},
		{"a.csv", "0.5", "-0.5", false},
		{"a.csv", "0.5\n", "0.5\n0.6\n", false},
		{"a.csv", "0.5\n0.6", "0.5\n", false},
		{"a.svg", `<path d="M14.337,120"/>`, `<path d="M14.338,119.99"/>`, true},
		{"a.svg", `<path d="M14.337,120"/>`, `<path d="M14.437,120"/>`, false},
		{"a.html", `<td>14.337</td>`, `<td>14.338</td>`, false},
	} {
		if err := Files(c.name, []byte(c.stored), []byte(c.derived)); (err == nil) != c.same {
			t.Errorf("%s beside %s gave %v", c.stored, c.derived, err)
		}
	}
	const want = `line 2 has "b 0.25" instead of "b 0.26"`
	if err := Files("a.csv", []byte("a 1.0\nb 0.25\nc"), []byte("a 1\nb 0.26\nc")); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestInfinityAgreesWithNothingFinite(t *testing.T) {
	if Numbers(math.Inf(1), 1e300) || !Numbers(math.Inf(1), math.Inf(1)) {
		t.Fail()
	}
}

func TestADrawingMayDifferInItsLastDigitOnly(t *testing.T) {
	for _, format := range []string{"pdf", "svg"} {
		draw := func(y float64, label string) []byte {
			points := []claim.Point{{X: 0, Y: 0}, {X: 1, Y: y}, {X: 2, Y: 1}}
			series := []claim.Series{{Label: label, Style: claim.Predicted, Points: points}}
			data, err := report.Draw(claim.Figure{Panels: []claim.Panel{{Series: series}}}, format)
			if err != nil {
				t.Fatal(err)
			}
			return data
		}
		name, first := "a."+format, draw(0.5, "0.234")
		nudged := first
		for y := 0.5; string(nudged) == string(first); y += 2e-5 { // until one printed digit turns
			nudged = draw(y, "0.234")
		}
		if err := Files(name, nudged, first); err != nil {
			t.Errorf("%s: %v", format, err)
		}
		if Files(name, draw(0.501, "0.234"), first) == nil || Files(name, draw(0.5, "0.243"), first) == nil {
			t.Errorf("%s: a moved point or a changed label passed", format)
		}
	}
}

func FuzzFiles(f *testing.F) {
	f.Add("x\nstream\n1.5\nendstream", "<a 1.5>2")
	f.Fuzz(func(t *testing.T, a, b string) {
		for _, name := range []string{"a.csv", "a.svg", "a.pdf"} {
			if Files(name, []byte(a), []byte(b)) == nil && Files(name, []byte(a+"edit"), []byte(b)) == nil {
				t.Errorf("%s: added words passed", name)
			}
		}
	})
}
