package protocol

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestParseStates(t *testing.T) {
	like := [][]float64{{0, 0}}
	got, err := parseStates([]byte(`{"states":[[1,-2e-3]],"error":null,"accepted":3}`), like)
	if diff := cmp.Diff([][]float64{{1, -0.002}}, got); err != nil || diff != "" {
		t.Errorf("error %v, states:\n%s", err, diff)
	}
	for line, want := range map[string]string{
		`{"states":[[NaN,1]]}`:        "NaN",
		`{"states":[[1, -Infinity]]}`: "NaN",
		`{"states":[["NA",1]]}`:       "NaN",
		`{"states":[[null,1]]}`:       "NaN",
		`{"states":[[1e999,1]]}`:      "an infinity",
		`{"states":[1,2]}`:            "misplaced number",
		`{"states":[[1]]}`:            "1 coordinates",
		`{"states":[]}`:               "0 states",
		`{"value":1}`:                 "neither",
		`null`:                        "neither",
		`[[1,2]]`:                     "no JSON object",
		`info: loading`:               "no JSON object",
		`{"error":"no\u001b way"}`:    "no way",
	} {
		if _, err := parseStates([]byte(line), like); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", line, err, want)
		}
	}
}

func TestParseDistance(t *testing.T) {
	got, err := parseDistance([]byte(`{"value":0.5,"potential":[0,1],"coupling":null}`))
	if diff := cmp.Diff(DistanceReply{Value: 0.5, Potential: []float64{0, 1}}, got); err != nil || diff != "" {
		t.Errorf("error %v, reply:\n%s", err, diff)
	}
	for _, line := range []string{`{}`, `{"value":null}`, `{"value":"1"}`, `{"value":1,"potential":[null]}`} {
		if _, err := parseDistance([]byte(line)); err == nil {
			t.Errorf("%s was accepted", line)
		}
	}
}

func FuzzReply(f *testing.F) {
	f.Add([]byte(`{"states":[[1,2]],"value":3,"potential":[1],"coupling":[[1]]}`))
	f.Add([]byte(`{"error":"x"}`))
	f.Fuzz(func(t *testing.T, line []byte) {
		if states, err := parseStates(line, [][]float64{{0, 0}}); err == nil && (len(states) != 1 || len(states[0]) != 2) {
			t.Errorf("accepted the shape of %v", states)
		}
		if reply, err := parseDistance(line); err == nil && (math.IsNaN(reply.Value) || math.IsInf(reply.Value, 0)) {
			t.Errorf("accepted %v", reply.Value)
		}
	})
}
