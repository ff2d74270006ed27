package guard

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/mathext"
)

// The statistics here are functions of one chain. Coordinates share their
// accept/reject decisions, so the chain, and not the coordinate, is the unit.

// shape holds statistics of a vector z of roughly standard numbers: its moments,
// its two ends, and the dependence between its coordinates.
type shape [12]float64

// The statistics of a shape that bound the bias.
const (
	shapeMean = iota
	shapeVariance
)

// shapeNames describes the statistics of a shape; %s is what z measures.
var shapeNames = [len(shape{})]string{
	"the mean of %s", "the variance of %s", "the skewness of %s", "the kurtosis of %s",
	"the mean of %s in the first coordinate", "the variance of %s in the first coordinate",
	"the mean of %s in the last coordinate", "the variance of %s in the last coordinate",
	"the correlation of %s between neighbouring coordinates", "the correlation of %s among all coordinates",
	"the correlation of the size of %s among coordinates", "the mean size of %s",
}

func shapeOf(z []float64) shape {
	var sum, squares, cubes, fourths, neighbours, sizes, excess, previous float64
	for _, v := range z {
		square := v * v
		sum += v
		squares += square - 1
		cubes += v * (square - 3)
		fourths += square*(square-6) + 3
		neighbours += v * previous
		sizes += math.Abs(v) - math.Sqrt(2/math.Pi)
		excess += (square - 1) * (square - 1)
		previous = v
	}
	d, first, last := float64(len(z)), z[0], z[len(z)-1]
	s := shape{sum / d, squares / d, cubes / d, fourths / d, first, first*first - 1, last, last*last - 1, 11: sizes / d}
	if len(z) > 1 {
		s[8], s[9], s[10] = neighbours/d, (sum*sum-squares-d)/d, (squares*squares-excess)/d
	}
	return s
}

func describeShape(of string) (names []string) {
	for _, name := range shapeNames {
		names = append(names, fmt.Sprintf(name, of))
	}
	return names
}

// A stateView measures a state, to compare it with an exact draw.
type stateView struct {
	scale *scale
	z     []float64 // scratch
}

func (stateView) names() []string {
	names := append(describeShape("the state"), "the mean log density")
	low := 0.0
	for _, high := range append(binLevels[:], 1) {
		names = append(names, fmt.Sprintf("the mass between the target's %g and %g quantiles", low, high))
		low = high
	}
	return names
}

// measure appends the statistics of y, where the log density is as given, to out.
func (v stateView) measure(out, y []float64, logDensity float64) []float64 {
	var bins [len(binLevels) + 1]float64
	for j, yj := range y {
		v.z[j] = (yj - v.scale.mean[j]) / v.scale.sd[j]
		bins[rank(v.scale.edges, v.z[j])]++
	}
	s := shapeOf(v.z)
	return append(append(append(out, s[:]...), logDensity), bins[:]...)
}

// scoreNames describes the results of normalScores.
var scoreNames = []string{"the location of the state", "the spread of the state"}

// normalScores turns an exact draw from a product law into two standard normal
// numbers. Being symmetric they need no twin, which halves their variance.
func normalScores(cdf func(float64) float64, y []float64) (location, spread float64) {
	const edge = 1e-15
	probit := func(u float64) float64 { return mathext.NormalQuantile(max(edge, min(u, 1-edge))) }
	var squares float64
	for _, yj := range y {
		z := probit(cdf(yj))
		location += z
		squares += z * z
	}
	d := float64(len(y))
	return location / math.Sqrt(d), probit(mathext.GammaIncReg(d/2, squares/2))
}

// A moveView measures a move, to compare it with the reference's from the same start.
type moveView struct {
	*reference
	steps int
	noise []float64 // scratch
}

// ratioEdges cut the log acceptance ratio. None is 0, where MALA on a linear log density has an atom.
var ratioEdges = [...]float64{-8, -4, -2, -1, -0.4, -0.05, 0.2, 1}

// noiseEdges cut the size of the proposal's noise.
var noiseEdges = [...]float64{0.1, 2, 3, 4}

func (moveView) names() []string {
	names := append([]string{
		"the probability of moving", "the number of coordinates left in place by a move",
		"the drift along the gradient", "the gain in log density",
	}, describeShape("the step")...)
	for _, edge := range noiseEdges {
		names = append(names, fmt.Sprintf("the probability of a step above %g sigma", edge))
	}
	for _, edge := range ratioEdges {
		names = append(names, fmt.Sprintf("the probability of a move whose log acceptance ratio is below %g", edge))
	}
	return names
}

// measure appends the statistics of a move to out. All are 0 for a chain that stayed.
func (v moveView) measure(out []float64, from, to *site) []float64 {
	stayed := len(to.x) - movedCoordinates(from.x, to.x, v.sigma)
	if stayed == len(to.x) {
		return append(out, make([]float64, 4+len(shape{})+len(noiseEdges)+len(ratioEdges))...)
	}
	var along, drift float64
	var above [len(noiseEdges)]float64
	unit := v.sigma * math.Sqrt(float64(v.steps))
	for j, mean := range from.mean {
		v.noise[j] = (to.x[j] - mean) / unit
		along += v.noise[j] * (mean - from.x[j])
		drift += (mean - from.x[j]) * (mean - from.x[j])
		for k, edge := range &noiseEdges {
			above[k] += indicator(math.Abs(v.noise[j]) > edge)
		}
	}
	if drift > 0 {
		along /= math.Sqrt(drift)
	}
	s := shapeOf(v.noise)
	out = append(out, 1, float64(stayed), along, to.logDensity-from.logDensity)
	out = append(append(out, s[:]...), above[:]...)
	ratio := v.logRatio(from, to)
	for _, edge := range &ratioEdges {
		out = append(out, indicator(ratio < edge))
	}
	return out
}

// differs reports whether y is further from x than single precision, or printing
// with fewer digits, could take a coordinate that did not move.
func differs(x, y, sigma float64) bool { return math.Abs(y-x) > 1e-6*math.Abs(x)+1e-4*sigma }

func movedCoordinates(x, y []float64, sigma float64) (n int) {
	for j := range x {
		n += bit(differs(x[j], y[j], sigma))
	}
	return n
}

// rank counts the edges below x.
func rank(edges []float64, x float64) (n int) {
	for _, edge := range edges {
		n += bit(x > edge)
	}
	return n
}

func indicator(event bool) float64 { return float64(bit(event)) }

// bit compiles to no branch, which on random events would often be mispredicted.
func bit(event bool) (b int) {
	if event {
		b = 1
	}
	return b
}
