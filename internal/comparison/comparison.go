// Package comparison finds the distance between the distributions in two users'
// files, for the numbers as they were typed. It joins the readers of package
// table to the solvers, and returns the evidence as a [witness.Proof].
package comparison

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/internal/exact"
	"github.com/mixbound/mixbound/internal/table"
	"github.com/mixbound/mixbound/internal/witness"
	"github.com/mixbound/mixbound/numeric/distance"
	"github.com/mixbound/mixbound/oracle"
	"github.com/mixbound/mixbound/oracle/certificate"
)

// The limits on the points of one file, or of the matrix. In float64, the line
// and TV have only the limit of a table.
const (
	maxCloud       = 200_000
	maxMatrix      = 5000
	maxExactLine   = 1_000_000 // and for TV
	maxExactCloud  = 50_000
	maxExactMatrix = 2000
)

// A Comparison asks for one distance between two distributions.
type Comparison struct {
	Kind distance.Kind
	// Metric is empty if there is a matrix.
	Metric distance.Metric
	Sides  [2]*table.Distribution

	matrix     *table.Matrix
	matrixFile string
	points     [2][]int // of the matrix, for each weight
}

// Files holds the two tables, and how to take them.
type Files struct {
	Tables  [2]*table.Table
	Columns [2]table.Selection
	// Exactly refuses tables past the limits of exact arithmetic at once, before their numbers are read.
	Exactly bool
}

// Clouds compares two tables of points under a named metric.
func Clouds(kind distance.Kind, metric distance.Metric, files Files) (*Comparison, error) {
	c := &Comparison{Kind: kind, Metric: metric}
	for i, t := range files.Tables {
		if err := c.admit(t.File, t.Rows(), t.Dimension(files.Columns[i]), files.Exactly); err != nil {
			return nil, err
		}
	}
	for i, t := range files.Tables {
		var err error
		if c.Sides[i], err = t.Distribution(files.Columns[i]); err != nil {
			return nil, err
		}
	}
	return c, c.Sides[1].Align(c.Sides[0])
}

// Histograms compares two tables of weights on the points of a distance matrix.
func Histograms(kind distance.Kind, matrix *table.Table, files Files) (c *Comparison, err error) {
	c = &Comparison{Kind: kind, matrixFile: matrix.File}
	if c.admit(matrix.File, matrix.Rows()-1, 0, files.Exactly) != nil { // the first row may be a header
		return nil, c.admit(matrix.File, matrix.Rows(), 0, files.Exactly)
	}
	if c.matrix, err = matrix.Matrix(); err != nil {
		return nil, err
	}
	for i, t := range files.Tables {
		if c.Sides[i], c.points[i], err = t.On(c.matrix, files.Columns[i]); err != nil {
			return nil, err
		}
	}
	return c, c.within(false)
}

// admit refuses a file that is past the limits of float64, or of exact arithmetic.
func (c *Comparison) admit(file string, points, dimension int, exactly bool) error {
	limit, exactLimit, scope := maxCloud, maxExactCloud, "off the line"
	if c.matrixFile != "" {
		limit, exactLimit, scope = maxMatrix, maxExactMatrix, "for a matrix"
	} else if c.Kind == distance.TV || dimension <= 1 && c.Metric != distance.Hamming {
		limit, exactLimit, scope = table.MaxRows, maxExactLine, "a file"
	}
	if exactly {
		limit, scope = exactLimit, scope+" in exact arithmetic"
	}
	if points > limit {
		return fmt.Errorf("%s: %d points are more than the limit of %d %s", file, points, limit, scope)
	}
	return nil
}

// within is admit for the whole comparison.
func (c *Comparison) within(exactly bool) error {
	if c.matrix != nil {
		return c.admit(c.matrixFile, len(c.matrix.Entries), 0, exactly)
	}
	a, b := c.Sides[0], c.Sides[1]
	return cmp.Or(c.admit(a.File, a.Len(), a.Dimension, exactly), c.admit(b.File, b.Len(), b.Dimension, exactly))
}

// Exact returns the distance, or where it may be irrational an enclosure, with checked evidence.
func (c *Comparison) Exact(ctx context.Context) (*witness.Proof, error) {
	if err := c.within(true); err != nil {
		return nil, err
	}
	p := c.problem()
	if c.matrix != nil {
		s, err := oracle.Histograms(ctx, c.Kind, p.Matrix, p.Sides[0].Weights, p.Sides[1].Weights)
		if err != nil {
			return nil, c.locate(err)
		}
		return &witness.Proof{Problem: p, Low: s.Value, High: s.Value, Witness: s.Witness()}, nil
	}
	e, err := oracle.Clouds(ctx, c.Kind, c.Metric, oracle.Cloud(p.Sides[0]), oracle.Cloud(p.Sides[1]))
	if err != nil {
		return nil, err
	}
	return witness.Enclosed(p, e.Low, e.High, e.Witness), nil
}

// Certified returns checked evidence that encloses the distance to a relative 1e-9.
// It accepts what Float accepts, such as a matrix that is a metric only up to rounding.
func (c *Comparison) Certified(ctx context.Context) (*witness.Proof, error) {
	if c.matrix == nil {
		if p := c.certifiedInFloats(ctx); p != nil {
			return p, nil
		}
		return c.Exact(ctx)
	}
	if err := c.within(true); err != nil {
		return nil, err
	}
	p, err := c.Exact(ctx)
	if _, ok := errors.AsType[*distance.MetricError](err); !ok {
		return p, err
	}
	if _, err := c.floatMatrix(ctx); err != nil {
		return nil, err
	}
	return c.nearlyMetric(ctx)
}

// certifiedInFloats returns the float64 solver's own evidence, if that is good enough.
// On the line exact evidence costs no more.
func (c *Comparison) certifiedInFloats(ctx context.Context) *witness.Proof {
	if c.Sides[0].Dimension == 1 || c.Kind == distance.TV {
		return nil
	}
	r := c.round()
	s, err := distance.Solve(ctx, c.Kind, c.Metric, r[0].cloud(), r[1].cloud())
	if err != nil {
		return nil
	}
	p, _ := witness.Prove(c.problem(), s.Witness()) // nil if it is too wide
	return p
}

// nearlyMetric solves exactly on a matrix that has passed as a metric in float64.
func (c *Comparison) nearlyMetric(ctx context.Context) (*witness.Proof, error) {
	p := c.problem()
	rho := c.matrix.Rats()
	for i, row := range rho {
		for j := range i {
			least := slices.MinFunc([]*big.Rat{row[j], rho[j][i]}, (*big.Rat).Cmp)
			row[j], rho[j][i] = least, least
		}
	}
	ground, err := exact.Matrix(rho)
	if err != nil {
		return nil, err
	}
	pair, err := exact.Normalised(p.Sides[0].Weights, len(rho), p.Sides[1].Weights, len(rho), false)
	if err != nil {
		return nil, err
	}
	var w certificate.Witness
	if _, w, err = ground.Solve(ctx, c.Kind, pair); err != nil {
		return nil, err
	}
	return witness.Prove(p, w)
}

// problem returns the exact numbers.
func (c *Comparison) problem() witness.Problem {
	p := witness.Problem{Kind: c.Kind, Metric: c.Metric}
	if c.matrix != nil {
		p.Matrix = c.matrix.Rats()
	}
	for i, side := range c.Sides {
		if c.matrix != nil {
			p.Sides[i].Weights = c.histogram(i)
		} else {
			p.Sides[i] = witness.Side{Points: rows(table.Rats(side.Coordinates), side.Dimension), Weights: table.Rats(side.Weights)}
		}
	}
	return p
}

// histogram returns one side's weight at each point of the matrix.
func (c *Comparison) histogram(side int) []*big.Rat {
	weights := make([]*big.Rat, len(c.matrix.Entries))
	for i := range weights {
		weights[i] = new(big.Rat)
	}
	for i, point := range c.points[side] {
		weights[point].Add(weights[point], c.Sides[side].Weights[i].Rat())
	}
	return weights
}

// locate gives the file and the line of a matrix's fault.
func (c *Comparison) locate(err error) error {
	if fault, ok := errors.AsType[*distance.MetricError](err); ok {
		return metricFault{fmt.Sprintf("%s: %s, counting from 1", c.matrix.Where(fault.I), fault.From(1)), fault}
	}
	return err
}

type metricFault struct {
	message string
	cause   error
}

func (f metricFault) Error() string { return f.message }
func (f metricFault) Unwrap() error { return f.cause }

func rows[T any](flat []T, width int) [][]T {
	return slices.AppendSeq(make([][]T, 0, len(flat)/width), slices.Chunk(flat, width))
}
