package formula

import "math"

// functions lists the functions of one argument.
var functions = map[string]func(g *graph, x *node) *node{
	"exp":   (*graph).exp,
	"log":   (*graph).log,
	"ln":    (*graph).log,
	"log1p": func(g *graph, x *node) *node { return g.log(g.affine(x, 1, 1)) },
	"sqrt":  (*graph).sqrt,
	"abs":   (*graph).abs,
	"cosh":  func(g *graph, x *node) *node { return g.scale(g.add(g.exp(x), g.exp(g.scale(x, -1))), 0.5) },
	"sinh":  func(g *graph, x *node) *node { return g.scale(g.sub(g.exp(x), g.exp(g.scale(x, -1))), 0.5) },
	"tanh":  func(g *graph, x *node) *node { return g.logisticSlope(g.scale(x, -2)) },
	"sin":   (*graph).sin,
	"cos":   func(g *graph, x *node) *node { return g.sin(g.affine(x, 1, math.Pi/2)) },
	"atan":  (*graph).atan,
	"erfc":  (*graph).erfc,
	"erf":   func(g *graph, x *node) *node { return g.affine(g.erfc(g.scale(x, -1)), 1, -1) },
}

// binaries lists the operators, and the functions of two arguments.
var binaries = map[string]func(g *graph, x, y *node) *node{
	"+": (*graph).add, "-": (*graph).sub, "*": (*graph).mul, "/": (*graph).div,
	"^": (*graph).pow, "**": (*graph).pow, "pow": (*graph).pow,
	"max": (*graph).max,
	"min": func(g *graph, x, y *node) *node { return g.scale(g.max(g.scale(x, -1), g.scale(y, -1)), -1) },
}

var opSin, opAtan, opErfc = scalarOperation(math.Sin), scalarOperation(math.Atan), scalarOperation(math.Erfc)

// apply returns op(x), whose derivative with respect to x is slope.
func (g *graph) apply(op *operation, x *node, s sign, slope func() *node) *node {
	return g.node(definition{op: op, x: x}, s, g.chain(x, slope))
}

func (g *graph) exp(x *node) *node {
	return g.apply(opExp, x, positive, func() *node { return g.exp(x) })
}

func (g *graph) sqrt(x *node) *node {
	return g.node(definition{op: opSqrt, x: x}, max(x.sign, nonNegative), func() *node { return g.div(g.scale(g.derive(x), 0.5), g.sqrt(x)) })
}

func (g *graph) sin(x *node) *node {
	return g.apply(opSin, x, anySign, func() *node { return g.sin(g.affine(x, 1, math.Pi/2)) })
}

func (g *graph) atan(x *node) *node {
	return g.apply(opAtan, x, anySign, func() *node { return g.reciprocal(g.affine(g.mul(x, x), 1, 1)) })
}

func (g *graph) erfc(x *node) *node {
	return g.apply(opErfc, x, nonNegative, func() *node { return g.scale(g.exp(g.scale(g.mul(x, x), -1)), -2/math.SqrtPi) })
}

func (g *graph) reciprocal(x *node) *node { return g.div(g.constant(1), x) }

// between returns y + weight·(x − y).
func (g *graph) between(y, x, weight *node) *node { return g.add(y, g.mul(weight, g.sub(x, y))) }

func (g *graph) max(x, y *node) *node {
	return g.node(definition{op: opMax, x: x, y: y}, max(x.sign, y.sign), func() *node {
		return g.between(g.derive(y), g.derive(x), g.apply(opStep, g.sub(x, y), nonNegative, g.zero))
	})
}

func (g *graph) abs(x *node) *node {
	n := g.max(x, g.scale(x, -1))
	n.sign = max(n.sign, nonNegative)
	return g.withSlope(n, x, func() *node { return g.affine(g.apply(opStep, x, nonNegative, g.zero), 2, -1) })
}

// logisticSlope returns −tanh(x/2), the derivative of the logistic log density.
func (g *graph) logisticSlope(x *node) *node {
	return g.apply(opLogistic, x, anySign, func() *node {
		n := g.logisticSlope(x)
		return g.affine(g.mul(n, n), 0.5, -0.5)
	})
}

// mostSquarings bounds the powers that are computed by multiplying.
const mostSquarings = 30

func (g *graph) pow(x, y *node) *node {
	if y.op != opConstant {
		return g.exp(g.mul(y, g.log(x)))
	}
	var n *node
	switch c := y.a; {
	case c == 0:
		return g.constant(1)
	case c == 1:
		return x
	case c == 0.5:
		return g.sqrt(x)
	case 2*c != math.Trunc(2*c) || math.Abs(c) > 1<<mostSquarings:
		n = g.exp(g.scale(g.log(x), c))
	case c < 0:
		n = g.reciprocal(g.pow(x, g.constant(-c)))
	case c != math.Trunc(c):
		n = g.mul(g.sqrt(x), g.pow(x, g.constant(c-0.5)))
	case math.Mod(c, 2) == 0:
		root := g.pow(x, g.constant(c/2))
		n = g.mul(root, root)
	default:
		n = g.mul(x, g.pow(x, g.constant(c-1)))
	}
	return g.withSlope(n, x, func() *node { return g.scale(g.pow(x, g.constant(y.a-1)), y.a) })
}

// log takes the logarithm inside whatever is built from exponentials.
func (g *graph) log(n *node) *node {
	if n.log == nil {
		n.log = g.expandLog(n)
	}
	return n.log
}

func (g *graph) expandLog(n *node) *node {
	scaled := func(x *node) *node { return g.add(g.log(x), g.log(g.constant(n.a))) }
	switch {
	case n.op == opExp:
		return n.x
	case n.op == opSqrt:
		return g.scale(g.log(n.x), 0.5)
	case n.op == opMul && max(n.x.sign, n.y.sign) == positive:
		return g.add(g.log(n.x), g.log(n.y))
	case n.op == opDiv && max(n.x.sign, n.y.sign) == positive:
		return g.sub(g.log(n.x), g.log(n.y))
	case n.op == opAffine && n.a > 0 && n.b == 0:
		return scaled(n.x)
	case n.op == opAffine && n.sign == positive:
		return g.logAddExp(scaled(n.x), g.log(g.constant(n.b)))
	case n.op == opAddScaled && n.sign == positive:
		return g.logAddExp(g.log(n.x), scaled(n.y))
	}
	return g.plainLog(n)
}

func (g *graph) plainLog(x *node) *node {
	return g.node(definition{op: opLog, x: x}, anySign, func() *node { return g.div(g.derive(x), x) })
}

// logAddExp returns log(exp(x) + exp(y)).
func (g *graph) logAddExp(x, y *node) *node {
	gap := g.sub(x, y)
	n := g.add(g.max(x, y), g.plainLog(g.affine(g.exp(g.scale(g.abs(gap), -1)), 1, 1)))
	n.rule = func() *node { return g.between(g.derive(y), g.derive(x), g.affine(g.logisticSlope(gap), -0.5, 0.5)) }
	if gap.polynomial && gap.op != opConstant {
		n.softMax = &softMax{x, y, g.logisticSlope(gap)}
	}
	return n
}
