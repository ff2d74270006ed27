package distance

import (
	"math"
	"math/rand/v2"
	"testing"
)

// lineFamilies draw a position for atom i of one side.
var lineFamilies = []struct {
	name string
	draw func(r *rand.Rand) float64
}{
	{"normal", (*rand.Rand).NormFloat64},
	{"heavy", func(r *rand.Rand) float64 { return r.NormFloat64() / r.NormFloat64() }},
	{"clustered", func(r *rand.Rand) float64 { return float64(3*r.IntN(10)) + 0.05*r.NormFloat64() }},
	{"grid", func(r *rand.Rand) float64 { return float64(r.IntN(1000)) / 8 }},
	{"shifted", (*rand.Rand).NormFloat64},
	{"near weights", (*rand.Rand).NormFloat64},
	{"near points", (*rand.Rand).NormFloat64},
}

func lineSample(r *rand.Rand, family, n int) (x, a, y, b []float64) {
	draw := lineFamilies[family].draw
	for i := range n {
		x, a = append(x, draw(r)), append(a, r.Float64())
		y, b = append(y, draw(r)), append(b, r.Float64())
		switch lineFamilies[family].name {
		case "shifted":
			y[i]++
		case "near weights":
			y[i], b[i] = x[i], a[i]*(1+1e-9*r.NormFloat64())
		case "near points":
			y[i], b[i] = x[i]+1e-3*y[i], a[i]
		}
	}
	return x, a, y, b
}

func BenchmarkLine(b *testing.B) {
	run := func(name string, x, p, y, q []float64) {
		for kind, solve := range map[string]func(x, a, y, b []float64) (float64, error){"KR": LineKR, "W1": LineW1} {
			b.Run(kind+"/"+name, func(b *testing.B) {
				for b.Loop() {
					if _, err := solve(x, p, y, q); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
	for i, family := range lineFamilies {
		x, p, y, q := lineSample(rand.New(rand.NewPCG(1, 2)), i, 1e6)
		run(family.name, x, p, y, q)
	}
	var x, p, q []float64
	for i := range 200 {
		t := float64(i-100) / 20
		x, p, q = append(x, t), append(p, math.Exp(-t*t/2)), append(q, math.Exp(-(t-1)*(t-1)))
	}
	run("sorted200", x, p, x, q)
}
