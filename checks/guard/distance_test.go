package guard_test

import (
	"encoding/xml"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/mixbound/mixbound/checks/guard"
	"github.com/mixbound/mixbound/numeric/distance"
)

func lineW1(p guard.Problem) (guard.Answer, error) {
	value, err := distance.LineW1(p.X, p.A, p.Y, p.B)
	return guard.Answer{Value: value}, err
}

// blindPast ignores the mass of all but the first n atoms of a measure.
func blindPast(n int) guard.Distance {
	return func(p guard.Problem) (guard.Answer, error) {
		if len(p.X) == len(p.A) && len(p.X) > n && p.A[0] > 0 {
			p.X, p.A = p.X[:n], p.A[:n]
		}
		return lineW1(p)
	}
}

func checkW1(t *testing.T, f guard.Distance, o guard.Options) guard.Report {
	t.Helper()
	return must(guard.CheckDistance(t.Context(), guard.W1, guard.Line, f, o))
}

func TestAFailureIsShrunkAndReplays(t *testing.T) {
	r := checkW1(t, blindPast(6), guard.Options{})
	f := wantFailure(t, r, guard.Value, "but w1 is")
	if len(f.Input.X) != 7 || len(f.Input.Y) != 1 || len(f.Input.String()) > 75 {
		t.Errorf("the least failing input has 7 atoms against 1 and one digit a number, not %v", f.Input)
	}
	for _, part := range []string{f.Input.String(), "exactly " + f.Want.Rational, "coupling", "potential", "guard.Options{Case: `"} {
		if !strings.Contains(r.String(), part) {
			t.Errorf("the report lacks %q:\n%v", part, r)
		}
	}
	again := checkW1(t, blindPast(6), guard.Options{Case: f.Input.String()})
	if wantFailure(t, again, guard.Value, f.Message); len(again.Checks) != 1 {
		t.Errorf("a replay ran %d checks", len(again.Checks))
	}
}

func TestAFaultPastThousandsOfAtomsIsReplayedByItsSeed(t *testing.T) {
	if f := wantFailure(t, checkW1(t, blindPast(2048), guard.Options{Seed: 9}), guard.Value, ""); f.Replay != "guard.Options{Seed: 9}" {
		t.Errorf("replay: %.100s", f.Replay)
	}
}

func TestAFaultOfMemoryIsReplayedByItsSeed(t *testing.T) {
	var last guard.Problem
	stale := func(p guard.Problem) (guard.Answer, error) {
		if len(p.X) != 6 || !slices.Equal(p.X, last.X) {
			last = p
		}
		return lineW1(last)
	}
	if f := wantFailure(t, checkW1(t, stale, guard.Options{Seed: 9}), guard.Value, ""); f.Replay != "guard.Options{Seed: 9}" {
		t.Errorf("replay: %s", f.Replay)
	}
}

func TestMatricesGrowOnlyAsFarAsAskedOrAffordable(t *testing.T) {
	slow := func(p guard.Problem) (guard.Answer, error) {
		if len(p.Cost) >= 130 {
			time.Sleep(150 * time.Millisecond)
		}
		return ourMatrix(p)
	}
	for maxAtoms, want := range map[int]int{0: 130, 320: 320} {
		if r := must(guard.CheckDistance(t.Context(), guard.W1, guard.Matrix, slow, guard.Options{MaxAtoms: maxAtoms})); !r.OK || r.Atoms != want {
			t.Errorf("want a pass on up to %d atoms, got %v", want, r)
		}
	}
}

func TestASavedInputIsReplayedFirst(t *testing.T) {
	o := guard.Options{Saved: filepath.Join(t.TempDir(), "new"), MaxAtoms: 8}
	first := checkW1(t, blindPast(3), o).Failures[0]
	o.MaxAtoms = 2 // too few to find it afresh
	if f := wantFailure(t, checkW1(t, blindPast(3), o), guard.Value, ""); f.Check != "saved failures" || f.File != first.File {
		t.Errorf("got %+v", f)
	}
	if err := os.WriteFile(first.File, []byte(`{"input":{"kind":"w1"}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := guard.CheckDistance(t.Context(), guard.W1, guard.Line, lineW1, o); err == nil || !strings.Contains(err.Error(), first.File) {
		t.Errorf("a damaged file gave %v", err)
	}
}

func TestFloat32(t *testing.T) {
	single := func(p guard.Problem) (guard.Answer, error) {
		if slices.ContainsFunc(slices.Concat(p.X, p.A, p.Y, p.B), func(x float64) bool { return float64(float32(x)) != x }) {
			return guard.Answer{Value: -1}, nil
		}
		answer, err := lineW1(p)
		return guard.Answer{Value: float64(float32(answer.Value))}, err
	}
	o := guard.Options{MaxAtoms: 40}
	wantFailure(t, checkW1(t, single, o), guard.Value, "")
	o.Float32 = true
	guard.TestDistance(t, guard.W1, guard.Line, single, o)
	wantFailure(t, checkW1(t, blindPast(6), o), guard.Value, "")
}

func TestCertificatesAreVerified(t *testing.T) {
	type v = []float64
	const request = `{"x":[3,0,9],"a":[1,3,0],"y":[0,3],"b":[2,2]}` // W1 is 3/4, and KR 1/2
	plan := [][]float64{{0, 0.25}, {0.5, 0.25}, {0, 0}}
	for _, c := range []struct {
		kind   guard.Kind
		answer guard.Answer
		want   string
	}{
		{guard.W1, guard.Answer{Value: 0.75, Potential: v{0, 3, 6, 3, 0}, Coupling: plan}, ""},
		{guard.W1, guard.Answer{Value: 0.75, Potential: v{3, 0, 9, 0, 3}}, ""},
		{guard.KR, guard.Answer{Value: 0.5, Potential: v{-1, 1, 0, 1, -1}, Coupling: plan}, ""},
		{guard.KR, guard.Answer{Value: 0.5, Potential: v{-1, 1, 2, 1, -1}}, "not feasible"},
		{guard.W1, guard.Answer{Value: 0.75, Potential: v{0, 3, 7, 3, 0}}, "not feasible"},
		{guard.W1, guard.Answer{Value: 0.75, Potential: v{0, 2, 0, 2, 0}}, "attains 0.5"},
		{guard.W1, guard.Answer{Value: 0.75, Potential: v{0, 3}}, "not 5 finite"},
		{guard.W1, guard.Answer{Value: 0.75, Potential: v{0, 3, math.NaN(), 3, 0}}, "not 5 finite"},
		{guard.W1, guard.Answer{Value: 0.75, Coupling: plan[:2]}, "not 3 rows"},
		{guard.W1, guard.Answer{Value: 0.75, Coupling: [][]float64{{0.25, 0}, {0.25, 0.5}, {0, 0}}}, "costs 2.25"},
		{guard.W1, guard.Answer{Value: 0.75, Coupling: [][]float64{{0, 0.25}, {0.75, 0}, {0, 0}}}, "column 0"},
		{guard.W1, guard.Answer{Value: 0.75, Coupling: [][]float64{{0, 0.5}, {0.5, 0}, {0, 0}}}, "row 0"},
		{guard.W1, guard.Answer{Value: 0.75, Coupling: [][]float64{{-0.25, 0.5}, {0.75, 0}, {0, 0}}}, "mass -0.25"},
		{guard.W1, guard.Answer{Value: math.NaN()}, "got NaN"},
	} {
		f := func(guard.Problem) (guard.Answer, error) { return c.answer, nil }
		r := must(guard.CheckDistance(t.Context(), c.kind, guard.Line, f, guard.Options{Case: request}))
		if r.OK != (c.want == "") || !strings.Contains(r.String(), c.want) {
			t.Errorf("%+v: want %q, got:\n%v", c.answer, c.want, r)
		}
	}
}

func TestJUnit(t *testing.T) {
	r := checkW1(t, func(guard.Problem) (guard.Answer, error) { panic("<b>&\x01") }, guard.Options{MaxAtoms: 2})
	var parsed struct {
		Suite struct {
			Tests    int      `xml:"tests,attr"`
			Failed   int      `xml:"failures,attr"`
			Failures []string `xml:"testcase>failure"`
		} `xml:"testsuite"`
	}
	if err := xml.Unmarshal(must(r.JUnit()), &parsed); err != nil {
		t.Fatal(err)
	}
	if s := parsed.Suite; s.Tests != len(r.Checks) || s.Failed != len(s.Failures) || !strings.Contains(s.Failures[0], "<b>&") {
		t.Errorf("got %+v", s)
	}
}

// recorder is a testing.T that keeps its errors.
type recorder struct {
	*testing.T
	errors int
}

func (r *recorder) Error(...any) { r.errors++ }

func TestOneLinersFailTheirTest(t *testing.T) {
	r := &recorder{T: t}
	o := guard.Options{MaxAtoms: 2}
	guard.TestLine(r, guard.KR, distance.LineW1, o)
	guard.TestLine(r, "tv", distance.LineW1, o)
	guard.TestMatrix(r, guard.W1, func([][]float64, []float64, []float64) (float64, error) { return 0, nil }, o)
	guard.TestKernel(r, guard.Any, tempered(2), on("normal"))
	if r.errors != 4 {
		t.Errorf("%d of 4 faults failed the test", r.errors)
	}
}

func FuzzCase(f *testing.F) {
	f.Add(`{"x":[3,0],"a":[0.25,0.75],"y":[0],"b":[1]}`)
	f.Add(`{"x":[],"a":[0],"y":[1e308,-1e308],"b":[1,1]}`)
	f.Add(`{"cost":[[0,1],[2,0]],"a":[1,0],"b":[1,1]}`)
	f.Add(`{"cost":[],"a":[1],"b":[1]}`)
	f.Fuzz(func(t *testing.T, request string) {
		for _, space := range []guard.Space{guard.Line, guard.Matrix} {
			wrong := func(guard.Problem) (guard.Answer, error) { return guard.Answer{Value: math.NaN()}, nil }
			if r, err := guard.CheckDistance(t.Context(), guard.W1, space, wrong, guard.Options{Case: request + " "}); err == nil && r.OK {
				t.Errorf("NaN passed on %s", request)
			}
		}
	})
}
