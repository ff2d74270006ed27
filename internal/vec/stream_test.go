package vec

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

// alarm is the level of each statistical test.
const alarm = 1e-6

// draws calls visit with about n values in all, drawn at an awkward length.
func draws(n int, draw func([]float64), visit func(x []float64)) {
	x := make([]float64, 1021)
	for range n / len(x) {
		draw(x)
		visit(x)
	}
}

// pValue is that of Pearson's test of counts against probabilities.
func pValue(counts []int, probability func(cell int) float64) float64 {
	n, statistic := 0, 0.0
	for _, count := range counts {
		n += count
	}
	for cell, count := range counts {
		expected := float64(n) * probability(cell)
		statistic += (float64(count) - expected) * (float64(count) - expected) / expected
	}
	return distuv.ChiSquared{K: float64(len(counts) - 1)}.Survival(statistic)
}

// fitsLaw tests n draws against a distribution function, on the cells between edges.
func fitsLaw(n int, draw func([]float64), cdf func(float64) float64, edges []float64) float64 {
	counts := make([]int, len(edges)+1)
	draws(n, draw, func(x []float64) {
		for _, v := range x {
			cell, _ := slices.BinarySearch(edges, v)
			counts[cell]++
		}
	})
	levels := []float64{0}
	for _, edge := range edges {
		levels = append(levels, cdf(edge))
	}
	levels = append(levels, 1)
	return pValue(counts, func(cell int) float64 { return levels[cell+1] - levels[cell] })
}

func grid(low, high float64, cells int) (edges []float64) {
	for i := range cells + 1 {
		edges = append(edges, low+(high-low)*float64(i)/float64(cells))
	}
	return edges
}

func normalCDF(x float64) float64      { return math.Erfc(-x/math.Sqrt2) / 2 }
func exponentialCDF(x float64) float64 { return -math.Expm1(-x) }

// The expected words are the outputs of NumPy's SFC64 from the same state.
func TestGeneratorIsSFC64(t *testing.T) {
	for lane := range Lanes {
		var s Stream
		s.state.a[lane], s.state.b[lane], s.state.c[lane] = 0x0123456789abcdef, 0xfedcba9876543210, 0x0f1e2d3c4b5a6978
		s.state.counter[lane%4] = 1
		x := make([]float64, 1000*Lanes)
		s.Uniforms(x)
		for row, word := range map[int]uint64{1: 0x86d2f82dcb88add0, 2: 0xa6c4c4a17e818026, 999: 0x3e56b8fc714d90fd} {
			if got, want := x[row*Lanes+lane], float64(word>>12|1)/(1<<52); got != want {
				t.Errorf("lane %d, row %d: got %v, want %v", lane, row, got, want)
			}
		}
	}
}

func TestLaws(t *testing.T) {
	s := NewStream([32]byte{1})
	for name, p := range map[string]float64{
		"uniform":     fitsLaw(2e6, s.Uniforms, func(x float64) float64 { return x }, grid(0.001, 0.999, 200)),
		"normal":      fitsLaw(8e6, s.Normals, normalCDF, grid(-4.2, 4.2, 168)),
		"exponential": fitsLaw(4e6, s.Exponentials, exponentialCDF, grid(0.001, 10, 100)),
	} {
		if p < alarm {
			t.Errorf("%s: p = %g", name, p)
		}
	}
	halved := func(x []float64) { s.state.fill(x, &s.normal.widths, 1023, 1.5) }
	if p := fitsLaw(1e5, halved, normalCDF, grid(-3, 3, 60)); p > alarm {
		t.Errorf("a ziggurat with half its layers passes: p = %g", p)
	}
}

// A ziggurat's layers are checked exactly, and the draws from its remainder
// statistically. Each of those stands for some 500 ordinary draws, so this
// reaches the slivers and the far tail as a billion of them would.
func TestZiggurats(t *testing.T) {
	s := NewStream([32]byte{2})
	for name, c := range map[string]struct {
		overhangs    *overhangs
		density, cdf func(float64) float64
		edges        []float64
	}{
		"normal":      {&s.normal, distuv.UnitNormal.Prob, normalCDF, grid(-5.5, 5.5, 440)},
		"exponential": {&s.exponential, func(x float64) float64 { return math.Exp(-x) }, exponentialCDF, grid(0.0005, 17, 400)},
	} {
		spans := slices.DeleteFunc(slices.Clone(c.overhangs.widths[:]), math.IsNaN)
		missing, low := layers-len(spans), 1-c.overhangs.origin // a layer begins at low*span
		if missing < 1 || missing > 4 {
			t.Errorf("%s: %d layers do not fit", name, missing)
		}
		height := 0.0
		for i, span := range spans {
			height += 1 / (layers * span)
			if corner := c.density((1 + low) * span); math.Abs(height/corner-1) > 1e-11 {
				t.Fatalf("%s: layer %d reaches %v, where the density is %v", name, i, height, corner)
			}
		}
		remainderCDF := func(x float64) float64 {
			mass := layers * c.cdf(x)
			for _, span := range spans {
				mass -= min(max(x/span-low, 0), 1)
			}
			return mass / float64(missing)
		}
		remainder := func(x []float64) {
			for i := range x {
				x[i] = c.overhangs.next(s)
			}
		}
		if p := fitsLaw(2e6, remainder, remainderCDF, c.edges); p < alarm {
			t.Errorf("%s: the remainder has p = %g", name, p)
		}
		stretched := func(x []float64) { remainder(x); Affine(x, x, 1.01, 0) }
		if p := fitsLaw(5e5, stretched, remainderCDF, c.edges); p > alarm {
			t.Errorf("%s: a remainder stretched by 1%% passes: p = %g", name, p)
		}
	}
}

// The Hermite polynomials of a normal have mean 0 and variance k!.
func TestNormalMomentsAndTails(t *testing.T) {
	var sums [7]float64
	counts, n := make([]int, 4), 0.0
	draws(4e7, NewStream([32]byte{3}).Normals, func(x []float64) {
		n += float64(len(x))
		for _, v := range x {
			previous, hermite := 1.0, v
			for k := 1; k < len(sums); k++ {
				sums[k] += hermite
				previous, hermite = hermite, v*hermite-float64(k)*previous
			}
			counts[min(max(int(2*math.Abs(v))-6, 0), 3)]++
		}
	})
	for k := 1; k < len(sums); k++ {
		if z := sums[k] / math.Sqrt(n*math.Gamma(float64(k+1))); math.Abs(z) > 5 {
			t.Errorf("moment %d is %.1f standard errors out", k, z)
		}
	}
	edges := []float64{0, 3.5, 4, 4.5, math.Inf(1)}
	if p := pValue(counts, func(i int) float64 { return 2 * (normalCDF(-edges[i]) - normalCDF(-edges[i+1])) }); p < alarm {
		t.Errorf("the counts between %v are %v: p = %g", edges, counts, p)
	}
}

func TestChiSquares(t *testing.T) {
	s := NewStream([32]byte{4})
	for _, k := range []float64{2, 3, 5, 8, 98, 1e6, 1e12} {
		// Wilson and Hilferty's cube root is nearly normal, with an error of order 1/k.
		mean, sd := 1-2/(9*k), math.Sqrt(2/(9*k))
		cdf := distuv.ChiSquared{K: k}.CDF
		if k >= 1e6 {
			cdf = func(x float64) float64 { return normalCDF((math.Cbrt(x/k) - mean) / sd) }
		}
		edges := grid(max(mean-3.5*sd, 0.05), mean+3.5*sd, 40)
		for i, root := range edges {
			edges[i] = k * root * root * root
		}
		if p := fitsLaw(1e6, func(x []float64) { s.ChiSquares(x, k) }, cdf, edges); p < alarm {
			t.Errorf("%g degrees of freedom: p = %g", k, p)
		}
		if p := fitsLaw(2e5, func(x []float64) { s.ChiSquares(x, k+0.03*math.Sqrt(2*k)) }, cdf, edges); p > alarm {
			t.Errorf("%g degrees of freedom: a shifted law passes, p = %g", k, p)
		}
	}
}

// independent tests whether the octiles of x[i] and y[i] are independent.
func independent(x, y []int32) float64 {
	table := make([]uint32, 64)
	CountPairs(table, x, y, 8)
	counts := make([]int, len(table))
	for i, count := range table {
		counts[i] = int(count)
	}
	return pValue(counts, func(int) float64 { return 1.0 / 64 })
}

func octiles(seed [32]byte, n int) []int32 {
	x, cells := make([]float64, n), make([]int32, n)
	NewStream(seed).Normals(x)
	for i, v := range x {
		cells[i] = int32(8 * normalCDF(v))
	}
	return cells
}

func TestIndependence(t *testing.T) {
	const rows, lags = 50_000, 3
	x := octiles([32]byte{5}, (rows+1)*lags*Lanes)
	// Position i of each run of three rows: no value is used twice in one test.
	positions := make([][]int32, lags*Lanes)
	for i, cell := range x {
		positions[i%len(positions)] = append(positions[i%len(positions)], cell)
	}
	tests := map[string]float64{}
	for i := range Lanes {
		for j := i + 1; j < len(positions); j++ {
			tests[fmt.Sprintf("lane %d and lane %d, %d rows on", i, j%Lanes, j/Lanes)] = independent(positions[i], positions[j])
		}
	}
	for i := range 32 {
		seed := [32]byte{5}
		seed[i] ^= 1 << (i % 8)
		tests[fmt.Sprint("seeds that differ in byte ", i)] = independent(octiles(seed, rows), x)
	}
	for name, p := range tests {
		if p < alarm {
			t.Errorf("%s: p = %g", name, p)
		}
	}
	copy(positions[1][:rows/40], positions[0])
	if p := independent(positions[0], positions[1]); p > alarm {
		t.Errorf("lanes that share 1 value in 40 pass: p = %g", p)
	}
}
