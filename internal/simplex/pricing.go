package simplex

import (
	"context"
	"math"
	"math/bits"
	"slices"
)

// offer prices every arc, lists the best that could enter, and reports whether there are any.
func (s *narrow) offer(ctx context.Context) bool {
	arcs, listed, toll := s.arcs, len(s.arcs), s.ticks(s.toll)
	for v := s.sources; v < s.hub; v++ {
		if s.price[v-s.sources] = s.potential(v); s.f[s.hub]-s.f[v] > toll {
			arcs, s.price[v-s.sources] = append(arcs, arc{s.hub, v, toll}), -s.toll
		}
	}
	s.left = append(s.left[:0], s.quota...)
	var sieve *sieve
	if !s.store.complete {
		sieve = newSieve(s.costs, s.price[:s.hub-s.sources], s.toll)
	}
	for v := range s.sources {
		if v%256 == 255 && ctx.Err() != nil {
			break
		}
		bar := s.potential(v) - blur*s.tick
		if s.f[v]-s.f[s.hub] > toll {
			arcs, bar = append(arcs, arc{v, s.hub, toll}), s.toll
		}
		row := s.store.rows[v]
		if row.costs == nil {
			row = sieve.row(int(v), bar)
		}
		if len(row.costs) > 0 {
			arcs = s.bid(arcs, v, row, bar)
		}
	}
	// Scatter the new arcs through the list, so that each window of it is a fair sample.
	for k := listed; k < len(arcs); k++ {
		s.random = s.random*6364136223846793005 + 1442695040888963407
		j := (s.random >> 32) * uint64(k+1) >> 32
		arcs[k], arcs[j] = arcs[j], arcs[k]
	}
	s.arcs = arcs
	return len(arcs) > listed
}

// bid appends the best arcs from a source among those whose cost and price add up to less than bar.
//
// While the potential is poor, as it is between clouds that lie apart, every source would bid for the same few
// sinks. So a sink that has had its quota of bids takes only better ones for the rest of this pricing.
func (s *narrow) bid(arcs []arc, source int32, row costRow, bar float64) []arc {
	var o offer
	costs, prices := row.costs, s.pricesFor(row)
	part := padded(4 * int(s.sources)) // a few sources must each bid for many sinks
	for start := 0; start < len(costs); start += part {
		o.cheapest(costs[start:min(start+part, len(costs))], prices[start:])
		var able uint8
		for class := range bids {
			able |= uint8(math.Float64bits(o.least[class]-bar)>>63) << class
		}
		for ; able != 0; able &= able - 1 {
			class := bits.TrailingZeros8(able) % bids
			k := start + int(o.start[class]) + class
			sink := int32(k)
			if row.sinks != nil {
				sink = row.sinks[k]
			}
			arcs = append(arcs, arc{source, s.sources + sink, s.ticks(costs[k])})
			if s.left[sink]--; s.left[sink] < 0 {
				s.price[sink] = bar - costs[k]
			}
		}
	}
	return arcs
}

// quotas gives each sink twice its share, by mass, of all the bids. The tree must still be the star.
func (s *narrow) quotas() []int32 {
	quota, top, total := make([]int32, s.hub-s.sources), math.MinInt, 0.0
	for j := range quota {
		quota[j] = int32(s.log2(s.sources + int32(j)))
		top = max(top, int(quota[j]))
	}
	mass := func(log2 int32) float64 { return float64(int64(1) << 40 >> (top - int(log2))) }
	for _, log2 := range quota {
		total += mass(log2)
	}
	for j, log2 := range quota {
		quota[j] = 2 * bids * max(int32(mass(log2)/total*float64(s.sources)), 1)
	}
	return quota
}

// prune drops the listed arcs that are furthest from entering, judging the cut from a sample.
//
// A list that has stalled, by giving few pivots, keeps more arcs, and favours short ones. Near a line
// most arcs are nearly tight, and it is the short ones that carry a change on from point to point.
func (s *narrow) prune(stalled bool) {
	arcs, f, want, weight := s.arcs, s.f, 4*int(s.hub), int64(1)
	if stalled {
		want, weight = 2*want, 2
	}
	if len(arcs) <= want {
		return
	}
	var slack [32]int64
	for k := range slack {
		a := arcs[k*len(arcs)/len(slack)]
		slack[k] = weight*a.cost - f[a.tail] + f[a.head]
	}
	slices.Sort(slack[:])
	bar, kept := max(slack[len(slack)*want/len(arcs)], 0), 0
	for _, a := range arcs {
		arcs[kept] = a
		kept += int(uint64(weight*a.cost-f[a.tail]+f[a.head]-bar-1) >> 63)
	}
	s.arcs = arcs[:kept]
}

// pricesFor returns the prices of the sinks in a row. The next call may overwrite them.
func (s *narrow) pricesFor(row costRow) []float64 {
	if row.sinks == nil {
		return s.price
	}
	prices := s.picks[:len(row.sinks)]
	for k, j := range row.sinks {
		prices[k] = s.price[j]
	}
	return prices
}
