package formula

import (
	"slices"

	"github.com/mixbound/mixbound/internal/vec"
)

// span is the number of values that pass through a tape together, few enough
// for all of its rows to stay in the first-level cache.
const span = 256

// A tape computes some nodes, in order, each into a row of its own.
type tape struct {
	steps []*node
	rows  [][]float64 // by node; the first is the variable's
	sums  []vec.Sums  // by node: the sum that comes with a logistic slope
}

func (f *Formula) tape(width int, wanted ...*node) tape {
	t := tape{rows: make([][]float64, len(f.nodes)), sums: make([]vec.Sums, len(f.nodes))}
	needed := make([]bool, len(f.nodes))
	for _, n := range wanted {
		needed[n.id] = true
	}
	for _, n := range slices.Backward(f.nodes[1:]) {
		if !needed[n.id] {
			continue
		}
		t.rows[n.id] = slices.Repeat([]float64{n.a}, width) // a is a constant's value
		if n.op != opConstant {
			t.steps, needed[n.x.id] = append(t.steps, n), true
		}
		if n.y != nil {
			needed[n.y.id] = true
		}
	}
	slices.Reverse(t.steps)
	return t
}

func (t tape) run(x []float64) {
	t.rows[0] = x
	for _, n := range t.steps {
		if n.op == opLogistic {
			t.sums[n.id] = vec.Sums{}
			vec.LogisticDensity(&t.sums[n.id], t.rows[n.id], t.rows[n.x.id][:len(x)])
			continue
		}
		var y []float64
		if n.y != nil {
			y = t.rows[n.y.id]
		}
		n.op.run(t.rows[n.id], t.rows[n.x.id][:len(x)], y, n.a, n.b)
	}
}

// Scalar returns a function that gives the formula's value and its first
// orders−1 derivatives at a point. It is not safe for concurrent use.
func (f *Formula) Scalar(orders int) func(x float64) [Orders]float64 {
	t, point := f.tape(1, f.derivatives[:orders]...), []float64{0}
	return func(x float64) (values [Orders]float64) {
		point[0] = x
		t.run(point)
		for k, n := range f.derivatives[:orders] {
			values[k] = t.rows[n.id][0]
		}
		return values
	}
}

// A term is one of the parts that add up to the formula.
type term struct {
	node *node // must be on the tape
	add  func(sums *vec.Sums, t tape, n int)
}

func plainTerm(of *node, weight float64, add func(sums *vec.Sums, x []float64, weight float64)) term {
	return term{of, func(sums *vec.Sums, t tape, n int) { add(sums, t.rows[of.id][:n], weight) }}
}

// logisticTerm reuses the sum that came with the slope, if the tape has that.
func logisticTerm(slope *node, weight float64) term {
	return term{slope.x, func(sums *vec.Sums, t tape, n int) {
		own := &t.sums[slope.id]
		if t.rows[slope.id] == nil {
			*own = vec.Sums{}
			vec.LogisticDensity(own, nil, t.rows[slope.x.id][:n])
		}
		vec.AddScaled(sums[:], sums[:], own[:], weight)
	}}
}

// terms splits the formula into a sum, leaving out its constant. A sum of
// logarithms is then taken as the logarithm of a product.
func (f *Formula) terms() []term {
	weights := make([]float64, len(f.nodes))
	weights[f.derivatives[0].id] = 1
	var terms []term
	for _, n := range slices.Backward(f.nodes) {
		switch weight := weights[n.id]; {
		case weight == 0 || n.op == opConstant:
		case n.softMax != nil:
			weights[n.softMax.x.id] += weight / 2
			weights[n.softMax.y.id] += weight / 2
			terms = append(terms, logisticTerm(n.softMax.logisticSlope, -weight/2))
		case n.op == opAffine:
			weights[n.x.id] += float64(weight * n.a)
		case n.op == opAddScaled:
			weights[n.x.id] += weight
			weights[n.y.id] += float64(weight * n.a)
		case n.op == opLog && n.x.op == opAffine && n.x.sign >= nonNegative && n.x.b >= 1:
			terms = append(terms, plainTerm(n.x, weight, vec.AddLogs))
		default:
			terms = append(terms, plainTerm(n, weight, vec.AddTerms))
		}
	}
	return terms
}

// Summer returns a function that adds the formula's values at x, less a
// constant, to sums. Unless grad is nil, it sets grad to the derivatives. The
// function is not safe for concurrent use.
func (f *Formula) Summer() func(sums *vec.Sums, grad, x []float64) {
	terms, slope := f.terms(), f.derivatives[1]
	var wanted []*node
	for _, term := range terms {
		wanted = append(wanted, term.node)
	}
	without, with := f.tape(span, wanted...), f.tape(span, append(wanted, slope)...)
	return func(sums *vec.Sums, grad, x []float64) {
		t := with
		if grad == nil {
			t = without
		}
		for from := 0; from < len(x); from += span {
			n := min(span, len(x)-from)
			t.run(x[from:][:n])
			for _, term := range terms {
				term.add(sums, t, n)
			}
			if grad != nil {
				copy(grad[from:], t.rows[slope.id][:n])
			}
		}
	}
}
