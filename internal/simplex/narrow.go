package simplex

import (
	"context"
	"math"
	"slices"
	"sync"
)

// blur is the number of ticks by which the potential must overshoot a cost for pricing to see it.
// It covers the rounding of the cost and of the sum, so that what is offered can enter.
const blur = 2

// narrow runs the simplex on costs that are rounded to whole ticks.
//
// No useful arc costs more than twice the toll, so a tick is about 2^-47 of that. A high toll would
// drown costs that are far below it, so the toll starts near the costs that look useful, and is
// raised only as the arcs in use grow longer, or while mass still passes through the hub (toll.go).
type narrow struct {
	network
	costs *Costs
	store store
	toll  float64 // for now
	tick  float64 // a power of two
	rate  float64 // 1/tick
	f     []int64 // the potential in ticks, plus an offset that may wrap around

	arcs   []arc     // the short list
	price  []float64 // the potential of each sink, padded with infinities
	picks  []float64 // scratch for some of the prices
	quota  []int32   // the bids that each sink takes freely in one pricing
	left   []int32   // of its quota
	random uint64    // the state of the shuffle
}

type arc struct {
	tail, head int32
	cost       int64
}

// lists keeps the memory of short lists, which small problems would spend much of their time clearing.
var lists = sync.Pool{New: func() any { return new([]arc) }}

func newNarrow(n network, costs *Costs) *narrow {
	return &narrow{
		network: n, costs: costs, f: make([]int64, n.hub+1),
		price: slices.Repeat([]float64{math.Inf(1)}, costs.width), picks: make([]float64, costs.width),
	}
}

func (s *narrow) potential(v int32) float64 { return float64(s.f[v]-s.f[s.hub]) * s.tick }

func (s *narrow) ticks(cost float64) int64 { return int64(float64(cost*s.rate) + 0.5) }

// solve finds a tree that is optimal for the toll, to within the rounding. It starts from a guess, if there is one.
func (s *narrow) solve(ctx context.Context, toll float64, guess []arc) error {
	if s.sources == 0 || s.sources == s.hub {
		s.charge(toll)
		return nil
	}
	s.store.fill(ctx, s.costs, int(s.sources), 2*toll)
	s.quota = s.quotas()
	list := lists.Get().(*[]arc)
	s.arcs = (*list)[:0]
	defer func() {
		*list, s.arcs = s.arcs, nil
		lists.Put(list)
		s.store.release()
	}()
	if err := ctx.Err(); err != nil {
		return err
	}
	if len(guess) > 0 {
		s.follow(guess, toll)
	} else {
		s.charge(min(toll, s.firstToll()))
	}
	for factor := 8.0; ; factor *= 2 {
		if err := s.settle(ctx, toll); err != nil || s.toll == toll || s.hubIdle() {
			return err
		}
		s.charge(min(toll, s.toll*factor))
	}
}

// settle prices and pivots in turn, until nothing is on offer. It may raise the toll as far as most.
func (s *narrow) settle(ctx context.Context, most float64) error {
	window := min(max(int(1.5*math.Sqrt(float64(s.hub))), 40), 256)
	for s.offer(ctx) && ctx.Err() == nil {
		// The list goes stale as the potential moves, so pricing again is cheaper than finishing with it.
		pivots := s.descend(3*int(s.hub)/4, window)
		s.prune(3*pivots < int(s.hub))
		if s.toll < most {
			if toll := min(most, s.tollForPlan()); toll > s.toll {
				s.charge(toll)
			}
		}
	}
	return ctx.Err()
}

// descend takes the best arc from each window of the list in turn, until none can enter or it reaches
// the limit. It returns the number of pivots.
func (s *narrow) descend(limit, width int) (pivots int) {
	arcs := s.arcs
	for cursor, quiet := 0, 0; quiet < len(arcs) && pivots < limit; {
		if cursor >= len(arcs) {
			cursor = 0
		}
		window := arcs[cursor:min(cursor+width, len(arcs))]
		cursor += len(window)
		best := steepest(window, s.f)
		if best < 0 {
			quiet += len(window)
			continue
		}
		pivots, quiet = pivots+1, 0
		a := window[best]
		gain := s.f[a.tail] - s.f[a.head] - a.cost
		moved := s.pivot(a.tail, a.head)
		if moved == a.tail {
			gain = -gain
		}
		s.shift(moved, gain)
	}
	return pivots
}

// steepest returns the position of an arc with about the largest gain among at most 256, or -1 if none gains.
// The position rides in the low bits of the gain, so the loop needs no branch. Inlined, it would get one.
//
//go:noinline
func steepest(window []arc, f []int64) int {
	best := int64(-1)
	for k, a := range window {
		best = max(best, (f[a.tail]-f[a.head]-a.cost-1)&^255|int64(k))
	}
	return int(best&255 | best>>63)
}

// shift adds to the potential of a subtree, or takes from that of the rest if that is smaller.
func (s *narrow) shift(top int32, by int64) {
	f, next, prev := s.f, s.next, s.prev
	first, last, count := top, s.last[top], s.size[top]
	if rest := s.hub + 1 - count; rest < count {
		first, last, count, by = next[last], prev[first], rest, -by
	}
	for ; count > 1; count -= 2 { // from both ends, so that the two walks overlap in the processor
		f[first] += by
		f[last] += by
		first, last = next[first], prev[last]
	}
	if count == 1 {
		f[first] += by
	}
}
