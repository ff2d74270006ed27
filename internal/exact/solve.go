package exact

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/internal/simplex"
	"github.com/mixbound/mixbound/oracle/certificate"
)

type shipment = simplex.Shipment[*big.Int]

// Solve returns a distance between two measures, which for W1 have equal mass, and its witness.
// Where distances are irrational, it is the answer for the distances rounded down.
func (g *Ground) Solve(ctx context.Context, kind certificate.Kind, p Pair) (*big.Rat, certificate.Witness, error) {
	net := newInts(len(g.rows))
	for i, s := range g.site {
		net[s].Add(net[s], p.Mu[i]).Sub(net[s], p.Nu[i])
	}
	var (
		moves []shipment
		f     []*big.Int
		err   error
	)
	switch {
	case kind == certificate.TV:
		f = newInts(len(net))
		for s, mass := range net {
			f[s].Mul(g.unit, big.NewInt(int64(mass.Sign())))
		}
	case kind == certificate.KR && g.line:
		moves, f = g.onLine(net, g.unit)
	case kind == certificate.KR:
		moves, f, err = g.onNetwork(ctx, net, g.unit) // to create or destroy a unit of mass costs 1
	case kind == certificate.W1 && g.line:
		moves, f = g.onLine(net, nil)
	case kind == certificate.W1:
		moves, f, err = g.onNetwork(ctx, net, g.radius) // a toll too high to pay
	default:
		err = fmt.Errorf("unknown distance %q: use kr, w1 or tv", kind)
	}
	if err != nil {
		return nil, certificate.Witness{}, err
	}

	var value, term big.Int
	if kind == certificate.W1 { // any constant may be added; this one keeps f small where mass moves
		if term.Set(f[0]); len(moves) > 0 {
			term.Set(f[moves[0].Source])
		}
		for s := range f {
			f[s].Sub(f[s], &term)
		}
	}
	potential := make([]big.Rat, len(f))
	for s := range f {
		value.Add(&value, term.Mul(f[s], net[s]))
		potential[s].SetFrac(f[s], g.unit)
	}
	w := certificate.Witness{Potential: make([]*big.Rat, len(g.site))}
	taken := make([]bool, len(f))
	for i, s := range g.site {
		if w.Potential[i] = &potential[s]; taken[s] {
			w.Potential[i] = new(big.Rat).Set(&potential[s])
		}
		taken[s] = true
	}
	if kind != certificate.TV {
		coupling := simplex.Couple(masses, g.site, len(f), slices.Clone(p.Mu), slices.Clone(p.Nu), moves)
		w.Flow = make([]certificate.Transfer, len(coupling))
		for k, c := range coupling {
			w.Flow[k] = certificate.Transfer{From: c.Source, To: c.Sink, Mass: new(big.Rat).SetFrac(c.Mass, p.Unit)}
		}
	}
	return new(big.Rat).SetFrac(&value, term.Mul(g.unit, p.Unit)), w, nil
}

// onNetwork returns the optimal moves between sites, and the potential at each.
//
// A site with no net mass is a source with nothing to send. At the optimum each source's potential is
// the least of the toll and of f(sink) + distance, and each sink's is tight to a source or the hub.
// By the triangle inequality, f is then 1-Lipschitz between any two sites.
func (g *Ground) onNetwork(ctx context.Context, net []*big.Int, toll *big.Int) ([]shipment, []*big.Int, error) {
	var sources, sinks []int
	p := simplex.Exact{Toll: toll}
	for s, mass := range net {
		if mass.Sign() >= 0 {
			sources, p.Supply = append(sources, s), append(p.Supply, mass)
		} else {
			sinks, p.Demand = append(sinks, s), append(p.Demand, new(big.Int).Neg(mass))
		}
	}
	p.Cost = func(z *big.Int, source, sink int) *big.Int { return g.distance(z, sources[source], sinks[sink]) }
	if len(sources)*len(sinks) > 16 {
		g.approximate(&p, sources, sinks)
	}
	moves, potential, err := p.Solve(ctx)
	if err != nil {
		return nil, nil, err
	}
	for k, move := range moves {
		moves[k].Source, moves[k].Sink = sources[move.Source], sinks[move.Sink]
	}
	f := make([]*big.Int, len(net))
	for v, s := range slices.Concat(sources, sinks) {
		f[s] = &potential[v]
	}
	return moves, f, nil
}

// approximate gives the problem its rough costs, and the bounds on their error.
func (g *Ground) approximate(p *simplex.Exact, sources, sinks []int) {
	whole := !g.irrational()
	for _, row := range g.rough {
		for _, x := range row {
			whole = whole && math.Abs(x) < 0x1p52/float64(2*len(row))
		}
	}
	if p.Shift = g.shift; g.irrational() {
		p.Shift += rootBits
	}
	if !whole {
		p.Doubt = slices.Repeat([]float64{0x1p-500 + math.Ldexp(1, -p.Shift)}, len(g.rows)) // for underflow, and rounding down
	}
	if g.matrix {
		p.Rough, p.Relative = simplex.MatrixCosts(g.rough, sources, sinks, 1), 0x1p-50
		return
	}
	points := make([][]float64, len(g.rows))
	for v, s := range slices.Concat(sources, sinks) {
		points[v] = g.rough[s]
		for k, x := range g.rows[s] {
			if x.BitLen()-int(x.TrailingZeroBits()) > 53 {
				p.Doubt[v] += 0x1p-50 * math.Abs(points[v][k])
			}
		}
	}
	p.Rough = simplex.PointCosts(g.metric, points[:len(sources)], points[len(sources):])
	p.Relative = 0x1p-50 * float64(len(points[0])+2)
}
