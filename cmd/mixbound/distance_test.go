package main

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

// Each input is of a kind that some library has got wrong. Blanks separate the lines of a file.
func TestDistanceOnKnownFaults(t *testing.T) {
	var grid, shifted string
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(2000) {
		grid, shifted = fmt.Sprint(grid, " ", i), fmt.Sprint(shifted, " ", i, ".5")
	}
	const third = "0.3333333432674408" // in float32
	cases := []struct{ name, matrix, a, b, want, refusal string }{
		{name: "points sorted, weights not", a: "x,weight 3,1/4 0,3/4", b: "0", want: "3/4"},
		{name: "iteration cap", a: grid, b: shifted, want: "1/2"},
		{name: "integer costs, no metric", matrix: "3,1 1,2", a: "1/2 1/2", b: "1/2 1/2", refusal: "m: line 1: not a metric"},
		{name: "integer costs", matrix: "0,3 3,0", a: "1/2 1/2", b: "1/4 3/4", want: "3/4"},
		{name: "float32 masses", a: "x,weight 0," + third + " 1," + third + " 2," + third, b: "1", want: "2/3"},
		{name: "huge unused costs, no metric", matrix: "5,1,1e30 1,5,1e30 1e30,1e30,1", a: "1 1 1", b: "1 1 1", refusal: "not a metric"},
		{name: "huge unused costs", matrix: "0,1,1e30 1,0,1e30 1e30,1e30,0", a: "1/3 1/3 1/3", b: "2/3 0 1/3", want: "1/3"},
		{name: "huge unused length", a: "x,weight 0,0.1 1,0.2 1e30,0.7", b: "x,weight 0,0.3 1e30,0.7", want: "1/5"},
		{name: "dual at zero mass", a: "x,weight 0,1 5,0", b: "5", want: "5"},
		{name: "zero masses shift indices", a: "x,weight 0,0 1,1 5,0", b: "x,weight 0,0 1,0 5,1", want: "4"},
		{name: "lengths differ", matrix: "0,1,1 1,0,1 1,1,0", a: "1/2 1/2", b: "1 1 1", refusal: "a has 2 weights"},
		{name: "coincident points", a: "x,weight 7,1/3 7,1/3 7,1/3", b: "x,weight 7,1 7,0 7,0", want: "0"},
		{name: "coincident points of a matrix", matrix: "0,0,0 0,0,0 0,0,0", a: "1/3 1/3 1/3", b: "1 0 0", want: "0"},
		{name: "assumed metric", matrix: "1,2 2,1", a: "1/2 1/2", b: "1/2 1/2", refusal: "diagonal"},
		{name: "first measure twice", a: "0", b: "1", want: "1"},
		{name: "zero mass", a: "x,weight 0,0 1,0", b: "1", refusal: "no mass"},
		{name: "near measures", a: "0", b: "0.00000095367431640625", want: "1/1048576"},
		{name: "near weights", a: "x,weight 0,0.5 1,0.5", b: "x,weight 0,0.500000000000000001 1,0.499999999999999999", want: "1/1000000000000000000"},
		{name: "far from the origin", a: "1000000000.1", b: "1000000000.2", want: "1/10"},
		{name: "duplicates", a: "0 0 4", b: "1", want: "5/3"},
		{name: "histogram", a: "x,weight 0,1 1,0", b: "x,weight 0,0 1,1", want: "1"},
		{name: "unnormalised weights", a: "x,count 0,1 1,3", b: "0", want: "3/4"},
		{name: "below a tolerance", a: "x,y 0,0 1e-11,0", b: "x,y 1e-12,0 1.1e-11,0", want: "1/1000000000000"},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			for name, text := range map[string]string{"m": c.matrix, "a": c.a, "b": c.b} {
				if err := os.WriteFile(name, []byte(strings.ReplaceAll(text, " ", "\n")), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			for _, flags := range []string{"", "--exact", "--certificate c", "--exact --certificate c"} {
				if c.matrix != "" {
					flags += " --matrix m"
				}
				out, err := execute(t.Context(), "", strings.Fields("distance --json --kind w1 a b "+flags)...)
				if c.refusal == "" {
					requireDistance(t, flags, c.want, out, err)
				} else if err == nil || !strings.Contains(err.Error(), c.refusal) {
					t.Errorf("%q gives %s, %v; want a refusal", flags, out, err)
				}
			}
		})
	}
}

func requireDistance(t *testing.T, flags, want, out string, err error) {
	t.Helper()
	var got struct {
		Value float64
		Exact string
	}
	if err != nil || json.Unmarshal([]byte(out), &got) != nil {
		t.Fatalf("%q gives %s, %v", flags, out, err)
	}
	exact, _ := new(big.Rat).SetString(want)
	if value, _ := exact.Float64(); math.Abs(got.Value-value) > 1e-9*value || strings.Contains(flags, "--exact") && got.Exact != want {
		t.Errorf("%q gives %+v, want %s", flags, got, want)
	}
	if strings.Contains(flags, "--certificate") {
		if out, err := execute(t.Context(), "", "verify", "c"); err != nil {
			t.Errorf("%q: verify gives %s, %v", flags, out, err)
		}
	}
}
