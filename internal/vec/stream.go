package vec

import (
	"math"
	"math/bits"
	"math/rand/v2"
)

// sfc is the state of one of Doty-Humphrey's SFC64 generators for each lane. A
// counter guarantees each a period of at least 2^64. The kernel loads the fields
// as consecutive vectors, and lanes i and i+4 share a counter.
type sfc struct {
	a, b, c [Lanes]uint64
	counter [Lanes / 2]uint64
}

// A Stream is a source of random vectors. What it returns depends on the seed
// and on the sequence of calls, their lengths included, and on nothing else.
// It is not safe for concurrent use.
type Stream struct {
	state               sfc
	normal, exponential overhangs
	// Working space for ChiSquares.
	normals, exponentials [chiSquareSpan]float64
}

// NewStream returns the stream of a seed. ChaCha8 expands the seed into the
// generators' states, so similar seeds give unrelated streams.
func NewStream(seed [32]byte) *Stream {
	s := &Stream{
		normal:      overhangs{ziggurat: normalZiggurat()},
		exponential: overhangs{ziggurat: exponentialZiggurat()},
	}
	expand := rand.NewChaCha8(seed)
	for _, words := range [][]uint64{s.state.a[:], s.state.b[:], s.state.c[:], s.state.counter[:]} {
		for i := range words {
			words[i] = expand.Uint64()
		}
	}
	return s
}

// unitWidths turns the ziggurat's kernel into a generator of uniforms.
var unitWidths = [layers]float64{1}

// Uniforms fills dst with odd multiples of 2^-52, uniform on (0, 1).
func (s *Stream) Uniforms(dst []float64) {
	s.state.fill(dst, &unitWidths, 0, 1)
}

// Normals fills dst with standard normals.
func (s *Stream) Normals(dst []float64) { s.draw(dst, &s.normal) }

// Exponentials fills dst with exponentials of mean 1.
func (s *Stream) Exponentials(dst []float64) { s.draw(dst, &s.exponential) }

func (s *Stream) draw(dst []float64, o *overhangs) {
	s.state.fill(dst, &o.widths, layers-1, o.origin)
	for i := nextNaN(dst, 0); i < len(dst); i = nextNaN(dst, i+1) {
		dst[i] = o.next(s)
	}
}

// fill sets each element of dst to (u - origin) * widths[layer] from one random
// word: u in (1, 2) from its top 51 bits, and the layer from its low bits under
// layerMask. Element i comes from the generator of its lane. After a partial
// row, the generators that were not needed skip one value of their counter.
func (g *sfc) fill(dst []float64, widths *[layers]float64, layerMask uint64, origin float64) {
	n := head(len(dst))
	if n > 0 {
		fillAVX2(n, &dst[0], &g.a[0], &widths[0], layerMask, origin)
	}
	if n == len(dst) {
		return
	}
	dst = dst[n:]
	for lane := range min(Lanes, len(dst)) {
		a, b, c, counter := g.a[lane], g.b[lane], g.c[lane], g.counter[lane%len(g.counter)]
		for i := lane; i < len(dst); i += Lanes {
			word := a + counter + b
			a, b, c, counter = b^b>>11, c+c<<3, bits.RotateLeft64(c, 24)+word, counter+1
			u := math.Float64frombits(word>>12 | oneBits | 1)
			dst[i] = (u - origin) * widths[word&layerMask%layers]
		}
		g.a[lane], g.b[lane], g.c[lane] = a, b, c
	}
	for i := range g.counter {
		g.counter[i] += uint64((len(dst) + Lanes - 1) / Lanes)
	}
}
