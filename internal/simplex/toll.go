package simplex

import (
	"math"
	"math/bits"
	"slices"
)

// A sample holds some costs, whose median is taken as typical.
type sample [9]float64

// toll returns a power of two that is a few hundred times the median, or else the fallback.
func (costs *sample) toll(fallback float64) float64 {
	slices.Sort(costs[:])
	if median := costs[len(costs)/2]; median > 0 && median <= math.MaxFloat64 {
		return math.Ldexp(1, max(math.Ilogb(median), -900)+9)
	}
	return fallback
}

// firstToll returns the toll that suits the cheapest cost of a typical source.
func (s *narrow) firstToll() float64 {
	clear(s.price[:s.hub-s.sources])
	var cheapest sample
	for k := range cheapest {
		cheapest[k] = math.Inf(1)
		source := k * int(s.sources) / len(cheapest)
		row := s.store.rows[source]
		if row.costs == nil {
			row.costs = s.costs.row(source)
		}
		if len(row.costs) > 0 {
			cheapest[k] = leastSum(row.costs, s.pricesFor(row))
		}
	}
	return cheapest.toll(math.Inf(1))
}

// tollForPlan returns the toll that suits the arcs now in use. Where mass travels far past its
// neighbours, as it does near a line or a curve, that saves converging for a toll that is too low.
func (s *narrow) tollForPlan() float64 {
	var used sample
	for k := range used {
		if v := int32(k * int(s.hub) / len(used)); s.parent[v] != s.hub && !s.idle(v) {
			tail, head := s.arc(v)
			used[k] = s.costs.At(int(tail), int(head-s.sources))
		}
	}
	return used.toll(0)
}

// charge sets the toll, and with it the tick, the costs on the list and the potential.
func (s *narrow) charge(toll float64) {
	// A path through the whole tree must not overflow, and a potential must fit a float64.
	precision := min(49, 60-bits.Len32(uint32(s.hub)))
	s.toll, s.tick = toll, math.Ldexp(1, max(math.Ilogb(toll)+1-precision, -1000))
	s.rate = 1 / s.tick
	cost := func(tail, head int32) int64 {
		if tail == s.hub || head == s.hub {
			return s.ticks(toll)
		}
		return s.ticks(s.costs.At(int(tail), int(head-s.sources)))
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
