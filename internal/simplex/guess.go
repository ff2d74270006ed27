package simplex

// With a few points against many, most of the tree is leaves, and a pivot that moves one of the few
// moves thousands of leaves with it. From the star that would take quadratic time. So a resampled,
// smaller problem is solved first. Its potential on the few says where each of the many should go, and
// is wrong for so few of them that little is left to do. A poor guess costs time, and nothing else.

import (
	"context"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
)

// thinning is the number of points for each that the smaller problem keeps.
const thinning = 8

func isLopsided(n, m int) bool { return min(n, m) > 0 && max(n, m) >= max(16*min(n, m), 500) }

// guess returns an arc for most points of the larger side, or none if the sides are alike. Their costs are not set.
func (p Rounded) guess(ctx context.Context) ([]arc, error) {
	n, m := len(p.Supply), len(p.Demand)
	few, many := min(n, m), max(n, m)
	if !isLopsided(n, m) || p.Costs.table != nil {
		return nil, nil
	}
	small := p
	small.Idle = nil
	sources, sinks := p.Costs.sources, p.Costs.sinks
	if n < m {
		small.Demand, sinks = resample(p.Demand, sinks)
	} else {
		small.Supply, sources = resample(p.Supply, sources)
	}
	small.Costs = PointCosts(p.Costs.metric, sources, sinks)
	_, f, _, err := small.Solve(ctx)
	if err != nil {
		return nil, err
	}

	// To go by one of the few costs the distance to it, plus its price.
	prices := slices.Repeat([]float64{math.Inf(1)}, padded(few))
	costs := PointCosts(p.Costs.metric, p.Costs.sources, p.Costs.sinks)
	if copy(prices[:few], f[len(sources):]); n < m {
		costs = PointCosts(p.Costs.metric, p.Costs.sinks, p.Costs.sources)
		for i := range few {
			prices[i] = -f[i]
		}
	}
	arcs := make([]arc, 0, many)
	for v := range int32(many) {
		if v%256 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		var o offer
		o.cheapest(costs.row(int(v)), prices)
		class := slices.Index(o.least[:], slices.Min(o.least[:]))
		if best := int32(o.start[class]) + int32(class); o.least[class] >= p.Toll {
			continue // the hub is cheaper
		} else if n < m {
			arcs = append(arcs, arc{tail: best, head: int32(n) + v})
		} else {
			arcs = append(arcs, arc{tail: v, head: int32(n) + best})
		}
	}
	return arcs, nil
}

// guess is that of the same problem with rough masses and costs.
func (p Exact) guess(ctx context.Context, roughToll float64) ([]arc, error) {
	if !isLopsided(len(p.Supply), len(p.Demand)) {
		return nil, nil
	}
	masses, total := slices.Concat(p.Supply, p.Demand), new(big.Int)
	for _, mass := range masses {
		total.Add(total, mass)
	}
	rough := make([]Fixed, len(masses))
	for v, mass := range masses {
		rough[v] = NewFixed(max(Rough(mass, total.BitLen()), 0x1p-100))
	}
	n := len(p.Supply)
	return Rounded{Supply: rough[:n], Demand: rough[n:], Costs: p.Rough, Toll: roughToll, Negligible: NewFixed(0x1p-40)}.guess(ctx)
}

// resample returns fewer points with the same total mass. Each is the heaviest of a run, and takes the run's mass.
// Ties go to a random one, since rows may repeat a pattern, as those of interleaved chains do.
func resample(masses []Fixed, points [][]float64) (gathered []Fixed, kept [][]float64) {
	rng := rand.New(rand.NewPCG(0, 0))
	for first := 0; first < len(masses); first += thinning {
		var sum Fixed
		end := min(first+thinning, len(masses))
		heaviest := first + rng.IntN(end-first)
		for k := first; k < end; k++ {
			if sum = sum.Add(masses[k]); masses[heaviest].Less(masses[k]) {
				heaviest = k
			}
		}
		gathered, kept = append(gathered, sum), append(kept, points[heaviest])
	}
	return gathered, kept
}

// follow brings in those guessed arcs that join two nodes with mass still to place, at a toll that suits them.
func (s *narrow) follow(guess []arc, most float64) {
	cost := func(a arc) float64 { return s.costs.At(int(a.tail), int(a.head-s.sources)) }
	var typical sample
	for k := range typical {
		typical[k] = cost(guess[k*len(guess)/len(typical)])
	}
	toll := min(most, typical.toll(most))
	for _, a := range guess {
		if s.parent[a.tail] == s.hub && s.parent[a.head] == s.hub && cost(a) < 2*toll {
			s.pivot(a.tail, a.head)
		}
	}
	s.charge(toll)
}
