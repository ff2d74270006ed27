package simplex

import (
	"math"
	"math/bits"
	"sync"
)

// A store keeps rows of costs from one pricing to the next, in a fixed amount of memory.
// Where few sinks are within reach of a source, it keeps only those.
type store struct {
	rows  []storedRow
	costs []float64 // the unused part of the current chunk
	sinks []int32
	taken []*chunk
}

// A storedRow is padded with infinite costs. The zero storedRow has to be computed each time.
type storedRow struct {
	costs []float64
	sinks []int32 // of each cost; nil for a whole row
}

const (
	chunkSize = 1 << 16
	maxChunks = 64 // 48 MiB
)

type chunk struct {
	costs [chunkSize]float64
	sinks [chunkSize]int32
}

var chunks = sync.Pool{New: func() any { return new(chunk) }}

// fill stores as many rows as fit. Arcs that cost reach or more may be left out.
func (s *store) fill(c *Costs, sources int, reach float64) {
	s.rows = make([]storedRow, sources)
	if c.table != nil {
		return
	}
	sieve := newSieve(c, reach)
	for i, x := range c.sources {
		masks, count := sieve.near(x)
		if masks == nil || 4*count > len(c.sinks) {
			if !s.take(i, c.width) {
				return
			}
			copy(s.rows[i].costs, c.row(i))
			s.rows[i].sinks = nil
			continue
		}
		if !s.take(i, padded(count)) {
			return
		}
		row, k := s.rows[i], 0
		for block, mask := range masks {
			for ; mask != 0; mask, k = mask&(mask-1), k+1 {
				j := 32*block + bits.TrailingZeros32(mask)
				row.costs[k], row.sinks[k] = c.metric.Distance(x, c.sinks[j]), int32(j)
			}
		}
		for ; k < len(row.costs); k++ {
			row.costs[k], row.sinks[k] = math.Inf(1), 0
		}
	}
}

// take finds room for a row, and reports whether there was any.
func (s *store) take(source, n int) bool {
	if s.costs == nil || len(s.costs) < n {
		if len(s.taken) == maxChunks || n > chunkSize {
			return false
		}
		c := chunks.Get().(*chunk)
		s.taken, s.costs, s.sinks = append(s.taken, c), c.costs[:], c.sinks[:]
	}
	s.rows[source] = storedRow{s.costs[:n], s.sinks[:n]}
	s.costs, s.sinks = s.costs[n:], s.sinks[n:]
	return true
}

func (s *store) release() {
	for _, c := range s.taken {
		chunks.Put(c)
	}
	*s = store{}
}

// A sieve finds the sinks that may be within reach of a point, from |x|² + |y|² - 2 x·y in float32.
// The squares are shrunk by more than the sum can err, so no such sink is missed.
// It serves the metrics that are at least the Euclidean one; for the others it is nil.
type sieve struct {
	centre  []float64
	scale   float64
	columns []float32 // for each 32 sinks: each coordinate, and then the square
	weights []float32
	masks   []uint32
}

func newSieve(c *Costs, reach float64) *sieve {
	m, dim := len(c.sinks), len(c.sinks[0])
	if (c.metric != Euclidean && c.metric != Manhattan) || dim > 1000 {
		return nil
	}
	s := &sieve{centre: make([]float64, dim), scale: 1 / reach, weights: make([]float32, dim+1), masks: make([]uint32, (m+31)/32)}
	for k := range dim {
		a, b := c.sinks[0][k], c.sinks[m/2][k]
		s.centre[k] = max(min(a, b), min(max(a, b), c.sinks[m-1][k])) // the median of three
	}
	s.columns = make([]float32, 32*len(s.masks)*(dim+1))
	for j := range 32 * len(s.masks) {
		column := s.columns[j/32*32*(dim+1)+j%32:]
		column[32*dim] = float32(math.Inf(1))
		if j < m {
			column[32*dim] = s.place(c.sinks[j])
			for k, y := range s.weights[:dim] {
				column[32*k] = -2 * y
			}
		}
	}
	s.weights[dim] = 1
	return s
}

// place puts a point's coordinates in s.weights, and returns its shrunk square.
// A point too far out for float32 is given the square -Inf, which puts it near to everything.
func (s *sieve) place(x []float64) float32 {
	square, centre, weights := 0.0, s.centre[:len(x)], s.weights[:len(x)]
	for k := range x {
		z := (x[k] - centre[k]) * s.scale
		weights[k] = float32(z)
		square += float64(z * z)
	}
	if !(square < 1e30) {
		clear(weights)
		return float32(math.Inf(-1))
	}
	return float32(square * (1 - float64(float64(len(x)+8)*0x1p-22)))
}

// near returns a bit for each sink, and the number that are set. The next call overwrites them.
func (s *sieve) near(x []float64) (masks []uint32, count int) {
	if s == nil {
		return nil, 0
	}
	screen(s.masks, s.weights, s.columns, 1.001-s.place(x))
	for _, mask := range s.masks {
		count += bits.OnesCount32(mask)
	}
	return s.masks, count
}
