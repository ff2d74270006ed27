package chainfile

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/mixbound/mixbound/internal/table"
)

// exactCurve and floatCurve return a(0), a(1), a(2) for the text of a file.
func exactCurve(text string) ([]float64, error) {
	f, err := Parse("f", []byte(text), table.Format{})
	if err != nil {
		return nil, err
	}
	p, err := f.Exact(2)
	if err != nil {
		return nil, err
	}
	curves, err := p.Curves(context.Background(), 0, 1, 2)
	a := make([]float64, len(curves))
	for n, d := range curves {
		a[n], _ = d.Average.Float64()
	}
	return a, err
}

func floatCurve(text string) ([]float64, error) {
	f, err := Parse("f", []byte(text), table.Format{})
	if err != nil {
		return nil, err
	}
	p, err := f.Float(context.Background())
	if err != nil {
		return nil, err
	}
	curves, err := p.Curves(context.Background(), 2)
	a := make([]float64, len(curves))
	for n, d := range curves {
		a[n] = d.Average
	}
	return a, err
}

var paths = map[string]func(string) ([]float64, error){"exact": exactCurve, "float": floatCurve}

const flip = `[[0.75, 0.25], [0.5, 0.5]]`

// forms all describe one chain, whose curve is 4/9, 1/9, 1/36.
var forms = map[string]string{
	"JSON":                `{"points": [0, 1], "transition": [["3/4", "1/4"], ["1/2", "1/2"]]}`,
	"no points":           `{"transition": ` + flip + `}`,
	"a JSON list":         " [\n [0.75, 2.5e-1],\n [0.5, 0.5]]\n",
	"a metric":            `{"metric": [[0, 1], [1, 0]], "transition": ` + flip + `}`,
	"far from the origin": `{"points": ["1000000000000000000001.1", "1000000000000000000000.1"], "transition": ` + flip + `}`,
	"Metropolis-Hastings": `{"target": [2, 1], "proposal": [[0.5, 0.5], [0.5, 0.5]]}`,
	"observed":            `{"observe": [0, 0, 1], "transition": [[0.5, 0.25, 0.25], [0.75, 0, 0.25], [0, 0.5, 0.5]]}`,
	"an unused point":     `{"points": [5, 0, 1], "observe": [2.0, 1], "transition": ` + flip + `}`,
	"a named law":         `{"stationary": [2, 1], "transition": ` + flip + `}`,
	"case, nulls, notes":  "\ufeff{\r\n\"Description\": \"x\", \"observe\": null, \"labels\": [\"a\", \"b\"], \"TRANSITION\": " + flip + "}",
	"a table":             "0.75 0.25\n0.5 0.5\n",
	"fractions":           "3/4,1/4\r\n1/2,1/2\r\n",
	"pandas":              ",0,1\n0,0.75,0.25\n1,0.5,0.5\n",
	"R":                   "\"\",\"V1\",\"V2\"\n\"1\",0.75,0.25\n\"2\",0.5,0.5\n",
	"a spreadsheet":       "Weather\n\n;sun;rain\nsun;0,75;0,25\nrain;0,5;0,5\n",
}

func TestEveryFormGivesOneCurve(t *testing.T) {
	for form, text := range forms {
		for path, curve := range paths {
			got, err := curve(text)
			if diff := cmp.Diff([]float64{4.0 / 9, 1.0 / 9, 1.0 / 36}, got, cmpopts.EquateApprox(1e-14, 0)); diff != "" {
				t.Errorf("%s, %s: %v\n%s", form, path, err, diff)
			}
		}
	}
}

// faults are refused in both paths, with messages that hold these words.
var faults = map[string]string{
	"1 0 0\n\n0.333 0.333 0.333\n0 0 1":         "f: line 3: transition row 2 (state 1) sums to 0.999, not 1: if its entries are rounded",
	"{\"transition\": [\n[1, 0],\n[0.5, 0.6]]}": "f: line 3: transition row 2 (state 1) sums to 1.1, not 1",
	"0.75 0.5\n0.25 0.5":                        "may be transposed",
	"1.5 -0.5\n0 1":                             "f: line 1: transition row 1 (state 0) has the negative entry -0.5 for state 1",
	"1 0\n0 1":                                  "f: the chain is reducible (states 0 and 1 never reach each other), so its stationary law must be named",
	"0.5 0.5\n0.5 0.5\n1 0":                     "must be square",
	"0.5 0.5\nNaN 1":                            "line 2",
	"[[1, 0],\n[1]]":                            "f: line 2: transition row 2 (state 1) has 1 entries for 2 states",
	"[[1/2, 1/2]]":                              `a fraction needs quotes`,
	"[[1, 0],\n[0,\nNaN]]":                      "f: line 3: not valid JSON",
	`[[1, "1/0"]]`:                              `in transition row 1, "1/0" divides by zero`,
	`[[1e99999]]`:                               "exponent beyond the limit",
	`[[null]]`:                                  "found null where a number",
	`[[1], null]`:                               "transition row 2 is null",
	`[[1]] [[1]]`:                               "more text after the chain",
	"// a comment\n{}":                          "f: line 1: not valid JSON",
	"7\n{}":                                     "text before the chain",
	`[[1]`:                                      "ends before its brackets are closed",
	strings.Repeat("[", 1e6):                    "found [ where a number",
	"[[" + strings.Repeat("0,", 1e6):            "longer than the limit of 2000",
	`{}`:                                        `a chain needs "transition"`,
	`{"transition": []}`:                        "transition is empty",
	`{"transition": 1}`:                         "must be a list",
	`{"target": [1]}`:                           `both "target" and "proposal"`,
	`{"transition": [[1]], "observed": [0]}`:    `unknown field "observed"`,
	`{"transition": [[1]], "Transition": [[1]]}`:                     "given twice",
	`{"transition": [[1]], "target": [1]}`:                           `"target" goes with "proposal"`,
	`{"transition": [[1]], "proposal": [[1]]}`:                       "not both",
	`{"transition": [[1]], "points": [0], "metric": [[0]]}`:          "not both",
	`{"transition": [[1]], "points": [0, 1]}`:                        "1 states but the space has 2 points",
	`{"transition": [[1]], "points": [0], "observe": [1]}`:           "the points are numbered 0 to 0",
	`{"transition": [[1]], "observe": [0.5]}`:                        "0.5 is not the index of a point",
	`{"transition": [[1]], "labels": ["a", "b"]}`:                    "labels has 2 entries",
	`{"target": [0], "proposal": [[1]]}`:                             "target has no mass",
	`{"target": [1], "proposal": [[1]], "stationary": [1]}`:          `leave out "stationary"`,
	`{"points": [0.5, "1/2"], "transition": ` + flip + `}`:           "points 0 and 1 are both 1/2",
	`{"stationary": [1, 1], "transition": ` + flip + `}`:             "the law is not stationary",
	`{"metric": [[0, 1], [1]], "transition": ` + flip + `}`:          "metric row 2 has 1 entries for 2 points",
	`{"metric": [[0, 0], [0, 0]], "transition": ` + flip + `}`:       "metric",
	"{\"transition\": " + flip + ",\n\"metric\": [[0, 1],\n[1, 5]]}": "f: line 3: ",
}

func TestFaultsAreNamed(t *testing.T) {
	for text, want := range faults {
		for path, curve := range paths {
			if _, err := curve(text); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%.60q, %s: got %v, want an error with %q", text, path, err, want)
			}
		}
	}
}

func TestWhatOnlyOnePathTakes(t *testing.T) {
	const thirds = "3.333333333333333148e-01 6.666666666666666297e-01\n1 0\n"
	cycle := strings.Builder{}
	for i := range maxExactStates + 1 {
		fmt.Fprintln(&cycle, strings.Repeat("0 ", (i+1)%(maxExactStates+1))+"1"+strings.Repeat(" 0", maxExactStates-(i+1)%(maxExactStates+1)))
	}
	for _, c := range []struct{ text, refuser, want string }{
		{thirds, "exact", "sums to 0.9999999999999999445, not 1: --exact reads a decimal as it is typed"},
		{"[[1, 1e-50], [1, 0]]", "exact", "sums to 1+1e-50, not 1"},
		{cycle.String(), "exact", "at most 256 states"},
		{`{"target": [1, 1e-400], "proposal": [[0, 1], [1, 0]]}`, "float", "1e-400 is outside the range of float64"},
		{`{"points": [0, 1e-400], "transition": ` + flip + `}`, "float", "too close together"},
	} {
		for path, curve := range paths {
			if _, err := curve(c.text); (err != nil) != (path == c.refuser) || err != nil && !strings.Contains(err.Error(), c.want) {
				t.Errorf("%.60q, %s: got %v", c.text, path, err)
			}
		}
	}
}

func TestLongExactRunsAreRefused(t *testing.T) {
	for text, steps := range map[string]int{flip: 30_000, `{"target": [1, 1e-900], "proposal": [[0, 1], [1, 0]]}`: 200} {
		f, err := Parse("f", []byte(text), table.Format{})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := f.Exact(steps / 2); err != nil {
			t.Error(err)
		}
		if _, err := f.Exact(steps); err == nil || !strings.Contains(err.Error(), "take fewer steps") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

// FuzzParse requires one clean line for a refusal, and one curve from the two paths.
func FuzzParse(f *testing.F) {
	for _, text := range forms {
		f.Add(text)
	}
	for text := range faults {
		f.Add(text[:min(len(text), 200)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		if file, err := Parse("f", []byte(text), table.Format{}); err == nil && file.States()*file.pointCount() > 400 {
			t.Skip("too slow to solve exactly")
		}
		exact, exactErr := exactCurve(text)
		float, floatErr := floatCurve(text)
		for _, err := range []error{exactErr, floatErr} {
			if err != nil && (!strings.HasPrefix(err.Error(), "f") || strings.ContainsAny(err.Error(), "\r\n") || !utf8.ValidString(err.Error())) {
				t.Errorf("the message is %q", err)
			}
		}
		if exactErr == nil && floatErr == nil && !cmp.Equal(exact, float, cmpopts.EquateApprox(1e-9, 1e-12)) || floatErr == nil && math.IsNaN(float[2]) {
			t.Errorf("exactly %v, but in float64 %v", exact, float)
		}
	})
}
