//go:build coq

package emit

import (
	"encoding/json"
	"math/big"
	"slices"
	"testing"

	"github.com/mixbound/mixbound/fixtures/vectors"
	"github.com/mixbound/mixbound/oracle"
)

type vectorRequest struct {
	Kind       string
	X, Y, A, B []float64
	Cost       [][]float64
}

// vectorCases returns the published KR vectors, each claiming its published
// value. It leaves out large ones, and costs that are no metric.
func vectorCases(t *testing.T) []Case {
	t.Helper()
	const maxPoints = 32 // the checker takes cubic time
	var file struct {
		Distances []struct {
			Request vectorRequest
			Expect  string
			Answer  struct{ Exact *big.Rat }
		}
	}
	if err := json.Unmarshal(must(vectors.Files.ReadFile(vectors.Data)), &file); err != nil {
		t.Fatal(err)
	}
	var cases []Case
	offered := 0
	for _, v := range file.Distances {
		if v.Request.Kind != "kr" || v.Expect != "value" {
			continue
		}
		offered++
		if len(v.Request.A) > maxPoints || len(v.Request.B) > maxPoints {
			continue
		}
		if c, err := v.Request.solve(); err == nil {
			c.Solution.Value = v.Answer.Exact
			cases = append(cases, c)
		}
	}
	if 4*len(cases) <= 3*offered {
		t.Fatalf("only %d of %d vectors became certificates", len(cases), offered)
	}
	return cases
}

func exactly(xs []float64) []*big.Rat {
	out := make([]*big.Rat, len(xs))
	for i, x := range xs {
		out[i] = new(big.Rat).SetFloat64(x)
	}
	return out
}

func (r vectorRequest) solve() (Case, error) {
	points := slices.Compact(slices.Sorted(slices.Values(slices.Concat(r.X, r.Y))))
	var rho [][]*big.Rat
	for _, row := range r.Cost {
		rho = append(rho, exactly(row))
	}
	space, err := oracle.Line(exactly(points))
	if rho != nil {
		space, err = oracle.NewSpace(rho)
	}
	if err != nil {
		return Case{}, err
	}
	mass := rats(make([]int64, space.Len())...)
	add := func(sign int64, at, weights []float64) {
		total := new(big.Rat)
		for _, w := range exactly(weights) {
			total.Add(total, w)
		}
		total.Mul(total, big.NewRat(sign, 1))
		for i, w := range exactly(weights) {
			if rho == nil {
				i = slices.Index(points, at[i])
			}
			mass[i].Add(mass[i], w.Quo(w, total))
		}
	}
	add(1, r.X, r.A)
	add(-1, r.Y, r.B)
	return solved(space, mass), nil
}
