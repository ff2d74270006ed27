package distance

// With many steps, most of them can be merged before KR is solved.
//
// The problem for G is submodular, so raising F can only raise a best G. Cut the
// steps into blocks, and solve the two small problems in which F is its least,
// and its greatest, value in each block. Their solutions are a floor and a
// ceiling, and every F between the two has a best G between them. Where F is
// above the ceiling, lowering it to the ceiling therefore saves exactly the area
// in between, and likewise below the floor. Runs of steps then have one value.

import "math"

const (
	lineManySteps = 2048 // above this, trimming pays
	lineTrimBlock = 64
)

// trim clips and merges s.steps, and returns by how much that lowers the cost.
func (s *lineSolver) trim() float64 {
	steps, last := s.steps, len(s.steps)-1
	blocks := (last + lineTrimBlock - 1) / lineTrimBlock
	// Each buffer holds the blocks' extremes, and then a copy for fit to overwrite.
	s.floor, s.ceiling = lineResize(s.floor, 2*blocks+1), lineResize(s.ceiling, 2*blocks+1)
	least, floor, greatest, ceiling := s.floor[:blocks], s.floor[blocks:], s.ceiling[:blocks], s.ceiling[blocks:]
	for b := range blocks {
		block := steps[b*lineTrimBlock : min((b+1)*lineTrimBlock, last)]
		low, high := uint64(math.MaxUint64), uint64(0)
		for _, step := range block {
			ordinal := lineOrdinal(step.value)
			low, high = min(low, ordinal), max(high, ordinal)
		}
		least[b], greatest[b] = linePair{block[0].key, lineFloat(low)}, linePair{block[0].key, lineFloat(high)}
	}
	floor[copy(floor, least)], ceiling[copy(ceiling, greatest)] = steps[last], steps[last]
	s.fit(floor)
	s.fit(ceiling)

	var saved lineSum
	kept, previous := 0, uint64(0) // no finite float has the ordinal 0
	for b := range blocks {
		// Where several G are best, the floor may lie above the ceiling.
		low := lineOrdinal(min(floor[b].value, greatest[b].value))
		high := lineOrdinal(max(ceiling[b].value, floor[b].value, least[b].value))
		area := 0.0
		for i := b * lineTrimBlock; i < min((b+1)*lineTrimBlock, last); i++ {
			step := steps[i]
			ordinal := min(max(lineOrdinal(step.value), low), high)
			clipped := lineFloat(ordinal)
			area += float64(lineGap(steps, i) * math.Abs(step.value-clipped))
			steps[kept] = linePair{step.key, clipped}
			if ordinal != previous {
				kept++
			}
			previous = ordinal
		}
		saved = saved.plus(area)
	}
	steps[kept] = steps[last]
	s.steps = steps[:kept+1]
	return saved.hi + saved.lo
}

// lineFloat undoes lineOrdinal.
func lineFloat(ordinal uint64) float64 {
	return math.Float64frombits(ordinal ^ (uint64(int64(^ordinal)>>63) | 1<<63))
}
