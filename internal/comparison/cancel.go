package comparison

import (
	"math"
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/internal/exact"
	"github.com/mixbound/mixbound/internal/table"
)

// nearlyEqualHistograms reports that the sides list the same points in the same
// order, with weights so close that rounding them would probably show in the answer.
func (c *Comparison) nearlyEqualHistograms(r [2]rounded) bool {
	a, b := r[0].weights, r[1].weights
	if c.matrix != nil || !r[0].reweighted || len(a) != len(b) {
		return false
	}
	var sumA, sumB, difference float64
	for i := range a {
		sumA, sumB = sumA+a[i], sumB+b[i]
	}
	for i := range a {
		difference += math.Abs(a[i]/sumA - b[i]/sumB)
	}
	return difference < 1e-5 && slices.Equal(c.Sides[0].Coordinates, c.Sides[1].Coordinates)
}

// net returns the first side's probability less the second's at each site, in multiples of 1/unit.
func (c *Comparison) net(sites []int, count int) (net []big.Int, unit *big.Int, err error) {
	const words = 6 // enough for most, which saves an allocation each
	net, store := make([]big.Int, count), make([]big.Word, words*count)
	for site := range net {
		net[site].SetBits(store[words*site:][:0:words])
	}
	a, b := c.Sides[0], c.Sides[1]
	sumA, sumB := scaledSum(a.Weights), scaledSum(b.Weights)
	if sumA == nil || sumB == nil {
		pair, err := exact.Normalised(table.Rats(a.Weights), a.Len(), table.Rats(b.Weights), b.Len(), true)
		if err != nil {
			return nil, nil, err
		}
		for atom, site := range sites {
			net[site].Add(&net[site], pair.Mu[atom]).Sub(&net[site], pair.Nu[atom])
		}
		return net, pair.Unit, nil
	}
	var weight, mass big.Int
	add := func(weights []table.Number, sites []int, factor *big.Int) {
		for i, w := range weights {
			w.Scaled(&weight)
			net[sites[i]].Add(&net[sites[i]], mass.Mul(&weight, factor))
		}
	}
	add(a.Weights, sites, sumB)
	add(b.Weights, sites[a.Len():], new(big.Int).Neg(sumA))
	return net, sumA.Mul(sumA, sumB), nil
}

// scaledSum returns the sum of the weights as [table.Number.Scaled] gives them, or nil if it does not.
func scaledSum(weights []table.Number) (sum *big.Int) {
	if weights == nil {
		return nil
	}
	sum, scaled := new(big.Int), new(big.Int)
	for _, w := range weights {
		if !w.Scaled(scaled) {
			return nil
		}
		sum.Add(sum, scaled)
	}
	return sum
}

// cancel returns the positive and the negative part of the difference of the
// sides, and the mass of either. The distance is that mass times the parts' distance.
func (c *Comparison) cancel(sites []int, points [][]table.Number) (r [2]rounded, excess *big.Rat, err error) {
	net, unit, err := c.net(sites, len(points))
	if err != nil {
		return r, nil, err
	}
	positive, heaviest := new(big.Int), 0
	for site := range net {
		if net[site].Sign() > 0 {
			positive.Add(positive, &net[site])
		}
		if net[site].CmpAbs(&net[heaviest]) > 0 {
			heaviest = site
		}
	}
	place := c.placer(points[heaviest])
	for i := range r { // each part has about half of the points
		r[i].coordinates = make([]float64, 0, len(points)*len(points[0])*5/9)
	}
	var weight big.Float
	for site, point := range points {
		mass, _ := weight.SetPrec(0).SetInt(&net[site]).SetMantExp(&weight, -positive.BitLen()).Float64()
		for i, sign := range [2]int{1, -1} {
			side := &r[i]
			side.dimension, side.moved, side.reweighted = len(point), !c.discrete(), true
			if net[site].Sign() == sign {
				side.weights, side.coordinates = append(side.weights, math.Abs(mass)), place(side.coordinates, point)
			} else if c.matrix != nil {
				side.weights = append(side.weights, 0)
			}
		}
	}
	return r, new(big.Rat).SetFrac(positive, unit), nil
}

// placer returns a function that appends a point's coordinates, measured from origin.
func (c *Comparison) placer(origin []table.Number) func([]float64, []table.Number) []float64 {
	names := newNumbering(0)
	from := table.Rats(origin)
	far := slices.ContainsFunc(origin, func(x table.Number) bool { return math.Abs(x.Float()) > 100 })
	return func(coordinates []float64, point []table.Number) []float64 {
		for k, x := range point {
			value := x.Float()
			if c.discrete() {
				value = float64(names.of(x))
			} else if far { // otherwise the subtraction is not worth its time
				exactly := x.Rat()
				value, _ = exactly.Sub(exactly, from[k]).Float64()
			}
			coordinates = append(coordinates, value)
		}
		return coordinates
	}
}
