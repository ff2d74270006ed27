package simplex

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"
)

// checkOptimal holds a solution against the conditions for optimality. The costs need not be a metric.
func checkOptimal(t *testing.T, p Exact) {
	t.Helper()
	shipments, f, err := p.Solve(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	n, left := len(p.Supply), slices.Concat(p.Supply, p.Demand)
	excess := func(i, j int) int { return new(big.Int).Sub(&f[i], &f[n+j]).Cmp(p.Cost(new(big.Int), i, j)) }
	for _, s := range shipments {
		if s.Mass.Sign() <= 0 || excess(s.Source, s.Sink) != 0 {
			t.Fatalf("%v is not tight", s)
		}
		left[s.Source], left[n+s.Sink] = new(big.Int).Sub(left[s.Source], s.Mass), new(big.Int).Sub(left[n+s.Sink], s.Mass)
	}
	for v, mass := range left {
		paid := &f[v]
		if v >= n {
			paid = new(big.Int).Neg(paid)
		}
		if mass.Sign() < 0 || paid.Cmp(p.Toll) > 0 || (mass.Sign() > 0 && paid.Cmp(p.Toll) != 0) {
			t.Fatalf("node %d leaves %v to the hub at potential %v, with toll %v", v, mass, &f[v], p.Toll)
		}
	}
	for i := range p.Supply {
		for j := range p.Demand {
			if excess(i, j) > 0 {
				t.Fatalf("the arc from %d to %d could enter", i, j)
			}
		}
	}
}

func TestExactIsOptimalHoweverRoughTheGuide(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 5))
	for trial := range 400 {
		n, m, spread := rng.IntN(40), rng.IntN(40), int64(2)<<rng.IntN(40)
		if trial%10 == 0 {
			n, m = 1+n%3, 10*m
		}
		p := Exact{Toll: big.NewInt(1 + rng.Int64N(spread))}
		costs, sources, sinks := make([][]float64, n), make([]int, n), make([]int, m)
		for j := range sinks {
			sinks[j], p.Demand = j, append(p.Demand, big.NewInt(1+rng.Int64N(3)))
		}
		for i := range sources {
			sources[i], p.Supply = i, append(p.Supply, big.NewInt(rng.Int64N(4)))
			for range m {
				costs[i] = append(costs[i], float64(rng.Int64N(spread)))
			}
		}
		p.Cost = func(z *big.Int, i, j int) *big.Int { return z.SetInt64(int64(costs[i][j])) }
		checkOptimal(t, p) // no guide
		p.Rough = MatrixCosts(costs, sources, sinks, 1)
		checkOptimal(t, p) // an exact one
		for k := range p.Rough.table {
			p.Rough.table[k] += float64(spread) / 4 * rng.Float64()
		}
		p.Doubt = slices.Repeat([]float64{float64(spread) / 8}, n+m)
		checkOptimal(t, p) // a poor one
	}
}

func TestRowsThatDoNotFitAreComputedAgain(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	const n = 700 // n*n is more than the store holds
	points := slices.Collect(slices.Chunk(make([]float64, 4*n), 2))
	for _, x := range points {
		x[0], x[1] = float64(rng.IntN(1000)), float64(rng.IntN(1000))
	}
	unit := slices.Repeat([]*big.Int{big.NewInt(1)}, n)
	p := Exact{Supply: unit, Demand: unit, Toll: big.NewInt(2000), Rough: PointCosts(Manhattan, points[:n], points[n:])}
	p.Cost = func(z *big.Int, i, j int) *big.Int { return z.SetInt64(int64(p.Rough.At(i, j))) }
	var s store
	if s.fill(t.Context(), p.Rough, n, 4000); s.complete {
		t.Fatal("every row fits")
	}
	checkOptimal(t, p)
}
