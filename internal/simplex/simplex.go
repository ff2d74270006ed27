// Package simplex solves transport problems by the network simplex method.
package simplex

import "math/big"

// An Exact problem moves integer masses from sources to sinks at integer costs.
type Exact struct {
	Supply, Demand []*big.Int
	Cost           func(z *big.Int, i, j int) *big.Int
	Toll           *big.Int
}

// A Shipment is the mass that one source sends to one sink.
type Shipment[T any] struct {
	Source, Sink int
	Mass         T
}

// Solve returns an optimal plan, and the potentials of the sources followed by those of the sinks.
func (p Exact) Solve() ([]Shipment[*big.Int], []big.Int) {
	n, m := len(p.Supply), len(p.Demand)
	t := newTree(n, m)
	flow, f := make([]*big.Int, n+m), make([]big.Int, n+m+1)
	type arc struct {
		tail, head int32
		cost       *big.Int
	}
	var arcs []arc
	for i, s := range p.Supply {
		flow[i] = new(big.Int).Set(s)
		f[i].Set(p.Toll)
		arcs = append(arcs, arc{int32(i), t.hub, p.Toll})
		for j := range m {
			arcs = append(arcs, arc{int32(i), int32(n + j), p.Cost(new(big.Int), i, j)})
		}
	}
	for j, d := range p.Demand {
		flow[n+j] = new(big.Int).Set(d)
		f[n+j].Neg(p.Toll)
		arcs = append(arcs, arc{t.hub, int32(n + j), p.Toll})
	}
	r := new(big.Int)
	for k, idle := 0, 0; idle < len(arcs); k = (k + 1) % len(arcs) {
		a := arcs[k]
		if r.Sub(a.cost, &f[a.tail]).Add(r, &f[a.head]).Sign() >= 0 {
			idle++
			continue
		}
		idle = 0
		path, other := t.cycle(a.tail, a.head)
		var least *big.Int
		cut, onHead, anchor := 0, false, a.head
		for c, v := range path {
			if v < t.sources && (least == nil || flow[v].Cmp(least) < 0) {
				least, cut = flow[v], c
			}
		}
		for c, v := range other {
			if v >= t.sources && (least == nil || flow[v].Cmp(least) <= 0) {
				least, cut, onHead = flow[v], c, true
			}
		}
		d := new(big.Int).Set(least)
		for side, nodes := range [][]int32{path, other} {
			for _, v := range nodes {
				if (v < t.sources) == (side == 0) {
					flow[v].Sub(flow[v], d)
				} else {
					flow[v].Add(flow[v], d)
				}
			}
		}
		if onHead {
			path, other, anchor = other, path, a.tail
			r.Neg(r)
		}
		for _, v := range path[:cut+1] {
			flow[v], d = d, flow[v]
		}
		t.rehang(path, cut, anchor, other)
		for v, c := path[0], t.size[path[0]]; c > 0; v, c = t.next[v], c-1 {
			f[v].Add(&f[v], r)
		}
	}
	var plan []Shipment[*big.Int]
	for v := range t.hub {
		if tail, head := t.arc(v); t.parent[v] != t.hub && flow[v].Sign() > 0 {
			plan = append(plan, Shipment[*big.Int]{int(tail), int(head) - n, flow[v]})
		}
	}
	return plan, f[:n+m]
}
