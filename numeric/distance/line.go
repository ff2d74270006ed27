package distance

// On the line a transport problem is a problem about one step function. Sort
// the atoms of both measures together, and let F be the mass that the first
// measure has to the left of a point, less the mass that the second has there.
// All of F must cross that point, so W1 is the integral of |F|. KR may also
// destroy mass and create it, and is found from the same F in line_kr.go.
//
// Everything after F is a sum of non-negative terms, so accuracy is won or lost
// in F, a difference that cancels when the measures are close. F is first
// summed in two floats, with a running bound on its error. If the bound is not
// small beside the answer, F is found again in integers (line_exact.go).

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
)

const (
	// lineTolerance is the relative error that the bounds must rule out. It
	// leaves room within 1e-9 for the caller's own rounding.
	lineTolerance = 5e-10
	// lineRoundoff is the largest relative error of one float64 operation.
	lineRoundoff = 0x1p-53
	// lineMaxAtoms keeps indices within 32 bits and the error of KR's slopes below 1e-10.
	lineMaxAtoms = 1 << 27
)

// LineKR returns the Kantorovich-Rubinstein distance
//
//	sup { ∫ f dμ − ∫ f dν : |f| ≤ 1, |f(s) − f(t)| ≤ |s − t| }
//
// between μ, with weight a[i] at x[i], and ν, with weight b[j] at y[j].
//
// Weights are divided by their sum, and nil means equal weights. Points may
// come in any order, repeat and have weight zero. No argument is modified.
// The result is within a relative 1e-9 of the distance between exactly these
// floats, or there is an error. It has the same bits on every machine.
// Time is O(n log n) and memory O(n).
func LineKR(x, a, y, b []float64) (float64, error) {
	return lineDistance(x, a, y, b, (*lineSolver).kr)
}

// LineW1 returns the Wasserstein distance of order 1, which is [LineKR]
// without the bound |f| ≤ 1. Its arguments and accuracy are those of LineKR.
func LineW1(x, a, y, b []float64) (float64, error) {
	return lineDistance(x, a, y, b, (*lineSolver).w1)
}

// A lineSolver holds F, and buffers that are kept from call to call.
type lineSolver struct {
	// steps[i].value/total is F from steps[i].key up to the next key. The last value is 0.
	steps []linePair
	total float64
	// noise bounds the error of each value, beyond two roundings.
	noise float64

	sorter         lineSorter
	slopes         lineSlopes
	floor, ceiling []linePair
}

// A lineNorm returns total times a distance, and a bound on the error of that.
type lineNorm func(*lineSolver) (value, bound float64)

var lineSolvers = sync.Pool{New: func() any { return new(lineSolver) }}

func lineDistance(x, a, y, b []float64, norm lineNorm) (float64, error) {
	s := lineSolvers.Get().(*lineSolver)
	defer lineSolvers.Put(s)
	return s.solve(x, a, y, b, norm)
}

func (s *lineSolver) solve(x, a, y, b []float64, norm lineNorm) (float64, error) {
	if n := len(x) + len(y); n > lineMaxAtoms {
		return 0, fmt.Errorf("%d points are more than the limit of %d", n, lineMaxAtoms)
	}
	massA, err := lineMass(x, a)
	if err != nil {
		return 0, fmt.Errorf("first measure: %w", err)
	}
	massB, err := lineMass(y, b)
	if err != nil {
		return 0, fmt.Errorf("second measure: %w", err)
	}
	if massA.moderate() && massB.moderate() {
		s.steps = s.sorter.atoms(s.steps, x, a, y, b)
		s.accumulate(massA, massB)
		if value, ok := s.accurate(norm); ok {
			return value, nil
		}
	}
	s.steps = s.sorter.atoms(s.steps, x, a, y, b)
	if equal := s.accumulateExactly(); equal {
		return 0, nil
	}
	if value, ok := s.accurate(norm); ok {
		return value, nil
	}
	return 0, errors.New("the distance, or a mass or length in it, is too large or too small for float64 to give it to a relative 1e-9")
}

func (s *lineSolver) accurate(norm lineNorm) (float64, bool) {
	value, bound := norm(s)
	bound += float64(float64(len(s.steps)) * math.SmallestNonzeroFloat64) // products that underflow
	distance := value / s.total
	return distance, bound <= lineTolerance*value && distance > 0x1p-1030 && !math.IsInf(distance, 0)
}

// A lineSum is the number hi + lo, which has about twice the digits of a float64.
type lineSum struct{ hi, lo float64 }

// plus adds x, and keeps in lo what hi loses (Knuth's two-sum).
func (s lineSum) plus(x float64) lineSum {
	hi := s.hi + x
	back := hi - s.hi
	return lineSum{hi, s.lo + ((s.hi - (hi - back)) + (x - back))}
}

// moderate reports that products and quotients of two such masses stay in range.
func (s lineSum) moderate() bool { return s.hi > 1e-100 && s.hi < 1e100 }

// lineMass checks a measure and sums its weights. Summing in blocks keeps lo
// small, so the relative error is below (lineBlock² + 4n/lineBlock) roundoffs squared.
func lineMass(x, a []float64) (lineSum, error) {
	if len(x) == 0 {
		return lineSum{}, errors.New("there are no points")
	}
	for i, position := range x {
		if position-position != 0 {
			return lineSum{}, fmt.Errorf("point %d is %v", i, position)
		}
	}
	if a == nil {
		return lineSum{hi: float64(len(x))}, nil
	}
	if len(a) != len(x) {
		return lineSum{}, fmt.Errorf("there are %d points but %d weights", len(x), len(a))
	}
	var total lineSum
	for start := 0; start < len(a); start += lineBlock {
		var block lineSum
		for i, weight := range a[start:min(start+lineBlock, len(a))] {
			if !(weight >= 0 && weight <= math.MaxFloat64) {
				return lineSum{}, fmt.Errorf("weight %d is %v, but weights must be finite and not negative", start+i, weight)
			}
			block = block.plus(weight)
		}
		total = total.plus(block.hi)
		total = lineSum{hi: total.hi}.plus(total.lo + block.lo)
	}
	if total.hi == 0 {
		return lineSum{}, errors.New("the weights sum to zero")
	}
	return total, nil
}

const lineBlock = 128

// accumulate turns the sorted atoms in s.steps into F, in units of the first measure's weights.
func (s *lineSolver) accumulate(massA, massB lineSum) {
	ratio := massA.hi / massB.hi
	rest := (math.FMA(-ratio, massB.hi, massA.hi) + massA.lo - float64(ratio*massB.lo)) / massB.hi
	scales := [2]lineSum{{hi: 1}, {ratio, rest}} // by the sign of the weight

	var f lineSum
	var drift float64 // the sum of all that was rounded in f.lo
	atoms, last := s.steps, 0
	previous := atoms[0].key
	for _, atom := range atoms {
		scale := scales[math.Float64bits(atom.value)>>63]
		mass := float64(atom.value * scale.hi)
		f.lo += math.FMA(atom.value, scale.lo, math.FMA(atom.value, scale.hi, -mass))
		drift += math.Abs(f.lo)
		f = f.plus(mass)
		if atom.key != previous {
			last++
		}
		previous = atom.key
		atoms[last] = linePair{atom.key, f.hi + f.lo}
	}
	atoms[last].value = 0
	s.steps, s.total = atoms[:last+1], massA.hi
	scaleError := float64(2*lineBlock*lineBlock+len(atoms)/8) * lineRoundoff
	s.noise = float64(4 * lineRoundoff * (drift + float64(scaleError*massA.hi)))
}

// bound is the error that F's own error causes in a distance, when |F| has
// this integral over this length. It holds for KR too, which is at most W1.
func (s *lineSolver) bound(integral, length float64) float64 {
	if s.noise == 0 {
		length = 0 // which may have overflowed
	}
	return float64(2*lineRoundoff*integral) + float64(s.noise*length)
}

func (s *lineSolver) w1() (value, bound float64) {
	var sum lineSum
	for i, next := range s.steps[1:] {
		if step := s.steps[i]; step.value != 0 {
			sum = sum.plus(float64((next.key - step.key) * math.Abs(step.value)))
		}
	}
	value = sum.hi + sum.lo
	return value, s.bound(value, s.steps[len(s.steps)-1].key-s.steps[0].key)
}

// lineResize returns a slice of length n with any contents, in the old memory if that is enough.
func lineResize[T any](buffer []T, n int) []T { return slices.Grow(buffer[:0], n)[:n] }
