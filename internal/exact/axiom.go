package exact

import "fmt"

// An Axiom is one of the conditions for a matrix to be a metric.
type Axiom int

// The axioms.
const (
	NonNegative Axiom = iota
	Positive
	ZeroDiagonal
	Symmetric
	Triangle
)

// A MetricError says why a matrix is not a metric. Indices count from 0.
type MetricError struct {
	Axiom Axiom
	I, J  int // the row and the column of the entry at fault
	Via   int // for the triangle inequality, the point through which the way is shorter
}

func (e *MetricError) Error() string { return e.From(0) }

// From returns the message, with rows and columns counted from first.
func (e *MetricError) From(first int) string {
	i, j, via := e.I+first, e.J+first, e.Via+first
	return "not a metric: " + [...]string{
		NonNegative:  fmt.Sprintf("the distance (%d, %d) is negative or not finite", i, j),
		Positive:     fmt.Sprintf("the distance (%d, %d) between distinct points is not positive", i, j),
		ZeroDiagonal: fmt.Sprintf("the diagonal entry (%d, %d) is not zero", i, j),
		Symmetric:    fmt.Sprintf("the distances (%d, %d) and (%d, %d) are not symmetric", i, j, j, i),
		Triangle: fmt.Sprintf("the triangle inequality fails: the distance (%d, %d) exceeds (%d, %d) plus (%d, %d)",
			i, j, i, via, via, j),
	}[e.Axiom]
}
