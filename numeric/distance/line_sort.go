package distance

// Sorting is most of the work on the line. This is a radix sort from the
// leading digit, on the bits of the keys. Each pass spreads its digit over just
// the range that its keys span, so clusters, ties and heavy tails cost at most a
// few passes more. One pass leaves buckets that fit the cache, the next leaves
// about one key a bucket, and insertion does the rest.

import (
	"math"
	"math/bits"
	"slices"
)

// A linePair is sorted by its key, which is finite.
type linePair struct{ key, value float64 }

const (
	lineSmallBucket = 24      // the most pairs left to insertion
	lineCachedPairs = 1 << 15 // the most pairs that are spread at about one a bucket
)

type lineSorter struct {
	spare  []linePair
	counts [][]uint32 // by depth of recursion
}

// atoms returns the positions of both measures in order, with their weights,
// those of the second negated. Atoms without weight are left out.
func (s *lineSorter) atoms(buffer []linePair, x, a, y, b []float64) []linePair {
	unsorted := lineAppend(s.input(len(x) + len(y))[:0], x, a, 1)
	split := len(unsorted)
	unsorted = lineAppend(unsorted, y, b, -1)
	if !slices.IsSorted(x) || !slices.IsSorted(y) {
		return s.sorted(buffer, unsorted)
	}
	buffer = lineResize(buffer, len(unsorted))
	i, j := 0, split
	for k := range buffer {
		if j == len(unsorted) || i < split && unsorted[i].key <= unsorted[j].key {
			buffer[k] = unsorted[i]
			i++
		} else {
			buffer[k] = unsorted[j]
			j++
		}
	}
	return buffer
}

func lineAppend(pairs []linePair, x, a []float64, sign float64) []linePair {
	for i, position := range x {
		if a == nil {
			pairs = append(pairs, linePair{position, sign})
		} else if a[i] != 0 {
			pairs = append(pairs, linePair{position, sign * a[i]})
		}
	}
	return pairs
}

// input returns room for n pairs, to be filled and passed to sorted.
func (s *lineSorter) input(n int) []linePair {
	s.spare = lineResize(s.spare, n)
	return s.spare
}

// sorted returns the pairs in order, in buffer's memory. It overwrites unsorted.
func (s *lineSorter) sorted(buffer, unsorted []linePair) []linePair {
	buffer = lineResize(buffer, len(unsorted))
	s.spread(buffer, unsorted, 0)
	return buffer
}

// lineOrdinal maps floats to integers in the same order.
func lineOrdinal(x float64) uint64 {
	b := math.Float64bits(x)
	return b ^ (uint64(int64(b)>>63) | 1<<63)
}

// spread sorts src into dst, and then uses src as spare room.
func (s *lineSorter) spread(dst, src []linePair, depth int) {
	low, high := uint64(math.MaxUint64), uint64(0)
	for _, p := range src {
		ordinal := lineOrdinal(p.key)
		low, high = min(low, ordinal), max(high, ordinal)
	}
	if low == high {
		copy(dst, src)
		return
	}
	span := bits.Len64(high - low)
	digit := bits.Len(uint(len(src))) + 1
	if len(src) > lineCachedPairs {
		// Across many powers of two, most buckets stay empty.
		digit = min(max(span-46, 10), 17)
	}
	shift := uint(max(span-digit, 0)) & 63

	if depth == len(s.counts) {
		s.counts = append(s.counts, nil)
	}
	ends := lineResize(s.counts[depth], int((high-low)>>shift)+1)
	s.counts[depth] = ends
	clear(ends)
	for _, p := range src {
		ends[(lineOrdinal(p.key)-low)>>shift]++
	}
	var sum, largest uint32
	for i, count := range ends {
		ends[i] = sum
		sum += count
		largest = max(largest, count)
	}
	for _, p := range src {
		end := &ends[(lineOrdinal(p.key)-low)>>shift]
		dst[*end] = p
		*end++
	}

	var start, done uint32
	if largest > lineSmallBucket {
		for _, end := range ends {
			if bucket := dst[start:end]; len(bucket) > lineSmallBucket {
				lineInsertion(dst[done:start])
				s.spread(bucket, src[:copy(src, bucket)], depth+1)
				done = end
			}
			start = end
		}
	}
	lineInsertion(dst[done:])
}

func lineInsertion(pairs []linePair) {
	for i := 1; i < len(pairs); i++ {
		p := pairs[i]
		if p.key >= pairs[i-1].key {
			continue
		}
		j := i
		for ; j > 0 && p.key < pairs[j-1].key; j-- {
			pairs[j] = pairs[j-1]
		}
		pairs[j] = p
	}
}
