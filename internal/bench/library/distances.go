package main

import (
	"io"
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/numeric/distance"
	"github.com/mixbound/mixbound/oracle"
	"github.com/mixbound/mixbound/oracle/certificate"
	"github.com/mixbound/mixbound/proofs/emit"
)

var (
	lineSizes   = [3]int{2, 30011, 300007}
	cloudSizes  = [3]int{2, 701, 7001}
	matrixSizes = [3]int{2, 101, 1009}
)

var distanceEntries = []entry{
	{"`distance.LineKR`: atoms", lineSizes, onLine(distance.LineKR)},
	{"`distance.LineW1`: atoms", lineSizes, onLine(distance.LineW1)},
	{"`distance.Solve`, KR on the line: atoms", lineSizes, func(n int) func() {
		a, b := cloud(n, 1), cloud(n, 1)
		return func() { must(distance.Solve(ctx, distance.KR, distance.Euclidean, a, b)) }
	}},
	{"`distance.Between`, KR, Euclidean, d = 3: atoms", cloudSizes, between(distance.KR, distance.Euclidean, 3)},
	{"`distance.Between`, W1, Manhattan, d = 7: atoms", cloudSizes, between(distance.W1, distance.Manhattan, 7)},
	{"`distance.Between`, KR, Chebyshev, d = 37: atoms", cloudSizes, between(distance.KR, distance.Chebyshev, 37)},
	{"`distance.Between`, W1, Hamming, d = 7: atoms", cloudSizes, func(n int) func() {
		draw := func() distance.Cloud {
			return distance.Cloud{Points: slices.Collect(slices.Chunk(tabulate(7*n, func(int) float64 { return float64(rng.IntN(5)) }), 7))}
		}
		a, b := draw(), draw()
		return func() { must(distance.Between(ctx, distance.W1, distance.Hamming, a, b)) }
	}},
	{"`distance.Between`, TV, d = 3: atoms", lineSizes, between(distance.TV, distance.Euclidean, 3)},
	{"`distance.NewMatrix`: points", matrixSizes, func(n int) func() {
		rho := metric(n)
		return func() { must(distance.NewMatrix(ctx, rho)) }
	}},
	{"`Matrix.Solve`, W1: points", matrixSizes, func(n int) func() {
		m, a, b := must(distance.NewMatrix(ctx, metric(n))), weights(n), weights(n)
		return func() { must(m.Solve(ctx, distance.W1, a, b)) }
	}},

	{"`oracle.Clouds`, KR on the line: atoms", lineSizes, exactClouds(1)},
	{"`oracle.Clouds`, KR, Euclidean, d = 3: atoms", cloudSizes, exactClouds(3)},
	{"`oracle.Histograms`, W1: points", matrixSizes, func(n int) func() {
		rho, a, b := exactRows(metric(n)), exactly(weights(n)), exactly(weights(n))
		return func() { must(oracle.Histograms(ctx, certificate.W1, rho, a, b)) }
	}},
	{"`oracle.Line`, `NewMeasure`, `KR`, `W1` and `TV`: points", lineSizes, func(n int) func() {
		points, a := exactly(spaced(n)), exactly(weights(n))
		return func() { everyDistance(must(oracle.Line(points)), a) }
	}},
	{"`oracle.NewSpace`, `Truncate` and the same: points", matrixSizes, func(n int) func() {
		rho, a := exactRows(metric(n)), exactly(weights(n))
		return func() { everyDistance(must(must(oracle.NewSpace(rho)).Truncate(big.NewRat(2, 1))), a) }
	}},
	{"`certificate.Clouds` and `Check`, on the line: atoms", lineSizes, func(n int) func() {
		a, b := exactCloud(n, 1), exactCloud(n, 1)
		e := must(oracle.Clouds(ctx, certificate.W1, certificate.Euclidean, a, b))
		return func() {
			check(must(certificate.Clouds(certificate.W1, certificate.Euclidean, a.Points, a.Weights, b.Points, b.Weights)).Check(e.Witness, e.Low))
		}
	}},
	{"`certificate.Clouds` and `Enclose`, d = 3: atoms", cloudSizes, func(n int) func() {
		a, b := cloud(n, 3), cloud(n, 3)
		w := must(distance.Solve(ctx, distance.KR, distance.Euclidean, a, b)).Witness()
		x, p, y, q := exactRows(a.Points), exactly(a.Weights), exactRows(b.Points), exactly(b.Weights)
		return func() {
			_, _, err := must(certificate.Clouds(certificate.KR, certificate.Euclidean, x, p, y, q)).Enclose(w)
			check(err)
		}
	}},
	{"`emit.Write`: points", [3]int{2, 31, 307}, func(n int) func() {
		mu := must(oracle.NewMeasure(must(oracle.NewSpace(exactRows(metric(n)))), exactly(laplace(n))))
		c := emit.Case{Measure: mu, Solution: must(oracle.KR(mu))}
		return func() { check(emit.Write(io.Discard, c)) }
	}},
}

func onLine(f func(x, a, y, b []float64) (float64, error)) func(int) func() {
	return func(n int) func() {
		x, a, y, b := laplace(n), weights(n), laplace(n), weights(n)
		return func() { must(f(x, a, y, b)) }
	}
}

func between(kind distance.Kind, metric distance.Metric, dim int) func(int) func() {
	return func(n int) func() {
		a, b := cloud(n, dim), cloud(n, dim)
		return func() { must(distance.Between(ctx, kind, metric, a, b)) }
	}
}

func exactClouds(dim int) func(int) func() {
	return func(n int) func() {
		a, b := exactCloud(n, dim), exactCloud(n, dim)
		return func() { must(oracle.Clouds(ctx, certificate.KR, certificate.Euclidean, a, b)) }
	}
}

// everyDistance compares some masses with the same in reverse order.
func everyDistance(s *oracle.Space, mass []*big.Rat) {
	mu := must(oracle.NewMeasure(s, mass))
	slices.Reverse(mass)
	nu := must(oracle.NewMeasure(s, mass))
	must(oracle.KR(mu.Sub(nu)))
	must(oracle.W1(mu, nu))
	must(oracle.TV(mu.Sub(nu)))
}
