package simplex

import (
	"context"
	"math"
	"math/big"
	"slices"
)

// wide runs the simplex on the true costs.
type wide struct {
	network
	Exact
	f    []big.Int
	arcs []wideArc
	gain big.Int
}

type wideArc struct {
	tail, head int32
	cost       *big.Int
}

// solve makes the network optimal, and returns its potential.
func (p Exact) solve(ctx context.Context, n network) ([]big.Int, error) {
	s := &wide{network: n, Exact: p, f: make([]big.Int, n.hub+1)}
	toll := p.Toll
	if p.Rough != nil {
		roughToll := min(max(Rough(p.Toll, p.Shift), 0x1p-900), 0x1p999)
		first := newNarrow(n, p.Rough)
		if err := first.solve(ctx, roughToll); err != nil {
			return nil, err
		}
		if first.toll < roughToll { // a lower toll keeps the potential small, and its rounding fine
			toll = new(big.Int).Lsh(big.NewInt(1), uint(max(math.Ilogb(first.toll)+p.Shift, 0)))
		}
		if p.Doubt == nil && first.toll >= 1 && 2*blur*first.tick < 1 { // nothing was rounded
			s.charge(toll)
			return s.f, nil
		}
	}
	for {
		s.charge(toll)
		for {
			if err := s.descend(ctx); err != nil {
				return nil, err
			}
			listed := len(s.arcs)
			if err := s.offer(ctx); err != nil {
				return nil, err
			}
			if len(s.arcs) == listed {
				break
			}
		}
		if toll == p.Toll || s.hubIdle() {
			return s.f, nil
		}
		toll = p.Toll
	}
}

// Rough returns x / 2^shift, to within two roundings unless it overflows or underflows.
func Rough(x *big.Int, shift int) float64 {
	if x.IsInt64() {
		return math.Ldexp(float64(x.Int64()), -shift)
	}
	drop := x.BitLen() - 62
	return math.Ldexp(float64(new(big.Int).Rsh(x, uint(drop)).Int64()), drop-shift)
}

// charge sets the toll and the potential, and starts the list afresh with the hub's arcs.
func (s *wide) charge(toll *big.Int) {
	s.arcs = slices.Grow(s.arcs[:0], 2*int(s.hub))
	for v := s.next[s.hub]; v != s.hub; v = s.next[v] {
		fall, parent := toll, s.parent[v]
		if tail, head := s.arc(v); parent != s.hub {
			fall = s.Cost(&s.gain, int(tail), int(head-s.sources))
		}
		if v < s.sources {
			s.f[v].Add(&s.f[parent], fall)
			s.arcs = append(s.arcs, wideArc{v, s.hub, toll})
		} else {
			s.f[v].Sub(&s.f[parent], fall)
			s.arcs = append(s.arcs, wideArc{s.hub, v, toll})
		}
	}
}

// gainOf returns the amount by which the potential falls along an arc beyond its cost.
func (s *wide) gainOf(a wideArc) *big.Int {
	return s.gain.Sub(&s.f[a.tail], &s.f[a.head]).Sub(&s.gain, a.cost)
}

// offer prices every arc, and lists the best that could enter from each source, one in each lane.
// Floating point dismisses those that miss by more than it can err.
func (s *wide) offer(ctx context.Context) error {
	rough := make([]float64, s.hub) // the potential, moved by its error towards entering
	for v := range rough {
		if s.Rough == nil {
			break
		}
		rough[v] = Rough(&s.f[v], s.Shift)
		doubt := (s.Relative+0x1p-48)*math.Abs(rough[v]) + 0x1p-1000
		if s.Doubt != nil {
			doubt += s.Doubt[v]
		}
		if v >= int(s.sources) {
			doubt = -doubt
		}
		rough[v] += 2 * doubt
	}
	var gains [lanes]big.Int
	var scratch big.Int
	for v := range s.sources {
		if err := ctx.Err(); err != nil {
			return err
		}
		var row []float64
		if s.Rough != nil && s.sources < s.hub {
			row = s.Rough.row(int(v))
		}
		var best [lanes]int32 // 0 is a source, and so stands for none
		for sink, price := range rough[s.sources:] {
			if row != nil && row[sink]+price > rough[v] { // an overflow gives NaN, which dismisses nothing
				continue
			}
			head, lane := s.sources+int32(sink), sink%lanes
			gain := s.gainOf(wideArc{v, head, s.Cost(&scratch, int(v), sink)})
			if gain.Sign() > 0 && (best[lane] == 0 || gain.Cmp(&gains[lane]) > 0) {
				best[lane] = head
				gains[lane].Set(gain)
			}
		}
		for _, head := range best {
			if head != 0 {
				s.arcs = append(s.arcs, wideArc{v, head, s.Cost(new(big.Int), int(v), int(head-s.sources))})
			}
		}
	}
	return nil
}

// descend pivots until no listed arc can enter.
func (s *wide) descend(ctx context.Context) error {
	const block = 16
	var most big.Int
	for cursor, quiet := 0, 0; quiet < len(s.arcs); cursor %= len(s.arcs) {
		window := s.arcs[cursor:min(cursor+block, len(s.arcs))]
		cursor, quiet = cursor+len(window), quiet+len(window)
		var best wideArc
		most.SetInt64(0)
		for _, a := range window {
			if gain := s.gainOf(a); gain.Cmp(&most) > 0 {
				best = a
				most.Set(gain)
			}
		}
		if most.Sign() == 0 {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		quiet = 0
		moved := s.pivot(best.tail, best.head)
		if moved == best.tail {
			most.Neg(&most)
		}
		for v, count := moved, s.size[moved]; count > 0; v, count = s.next[v], count-1 {
			s.f[v].Add(&s.f[v], &most)
		}
	}
	return nil
}
