// Package density makes a probability law of a formula for its log density: it
// finds the mass, normalises it, draws from it exactly, and checks the
// hypotheses of the diffusion limits.
//
// The line is scanned on a geometric lattice, every local maximum found is
// climbed, and the cells between these points are split until the density is
// nearly level in each. A spike much narrower than 1% of its distance from 0,
// standing on a wider slope, can escape the scan, as it can any finite one.
package density

import (
	"cmp"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/integrate/quad"

	"github.com/mixbound/mixbound/internal/formula"
)

// Density is a normalised density h > 0 on the whole line. It is safe for concurrent use.
type Density struct {
	Formula *formula.Formula
	peak    float64 // the largest value of the formula
	total   float64 // the integral of exp(formula − peak)
	cells   []cell
	draws   envelope
	// rough[k] says where derivative k of log h is not Lipschitz, if anywhere.
	rough [formula.Orders - 1]string

	mu          sync.Mutex // guards the two evaluators
	value, jets func(x float64) [formula.Orders]float64
}

// A cell is an interval on which exp(formula − peak) lies between bottom and top.
type cell struct {
	left, right float64
	bottom, top float64
	mass, below float64 // its integral over the cell, and over all earlier ones
}

// New returns the density that is proportional to the exponential of an expression in x.
func New(expression string) (*Density, error) {
	f, err := formula.Parse(expression)
	if err != nil {
		return nil, err
	}
	d := &Density{Formula: f, value: f.Scalar(1), jets: f.Scalar(formula.Orders)}
	points, err := d.survey()
	if err != nil {
		return nil, err
	}
	if err := d.partition(points); err != nil {
		return nil, err
	}
	if err := d.checkSupport(points); err != nil {
		return nil, err
	}
	d.draws = newEnvelope(d.cells)
	for order := range d.rough {
		d.rough[order] = d.probe().roughness(order)
	}
	return d, nil
}

func (d *Density) log(x float64) float64 {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.value(x)[0]
}

// height is the density up to a constant, with an undefined value taken as 0.
func (d *Density) height(x float64) float64 { return d.heightOf(d.log(x)) }

func (d *Density) heightOf(log float64) float64 {
	if math.IsNaN(log) {
		return 0
	}
	return math.Exp(log - d.peak)
}

// Derivatives returns log h up to a constant, and its first three derivatives.
// At a point where one is 0/0, it gives those of a point just beside.
func (d *Density) Derivatives(x float64) [formula.Orders]float64 {
	d.mu.Lock()
	defer d.mu.Unlock()
	g := d.jets(x)
	if math.IsNaN(g[1] + g[2] + g[3]) {
		g = d.jets(x + 1e-12*(1+math.Abs(x)))
	}
	g[0] -= d.peak
	return g
}

// gaussNodes is the order of the quadrature in each cell.
const gaussNodes = 6

func integrate(f func(float64) float64, from, to float64) float64 {
	return quad.Fixed(f, from, to, gaussNodes, quad.Legendre{}, 0)
}

// cellAt returns the first cell whose key, which increases, is at least target.
func (d *Density) cellAt(key func(cell) float64, target float64) cell {
	i, _ := slices.BinarySearchFunc(d.cells, target, func(c cell, t float64) int { return cmp.Compare(key(c), t) })
	return d.cells[min(i, len(d.cells)-1)]
}

// CDF returns the probability below x.
func (d *Density) CDF(x float64) float64 {
	c := d.cellAt(func(c cell) float64 { return c.right }, x)
	return (c.below + integrate(d.height, c.left, min(max(x, c.left), c.right))) / d.total
}

// Quantile inverts the CDF.
func (d *Density) Quantile(p float64) float64 {
	c := d.cellAt(func(c cell) float64 { return c.below + c.mass }, p*d.total)
	low, high := c.left, c.right
	for range 30 {
		if middle := (low + high) / 2; c.below+integrate(d.height, c.left, middle) < p*d.total {
			low = middle
		} else {
			high = middle
		}
	}
	return (low + high) / 2
}

// spread is the interquartile range.
func (d *Density) spread() float64 { return d.Quantile(0.75) - d.Quantile(0.25) }

// Mean returns the expectation of a function of the derivatives of log h. A
// derivative that somewhere does not exist is NaN, since quadrature would miss that.
func (d *Density) Mean(f func(g [formula.Orders]float64) float64) float64 {
	existing := slices.IndexFunc(append(d.rough[:], "the last"), func(failure string) bool { return failure != "" }) + 1
	sum := 0.0
	for _, c := range d.cells {
		sum += integrate(func(x float64) float64 {
			g := d.Derivatives(x)
			for k := existing; k < len(g); k++ {
				g[k] = math.NaN()
			}
			if weight := math.Exp(g[0]); weight > 0 {
				return weight * f(g)
			}
			return 0
		}, c.left, c.right)
	}
	return sum / d.total
}
