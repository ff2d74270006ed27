package simplex

import (
	"context"
	"fmt"
	"math"
	"slices"
)

// A Metric is a distance between points with coordinates.
type Metric int

// The metrics.
const (
	Euclidean Metric = iota
	Manhattan
	Chebyshev
	Hamming
)

// MetricNamed returns the metric with this name, in lower case.
func MetricNamed(name string) (Metric, error) {
	if m := slices.Index([]string{"euclidean", "manhattan", "chebyshev", "hamming"}, name); m >= 0 {
		return Metric(m), nil
	}
	return 0, fmt.Errorf("unknown metric %q: use euclidean, manhattan, chebyshev or hamming", name)
}

// Costs gives the cost from each source to each sink in floating point. Every cost is below 2^1000.
type Costs struct {
	width int       // of a padded row
	table []float64 // every row, or nil if they are computed when needed

	metric  Metric
	sources [][]float64
	sinks   []float64 // in blocks
	scratch []float64
}

// PointCosts returns the distances between two lists of points. It takes memory linear in their number.
func PointCosts(metric Metric, sources, sinks [][]float64) *Costs {
	c := &Costs{width: padded(len(sinks)), metric: metric, sources: sources}
	if len(sinks) == 0 {
		return c
	}
	dim := len(sinks[0])
	c.sinks, c.scratch = make([]float64, c.width*dim), make([]float64, c.width)
	for j, y := range sinks {
		for k, coordinate := range y {
			c.sinks[blocked(j, dim)+k*lanes] = coordinate
		}
	}
	return c
}

// MatrixCosts returns the costs factor*matrix[i][j], for i in sources and j in sinks.
func MatrixCosts(matrix [][]float64, sources, sinks []int, factor float64) *Costs {
	c := &Costs{width: padded(len(sinks))}
	c.table = make([]float64, len(sources)*c.width)
	for s, i := range sources {
		row, from := c.row(s), matrix[i]
		for t, j := range sinks {
			row[t] = factor * from[j]
		}
	}
	return c
}

// row returns the padded row of a source. The next call may overwrite it.
func (c *Costs) row(source int) []float64 {
	if c.table != nil {
		return c.table[source*c.width:][:c.width]
	}
	distances(c.metric, c.scratch, c.sources[source], c.sinks)
	return c.scratch
}

// At returns the cost from a source to a sink.
func (c *Costs) At(source, sink int) float64 {
	if c.table != nil {
		return c.table[source*c.width+sink]
	}
	point := c.sources[source]
	return distance(c.metric, point, c.sinks[blocked(sink, len(point)):])
}

// Detours calls visit(i, j) for each j < i such that, for some third index k,
//
//	matrix[i][k] + matrix[j][k] < factor * matrix[i][j] + margin
//
// in floating point, until visit returns an error. It takes cubic time, in vector code.
func Detours(ctx context.Context, matrix [][]float64, factor, margin float64, visit func(i, j int) error) error {
	// A band of rows stays in the cache while the others pass by. Infinities hide the padding, and k = i or j.
	const band = 16
	width := padded(len(matrix))
	rows := slices.Collect(slices.Chunk(slices.Repeat([]float64{math.Inf(1)}, (band+1)*width), max(width, 1)))
	load := func(row []float64, i int) {
		copy(row, matrix[i])
		row[i] = math.Inf(1)
	}
	for start := 0; start < len(matrix); start += band {
		if err := ctx.Err(); err != nil {
			return err
		}
		end := min(start+band, len(matrix))
		for i := start; i < end; i++ {
			load(rows[i-start], i)
		}
		for j := range end {
			load(rows[band], j)
			for i := max(start, j+1); i < end; i++ {
				if leastSum(rows[i-start], rows[band]) < float64(factor*matrix[i][j])+margin {
					if err := visit(i, j); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}
