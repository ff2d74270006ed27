package simplex

import (
	"context"
	"math"
	"math/bits"
	"slices"
)

// blur is the number of ticks by which the potential must overshoot a cost for pricing to see it.
// It covers the rounding of the cost and of the sum, so every arc that is offered can enter.
const blur = 2

// narrow runs the simplex on costs that are rounded to whole ticks.
//
// No useful arc costs more than twice the toll, so a tick is about 2^-48 of that. A high toll would
// drown costs that are far below it, so the toll starts near the costs that look useful, and is
// raised only while mass still passes through the hub.
type narrow struct {
	network
	costs *Costs
	toll  float64 // for now
	tick  float64 // a power of two
	f     []int64 // the potential in ticks, plus an offset that may wrap around

	arcs   []arc // the short list
	cursor int   // where in it the search goes on
	price  []float64
}

type arc struct {
	tail, head int32
	cost       int64
}

func newNarrow(n network, costs *Costs) *narrow {
	return &narrow{
		network: n, costs: costs, f: make([]int64, n.hub+1),
		arcs: make([]arc, 0, 8*n.hub), price: slices.Repeat([]float64{math.Inf(1)}, costs.width),
	}
}

func (s *narrow) potential(v int32) float64 { return float64(s.f[v]-s.f[s.hub]) * s.tick }

func (s *narrow) ticks(cost float64) int64 { return int64(cost/s.tick + 0.5) }

// solve finds a tree that is optimal for the toll, to within the rounding.
func (s *narrow) solve(ctx context.Context, toll float64) error {
	if s.sources == 0 || s.sources == s.hub {
		s.charge(toll)
		return nil
	}
	s.charge(min(toll, s.firstToll()))
	for factor := 8.0; ; factor *= 2 {
		for s.offer() {
			if err := s.descend(ctx); err != nil {
				return err
			}
			s.prune()
		}
		if s.toll == toll || s.hubIdle() {
			return nil
		}
		s.charge(min(toll, s.toll*factor))
		if err := s.descend(ctx); err != nil {
			return err
		}
	}
}

// firstToll returns a power of two that is a few hundred times a typical source's cheapest cost.
func (s *narrow) firstToll() float64 {
	clear(s.price[:s.hub-s.sources])
	var cheapest [9]float64
	for k := range cheapest {
		cheapest[k] = leastSum(s.costs.row(k*int(s.sources)/len(cheapest)), s.price)
	}
	slices.Sort(cheapest[:])
	if median := cheapest[len(cheapest)/2]; median > 0 {
		return math.Ldexp(1, max(math.Ilogb(median)+9, -900))
	}
	return math.Inf(1)
}

// charge sets the toll, and with it the tick, the costs on the list and the potential.
func (s *narrow) charge(toll float64) {
	// A path through the whole tree must not overflow, and a potential must fit a float64.
	precision := min(49, 60-bits.Len32(uint32(s.hub)))
	s.toll, s.tick = toll, math.Ldexp(1, max(math.Ilogb(toll)+1-precision, -1000))
	cost := func(tail, head int32) int64 {
		if tail == s.hub || head == s.hub {
			return s.ticks(toll)
		}
		return s.ticks(s.costs.At(int(tail), int(head-s.sources)))
	}
	if len(s.arcs) == 0 {
		for v := range s.hub {
			tail, head := s.arc(v)
			s.arcs = append(s.arcs, arc{tail: tail, head: head})
		}
	}
	for k, a := range s.arcs {
		s.arcs[k].cost = cost(a.tail, a.head)
	}
	for v := s.next[s.hub]; v != s.hub; v = s.next[v] {
		if fall := cost(s.arc(v)); v < s.sources {
			s.f[v] = s.f[s.parent[v]] + fall
		} else {
			s.f[v] = s.f[s.parent[v]] - fall
		}
	}
}

// offer prices every arc, lists the best that could enter, and reports whether there are any.
func (s *narrow) offer() bool {
	for v := s.sources; v < s.hub; v++ {
		s.price[v-s.sources] = s.potential(v)
	}
	listed := len(s.arcs)
	var o offer
	for v := range s.sources {
		row, bar := s.costs.row(int(v)), s.potential(v)-blur*s.tick
		o.cheapest(row, s.price)
		for lane, least := range o.least {
			if least < bar {
				sink := int32(o.block[lane])*lanes + int32(lane)
				s.arcs = append(s.arcs, arc{v, s.sources + sink, s.ticks(row[sink])})
			}
		}
	}
	s.cursor = listed
	return len(s.arcs) > listed
}

// prune drops the listed arcs that are furthest from entering.
func (s *narrow) prune() {
}

// descend pivots until no listed arc can enter.
func (s *narrow) descend(ctx context.Context) error {
	arcs, f := s.arcs, s.f
	block := 32
	for pivots, quiet := 0, 0; quiet < len(arcs); {
		if s.cursor >= len(arcs) {
			s.cursor = 0
		}
		window := arcs[s.cursor:min(s.cursor+block, len(arcs))]
		s.cursor += len(window)
		best, gain := 0, int64(0)
		for k := range window {
			a := &window[k]
			if g := f[a.tail] - f[a.head] - a.cost; g > gain {
				best, gain = k, g
			}
		}
		if gain == 0 {
			quiet += len(window)
			continue
		}
		if pivots%1024 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		pivots, quiet = pivots+1, 0
		moved := s.pivot(window[best].tail, window[best].head)
		if moved == window[best].tail {
			gain = -gain
		}
		s.shift(moved, gain)
	}
	return nil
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
