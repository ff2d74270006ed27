package simplex

import (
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

// Distance returns the distance between two points, with the same bits as the vector code.
func (m Metric) Distance(x, y []float64) float64 {
	sum, y := 0.0, y[:len(x)]
	switch m {
	case Euclidean:
		for k := range x {
			d := x[k] - y[k]
			sum += float64(d * d)
		}
		return math.Sqrt(sum)
	case Manhattan:
		for k := range x {
			sum += math.Abs(x[k] - y[k])
		}
	case Chebyshev:
		for k := range x {
			sum = max(sum, math.Abs(x[k]-y[k]))
		}
	case Hamming:
		for k := range x {
			if x[k] != y[k] {
				sum++
			}
		}
	}
	return sum
}

// Costs gives the cost from each source to each sink in floating point. Every cost is below 2^1000.
type Costs struct {
	height, width int       // the sources, and the length of a padded row
	table         []float64 // every row of a matrix

	metric         Metric
	sources, sinks [][]float64
	blocks         []float64 // the sinks in blocks, once a whole row has been asked for
	scratch        []float64
}

// PointCosts returns the distances between two lists of points. It takes memory linear in their number.
func PointCosts(metric Metric, sources, sinks [][]float64) *Costs {
	return &Costs{height: len(sources), width: padded(len(sinks)), metric: metric, sources: sources, sinks: sinks}
}

// MatrixCosts returns the costs factor*matrix[i][j], for i in sources and j in sinks.
func MatrixCosts(matrix [][]float64, sources, sinks []int, factor float64) *Costs {
	c := &Costs{height: len(sources), width: padded(len(sinks))}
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
	if c.scratch == nil {
		c.scratch = make([]float64, c.width)
	}
	c.compute(c.scratch, source, 0)
	return c.scratch
}

// compute sets whole blocks of a source's row of distances, from the sink first on.
func (c *Costs) compute(blocks []float64, source, first int) {
	point := c.sources[source]
	if c.blocks == nil {
		c.blocks = make([]float64, c.width*len(point))
		for j, y := range c.sinks {
			block := c.blocks[j/lanes*lanes*len(y)+j%lanes:]
			for k, coordinate := range y {
				block[k*lanes] = coordinate
			}
		}
	}
	distances(c.metric, blocks, point, c.blocks[first*len(point):])
}

// At returns the cost from a source to a sink.
func (c *Costs) At(source, sink int) float64 {
	if c.table != nil {
		return c.table[source*c.width+sink]
	}
	return c.metric.Distance(c.sources[source], c.sinks[sink])
}
