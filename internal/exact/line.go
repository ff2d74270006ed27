package exact

// On the line, let F be the net mass up to and including a site, and G the part of it that is
// destroyed. Then F - G crosses the gap to the next site, at a cost of |F - G| times the gap, and each
// change in G costs the toll. For W1, G is 0.
//
// From left to right, the least cost so far is a convex, piecewise linear function of the present G.
// A gap g adds a kink at F, where the slope rises by 2g. Letting G jump then limits the slope to the
// toll, which takes g from the lowest kinks and g from the highest. From right to left, the best G
// stays where it is, unless it lies outside the kinks that were left.
//
// The potential follows from the flow. It is the toll where mass is destroyed, minus the toll where
// it is created, and falls at slope 1 in the direction that mass moves.

import (
	"container/heap"
	"math/big"
)

// onLine returns the optimal moves between sites, and the potential at each. A nil toll forbids
// creating or destroying mass. It takes O(n log n) operations.
func (g *Ground) onLine(net []*big.Int, toll *big.Int) ([]shipment, []*big.Int) {
	// gaps[s] and crossing[s] belong to the stretch just before site s.
	n := len(net)
	gaps, crossing := newInts(n), newInts(n+1)
	for s, mass := range net {
		gaps[s].Sub(g.rows[s][0], g.rows[max(s-1, 0)][0])
		crossing[s+1].Add(crossing[s], mass)
	}
	jumps := make([]int, n)
	if toll != nil {
		destroyed, left := destroy(crossing, gaps, toll), newInts(n+1)
		for s := range net {
			jumps[s] = destroyed[s+1].Cmp(destroyed[s])
			left[s+1].Sub(crossing[s+1], destroyed[s+1])
		}
		crossing = left
	}
	return inOrder(crossing), linePotential(crossing, gaps, jumps, toll)
}

// destroy returns the best G, given F.
func destroy(level, gaps []*big.Int, toll *big.Int) []*big.Int {
	n := len(gaps)
	byRank := sorted(level[:n], func(i, j int) int { return level[i].Cmp(level[j]) })
	rank := make([]int, n)
	for r, s := range byRank {
		rank[s] = r
	}
	rise := newInts(n) // of the slope, by rank
	var lowest, highest ranks
	var owed big.Int
	// trim takes amount from the kinks at one end, and returns the level of the outermost that is left.
	trim := func(end *ranks, amount *big.Int) *big.Int {
		for owed.Set(amount); ; heap.Pop(end) {
			r := max((*end)[0], -(*end)[0])
			if rise[r].Cmp(&owed) > 0 {
				rise[r].Sub(rise[r], &owed)
				return level[byRank[r]]
			}
			owed.Sub(&owed, rise[r])
			rise[r].SetInt64(0)
		}
	}
	low, high := make([]*big.Int, n), make([]*big.Int, n)
	for s, gap := range gaps {
		heap.Push(&lowest, rank[s])
		heap.Push(&highest, -rank[s])
		if rise[rank[s]].Lsh(gap, 1); s == 0 {
			rise[rank[s]].Lsh(toll, 1) // G starts from 0
		}
		low[s], high[s] = trim(&lowest, gap), trim(&highest, gap)
	}
	destroyed := make([]*big.Int, n+1)
	destroyed[n] = level[n]
	for s := n - 1; s >= 0; s-- {
		destroyed[s] = lesser(greater(destroyed[s+1], low[s]), high[s])
	}
	return destroyed
}

// inOrder returns the monotone plan under which crossing[s] passes to the right just before site s.
func inOrder(crossing []*big.Int) []shipment {
	n := len(crossing) - 1
	net, moves := newInts(n), make([]shipment, 0, n)
	for s := range net {
		net[s].Sub(crossing[s+1], crossing[s])
	}
	for from, to := 0, 0; from < n && to < n; {
		switch {
		case net[from].Sign() <= 0:
			from++
		case net[to].Sign() >= 0:
			to++
		default:
			mass := new(big.Int).Neg(net[to])
			mass.Set(lesser(mass, net[from]))
			net[from].Sub(net[from], mass)
			net[to].Add(net[to], mass)
			moves = append(moves, shipment{Source: from, Sink: to, Mass: mass})
		}
	}
	return moves
}

// linePotential returns a potential that fits an optimal flow. jumps holds the sign of the mass
// that is destroyed at each site.
func linePotential(crossing, gaps []*big.Int, jumps []int, toll *big.Int) []*big.Int {
	n := len(gaps)
	// Over the gap before site s, f rises by at least the first result, and at most the second.
	var back big.Int
	rises := func(s int) (least, most *big.Int) {
		switch back.Neg(gaps[s]); crossing[s].Sign() {
		case 1:
			return &back, &back
		case -1:
			return gaps[s], gaps[s]
		}
		return &back, gaps[s]
	}
	f := newInts(n)
	if toll == nil {
		for s := 1; s < n; s++ {
			least, _ := rises(s)
			f[s].Add(f[s-1], least)
		}
		return f
	}

	// One sweep each way finds the greatest f that meets the upper bounds. The flow is optimal, so
	// some f meets the lower bounds too, and then so does the greatest.
	floor := new(big.Int).Neg(toll)
	for s := range f {
		f[s].Set(toll)
		if jumps[s] < 0 {
			f[s].Set(floor)
		} else if s > 0 {
			_, most := rises(s)
			f[s].Set(lesser(f[s].Add(f[s-1], most), toll))
		}
	}
	var bound big.Int
	for s := n - 1; s > 0; s-- {
		least, _ := rises(s)
		f[s-1].Set(lesser(f[s-1], bound.Sub(f[s], least)))
	}
	return f
}

func lesser(a, b *big.Int) *big.Int {
	if b.Cmp(a) < 0 {
		return b
	}
	return a
}

func greater(a, b *big.Int) *big.Int {
	if b.Cmp(a) > 0 {
		return b
	}
	return a
}

// ranks is a heap with its least element first.
type ranks []int

func (h ranks) Len() int           { return len(h) }
func (h ranks) Less(i, j int) bool { return h[i] < h[j] }
func (h ranks) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *ranks) Push(x any)        { *h = append(*h, x.(int)) }

func (h *ranks) Pop() any {
	*h = (*h)[:len(*h)-1]
	return nil // nobody reads it
}
