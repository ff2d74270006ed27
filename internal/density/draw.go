package density

import (
	"github.com/mixbound/mixbound/internal/vec"
)

// An envelope is a pile of boxes that covers the graph of the density. Each
// cell gives a box that is wholly under the graph, and a thin one above it that
// the graph passes through. A uniform point of the pile that is under the graph
// has exactly the density's law, and only a thin box needs the formula to tell.
type envelope struct {
	boxes []box
	guide []int32 // for each of equal shares of the area, the first box that reaches it
}

type box struct {
	from, to    float64 // its share of the pile's area
	left, scale float64 // x = left + scale·(u − from)
	floor, rise float64 // the heights that a thin box spans; rise is 0 for the others
}

func newEnvelope(cells []cell) envelope {
	area := 0.0
	for _, c := range cells {
		area += c.top * (c.right - c.left)
	}
	var e envelope
	upTo := 0.0
	add := func(c cell, height, floor, rise float64) {
		if to := upTo + height*(c.right-c.left)/area; to > upTo {
			e.boxes, upTo = append(e.boxes, box{upTo, to, c.left, (c.right - c.left) / (to - upTo), floor, rise}), to
		}
	}
	for _, c := range cells {
		add(c, c.bottom, 0, 0)
	}
	for _, c := range cells {
		add(c, c.top-c.bottom, c.bottom, c.top-c.bottom)
	}
	e.boxes[len(e.boxes)-1].to = 1

	const shares = 4096
	for k, i := 0, int32(0); k < shares; k++ {
		for e.boxes[i].to <= float64(k)/shares {
			i++
		}
		e.guide = append(e.guide, i)
	}
	return e
}

// Drawer returns a function that fills x with independent, exact draws. The
// function is not safe for concurrent use.
func (d *Density) Drawer() func(x []float64, stream *vec.Stream) {
	value, e := d.Formula.Scalar(1), d.draws
	var spare [2]float64
	return func(x []float64, stream *vec.Stream) {
		stream.Uniforms(x)
		for i, u := range x {
			for {
				k := e.guide[int(u*float64(len(e.guide)))]
				for e.boxes[k].to <= u {
					k++
				}
				b := &e.boxes[k]
				if x[i] = b.left + float64(b.scale*(u-b.from)); b.rise == 0 {
					break
				}
				stream.Uniforms(spare[:])
				if b.floor+float64(b.rise*spare[0]) < d.heightOf(value(x[i])[0]) {
					break
				}
				u = spare[1]
			}
		}
	}
}
