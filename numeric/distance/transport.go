package distance

// Off the line, a distance is found in two attempts.
//
// The first normalises the weights to about 27 digits, cancels the mass that the measures share, and
// runs the network simplex on costs rounded to about 14 digits. Its plan gives an upper bound and its
// potential a lower bound, and every rounding on the way is charged to the gap between them.
//
// If that gap is not small beside the answer itself, the second attempt takes the floats as the
// rationals that they are, and solves exactly. That happens when the measures agree to nearly all
// their digits, or a tiny mass has to travel very far.

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/internal/exact"
	"github.com/mixbound/mixbound/internal/simplex"
	"github.com/mixbound/mixbound/oracle/certificate"
)

// gapTolerance is the largest duality gap, relative to the answer, that the first attempt may leave.
const gapTolerance = 5e-10

// A Transfer moves Mass from the point From to the point To.
type Transfer struct {
	From, To int
	Mass     float64
}

// A Solution is a distance with the evidence for it, rounded to float64.
type Solution struct {
	Value float64
	// Potential holds an optimal test function's value at each point.
	Potential []float64
	// Coupling is an optimal plan for the normalised weights, with the mass that stays where it is.
	// For KR, what it leaves over is created or destroyed at cost 1 a unit. TV has none.
	Coupling []Transfer
}

// Witness returns the evidence as rationals, from which [certificate.Problem.Enclose] gives rigorous
// bounds. They are as tight as the rounded evidence allows, which can be less so than Value is accurate.
func (s Solution) Witness() certificate.Witness {
	w := certificate.Witness{Potential: rationals(s.Potential)}
	for _, t := range s.Coupling {
		w.Flow = append(w.Flow, certificate.Transfer{From: t.From, To: t.To, Mass: new(big.Rat).SetFloat64(t.Mass)})
	}
	return w
}

// A fixedPair holds two probability measures on the same atoms.
type fixedPair struct {
	mu, nu []simplex.Fixed
	noise  float64 // bounds the sum of the errors of all the masses
}

// normalise is [exact.Normalised] in fixed point.
func normalise(a []float64, n int, b []float64, m int, apart bool) (fixedPair, error) {
	atoms := n
	if apart {
		atoms += m
	}
	p := fixedPair{mu: make([]simplex.Fixed, atoms), nu: make([]simplex.Fixed, atoms)}
	if err := divide(p.mu[:n], a); err != nil {
		return p, fmt.Errorf("first measure: %w", err)
	}
	if err := divide(p.nu[atoms-m:], b); err != nil {
		return p, fmt.Errorf("second measure: %w", err)
	}
	p.noise = 0x1p-98 + float64(float64(atoms)*0x1p-118*float64(atoms))
	return p, nil
}

// divide sets the masses to the weights over their sum. The sum of their errors is below 2^-100 + n² 2^-119.
func divide(masses []simplex.Fixed, weights []float64) error {
	if weights == nil {
		weights = slices.Repeat([]float64{1}, len(masses))
	}
	if len(weights) != len(masses) {
		return fmt.Errorf("there are %d points but %d weights", len(masses), len(weights))
	}
	largest := 0.0
	for i, w := range weights {
		if !(w >= 0 && w <= math.MaxFloat64) {
			return fmt.Errorf("weight %d is %v, but weights must be finite and not negative", i, w)
		}
		largest = max(largest, w)
	}
	if largest == 0 {
		return errors.New("the weights sum to zero")
	}

	// Two powers of two, for one may overflow, bring the sum below 4. It is then taken in fixed point.
	shift := -math.Ilogb(largest) - math.Ilogb(float64(len(weights)))
	first, second := math.Ldexp(1, shift/2), math.Ldexp(1, shift-shift/2)
	var total simplex.Fixed
	for _, w := range weights {
		total = total.Add(simplex.NewFixed(w * first * second))
	}
	sum, sumRest := total.Split()
	inverse := 1 / sum
	inverseRest := (math.FMA(-inverse, sum, 1) - float64(inverse*sumRest)) / sum
	for i, w := range weights {
		w = w * first * second
		mass := float64(w * inverse)
		masses[i] = simplex.NewFixed(mass).Add(simplex.NewFixed(math.FMA(w, inverse, -mass) + float64(w*inverseRest)))
	}
	return nil
}

// A ground holds the distances between atoms, multiplied by scale. Atoms at one point share a site.
type ground struct {
	site   []int
	sites  int
	costs  func(sources, sinks []int) *simplex.Costs
	scale  float64 // a power of two
	radius float64 // the largest cost from site 0
	terms  int     // a cost is wrong by at most this many roundings
}

// solve makes the first attempt, and reports whether its gap is small enough.
func (g ground) solve(ctx context.Context, kind Kind, p fixedPair, evidence bool) (s Solution, accurate bool, err error) {
	net := make([]simplex.Fixed, g.sites)
	for i, at := range g.site {
		net[at] = net[at].Add(p.mu[i]).Sub(p.nu[i])
	}
	sources, sinks := make([]int, 0, g.sites), make([]int, 0, g.sites)
	var idle []int
	var unmoved simplex.Fixed
	for at, mass := range net {
		switch mass.Sign() {
		case 1:
			sources = append(sources, at)
		case -1:
			sinks, net[at] = append(sinks, at), simplex.Fixed{}.Sub(mass)
		default:
			idle = append(idle, at)
		}
		unmoved = unmoved.Add(net[at])
	}
	excess, f := unmoved.Float(), make([]float64, g.sites)
	if kind == TV {
		for at := range f {
			f[at] = 1
		}
		for _, at := range sinks {
			f[at] = -1
		}
		return Solution{Value: excess, Potential: pick(f, g.site)}, p.noise <= gapTolerance*excess, nil
	}
	if p.noise > gapTolerance*excess {
		return s, false, nil
	}

	// No mass pays a toll above the radius, so KR's toll of 1 matters only below that.
	toll := 1.01*g.radius + 0x1p-900
	if kind == KR {
		toll = min(toll, g.scale)
	}
	problem := simplex.Rounded{
		Supply: pick(net, sources), Demand: pick(net, sinks),
		Costs: g.costs(sources, sinks), Toll: toll, Negligible: simplex.NewFixed(p.noise),
	}
	if evidence { // a site with nothing to send still gets a potential that fits the rest
		problem.Idle = g.costs(idle, sinks)
	} else {
		idle = nil
	}
	moves, potential, slack, err := problem.Solve(ctx)
	if err != nil {
		return s, false, err
	}

	var upper, lower lineSum
	for k, move := range moves {
		upper = upper.plus(float64(move.Mass.Float() * problem.Costs.At(move.Source, move.Sink)))
		unmoved = unmoved.Sub(move.Mass).Sub(move.Mass)
		moves[k].Source, moves[k].Sink = sources[move.Source], sinks[move.Sink]
	}
	upper = upper.plus(float64(unmoved.Float() * toll))
	for v, at := range slices.Concat(sources, sinks, idle) {
		f[at] = potential[v] / g.scale
		if v >= len(sources) {
			potential[v] = -potential[v]
		}
		lower = lower.plus(float64(net[at].Float() * potential[v]))
	}
	value := upper.hi + upper.lo
	// The slack is more than the roundings of the potential's terms, so it is charged on all the excess, not half.
	gap := math.Abs(value-(lower.hi+lower.lo)) + float64(slack*excess) + float64(p.noise*toll) +
		float64(float64(g.terms+8)*0x1p-52*value) + 0x1p-490 // for underflow in a cost
	s = Solution{Value: value / g.scale}
	if accurate = gap <= gapTolerance*value && representable(s.Value); accurate && evidence {
		s.Potential, s.Coupling = pick(f, g.site), g.couple(p, moves)
		accurate = finite(s.Potential)
	}
	return s, accurate, nil
}

func (g ground) couple(p fixedPair, moves []simplex.Shipment[simplex.Fixed]) []Transfer {
	masses := simplex.Masses[simplex.Fixed]{Sub: simplex.Fixed.Sub, Cmp: simplex.Fixed.Cmp, Sign: simplex.Fixed.Sign}
	shipments := simplex.Couple(masses, g.site, g.sites, p.mu, p.nu, moves)
	coupling := make([]Transfer, 0, len(shipments))
	for _, s := range shipments {
		if mass := s.Mass.Float(); mass > p.noise {
			coupling = append(coupling, Transfer{s.Source, s.Sink, mass})
		}
	}
	return coupling
}

// solveExactly makes the second attempt.
func solveExactly(ctx context.Context, kind Kind, g *exact.Ground, pair exact.Pair) (Solution, error) {
	value, w, err := g.Solve(ctx, kind, pair)
	if err != nil {
		return Solution{}, err
	}
	s := Solution{Potential: make([]float64, len(w.Potential))}
	for i, f := range w.Potential {
		s.Potential[i], _ = f.Float64()
	}
	for _, t := range w.Flow {
		mass, _ := t.Mass.Float64()
		s.Coupling = append(s.Coupling, Transfer{t.From, t.To, mass})
	}
	if s.Value, _ = value.Float64(); (value.Sign() != 0 && !representable(s.Value)) || !finite(s.Potential) {
		return Solution{}, errors.New("the distance, or a length in it, is too large or too small for float64 to give it to a relative 1e-9")
	}
	return s, nil
}

// representable reports whether a float64 of this size has more than 9 digits.
func representable(x float64) bool { return x > 0x1p-1030 && x <= math.MaxFloat64 }

func finite(xs []float64) bool {
	return !slices.ContainsFunc(xs, func(x float64) bool { return math.IsInf(x, 0) })
}

// rationals returns the exact values of finite floats, and nil for nil.
func rationals(xs []float64) []*big.Rat {
	var exactly []*big.Rat
	for _, x := range xs {
		exactly = append(exactly, new(big.Rat).SetFloat64(x))
	}
	return exactly
}

func rationalRows(rows [][]float64) [][]*big.Rat {
	exactly := make([][]*big.Rat, len(rows))
	for i, row := range rows {
		exactly[i] = rationals(row)
	}
	return exactly
}
