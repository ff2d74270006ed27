// Package simplex solves transport problems by the network simplex method.
//
// Sources send mass to sinks, at a cost for each unit. There is also a hub, to which any source may
// send, and from which any sink may draw, for a toll on each unit. With a toll of 1 that is the
// destruction and creation of mass in KR. With a toll above half of every cost, equal masses never
// use the hub, and the problem is W1's.
//
// A basis is a spanning tree (tree.go) that carries all the flow (ledger.go). It fixes a potential f
// that is 0 at the hub, and falls along each of its arcs by that arc's cost. If f falls along no
// other arc by more than the cost, the flow is optimal. Otherwise such an arc enters the tree, flow is
// pushed round the cycle that it closes, and an arc that runs dry leaves. Flows and potentials are
// always integers and the tree stays strongly feasible, so the method ends, and has no iteration cap.
//
// Few arcs ever matter, so pivots are chosen from a short list. From time to time vector code
// (lanes.go) prices every arc, and refills the list. It keeps the distances that fit in a bounded amount
// of memory (store.go), and computes the rest as it goes, so memory is linear in the number of points.
//
// The work is done with costs rounded to machine integers (narrow.go). [Rounded] stops there, and
// says what the rounding may have cost. [Exact] goes on from the same tree with the true costs, in
// big integers (wide.go), and seldom needs another pivot.
package simplex

import (
	"context"
	"math/big"
	"slices"
)

// A Shipment is the mass that one source sends to one sink.
type Shipment[T any] struct {
	Source, Sink int
	Mass         T
}

// A network is a basis with its flow.
type network struct {
	*tree
	ledger
}

// pivot brings in the arc from tail to head, and returns the one of them whose subtree has moved.
func (n network) pivot(tail, head int32) int32 {
	path, other := n.cycle(tail, head)
	cut, onHead := n.push(path, other)
	if onHead {
		path, other, tail, head = other, path, head, tail
	}
	n.rehang(path, cut, head, other)
	return tail
}

// hubIdle reports whether no mass to speak of passes through the hub.
func (n network) hubIdle() bool {
	for v := n.next[n.hub]; v != n.hub; v = n.next[n.last[v]] {
		if !n.idle(v) {
			return false
		}
	}
	return true
}

// plan lists the flows between sources and sinks.
func plan[T any](n network, flow []T) []Shipment[T] {
	shipments := make([]Shipment[T], 0, n.hub)
	for v := range n.hub {
		if tail, head := n.arc(v); n.parent[v] != n.hub && !n.idle(v) {
			shipments = append(shipments, Shipment[T]{int(tail), int(head - n.sources), flow[v]})
		}
	}
	return shipments
}

// A Rounded problem has masses in fixed point and costs in floating point.
type Rounded struct {
	Supply     []Fixed // not negative, with a sum below 2
	Demand     []Fixed // positive, with a sum below 2
	Costs      *Costs
	Toll       float64 // positive, and below 2^1000
	Negligible Fixed   // a flow that is not worth routing or reporting
	// Idle, if not nil, holds the costs to the sinks from more sources, which have no mass and only need a potential.
	Idle *Costs
}

// Solve returns a plan, and the potentials of the sources, the sinks and the idle sources in turn. They are
// within the toll in size, and fall along no arc by more than its cost plus slack.
func (p Rounded) Solve(ctx context.Context) (shipments []Shipment[Fixed], potential []float64, slack float64, err error) {
	guess, err := p.guess(ctx)
	if err != nil {
		return nil, nil, 0, err
	}
	l := &fixedLedger{slices.Concat(p.Supply, p.Demand), p.Negligible}
	s := newNarrow(network{newTree(len(p.Supply), len(p.Demand)), l}, p.Costs)
	if err := s.solve(ctx, p.Toll, guess); err != nil {
		return nil, nil, 0, err
	}
	potential = make([]float64, s.hub)
	for v := range s.hub {
		potential[v] = s.potential(v)
	}
	if p.Idle != nil {
		copy(s.price, potential[s.sources:])
		for i := range p.Idle.height {
			if err := ctx.Err(); err != nil {
				return nil, nil, 0, err
			}
			potential = append(potential, min(s.toll, leastSum(p.Idle.row(i), s.price)))
		}
	}
	return plan(s.network, l.flow), potential, (blur + 1) * s.tick, nil
}

// An Exact problem has integer masses and costs.
type Exact struct {
	Supply []*big.Int // not negative
	Demand []*big.Int // positive
	Toll   *big.Int   // positive
	// Cost returns the cost from a source to a sink, which it may store in z. It is not modified.
	Cost func(z *big.Int, source, sink int) *big.Int

	// Rough approximates the costs divided by 2^Shift. It only saves time, and may be nil.
	Rough *Costs
	Shift int
	// Doubt has a number for each source, and then for each sink. A rough cost is wrong by at most
	// the sum of the two at its ends. Nil means that the rough costs are exact, and Shift is 0.
	Doubt []float64
	// Relative is a further error of the rough costs, as a fraction of the cost.
	Relative float64
}

// Solve returns an optimal plan, and the potentials of the sources followed by those of the sinks.
func (p Exact) Solve(ctx context.Context) ([]Shipment[*big.Int], []big.Int, error) {
	masses := slices.Concat(p.Supply, p.Demand)
	store := make([]big.Int, len(masses))
	for v, mass := range masses {
		masses[v] = store[v].Set(mass)
	}
	n := network{newTree(len(p.Supply), len(p.Demand)), &bigLedger{masses, new(big.Int)}}
	potential, err := p.solve(ctx, n)
	if err != nil {
		return nil, nil, err
	}
	return plan(n, masses), potential[:n.hub], nil
}
