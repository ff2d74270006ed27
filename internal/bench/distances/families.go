package main

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/mixbound/mixbound/numeric/distance"
)

// A pair is two clouds with the same number of points.
type pair struct {
	dim        int
	x, a, y, b []float64
}

func (p pair) clouds() [2]distance.Cloud {
	return [2]distance.Cloud{
		{Points: slices.Collect(slices.Chunk(p.x, p.dim)), Weights: p.a},
		{Points: slices.Collect(slices.Chunk(p.y, p.dim)), Weights: p.b},
	}
}

// write saves the pair in the form that the peers read.
func (p pair) write(path string) error {
	data, err := binary.Append(nil, binary.NativeEndian, slices.Concat(p.x, p.a, p.y, p.b))
	if err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o600)
}

// A family changes two standard normal clouds with random weights into another kind of input.
type family struct {
	name string
	bend func(rng *rand.Rand, p *pair)
}

func (f family) draw(seed uint64, n, dim int) pair {
	rng := rand.New(rand.NewPCG(seed, uint64(n*dim)))
	fill := func(n int, draw func() float64) []float64 {
		xs := make([]float64, n)
		for i := range xs {
			xs[i] = draw()
		}
		return xs
	}
	p := pair{dim, fill(n*dim, rng.NormFloat64), fill(n, rng.Float64), fill(n*dim, rng.NormFloat64), fill(n, rng.Float64)}
	f.bend(rng, &p)
	return p
}

func update(xs []float64, f func(k int, x float64) float64) {
	for k, x := range xs {
		xs[k] = f(k, x)
	}
}

var normal = family{"normal", func(*rand.Rand, *pair) {}}

var families = []family{
	normal,
	{"shifted samples", func(_ *rand.Rand, p *pair) {
		update(p.y, func(_ int, y float64) float64 { return y + 1/math.Sqrt(float64(p.dim)) })
		update(p.a, func(int, float64) float64 { return 1 })
		p.b = p.a
	}},
	{"heavy-tailed", func(rng *rand.Rand, p *pair) { // multivariate Cauchy
		for _, xs := range [][]float64{p.x, p.y} {
			for point := range slices.Chunk(xs, p.dim) {
				scale := rng.NormFloat64()
				update(point, func(_ int, x float64) float64 { return x / scale })
			}
		}
	}},
	{"clustered", func(rng *rand.Rand, p *pair) {
		centres := normal.draw(rng.Uint64(), 8, p.dim).x
		for _, xs := range [][]float64{p.x, p.y} {
			for point := range slices.Chunk(xs, p.dim) {
				centre := centres[rng.IntN(8)*p.dim:]
				update(point, func(k int, x float64) float64 { return 3*centre[k] + 0.2*x })
			}
		}
	}},
	{"grid", func(rng *rand.Rand, p *pair) { // two histograms of counts, on a grid with spacing 1/2
		side := int(math.Ceil(math.Pow(float64(len(p.a)), 1/float64(p.dim)) - 1e-9))
		for i := range p.a {
			for k, rest := 0, i; k < p.dim; k, rest = k+1, rest/side {
				p.x[i*p.dim+k] = float64(rest%side) / 2
			}
			p.a[i], p.b[i] = float64(1+rng.IntN(9)), float64(1+rng.IntN(9))
		}
		p.y = p.x
	}},
	{"nearly equal weights", func(rng *rand.Rand, p *pair) {
		update(p.b, func(i int, _ float64) float64 { return p.a[i] * (1 + 1e-6*rng.NormFloat64()) })
		p.y = p.x
	}},
	{"nearly equal points", func(_ *rand.Rand, p *pair) {
		update(p.y, func(k int, y float64) float64 { return p.x[k] + 1e-3*y })
		p.b = p.a
	}},
	{"near a line", func(_ *rand.Rand, p *pair) {
		for _, xs := range [][]float64{p.x, p.y} {
			for point := range slices.Chunk(xs, p.dim) {
				update(point[1:], func(_ int, x float64) float64 { return 1e-4 * x })
			}
		}
	}},
	{"far apart", func(_ *rand.Rand, p *pair) {
		update(p.y, func(_ int, y float64) float64 { return y + 8/math.Sqrt(float64(p.dim)) })
	}},
	{"importance weights", func(rng *rand.Rand, p *pair) {
		for _, weights := range [][]float64{p.a, p.b} {
			update(weights, func(int, float64) float64 { return math.Exp(3 * rng.NormFloat64()) })
		}
	}},
	{"same points, sd 3", func(_ *rand.Rand, p *pair) {
		update(p.x, func(_ int, x float64) float64 { return 3 * x })
		p.y = p.x
	}},
}
