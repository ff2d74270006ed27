package guard

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"github.com/mixbound/mixbound/oracle"
)

// Exact is the oracle's answer to a [Problem], with its certificate. Every number
// of the problem is taken at its exact binary value. Rationals are in lowest terms.
type Exact struct {
	// Value is the float64 nearest to Rational.
	Value    float64 `json:"value"`
	Rational string  `json:"exact"`
	// Points, on the line, lists the distinct points in order. Potential and Coupling refer to them.
	Points []float64 `json:"points,omitempty"`
	// Potential is a test function that attains the value. A cost that is no metric has none.
	Potential []string `json:"potential,omitempty"`
	// Coupling moves the mass at that cost. For KR, the mass it leaves out costs 2 a unit.
	Coupling []Move `json:"coupling"`
}

// A Move carries mass between two points, given by their indices.
type Move struct {
	From int    `json:"from"`
	To   int    `json:"to"`
	Mass string `json:"mass"`
}

func (e *Exact) describeCoupling() string {
	var moves []string
	for _, m := range e.Coupling {
		if e.Points != nil {
			moves = append(moves, fmt.Sprintf("%s from %v to %v", m.Mass, e.Points[m.From], e.Points[m.To]))
		} else {
			moves = append(moves, fmt.Sprintf("%s from row %d to column %d", m.Mass, m.From, m.To))
		}
	}
	return strings.Join(moves, ", ")
}

// truth is what the oracle says of a problem.
type truth struct {
	defect   string // why it must be refused, if it must
	metric   bool   // if not, it may be refused
	value    float64
	points   []float64
	solution oracle.Solution
}

// exact returns the answer in print, or nil if the problem has none.
func (t truth) exact() *Exact {
	if t.defect != "" {
		return nil
	}
	e := &Exact{Value: t.value, Rational: t.solution.Value.RatString(), Points: t.points, Coupling: []Move{}}
	for _, f := range t.solution.Potential {
		e.Potential = append(e.Potential, f.RatString())
	}
	for _, move := range t.solution.Flow {
		e.Coupling = append(e.Coupling, Move{move.From, move.To, move.Mass.RatString()})
	}
	return e
}

func solve(p Problem) (t truth, err error) {
	if t.defect = p.defect(); t.defect != "" {
		return t, nil
	}
	t.metric = true
	if p.space() == Line {
		t.points = slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.X, p.Y))))
		t.solution, err = solveOnLine(p, t.points)
	} else if space, notMetric := metricSpace(p.Cost); notMetric == nil {
		t.solution, err = solveOn(space, p.Kind, normalised(p.A), normalised(p.B))
	} else {
		t.metric = false
		t.solution, err = solveTransport(p)
	}
	if err != nil {
		return t, fmt.Errorf("no exact answer to %s: %w", abridge(p.String()), err)
	}
	t.value, _ = t.solution.Value.Float64()
	return t, nil
}

// metricSpace spares the cubic check of the axioms if cost is the metric of
// integers on a line, as the largest generated matrices are.
func metricSpace(cost [][]float64) (*oracle.Space, error) {
	x := cost[floats.MaxIdx(cost[0])] // the distances from one end
	for i, row := range cost {
		for j, c := range row {
			if c != math.Abs(x[i]-x[j]) || x[j] != math.Trunc(x[j]) || x[j] > 1<<52 {
				return oracle.NewSpace(rationalRows(cost))
			}
		}
	}
	return oracle.Line(rationals(x))
}

func solveOnLine(p Problem, points []float64) (oracle.Solution, error) {
	space, err := oracle.Line(rationals(points))
	if err != nil {
		return oracle.Solution{}, err
	}
	gather := func(at, weights []float64) []*big.Rat {
		mass := rationals(make([]float64, len(points)))
		for i, w := range rationals(weights) {
			k, _ := slices.BinarySearch(points, at[i])
			mass[k].Add(mass[k], w)
		}
		return divideBySum(mass)
	}
	return solveOn(space, p.Kind, gather(p.X, p.A), gather(p.Y, p.B))
}

func solveOn(space *oracle.Space, kind Kind, a, b []*big.Rat) (oracle.Solution, error) {
	mu, err := oracle.NewMeasure(space, a)
	if err != nil {
		return oracle.Solution{}, err
	}
	nu, err := oracle.NewMeasure(space, b)
	if err != nil {
		return oracle.Solution{}, err
	}
	if kind == KR {
		return oracle.KR(mu.Sub(nu))
	}
	return oracle.W1(mu, nu)
}

// solveTransport finds the optimum under a cost that is no metric. Rows and columns
// become separate points, at distance M + cost from each other and M among
// themselves. For M above every cost that is a metric, and its W1 is M + the optimum.
func solveTransport(p Problem) (oracle.Solution, error) {
	n := len(p.Cost)
	shift := new(big.Rat).SetFloat64(max(p.width(), 1))
	rho := make([][]*big.Rat, 2*n)
	for i := range rho {
		rho[i] = slices.Repeat([]*big.Rat{shift}, 2*n)
		rho[i][i] = new(big.Rat)
	}
	for i := range n {
		for j := range n {
			across := new(big.Rat).SetFloat64(p.cost(i, j))
			rho[i][n+j], rho[n+j][i] = across.Add(across, shift), across
		}
	}
	space, err := oracle.NewSpace(rho)
	if err != nil {
		return oracle.Solution{}, err
	}
	none := rationals(make([]float64, n))
	s, err := solveOn(space, W1, slices.Concat(normalised(p.A), none), slices.Concat(none, normalised(p.B)))
	if err != nil {
		return s, err
	}
	for k := range s.Flow {
		s.Flow[k].To -= n
	}
	return oracle.Solution{Value: new(big.Rat).Sub(s.Value, shift), Flow: s.Flow}, nil
}

func rationals(xs []float64) []*big.Rat {
	out := make([]*big.Rat, len(xs))
	for i, x := range xs {
		if out[i] = new(big.Rat); x != 0 { // SetFloat64 takes a thousand shifts to reduce 0
			out[i].SetFloat64(x)
		}
	}
	return out
}

func rationalRows(rows [][]float64) (out [][]*big.Rat) {
	for _, row := range rows {
		out = append(out, rationals(row))
	}
	return out
}

func normalised(weights []float64) []*big.Rat { return divideBySum(rationals(weights)) }

func divideBySum(mass []*big.Rat) []*big.Rat {
	sum := new(big.Rat)
	for _, m := range mass {
		sum.Add(sum, m)
	}
	for _, m := range mass {
		m.Quo(m, sum)
	}
	return mass
}
