// Package formula turns an expression in x into a graph of vector primitives,
// differentiates the graph, and evaluates it a vector at a time.
//
// Equal subexpressions are one node, so a function and its derivative share
// their work. Logarithms of exponentials are taken symbolically, so that
// log(exp(a) + exp(b)) and its like neither overflow nor underflow.
package formula

import (
	"math"

	"github.com/mixbound/mixbound/internal/vec"
)

// An operation sets dst from its operands x and y and its constants a and b.
type operation struct {
	run func(dst, x, y []float64, a, b float64)
}

func unaryOperation(f func(dst, x []float64)) *operation {
	return &operation{func(dst, x, _ []float64, _, _ float64) { f(dst, x) }}
}

func binaryOperation(f func(dst, x, y []float64)) *operation {
	return &operation{func(dst, x, y []float64, _, _ float64) { f(dst, x, y) }}
}

// scalarOperation applies a function for which there is no vector primitive.
func scalarOperation(f func(float64) float64) *operation {
	return unaryOperation(func(dst, x []float64) {
		for i, v := range x {
			dst[i] = f(v)
		}
	})
}

var (
	opVariable, opConstant = &operation{}, &operation{}

	opAffine    = &operation{func(dst, x, _ []float64, a, b float64) { vec.Affine(dst, x, a, b) }}
	opAddScaled = &operation{func(dst, x, y []float64, a, _ float64) { vec.AddScaled(dst, x, y, a) }}

	opMul, opDiv, opMax  = binaryOperation(vec.Mul), binaryOperation(vec.Div), binaryOperation(vec.Max)
	opSqrt, opExp, opLog = unaryOperation(vec.Sqrt), unaryOperation(vec.Exp), unaryOperation(vec.Log)

	opLogistic = unaryOperation(func(dst, x []float64) { vec.LogisticDensity(new(vec.Sums), dst, x) })

	// opStep is 1 from 0 on, and 0 before.
	opStep = unaryOperation(func(dst, x []float64) {
		for i, v := range x {
			dst[i] = float64(int64(^math.Float64bits(v) >> 63))
		}
	})
)

// A definition says what a node computes.
type definition struct {
	op   *operation
	x, y *node
	a, b float64
}

// sign is what the form of a node says about its values.
type sign int

const (
	anySign sign = iota
	nonNegative
	positive
)

type node struct {
	definition
	id         int // operands have smaller ones
	sign       sign
	polynomial bool
	softMax    *softMax
	// rule builds the derivative. It and the logarithm are built at most once.
	rule       func() *node
	slope, log *node
}

// A softMax says that a node is log(exp(x) + exp(y)). That equals
// (x + y − L(x − y))/2, where L is the logistic log density, whose sums have a
// fast primitive. The form is used only for a polynomial x − y, which cannot
// grow so large near the mass that the terms cancel.
type softMax struct{ x, y, logisticSlope *node }

func (n *node) is(c float64) bool { return n.op == opConstant && n.a == c }

type graph struct {
	known map[definition]*node
	nodes []*node
}

// node returns the node with a definition, or its value if that is constant.
func (g *graph) node(d definition, s sign, rule func() *node) *node {
	if d.x != nil && d.x.op == opConstant && (d.y == nil || d.y.op == opConstant) {
		value, y := []float64{d.x.a}, []float64{0}
		if d.y != nil {
			y[0] = d.y.a
		}
		d.op.run(value, value, y, d.a, d.b)
		return g.constant(value[0])
	}
	n, ok := g.known[d]
	if !ok {
		n = &node{definition: d, id: len(g.nodes), sign: s, rule: rule}
		ring := d.op == opAffine || d.op == opAddScaled || d.op == opMul
		n.polynomial = d.x == nil || ring && d.x.polynomial && (d.y == nil || d.y.polynomial)
		g.known[d], g.nodes = n, append(g.nodes, n)
	}
	return n
}

func (g *graph) derive(n *node) *node {
	if n.slope == nil {
		n.slope = n.rule()
	}
	return n.slope
}

// withSlope gives n = f(u) the derivative f′(u)·u′, in place of the one that
// follows from its parts, which may overflow or be 0/0 where f′ is sound.
func (g *graph) withSlope(n, u *node, slope func() *node) *node {
	if n.id > u.id && n.op != opConstant { // an older node may be a part of u
		n.rule = g.chain(u, slope)
	}
	return n
}

func (g *graph) chain(u *node, slope func() *node) func() *node {
	return func() *node { return g.mul(slope(), g.derive(u)) }
}

func (g *graph) zero() *node { return g.constant(0) }

func (g *graph) constant(c float64) *node {
	s := anySign
	if c > 0 {
		s = positive
	}
	return g.node(definition{op: opConstant, a: c}, s, g.zero)
}

func (g *graph) variable() *node {
	return g.node(definition{op: opVariable}, anySign, func() *node { return g.constant(1) })
}

// affine returns a·x + b.
func (g *graph) affine(x *node, a, b float64) *node {
	switch {
	case a == 0:
		return g.constant(b)
	case a == 1 && b == 0:
		return x
	case x.op == opAffine:
		return g.affine(x.x, a*x.a, float64(a*x.b)+b)
	}
	s := anySign
	if a > 0 && b >= 0 {
		s = x.sign
	}
	return g.node(definition{op: opAffine, x: x, a: a, b: b}, s, func() *node { return g.scale(g.derive(x), a) })
}

func (g *graph) scale(x *node, a float64) *node { return g.affine(x, a, 0) }

// addScaled returns x + a·y.
func (g *graph) addScaled(x, y *node, a float64) *node {
	switch {
	case y.op == opConstant:
		return g.affine(x, 1, a*y.a)
	case x.op == opConstant:
		return g.affine(y, a, x.a)
	case y.op == opAffine && y.b == 0:
		return g.addScaled(x, y.x, a*y.a)
	}
	s := anySign
	if a > 0 {
		s = min(x.sign, y.sign)
	}
	return g.node(definition{op: opAddScaled, x: x, y: y, a: a}, s, func() *node { return g.addScaled(g.derive(x), g.derive(y), a) })
}

func (g *graph) add(x, y *node) *node { return g.addScaled(x, y, 1) }
func (g *graph) sub(x, y *node) *node { return g.addScaled(x, y, -1) }

func (g *graph) mul(x, y *node) *node {
	switch {
	case x.op == opConstant:
		return g.scale(y, x.a)
	case y.op == opConstant:
		return g.scale(x, y.a)
	}
	s := min(x.sign, y.sign)
	if x == y {
		s = max(s, nonNegative)
	}
	return g.node(definition{op: opMul, x: x, y: y}, s, func() *node { return g.add(g.mul(g.derive(x), y), g.mul(x, g.derive(y))) })
}

func (g *graph) div(x, y *node) *node {
	switch {
	case y.op == opConstant:
		return g.scale(x, 1/y.a)
	case x.is(0):
		return x
	}
	return g.node(definition{op: opDiv, x: x, y: y}, min(x.sign, y.sign), func() *node {
		return g.div(g.sub(g.derive(x), g.mul(g.div(x, y), g.derive(y))), y)
	})
}
