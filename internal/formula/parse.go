package formula

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
)

// maxLength is the longest expression accepted, in bytes. It bounds the nesting too.
const maxLength = 2000

// Orders is the number of derivatives that a formula has, itself included.
const Orders = 4

// Formula is a function of x with its first three derivatives. It is immutable.
type Formula struct {
	nodes       []*node
	derivatives [Orders]*node
}

var constants = map[string]float64{"pi": math.Pi, "e": math.E}

// Parse reads an expression in x. An error gives the position of the fault.
func Parse(text string) (*Formula, error) {
	if len(text) > maxLength {
		return nil, fmt.Errorf("the expression has %d characters, and the limit is %d", len(text), maxLength)
	}
	if at := strings.Index(strings.ReplaceAll(text, "/*", "//"), "//"); at >= 0 { // the parser would skip it as a comment
		return nil, fmt.Errorf("position %d of %q: unknown operator %s", utf8.RuneCountInString(text[:at])+1, text, text[at:at+2])
	}
	g := &graph{known: map[definition]*node{}}
	g.variable()
	tree, err := parser.Parse(strings.NewReplacer("−", "-", "×", "*", "·", "*").Replace(text))
	var root *node
	if err == nil {
		root, err = g.build(tree.Node)
	}
	if fault, ok := errors.AsType[*file.Error](err); ok {
		return nil, fmt.Errorf("position %d of %q: %s", fault.From+1, text, fault.Message)
	} else if err != nil {
		return nil, fmt.Errorf("%q: %w", text, err)
	}
	f := &Formula{derivatives: [Orders]*node{root}}
	for k := 1; k < Orders; k++ {
		f.derivatives[k] = g.derive(f.derivatives[k-1])
	}
	f.nodes = g.nodes
	return f, nil
}

func faultAt(at ast.Node, format string, args ...any) error {
	return &file.Error{Location: at.Location(), Message: fmt.Sprintf(format, args...)}
}

func (g *graph) build(tree ast.Node) (*node, error) {
	switch t := tree.(type) {
	case *ast.IntegerNode:
		return g.constant(float64(t.Value)), nil
	case *ast.FloatNode:
		return g.constant(t.Value), nil
	case *ast.IdentifierNode:
		name := strings.ToLower(t.Value)
		if c, ok := constants[name]; ok {
			return g.constant(c), nil
		}
		if name == "x" {
			return g.variable(), nil
		}
		return nil, faultAt(t, "unknown name %s: the variable is x, and the constants are pi and e", t.Value)
	case *ast.UnaryNode:
		return g.call(t, t.Operator, &ast.IntegerNode{}, t.Node)
	case *ast.BinaryNode:
		return g.call(t, t.Operator, t.Left, t.Right)
	case *ast.BuiltinNode:
		return g.call(t, t.Name, t.Arguments...)
	case *ast.CallNode:
		if callee, ok := t.Callee.(*ast.IdentifierNode); ok {
			return g.call(callee, callee.Value, t.Arguments...)
		}
	}
	return nil, faultAt(tree, "this is not arithmetic on x")
}

func (g *graph) call(at ast.Node, name string, arguments ...ast.Node) (*node, error) {
	unary, binary := functions[strings.ToLower(name)], binaries[strings.ToLower(name)]
	switch {
	case unary == nil && binary == nil:
		known := slices.Concat(slices.Sorted(maps.Keys(functions)), slices.Sorted(maps.Keys(binaries)))
		return nil, faultAt(at, "unknown function or operator %s: choose from %s", name, strings.Join(known, " "))
	case unary != nil && len(arguments) != 1:
		return nil, faultAt(at, "%s takes one argument", name)
	case binary != nil && len(arguments) != 2:
		return nil, faultAt(at, "%s takes two arguments", name)
	}
	operands := make([]*node, len(arguments))
	for i, argument := range arguments {
		var err error
		if operands[i], err = g.build(argument); err != nil {
			return nil, err
		}
	}
	if unary != nil {
		return unary(g, operands[0]), nil
	}
	return binary(g, operands[0], operands[1]), nil
}
