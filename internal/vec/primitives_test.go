package vec

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A primitive runs on three inputs of one length. It writes to out, which may be
// x itself, and returns any other results.
type primitive struct {
	name string
	run  func(out, x, y, z []float64) []float64
}

// reduction runs f on sums that do not start at zero, and returns them.
func reduction(f func(sums *Sums, out, x, y, z []float64)) func(out, x, y, z []float64) []float64 {
	return func(out, x, y, z []float64) []float64 {
		sums := Sums{0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8}
		f(&sums, out, x, y, z)
		return sums[:]
	}
}

func elementwise(f func(out, x, y, z []float64)) func(out, x, y, z []float64) []float64 {
	return func(out, x, y, z []float64) []float64 { f(out, x, y, z); return nil }
}

// random draws twice, so that the state left by the first call shows too.
func random(draw func(*Stream, []float64)) func(out, x, y, z []float64) []float64 {
	return func(out, _, _, _ []float64) []float64 {
		stream, next := NewStream([32]byte{byte(len(out))}), make([]float64, 19)
		draw(stream, out)
		draw(stream, next)
		return next
	}
}

func floats[T int32 | uint64](x []T) []float64 {
	out := make([]float64, len(x))
	for i, v := range x {
		out[i] = float64(v)
	}
	return out
}

func blendRows(width int) func(out, x, y, z []float64) []float64 {
	return elementwise(func(out, _, y, _ []float64) {
		mask := make([]uint64, width)
		for i := range mask {
			mask[i] = -uint64((i*i + len(y)/width) % 3 % 2)
		}
		Blend(out, y[:len(y)-len(y)%width], mask)
	})
}

var primitives = []primitive{
	{"Affine", elementwise(func(out, x, _, _ []float64) { Affine(out, x, 0.3, -1.7) })},
	{"AddScaled", elementwise(func(out, x, y, _ []float64) { AddScaled(out, x, y, 0.3) })},
	{"AddScaledPair", elementwise(func(out, x, y, z []float64) { AddScaledPair(out, x, y, z, 0.3, -1.7) })},
	{"Mul", elementwise(func(out, x, y, _ []float64) { Mul(out, x, y) })},
	{"Div", elementwise(func(out, x, y, _ []float64) { Div(out, x, y) })},
	{"Max", elementwise(func(out, x, y, _ []float64) { Max(out, x, y) })},
	{"AddTerms", reduction(func(s *Sums, _, x, _, _ []float64) { AddTerms(s, x, -0.3) })},
	{"Sqrt", elementwise(func(out, x, _, _ []float64) { Sqrt(out, x) })},
	{"Exp", elementwise(func(out, x, _, _ []float64) { Exp(out, x) })},
	{"Log", elementwise(func(out, x, _, _ []float64) { Log(out, x) })},
	{"gammaCandidates", elementwise(func(out, x, y, _ []float64) { gammaCandidates(out, x, y, 0.2, 2.1, 5.6) })},
	{"Blend/8", blendRows(8)},
	{"Blend/24", blendRows(24)},
	{"NormalDensity", reduction(func(s *Sums, out, x, _, _ []float64) { NormalDensity(s, out, x) })},
	{"NormalDensity/nil", reduction(func(s *Sums, _, x, _, _ []float64) { NormalDensity(s, nil, x) })},
	{"LogisticDensity", reduction(func(s *Sums, out, x, _, _ []float64) { LogisticDensity(s, out, x) })},
	{"LogisticDensity/nil", reduction(func(s *Sums, _, x, _, _ []float64) { LogisticDensity(s, nil, x) })},
	{"LangevinTerms", reduction(func(s *Sums, _, x, y, z []float64) { LangevinTerms(s, x, y, z, 0.3, -1.7) })},
	{"AddLogs", reduction(func(s *Sums, out, x, _, _ []float64) {
		for i, v := range x {
			out[i] = 1 + math.Abs(v)
		}
		AddLogs(s, out, -3)
	})},
	{"Accept", func(_, x, y, _ []float64) []float64 {
		mask := make([]uint64, len(x))
		accepted := Accept(mask, x, y)
		return append(floats(mask), float64(accepted))
	}},
	{"RadialMove", func(out, x, y, z []float64) []float64 {
		to := make([]float64, 2*len(x))
		RadialMove(to, out, slices.Concat(x, y), slices.Concat(z, x), z, -0.3, 0.7, -0.1)
		return to
	}},
	{"Cells", func(_, x, _, _ []float64) []float64 {
		cells := make([]int32, len(x))
		Cells(cells, x, -2.5, 10, 50)
		return floats(cells)
	}},
	{"nextNaN", func(_, x, _, _ []float64) (found []float64) {
		for i := nextNaN(x, 0); i < len(x); i = nextNaN(x, i+1) {
			found = append(found, float64(i))
		}
		return found
	}},
	{"Uniforms", random((*Stream).Uniforms)},
	{"Normals", random((*Stream).Normals)},
	{"Exponentials", random((*Stream).Exponentials)},
	{"ChiSquares/2", random(func(s *Stream, x []float64) { s.ChiSquares(x, 2) })},
	{"ChiSquares/1e9", random(func(s *Stream, x []float64) { s.ChiSquares(x, 1e9) })},
}

var awkward = []float64{
	0, 1, 2, 0.5, 2.5, math.Sqrt2, math.Ln2 / 2, 40, 40.5, 709.7, 709.8, 710, 745.1, 745.2, 746, 1e10, 1e150, 1e-17,
	0x1p-1022, 0x1p-1023, math.SmallestNonzeroFloat64, math.MaxFloat64, math.Inf(1), math.NaN(),
}

// input returns n values at a random alignment. If wild, a third are awkward or arbitrary bits.
func input(rng *rand.Rand, n int, wild bool) []float64 {
	x := make([]float64, n+4)[rng.IntN(4):][:n]
	for i := range x {
		x[i] = float64(rng.Int64N(1<<53)-1<<52) / (1 << 50)
		switch choice := rng.IntN(6); {
		case wild && choice == 0:
			x[i] = math.Copysign(awkward[rng.IntN(len(awkward))], x[i])
		case wild && choice == 1:
			x[i] = math.Float64frombits(rng.Uint64())
		}
	}
	return x
}

// A trial is one way to run a primitive.
type trial struct {
	Length        int
	Wild, InPlace bool
}

// results returns the bits of all that a primitive computes, with one pattern
// for every NaN. It fails if the primitive writes where it must not.
func (p primitive) results(t *testing.T, c trial) []uint64 {
	rng := rand.New(rand.NewPCG(1, uint64(c.Length)))
	x, y, z := input(rng, c.Length, c.Wild), input(rng, c.Length, c.Wild), input(rng, c.Length, c.Wild)
	inputs := bitsOf(x, y, z)
	fenced := slices.Concat([]float64{7}, x, slices.Repeat([]float64{7}, Lanes))
	out, first := fenced[1:][:c.Length], x
	if c.InPlace {
		first = out
	}
	rest := p.run(out, first, y, z)
	if fenced[0] != 7 || slices.ContainsFunc(fenced[1+c.Length:], func(v float64) bool { return v != 7 }) {
		t.Fatalf("%s %+v wrote outside its destination", p.name, c)
	}
	if !slices.Equal(inputs, bitsOf(x, y, z)) {
		t.Fatalf("%s %+v changed an input", p.name, c)
	}
	return bitsOf(out, rest)
}

func bitsOf(vectors ...[]float64) (bits []uint64) {
	for _, v := range slices.Concat(vectors...) {
		if math.IsNaN(v) {
			v = math.NaN()
		}
		bits = append(bits, math.Float64bits(v))
	}
	return bits
}

// The hash holds every CPU and compiler setting to the same bits. If it changes,
// so do all archived results.
func TestSameBitsEverywhere(t *testing.T) {
	hash := sha256.New()
	for _, p := range primitives {
		for _, c := range []trial{{1003, false, false}, {1003, true, false}, {20_001, false, true}} {
			if err := binary.Write(hash, binary.LittleEndian, p.results(t, c)); err != nil {
				t.Fatal(err)
			}
		}
	}
	const want = "ee53a25623ee57ab"
	if got := fmt.Sprintf("%x", hash.Sum(nil)[:8]); got != want {
		t.Errorf("hash %s, want %s", got, want)
	}
}

func TestShortArgumentPanics(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("Mul wrote into its destination's spare capacity")
		}
	}()
	x := make([]float64, 16)
	Mul(make([]float64, 15, 16), x, x)
}

func TestCells(t *testing.T) {
	x := []float64{math.NaN(), math.Inf(-1), -1e300, -1.01, -1, -0.76, -0.75, 0, 0.74, 0.75, 1, 1e300, math.Inf(1)}
	want := []int32{0, 0, 0, 0, 0, 0, 1, 4, 6, 7, 7, 7, 7}
	got := make([]int32, 2*len(x))
	Cells(got, slices.Repeat(x, 2), -1, 4, 8)
	if diff := cmp.Diff(slices.Repeat(want, 2), got); diff != "" {
		t.Error(diff)
	}
}

func TestCountPairs(t *testing.T) {
	table := []uint32{10, 0, 0, 0, 0, 0}
	CountPairs(table, []int32{0, 0, 1, 1, 0, 1, 1}, []int32{0, 0, 2, 2, 1, 0, 2}, 3)
	if diff := cmp.Diff([]uint32{12, 1, 0, 1, 0, 3}, table); diff != "" {
		t.Error(diff)
	}
}

func TestAcceptThenBlend(t *testing.T) {
	logRatio := []float64{math.NaN(), math.Inf(-1), -2, -1, -0.5, 0, 3, math.Inf(1)}
	mask, state := make([]uint64, Lanes), make([]float64, 2*Lanes)
	if accepted := Accept(mask, logRatio, slices.Repeat([]float64{1}, Lanes)); accepted != 4 {
		t.Errorf("accepted %d, want 4", accepted)
	}
	Blend(state, slices.Repeat([]float64{1}, len(state)), mask)
	if diff := cmp.Diff(slices.Repeat([]float64{0, 0, 0, 0, 1, 1, 1, 1}, 2), state); diff != "" {
		t.Error(diff)
	}
}
