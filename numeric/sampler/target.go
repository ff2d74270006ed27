package sampler

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mixbound/mixbound/internal/vec"
)

// A Target is a law in every dimension d, described by the law h of its first
// coordinate. Most are products of d copies of h. Get one from [Targets] or
// [TargetNamed].
//
// The exported functions serve the theory. They share no code with the
// simulation, and their last bits may depend on the CPU.
type Target struct {
	Name  string // as typed on the command line
	Title string // as printed in a report

	// Derivatives returns g = log h up to a constant, and its first three
	// derivatives. It is nil unless h is smooth.
	Derivatives   func(x float64) [4]float64
	CDF, Quantile func(float64) float64
	// CDFIn, if not nil, returns the distribution function in one dimension.
	// The functions above are then those of its limit.
	CDFIn func(dim int) func(float64) float64
	// Atoms, if not nil, says that h lives on 0, 1, ..., with these masses.
	// The functions above are then nil.
	Atoms []float64
	// Cold, if not nil, says that chains start on the sphere of this mean
	// square, and not in stationarity.
	Cold *float64

	// newFactor returns the vector code, with working space of its own.
	newFactor func() factor
	// mean, if not nil, replaces the quadrature of expect.
	mean func(f func(g [4]float64) float64) float64
	// standardNormal says whether the two-number reduction applies.
	standardNormal bool
	// shape, if not nil, turns standard normal factors into the target.
	shape func(dim int) shape
	// limits holds, by sampler's name, the limits that are particular to this
	// target. A special target is no smooth product, and has no others.
	limits  map[string]func(Target) Limit
	special bool
}

// Product reports whether the target is d copies of a density, with stationary starts.
func (t Target) Product() bool { return t.shape == nil && t.Atoms == nil }

// Alike returns how many coordinates, from the first on, are exchangeable with it.
func (t Target) Alike(dim int) int { return t.groupsIn(dim)[0].dim }

func (t Target) groupsIn(dim int) []group {
	if t.shape == nil {
		return []group{{dim, 1}}
	}
	return t.shape(dim).groups
}

// A factor is a target as the simulation sees it, at most tileSize values at a
// time. It must give the same bits on every CPU.
type factor interface {
	// logDensity adds g(x) to sums and, unless grad is nil, sets grad = g'(x).
	logDensity(sums *vec.Sums, grad, x []float64)
	// draw fills x with independent, exact draws from h.
	draw(x []float64, stream *vec.Stream)
}

// Targets lists every target.
func Targets() []Target {
	return []Target{normal, logistic, student, unequal, narrow, ball, NormalFrom(0), cube, Bernoulli(1, 3)}
}

// TargetNamed returns the target of that name, in any letter case.
func TargetNamed(name string) (Target, error) {
	return lookUp("target", name, Targets(), func(t Target) string { return t.Name })
}

var normal = Target{
	Name:           "normal",
	Title:          "normal",
	Derivatives:    func(x float64) [4]float64 { return [4]float64{-x * x / 2, -x, -1, 0} },
	CDF:            distuv.UnitNormal.CDF,
	Quantile:       distuv.UnitNormal.Quantile,
	newFactor:      func() factor { return normalFactor{} },
	standardNormal: true,
	limits:         map[string]func(Target) Limit{"hmc": hmcLimit},
}

type normalFactor struct{}

func (normalFactor) logDensity(sums *vec.Sums, grad, x []float64) { vec.NormalDensity(sums, grad, x) }
func (normalFactor) draw(x []float64, stream *vec.Stream)         { stream.Normals(x) }

var logistic = Target{
	Name:  "logistic",
	Title: "logistic",
	Derivatives: func(x float64) [4]float64 {
		e, tanh := math.Exp(-math.Abs(x)), math.Tanh(x/2)
		h := e / ((1 + e) * (1 + e))
		return [4]float64{-math.Abs(x) - 2*math.Log1p(e), -tanh, -2 * h, 2 * h * tanh}
	},
	CDF:       func(x float64) float64 { return 1 / (1 + math.Exp(-x)) },
	Quantile:  func(p float64) float64 { return math.Log(p / (1 - p)) },
	newFactor: func() factor { return new(logisticFactor) },
}

type logisticFactor struct{ work [tileSize]float64 }

func (*logisticFactor) logDensity(sums *vec.Sums, grad, x []float64) {
	vec.LogisticDensity(sums, grad, x)
}

// draw inverts the distribution function: x = log(u / (1-u)).
func (f *logisticFactor) draw(x []float64, stream *vec.Stream) {
	complement := f.work[:len(x)]
	stream.Uniforms(x)
	vec.Affine(complement, x, -1, 1)
	vec.Div(x, x, complement)
	vec.Log(x, x)
}

// freedom is the number of degrees of freedom of the Student target.
const freedom = 5.0

var student = Target{
	Name:  "t5",
	Title: "Student's t (5 df)",
	Derivatives: func(x float64) [4]float64 {
		q := freedom + x*x
		return [4]float64{
			-(freedom + 1) / 2 * math.Log1p(x*x/freedom),
			-(freedom + 1) * x / q,
			-(freedom + 1) * (freedom - x*x) / (q * q),
			2 * (freedom + 1) * x * (3*freedom - x*x) / (q * q * q),
		}
	},
	CDF:       distuv.StudentsT{Sigma: 1, Nu: freedom}.CDF,
	Quantile:  distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile,
	newFactor: func() factor { return new(studentFactor) },
}

type studentFactor struct{ work [tileSize]float64 }

func (f *studentFactor) logDensity(sums *vec.Sums, grad, x []float64) {
	q := f.work[:len(x)]
	vec.Mul(q, x, x)
	vec.Affine(q, q, 1/freedom, 1)
	vec.AddLogs(sums, q, -(freedom+1)/2)
	if grad != nil {
		vec.Div(grad, x, q)
		vec.Affine(grad, grad, -(freedom+1)/freedom, 0)
	}
}

// draw divides a normal by the root of an independent mean square.
func (f *studentFactor) draw(x []float64, stream *vec.Stream) {
	scale := f.work[:len(x)]
	stream.ChiSquares(scale, freedom)
	vec.Affine(scale, scale, 1/freedom, 0)
	vec.Sqrt(scale, scale)
	stream.Normals(x)
	vec.Div(x, x, scale)
}
