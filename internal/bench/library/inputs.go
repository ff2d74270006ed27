package main

import (
	"context"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"

	"github.com/mixbound/mixbound/numeric/distance"
	"github.com/mixbound/mixbound/oracle"
)

// Every number is a multiple of 1e-6, as in a file, so the exact and the float entry points get the same problem.
const perUnit = 1e6

var (
	ctx = context.Background()
	rng = rand.New(rand.NewPCG(7, 11))
)

func tabulate[T any](n int, at func(i int) T) []T {
	xs := make([]T, n)
	for i := range xs {
		xs[i] = at(i)
	}
	return xs
}

func decimal(x float64) float64 { return math.Round(x*perUnit) / perUnit }

func weights(n int) []float64 {
	return tabulate(n, func(int) float64 { return decimal(0.1 + rng.Float64()) })
}

// laplace returns a sample with exponential tails.
func laplace(n int) []float64 {
	return tabulate(n, func(int) float64 { return decimal(rng.ExpFloat64() - rng.ExpFloat64()) })
}

// spaced returns distinct points, unevenly spread over about 20 units.
func spaced(n int) []float64 {
	return tabulate(n, func(i int) float64 { return decimal((float64(i) + 0.9*rng.Float64()) * 20 / float64(n)) })
}

func cloud(n, dim int) distance.Cloud {
	return distance.Cloud{Points: slices.Collect(slices.Chunk(laplace(n*dim), dim)), Weights: weights(n)}
}

// metric returns the Manhattan distances between points in the plane.
func metric(n int) [][]float64 {
	x, y := laplace(n), laplace(n)
	return tabulate(n, func(i int) []float64 {
		return tabulate(n, func(j int) float64 { return decimal(math.Abs(x[i]-x[j]) + math.Abs(y[i]-y[j])) })
	})
}

// walk returns the transitions of a chain that is not reversible: a lazy walk round a cycle, with a random jump from each state.
func walk(n int) [][]float64 {
	return tabulate(n, func(i int) []float64 {
		row := make([]float64, n)
		for k, to := range []int{i, (i + 1) % n, (i + n - 1) % n, rng.IntN(n)} {
			row[to] += float64([]int{3, 4, 2, 1}[k]) / 10
		}
		return row
	})
}

func exactly(xs []float64) []*big.Rat {
	return tabulate(len(xs), func(i int) *big.Rat { return big.NewRat(int64(math.Round(xs[i]*perUnit)), perUnit) })
}

func exactRows(rows [][]float64) [][]*big.Rat {
	return tabulate(len(rows), func(i int) []*big.Rat { return exactly(rows[i]) })
}

func exactCloud(n, dim int) oracle.Cloud {
	c := cloud(n, dim)
	return oracle.Cloud{Points: exactRows(c.Points), Weights: exactly(c.Weights)}
}
