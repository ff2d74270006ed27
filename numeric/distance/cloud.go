package distance

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/mixbound/mixbound/internal/exact"
	"github.com/mixbound/mixbound/internal/simplex"
	"github.com/mixbound/mixbound/oracle/certificate"
)

// A Kind names a distance between measures.
type Kind = certificate.Kind

// Each distance is the supremum of ∫ f dμ − ∫ f dν over a class of test functions f.
const (
	KR = certificate.KR // f is 1-Lipschitz, and |f| ≤ 1
	W1 = certificate.W1 // f is 1-Lipschitz
	TV = certificate.TV // |f| ≤ 1, which gives twice the usual total variation
)

// A Metric names a distance between points.
type Metric = certificate.Metric

// The named metrics.
const (
	Euclidean = certificate.Euclidean
	Manhattan = certificate.Manhattan
	Chebyshev = certificate.Chebyshev
	Hamming   = certificate.Hamming // the number of coordinates that differ
)

// A Cloud is a probability measure given by weighted points, which may repeat.
type Cloud struct {
	Points [][]float64 // the coordinates of each point
	// Weights are divided by their sum, and may be zero. Nil means equal weights.
	Weights []float64
}

// Between returns a distance between two clouds in any dimension. It is within a relative 1e-9 of
// the distance between exactly these floats, or there is an error. No argument is modified.
//
// Memory is linear in the number of points. On the line it calls [LineKR] or [LineW1].
func Between(ctx context.Context, kind Kind, metric Metric, a, b Cloud) (float64, error) {
	s, err := solveClouds(ctx, kind, metric, a, b, false)
	return s.Value, err
}

// Solve is [Between] with the evidence. The solution numbers the points of a, and then those of b.
// On the line the evidence is found in rational arithmetic, which takes far longer than the value.
func Solve(ctx context.Context, kind Kind, metric Metric, a, b Cloud) (Solution, error) {
	return solveClouds(ctx, kind, metric, a, b, true)
}

func solveClouds(ctx context.Context, kind Kind, name Metric, a, b Cloud, evidence bool) (Solution, error) {
	metric, err := simplex.MetricNamed(string(name))
	if err != nil {
		return Solution{}, err
	}
	if err := cmp.Or(checkKind(kind), checkClouds(a, b)); err != nil {
		return Solution{}, err
	}
	if len(a.Points[0]) == 1 && name != Hamming && kind != TV {
		return solveLine(ctx, kind, a, b, evidence)
	}
	pair, err := normalise(a.Weights, len(a.Points), b.Weights, len(b.Points), true)
	if err != nil {
		return Solution{}, err
	}
	g := pointGround(metric, a.Points, b.Points)
	if s, accurate, err := g.solve(ctx, kind, pair, evidence); accurate || err != nil {
		return s, err
	}
	return solveCloudsExactly(ctx, kind, name, a, b)
}

func solveLine(ctx context.Context, kind Kind, a, b Cloud, evidence bool) (Solution, error) {
	line := LineKR
	if kind == W1 {
		line = LineW1
	}
	value, err := line(slices.Concat(a.Points...), a.Weights, slices.Concat(b.Points...), b.Weights)
	if err != nil || !evidence {
		return Solution{Value: value}, err
	}
	s, err := solveCloudsExactly(ctx, kind, Euclidean, a, b)
	if err != nil {
		return Solution{}, err
	}
	if math.Abs(s.Value-value) > 1e-9*s.Value {
		return Solution{}, fmt.Errorf("the solvers disagree: %v in floating point, and %v exactly", value, s.Value)
	}
	s.Value = value // so that Between and Solve agree to the last bit
	return s, nil
}

func solveCloudsExactly(ctx context.Context, kind Kind, metric Metric, a, b Cloud) (Solution, error) {
	pair, err := exact.Normalised(rationals(a.Weights), len(a.Points), rationals(b.Weights), len(b.Points), true)
	if err != nil {
		return Solution{}, err
	}
	g, err := exact.Points(string(metric), rationalRows(slices.Concat(a.Points, b.Points)))
	if err != nil {
		return Solution{}, err
	}
	return solveExactly(ctx, kind, g, pair)
}

func checkKind(kind Kind) error {
	if kind != KR && kind != W1 && kind != TV {
		return fmt.Errorf("unknown distance %q: use kr, w1 or tv", kind)
	}
	return nil
}

func checkClouds(a, b Cloud) error {
	for k, c := range [2]Cloud{a, b} {
		which := [2]string{"first measure", "second measure"}[k]
		if len(c.Points) == 0 || len(c.Points[0]) == 0 {
			return fmt.Errorf("%s: there are no points", which)
		}
		for i, x := range c.Points {
			if len(x) != len(a.Points[0]) {
				return fmt.Errorf("%s: point %d has %d coordinates, but the first point of all has %d", which, i, len(x), len(a.Points[0]))
			}
			for _, coordinate := range x {
				if math.IsNaN(coordinate * 0) {
					return fmt.Errorf("%s: point %d has the coordinate %v", which, i, coordinate)
				}
			}
		}
	}
	return nil
}

// pointGround merges the points that are equal, and scales them if squares overflow or may underflow.
func pointGround(metric simplex.Metric, x, y [][]float64) ground {
	site, points := distinct(x, y)
	g := ground{site: site, sites: len(points), scale: 1, radius: radius(metric, points), terms: len(x[0]) + 2}
	if metric != simplex.Hamming && !(g.radius > 0x1p-100 && g.radius < 0x1p500) {
		largest := 0x1p-200
		for _, point := range points {
			largest = max(largest, slices.Max(point), -slices.Min(point))
		}
		g.scale = math.Ldexp(1, 400-math.Ilogb(largest))
		for s, point := range points {
			points[s] = slices.Clone(point)
			for k := range point {
				points[s][k] *= g.scale
			}
		}
		g.radius = radius(metric, points)
	}
	g.costs = func(sources, sinks []int) *simplex.Costs {
		return simplex.PointCosts(metric, pick(points, sources), pick(points, sinks))
	}
	return g
}

func radius(metric simplex.Metric, points [][]float64) (most float64) {
	for _, point := range points {
		if d := metric.Distance(points[0], point); d > most {
			most = d
		}
	}
	return most
}

// distinct returns one of each point of x and y, and where each point is among those.
func distinct(x, y [][]float64) (site []int, kept [][]float64) {
	n := len(x) + len(y)
	size := bits.Len(uint(2 * n))
	table := make([]int32, 1<<size) // one more than a site; open addressing
	site, kept = make([]int, 0, n), make([][]float64, 0, len(x))
	for side, points := range [2][][]float64{x, y} {
		for i, point := range points {
			if side == 1 && i < len(x) && slices.Equal(point, x[i]) { // as in two histograms
				site = append(site, site[i])
				continue
			}
			var hash uint64
			for _, coordinate := range point {
				high, low := bits.Mul64(hash^math.Float64bits(coordinate+0)^0xd6e8feb86659fd93, 0x9e3779b97f4a7c15) // -0 + 0 is 0
				hash = high ^ low
			}
			slot := hash * 0x9e3779b97f4a7c15 >> (64 - size)
			for table[slot] != 0 && !slices.Equal(kept[table[slot]-1], point) {
				slot = (slot + 1) & (1<<size - 1)
			}
			if table[slot] == 0 {
				kept = append(kept, point)
				table[slot] = int32(len(kept))
			}
			site = append(site, int(table[slot]-1))
		}
	}
	return site, kept
}

func pick[T any](from []T, at []int) []T {
	picked := make([]T, len(at))
	for k, i := range at {
		picked[k] = from[i]
	}
	return picked
}
