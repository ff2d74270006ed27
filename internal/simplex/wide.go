package simplex

import (
	"context"
	"math"
	"math/big"
	"math/bits"
	"slices"
)

// wide runs the simplex on the true costs.
type wide struct {
	network
	Exact
	f    []big.Int
	arcs []wideArc

	gain, scratch big.Int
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
		guess, err := p.guess(ctx, roughToll)
		if err != nil {
			return nil, err
		}
		first := newNarrow(n, p.Rough)
		if err := first.solve(ctx, roughToll, guess); err != nil {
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

// Rough returns x / 2^shift, to within three roundings unless it overflows or underflows.
func Rough(x *big.Int, shift int) float64 {
	if x.IsInt64() {
		return math.Ldexp(float64(x.Int64()), -shift)
	}
	words := x.Bits()
	lead := max(len(words)-128/bits.UintSize, 0)
	sum := 0.0
	for _, word := range slices.Backward(words[lead:]) {
		sum = float64(sum*(1<<bits.UintSize)) + float64(word)
	}
	return math.Ldexp(float64(x.Sign())*sum, lead*bits.UintSize-shift)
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

// offer prices every arc, and adds to the list some that can enter, if there are any.
func (s *wide) offer(ctx context.Context) error {
	if s.Rough == nil {
		for v := range s.sources {
			for head := s.sources; head < s.hub; head++ {
				s.try(v, head)
			}
		}
		return nil
	}
	if s.Doubt == nil {
		s.Doubt = make([]float64, s.hub)
	}
	// hopeful returns the most that a difference of potentials could be worth in rough costs.
	hopeful := func(fall, doubt float64) float64 {
		return fall + 2*(float64((s.Relative+0x1p-48)*math.Abs(fall))+doubt+0x1p-1000)
	}
	price := make([]float64, s.hub-s.sources)
	for sink := range price {
		v := int(s.sources) + sink
		price[sink] = -hopeful(-Rough(&s.f[v], s.Shift), s.Doubt[v])
	}
	type hope struct {
		head int32
		gain float64
	}
	var hopes []hope
	for v := 0; v < int(s.sources) && len(price) > 0 && ctx.Err() == nil; v++ {
		// Floating point dismisses the arcs that miss by more than it can err; an overflow dismisses
		// nothing. Large potentials may cancel, so those that remain get a second look.
		row, bar := s.Rough.row(v), hopeful(Rough(&s.f[v], s.Shift), s.Doubt[v])
		hopes = hopes[:0]
		for sink, cost := range row[:len(price)] {
			if cost+price[sink] > bar {
				continue
			}
			head := s.sources + int32(sink)
			fall := Rough(s.gain.Sub(&s.f[v], &s.f[head]), s.Shift)
			if dismissed := cost > hopeful(fall, s.Doubt[v]+s.Doubt[head]); !dismissed && head != s.parent[v] && s.parent[head] != int32(v) {
				hopes = append(hopes, hope{head, fall - cost})
			}
		}
		// Try the most promising of each class, and only if none of them can enter, the rest.
		listed, classes := len(s.arcs), min(len(hopes), bids*(1+len(price)/(4*int(s.sources))))
		for k := classes; k < len(hopes); k++ {
			if best := &hopes[k%classes]; hopes[k].gain > best.gain {
				*best, hopes[k] = hopes[k], *best
			}
		}
		for k := 0; k < len(hopes) && (k < classes || len(s.arcs) == listed); k++ {
			s.try(int32(v), hopes[k].head)
		}
	}
	return ctx.Err()
}

// try lists an arc if it can enter.
func (s *wide) try(tail, head int32) {
	a := wideArc{tail, head, s.Cost(&s.scratch, int(tail), int(head-s.sources))}
	if s.gainOf(a).Sign() > 0 {
		if a.cost == &s.scratch {
			a.cost = new(big.Int).Set(a.cost)
		}
		s.arcs = append(s.arcs, a)
	}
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
