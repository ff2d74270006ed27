package vec

import (
	"math"
	"sync"
)

// Normals and exponentials come from a ziggurat whose layers lie wholly beneath
// the density, as in McFarland's variant of the method.
//
// Rectangles, each holding 1/2048 of the mass, are stacked under a decreasing
// density until no more fit. All but a few of the 2048 do. A draw picks a layer
// and a uniform point across it: one look-up and one product, with no test.
// The layers that did not fit have width NaN. They stand for the mass that the
// rectangles miss: the tail, the sliver to the right of each layer, and the cap.
// A second pass replaces each NaN by a draw from that remainder, made by
// rejection from a box around each sliver and an exponential over the tail.
//
// The tables are built on first use, from operations that give the same bits
// everywhere.

const layers = 2048

// A shape is a decreasing, log-concave density on x >= 0 with value 1 at 0.
type shape struct {
	mass      float64
	symmetric bool // whether draws get a random sign
	// The density is exp(-linear*x - quadratic*x²).
	linear, quadratic float64
}

func (s shape) logDensity(x float64) float64 { return -x * (s.linear + float64(s.quadratic*x)) }
func (s shape) decayRate(x float64) float64  { return s.linear + float64(2*s.quadratic*x) }

// A box encloses a sliver. Its lower left corner is a corner of the staircase of layers.
type box struct {
	left, width, bottom, height float64
	cumulative                  float64 // the envelope's share up to and including this box
}

type ziggurat struct {
	shape
	widths [layers]float64 // doubled if the shape is symmetric
	origin float64         // the point of (1, 2) that maps to 0
	boxes  []box           // boxes[0] stands for the tail, and its width is the envelope's scale
	guide  [layers]uint16  // guide[j] is the first box whose cumulative exceeds j/layers
}

var (
	normalZiggurat = sync.OnceValue(func() *ziggurat {
		return newZiggurat(shape{mass: math.Sqrt(math.Pi / 2), symmetric: true, quadratic: 0.5})
	})
	exponentialZiggurat = sync.OnceValue(func() *ziggurat {
		return newZiggurat(shape{mass: 1, linear: 1})
	})
)

func newZiggurat(s shape) *ziggurat {
	z := &ziggurat{shape: s, origin: 1}
	span := 1.0
	if s.symmetric {
		z.origin, span = 1.5, 2
	}
	const beyondBase = 20
	right, floor := float64(beyondBase), 0.0
	for i := range z.widths {
		z.widths[i] = math.NaN()
	}
	for i := range z.widths {
		x, fits := s.widestLayer(floor, right)
		if !fits {
			break
		}
		top := ExpOf(s.logDensity(x))
		z.widths[i] = span * x
		z.boxes = append(z.boxes, box{left: x, width: right - x, bottom: floor, height: top - floor})
		right, floor = x, top
	}
	z.boxes[0].width = 1 / s.decayRate(z.boxes[0].left)
	z.boxes = append(z.boxes, box{width: right, bottom: floor, height: 1 - floor})
	z.indexBoxes()
	return z
}

// widestLayer returns the largest x below right at which the rectangle between
// floor and the density holds one layer's mass, if there is one.
func (s shape) widestLayer(floor, right float64) (x float64, fits bool) {
	holds := func(x float64) bool { return x*(ExpOf(s.logDensity(x))-floor) >= s.mass/layers }
	low, high := right, right
	for step := float64(right * 0x1p-10); !holds(low); {
		low, high = low-step, low
		if low <= 0 {
			return 0, false
		}
	}
	for {
		middle := float64((low + high) / 2)
		switch {
		case middle == low || middle == high:
			return low, true
		case holds(middle):
			low = middle
		default:
			high = middle
		}
	}
}

// indexBoxes prepares the choice of a box in proportion to its area.
func (z *ziggurat) indexBoxes() {
	total := 0.0
	for i, b := range z.boxes {
		total += float64(b.width * b.height)
		z.boxes[i].cumulative = total
	}
	j := 0
	for i := range z.boxes {
		z.boxes[i].cumulative /= total
		for ; float64(j)/layers < z.boxes[i].cumulative; j++ {
			z.guide[j] = uint16(i)
		}
	}
}

// candidates is how many points of the remainder are tried at a time.
const candidates = 32

// overhangs is a stream's supply of draws from a ziggurat's remainder.
type overhangs struct {
	*ziggurat
	ready [candidates]float64
	count int
}

func (o *overhangs) next(s *Stream) float64 {
	for o.count == 0 {
		o.refill(s)
	}
	o.count--
	return o.ready[o.count]
}

func (o *overhangs) refill(s *Stream) {
	var uniforms [4 * candidates]float64
	var x, y, density [candidates]float64
	s.Uniforms(uniforms[:])
	for i := range candidates {
		pick, across, up, sign := uniforms[4*i], uniforms[4*i+1], uniforms[4*i+2], uniforms[4*i+3]
		j := o.guide[int(pick*layers)]
		for o.boxes[j].cumulative <= pick {
			j++
		}
		b := &o.boxes[j]
		if j == 0 { // the envelope has fallen by the factor across at the point chosen
			across, up = -LogOf(across), up*across
		}
		x[i], y[i] = b.left+float64(b.width*across), b.bottom+float64(b.height*up)
		density[i] = o.logDensity(x[i])
		if o.symmetric {
			x[i] = math.Copysign(x[i], sign-0.5)
		}
	}
	Exp(density[:], density[:])
	count := 0
	for i := range candidates {
		o.ready[count] = x[i]
		if y[i] < density[i] {
			count++
		}
	}
	o.count = count
}
