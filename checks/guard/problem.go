package guard

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A Kind is a distance between probability measures.
type Kind string

// The distances.
const (
	KR Kind = "kr" // the supremum of μ(f) - ν(f) over 1-Lipschitz f with |f| <= 1
	W1 Kind = "w1" // the least cost of a coupling
)

// A Space is the form in which a distance takes its ground metric.
type Space string

// The spaces.
const (
	Line   Space = "line"   // points of the real line, under |x - y|
	Matrix Space = "matrix" // a square matrix of costs
)

// A Problem is two measures: weights A at points X and weights B at points Y of
// the line, or weights A and B on the rows and columns of Cost. Each list of
// weights is to be divided by its sum. Points are in any order and may repeat.
type Problem struct {
	Kind Kind        `json:"kind"`
	Cost [][]float64 `json:"cost,omitzero"`
	X    []float64   `json:"x,omitzero"`
	A    []float64   `json:"a"`
	Y    []float64   `json:"y,omitzero"`
	B    []float64   `json:"b"`
}

// String returns the problem as a request of the protocol.
func (p Problem) String() string {
	text, err := json.Marshal(p)
	if err != nil {
		return err.Error()
	}
	return string(text)
}

func (p Problem) space() Space {
	if p.Cost != nil {
		return Matrix
	}
	return Line
}

func (p Problem) clone() Problem {
	return Problem{p.Kind, cloneRows(p.Cost), slices.Clone(p.X), slices.Clone(p.A), slices.Clone(p.Y), slices.Clone(p.B)}
}

// lists returns every list of numbers in p, sharing its memory.
func (p Problem) lists() [][]float64 { return append([][]float64{p.X, p.A, p.Y, p.B}, p.Cost...) }

func (p Problem) atoms() int { return max(len(p.A), len(p.B)) }

// numbers counts the numbers in p.
func (p Problem) numbers() int {
	return len(p.X) + len(p.A) + len(p.Y) + len(p.B) + len(p.Cost)*len(p.Cost)
}

// wellFormed says why the protocol has no ruling on p, if it has none.
func (p Problem) wellFormed() error {
	negative := func(xs []float64) bool { return slices.ContainsFunc(xs, func(x float64) bool { return x < 0 }) }
	switch {
	case p.Kind != KR && p.Kind != W1:
		return fmt.Errorf("unknown kind %q: choose kr or w1", p.Kind)
	case p.A == nil || p.B == nil:
		return errors.New(`it needs weights "a" and "b"`)
	case (p.Cost != nil) == (p.X != nil) || (p.X != nil) != (p.Y != nil):
		return errors.New(`it needs either "x" and "y", or "cost"`)
	case slices.ContainsFunc(p.Cost, func(row []float64) bool { return len(row) != len(p.Cost) }):
		return errors.New("the cost matrix is not square")
	case negative(p.A) || negative(p.B) || slices.ContainsFunc(p.Cost, negative):
		return errors.New("a weight or cost is negative")
	}
	return nil
}

// defect says why p must be refused, or is empty.
func (p Problem) defect() string {
	n, m := len(p.X), len(p.Y)
	if p.space() == Matrix {
		n, m = len(p.Cost), len(p.Cost)
	}
	switch {
	case len(p.A) != n || len(p.B) != m:
		return "mismatched lengths"
	case n == 0 || m == 0:
		return "no atoms"
	case floats.Sum(p.A) == 0 || floats.Sum(p.B) == 0:
		return "zero mass"
	}
	return ""
}

// cost is that of moving a unit from atom i of A to atom j of B.
func (p Problem) cost(i, j int) float64 {
	if p.space() == Matrix {
		return p.capped(p.Cost[i][j])
	}
	return p.capped(math.Abs(p.X[i] - p.Y[j]))
}

// capped applies the lemma that KR is W1 under min(ρ, 2).
func (p Problem) capped(distance float64) float64 {
	if p.Kind == KR {
		return min(distance, 2)
	}
	return distance
}

// width is the span of the points on the line, or the largest cost.
func (p Problem) width() float64 {
	if p.space() == Matrix {
		return floats.Max(slices.Concat(p.Cost...))
	}
	points := slices.Concat(p.X, p.Y)
	return floats.Max(points) - floats.Min(points)
}

// ambiguousIfNoMetric reports whether the optimum of the cost differs from that of the cost capped at 2, for all we know.
func (p Problem) ambiguousIfNoMetric() bool { return p.Kind == KR && p.width() > 2 }

// A precision is the arithmetic that a distance is assumed to use, and the error allowed to it.
type precision struct {
	bits      int // of the significand, after the point
	tolerance float64
}

var (
	double = precision{52, 1e-9}
	single = precision{23, 1e-4}
)

// rounding is the relative error that sums over the atoms of p may gather.
func (c precision) rounding(p Problem) float64 {
	return math.Ldexp(4*float64(len(p.A)+len(p.B)), -c.bits)
}

// reach is the most that a unit of mass misplaced by rounding can cost. KR's dual
// also charges for mass that rounding makes or destroys, however near the points are.
func (c precision) reach(p Problem) float64 {
	if p.Kind == KR && !c.exact(p) {
		return max(p.width(), 2)
	}
	return p.width()
}

// allowance is the largest error accepted in the value of p. On the line, a
// rounding of the weights may move that much mass across the whole support.
func (c precision) allowance(p Problem, value float64) float64 {
	if p.space() == Line {
		return c.tolerance*value + c.rounding(p)*c.reach(p)
	}
	return c.tolerance * value
}

// fair reports whether a sound method can be held to the allowance on p. A matrix
// gets nothing for rounding, so either dividing the weights by their sums must
// be exact, or the answer must be too large for it to matter.
func (c precision) fair(p Problem, t truth) bool {
	if p.space() == Line || t.defect != "" {
		return true
	}
	if !t.metric && p.ambiguousIfNoMetric() {
		return false
	}
	return c.exact(p) || c.rounding(p)*p.capped(c.reach(p)) <= c.tolerance*t.value
}

// exact reports whether both measures are normalised without rounding.
func (c precision) exact(p Problem) bool { return c.dividesExactly(p.A) && c.dividesExactly(p.B) }

// dividesExactly reports whether the weights are integers whose sum is a power of two within the precision.
func (c precision) dividesExactly(weights []float64) bool {
	fraction, exponent := math.Frexp(floats.Sum(weights))
	return fraction == 0.5 && exponent <= c.bits && !slices.ContainsFunc(weights, func(w float64) bool { return w != math.Trunc(w) })
}

// round returns p with every number representable in the precision.
func (c precision) round(p Problem) Problem {
	if c.bits == double.bits {
		return p
	}
	p = p.clone()
	for _, list := range p.lists() {
		for i, x := range list {
			list[i] = float64(float32(x))
		}
	}
	return p
}
