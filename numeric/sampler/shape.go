package sampler

import (
	"math"

	"gonum.org/v1/gonum/integrate/quad"

	"github.com/mixbound/mixbound/internal/vec"
)

// A shape is a target that depends on x only through the lengths of some groups
// of coordinates. By default it is normal, and chains start in stationarity.
type shape struct {
	groups []group
	// wall, if positive, makes the law of the one group uniform on |x|² ≤ wall.
	wall float64
	// radius, if not nil, draws the lengths at which the one group starts.
	radius func(dst []float64, stream *vec.Stream)
}

// A group is a run of coordinates of one precision.
type group struct {
	dim       int
	precision float64
}

func (s *shape) logDensity(x []float64) (sum float64) {
	if s.wall > 0 {
		return s.inside(squaredLength(x))
	}
	for _, g := range s.groups {
		sum -= float64(g.precision / 2 * squaredLength(x[:g.dim]))
		x = x[g.dim:]
	}
	return sum
}

// inside returns the log density within the wall, at a squared length.
func (s *shape) inside(square float64) float64 {
	if square <= s.wall {
		return 0
	}
	return math.Inf(-1)
}

// mould turns standard normals into a start. one is working space for a number.
func (s *shape) mould(x []float64, stream *vec.Stream, one []float64) {
	if s.radius != nil {
		s.radius(one, stream)
		vec.Affine(x, x, one[0]/math.Sqrt(squaredLength(x)), 0)
		return
	}
	for _, g := range s.groups {
		vec.Affine(x[:g.dim], x[:g.dim], 1/math.Sqrt(g.precision), 0)
		x = x[g.dim:]
	}
}

func squaredLength(x []float64) float64 {
	var sums vec.Sums
	vec.NormalDensity(&sums, nil, x)
	return -2 * sums.Total()
}

// shaped returns a target whose first coordinate is standard normal in the limit.
func shaped(name, title string, in func(dim int) shape, limits map[string]func(Target) Limit) Target {
	t := normal
	t.Name, t.Title, t.shape, t.limits, t.special = name, title, in, limits, true
	return t
}

// unequal has precision 1 in half of its coordinates and 4 in the rest. RWM sees
// their mean, 5/2 (Roberts and Rosenthal 2001; Bédard 2007).
var unequal = shaped("unequal", "unequal-scale normal",
	func(dim int) shape { return shape{groups: []group{{dim - dim/2, 1}, {dim / 2, 4}}} },
	map[string]func(Target) Limit{"rwm": func(Target) Limit { return normalLimit(math.Sqrt(2.5), 1, 1) }},
)

// narrow has precision d in its last coordinate, where RWM's step Z therefore
// weighs as much as all the others (Bédard 2008).
var narrow = shaped("narrow", "narrow-component normal",
	func(dim int) shape { return shape{groups: []group{{dim - 1, 1}, {1, float64(dim)}}} },
	map[string]func(Target) Limit{"rwm": func(Target) Limit {
		acceptance := func(ell float64) float64 {
			return normalMean(func(z float64) float64 { return 2 * phi(-ell/2*math.Sqrt(1+z*z)) })
		}
		speed := func(ell float64) float64 { return ell * ell * acceptance(ell) }
		return Limit{Acceptance: acceptance, Speed: speed, Optimum: peak(speed)}
	}},
)

// ball is uniform on the ball of radius √d (Neal and Roberts 2008).
var ball = func() Target {
	t := shaped("ball", "ball", func(dim int) shape {
		d := float64(dim)
		return shape{groups: []group{{dim, 1}}, wall: d, radius: func(r []float64, stream *vec.Stream) {
			stream.Exponentials(r) // the radius is √d U^(1/d)
			vec.Affine(r, r, -1/d, 0)
			vec.Exp(r, r)
			vec.Affine(r, r, math.Sqrt(d), 0)
		}}
	}, map[string]func(Target) Limit{"rwm": func(Target) Limit { return normalLimit(1, 1, 1) }})
	t.CDFIn = ballCDF
	return t
}()

// ballCDF is the law of one coordinate x = √d sin θ, where θ has density cos^d θ.
// Quadrature keeps its digits in high dimensions, where the incomplete beta
// function loses them.
func ballCDF(dim int) func(float64) float64 {
	const nodes, reach = 48, 10
	d := float64(dim)
	upTo := func(x float64) float64 {
		end := math.Asin(min(min(x, reach)/math.Sqrt(d), 1))
		return end * quad.Fixed(func(u float64) float64 {
			return math.Exp(d / 2 * math.Log1p(-math.Pow(math.Sin(u*end), 2)))
		}, 0, 1, nodes, nil, 0)
	}
	half := upTo(reach)
	return func(x float64) float64 { return (1 + math.Copysign(upTo(math.Abs(x))/half, x)) / 2 }
}
