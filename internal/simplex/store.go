package simplex

import (
	"context"
	"sync"
)

// A store keeps rows of costs from one pricing to the next, in a bounded amount of memory.
// Where few sinks are within reach of a source, it keeps only those.
type store struct {
	rows  []costRow // zero for those that did not fit
	costs []float64 // the unused part of the current chunk
	sinks []int32
	taken []*chunk
	room  int // for so many chunks

	complete bool // no row has to be computed again
}

// A costRow holds some costs from one source, and is padded to whole blocks.
type costRow struct {
	costs []float64
	sinks []int32 // of each cost; nil for a whole row
}

const chunkSize = 1 << 16 // 768 KiB

// maxChunks is 3 MiB in low dimensions, where fresh pages cost more than the distances that they would save, and at most 300 MiB.
func maxChunks(dim int) int {
	if dim < 16 {
		return 4
	}
	return min(4*dim, 400)
}

type chunk struct {
	costs [chunkSize]float64
	sinks [chunkSize]int32
}

var chunks = sync.Pool{New: func() any { return new(chunk) }}

// fill stores as many rows as fit. Arcs that cost reach or more may be left out.
// If ctx ends, the rows are not valid.
func (s *store) fill(ctx context.Context, c *Costs, sources int, reach float64) {
	s.rows = make([]costRow, sources)
	if s.complete = c.table != nil; s.complete {
		for i := range s.rows {
			s.rows[i].costs = c.row(i)
		}
		return
	}
	s.room = maxChunks(len(c.sinks[0]))
	sieve := newSieve(c, make([]float64, len(c.sinks)), reach)
	var whole []int
	for i := range c.sources {
		row, sifted := sieve.sift(i, reach)
		size := c.width
		if sifted {
			size = len(row.costs)
		}
		if s.complete = s.take(i, size); !s.complete || i%256 == 255 && ctx.Err() != nil {
			break
		}
		copy(s.rows[i].costs, row.costs)
		if copy(s.rows[i].sinks, row.sinks); !sifted {
			s.rows[i].sinks, whole = nil, append(whole, i)
		}
	}
	// A tile of the sinks stays in the cache while the sources pass by.
	tile := padded(1 + 1<<15/len(c.sinks[0]))
	for first := 0; first < c.width && ctx.Err() == nil; first += tile {
		for _, i := range whole {
			c.compute(s.rows[i].costs[first:min(first+tile, c.width)], i, first)
		}
	}
}

// take finds room for a row, and reports whether there was any.
func (s *store) take(source, n int) bool {
	if s.costs == nil || len(s.costs) < n {
		if len(s.taken) == s.room || n > chunkSize {
			return false
		}
		c := chunks.Get().(*chunk)
		s.taken, s.costs, s.sinks = append(s.taken, c), c.costs[:], c.sinks[:]
	}
	s.rows[source] = costRow{s.costs[:n], s.sinks[:n]}
	s.costs, s.sinks = s.costs[n:], s.sinks[n:]
	return true
}

func (s *store) release() {
	for _, c := range s.taken {
		chunks.Put(c)
	}
	*s = store{}
}
