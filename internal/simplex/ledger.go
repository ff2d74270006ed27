package simplex

import (
	"math"
	"math/big"
)

// A ledger holds the flow on the arc above each node.
type ledger interface {
	// push sends as much as it can round a cycle: down tailPath, along the entering arc, and up
	// headPath. That lowers the flow above the sources on tailPath, and above the sinks on headPath.
	// Of the arcs that run dry, the last in that order leaves, which keeps the tree strongly feasible.
	// push returns its position, and moves the flows to where they belong after [tree.rehang].
	push(tailPath, headPath []int32) (cut int, onHead bool)
	// idle reports whether the flow above v is too small to matter.
	idle(v int32) bool
	// log2 returns the binary logarithm of the flow above v, to within 1, in some unit.
	log2(v int32) int
}

type fixedLedger struct {
	flow       []Fixed
	negligible Fixed
}

func (l *fixedLedger) idle(v int32) bool { return !l.negligible.Less(l.flow[v]) }

func (l *fixedLedger) log2(v int32) int { return math.Ilogb(l.flow[v].Float()) }

func (l *fixedLedger) push(tailPath, headPath []int32) (cut int, onHead bool) {
	flow, least := l.flow, Fixed{high: 1 << 62}
	// Sources and sinks alternate along a path, which starts with the kind whose flow falls.
	for k := 0; k < len(tailPath); k += 2 {
		if x := flow[tailPath[k]]; x.Less(least) {
			least, cut = x, k
		}
	}
	for k := 0; k < len(headPath); k += 2 {
		if x := flow[headPath[k]]; !least.Less(x) {
			least, cut, onHead = x, k, true
		}
	}
	if least != (Fixed{}) {
		for _, path := range [2][]int32{tailPath, headPath} {
			change := least
			for _, v := range path {
				flow[v], change = flow[v].Sub(change), Fixed{}.Sub(change)
			}
		}
	}
	if onHead {
		tailPath = headPath
	}
	for _, v := range tailPath[:cut+1] {
		flow[v], least = least, flow[v]
	}
	return cut, onHead
}

type bigLedger struct {
	flow  []*big.Int
	spare *big.Int
}

func (l *bigLedger) idle(v int32) bool { return l.flow[v].Sign() == 0 }

func (l *bigLedger) log2(v int32) int { return l.flow[v].BitLen() }

func (l *bigLedger) push(tailPath, headPath []int32) (cut int, onHead bool) {
	flow := l.flow
	var least *big.Int
	for k := 0; k < len(tailPath); k += 2 {
		if x := flow[tailPath[k]]; least == nil || x.CmpAbs(least) < 0 {
			least, cut = x, k
		}
	}
	for k := 0; k < len(headPath); k += 2 {
		if x := flow[headPath[k]]; least == nil || x.CmpAbs(least) <= 0 {
			least, cut, onHead = x, k, true
		}
	}
	if least = l.spare.Set(least); least.Sign() != 0 {
		for _, path := range [2][]int32{tailPath, headPath} {
			for k, v := range path {
				if k%2 == 0 {
					flow[v].Sub(flow[v], least)
				} else {
					flow[v].Add(flow[v], least)
				}
			}
		}
	}
	if onHead {
		tailPath = headPath
	}
	for _, v := range tailPath[:cut+1] {
		flow[v], l.spare = l.spare, flow[v]
	}
	return cut, onHead
}
