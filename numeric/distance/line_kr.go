package distance

// KR is the least cost of turning one measure into the other when a unit of
// mass costs its distance to move, and 1 to destroy or create. Let G be the net
// mass destroyed to the left of a point. Then F − G must cross that point, and
//
//	KR = min over G of  ∫ |F − G| + the total variation of G,
//
// where G is 0 at both ends. Going from left to right, the least cost so far is
// a convex, piecewise linear function of the present G. A step of F with length
// g adds g·|F − G| to it: a kink at F, where the slope rises by 2g. Letting G
// jump then clips the slope to [−1, 1], which takes g from the lowest kinks and
// g from the highest. Going back from right to left, G stays where it is unless
// it lies outside the kinks that were left, and then it moves to the nearest.
//
// Kinks lie only at values of F, so these are sorted once, and the queue of
// kinks is a set of ranks. Slopes are integers, in ticks of 2⁻⁶⁰. That rounds
// each length by less than a tick, which is harmless however small the lengths
// are: the problem splits into one problem for each level t, about the set
// where G > t, and wherever that set is not empty it costs at least 2. So G is
// optimal to within a relative n·2⁻⁶⁰, and its cost is taken from the true lengths.

import (
	"math"
	"math/bits"
)

const lineTicks = 1 << 60 // in a slope of 1

// lineSlopes is the convex function, and what the way back needs to know of it.
type lineSlopes struct {
	levels []linePair // by rank: a value of F, and the index of its step
	rise   []int64    // by rank: how much the slope rises at this kink
	kinks  lineRanks
	visits []lineVisit // by step
}

// A lineVisit holds the rank of a step's value, and the outermost kinks after that step.
type lineVisit struct{ rank, low, high int32 }

// lineGap is the length of step i, but at most 3. Over any length above 2, G must equal F.
func lineGap(steps []linePair, i int) float64 {
	if gap := steps[i+1].key - steps[i].key; gap < 3 {
		return gap
	}
	return 3
}

func (s *lineSolver) kr() (value, bound float64) {
	if s.steps[len(s.steps)-1].key-s.steps[0].key <= 2 {
		return s.w1()
	}
	var integral, length float64
	for i, step := range s.steps[:len(s.steps)-1] {
		gap := lineGap(s.steps, i)
		integral += float64(gap * math.Abs(step.value))
		length += gap
	}
	if len(s.steps) > lineManySteps {
		value = s.trim()
	}
	return value + s.fit(s.steps), s.bound(integral, length)
}

// fit returns the least cost for these steps, and overwrites their values with the best G.
func (s *lineSolver) fit(steps []linePair) float64 {
	s.rankLevels(steps)
	s.slopes.sweep(steps)

	var sum lineSum
	var next float64
	levels, visits := s.slopes.levels, s.slopes.visits
	rank := visits[len(steps)-1].rank
	for i := len(steps) - 2; i >= 0; i-- {
		rank = min(max(rank, visits[i].low), visits[i].high)
		g := levels[rank].key
		sum = sum.plus(math.Abs(g-next) + float64(lineGap(steps, i)*math.Abs(steps[i].value-g)))
		steps[i].value, next = g, g
	}
	return sum.hi + sum.lo + math.Abs(next)
}

// rankLevels sorts the values of the steps.
func (s *lineSolver) rankLevels(steps []linePair) {
	p := &s.slopes
	unsorted := s.sorter.input(len(steps))
	for i, step := range steps {
		unsorted[i] = linePair{step.value, float64(i)}
	}
	p.levels = s.sorter.sorted(p.levels, unsorted)
	p.visits = lineResize(p.visits, len(steps))
	for rank, level := range p.levels {
		p.visits[int(level.value)].rank = int32(rank)
	}
}

// sweep goes from left to right, and records the outermost kinks after each step.
func (p *lineSlopes) sweep(steps []linePair) {
	last := len(steps) - 1
	p.rise = lineResize(p.rise, last+1)
	p.kinks.reset(last + 1)
	rise, kinks, visits := p.rise, &p.kinks, p.visits

	// The cost starts as |G|, and the last step's value is the 0 that this needs.
	low, high := visits[last].rank, visits[last].rank
	rise[low] = 2 * lineTicks
	kinks.add(low)
	for i := range last {
		ticks, rank := int64(lineGap(steps, i)*lineTicks), visits[i].rank
		rise[rank] = 2 * ticks
		kinks.add(rank)
		low, high = min(low, rank), max(high, rank)

		// The rises sum to 2 + 2g, so neither loop can empty the set.
		excess := ticks
		for rise[low] <= excess {
			excess -= rise[low]
			low = kinks.dropLowest(low)
		}
		rise[low] -= excess
		excess = ticks
		for rise[high] <= excess {
			excess -= rise[high]
			high = kinks.dropHighest(high)
		}
		rise[high] -= excess
		visits[i].low, visits[i].high = low, high
	}
}

// lineRanks is a set of small integers: a bit for each, under layers that have
// a bit for each word below that is not zero.
type lineRanks struct {
	layers [5][]uint64 // 64⁵ > lineMaxAtoms
	depth  int
}

func (r *lineRanks) reset(n int) {
	for r.depth = 0; r.depth == 0 || n > 1; r.depth++ {
		n = (n + 63) / 64
		r.layers[r.depth] = lineResize(r.layers[r.depth], n)
		clear(r.layers[r.depth])
	}
}

func (r *lineRanks) add(i int32) {
	for _, layer := range r.layers[:r.depth] {
		before := layer[i>>6]
		layer[i>>6] = before | 1<<(i&63)
		if before != 0 {
			return
		}
		i >>= 6
	}
}

// drop removes i, which is not the only member. It returns the lowest layer in
// which the word over i is not then zero, and the index of that word.
func (r *lineRanks) drop(i int32) (layer int, word int32) {
	for ; ; layer++ {
		w := &r.layers[layer][i>>6]
		*w &^= 1 << (i & 63)
		if i >>= 6; *w != 0 {
			return layer, i
		}
	}
}

// dropLowest removes i, the lowest member, and returns the next.
func (r *lineRanks) dropLowest(i int32) int32 {
	layer, i := r.drop(i)
	for ; layer >= 0; layer-- {
		i = i<<6 | int32(bits.TrailingZeros64(r.layers[layer][i]))
	}
	return i
}

// dropHighest removes i, the highest member, and returns the next.
func (r *lineRanks) dropHighest(i int32) int32 {
	layer, i := r.drop(i)
	for ; layer >= 0; layer-- {
		i = i<<6 | int32(bits.Len64(r.layers[layer][i])-1)
	}
	return i
}
