package oracle

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/internal/exact"
	"github.com/mixbound/mixbound/oracle/certificate"
)

// A Cloud is a probability measure given by weighted points, which may repeat.
type Cloud struct {
	Points [][]*big.Rat // the coordinates of each point
	// Weights are divided by their sum, and may be zero. Nil means equal weights.
	Weights []*big.Rat
}

// An Enclosure holds certified bounds on a distance, and the evidence for them.
type Enclosure struct {
	Low, High *big.Rat
	certificate.Witness
}

// Exact reports whether the bounds meet.
func (e Enclosure) Exact() bool { return e.Low.Cmp(e.High) == 0 }

// Clouds returns a distance between two clouds. The witness numbers the points of a, and then those
// of b; [certificate.Clouds] checks it again.
//
// The result is exact, unless the metric is Euclidean and some distance is irrational. The bounds
// may then differ, by less than one part in 10^30.
//
// Memory is linear in the number of points. On the line it takes O(n log n) operations.
func Clouds(ctx context.Context, kind certificate.Kind, metric certificate.Metric, a, b Cloud) (Enclosure, error) {
	value, w, err := solveClouds(ctx, kind, metric, a, b) // first, so that its memory is free for the checker
	if err != nil {
		return Enclosure{}, err
	}
	problem, err := certificate.Clouds(kind, metric, a.Points, a.Weights, b.Points, b.Weights)
	if err != nil {
		return Enclosure{}, err
	}
	if metric != certificate.Euclidean || len(a.Points[0]) == 1 {
		if err := problem.Check(w, value); err != nil {
			return Enclosure{}, rejected(err)
		}
		return Enclosure{value, new(big.Rat).Set(value), w}, nil
	}

	low, high, err := problem.Enclose(w)
	if err != nil {
		return Enclosure{}, rejected(err)
	}
	width := new(big.Rat).Sub(high, low)
	if width.Mul(width, new(big.Rat).SetFloat64(1e30)).Cmp(low) > 0 {
		return Enclosure{}, rejected(fmt.Errorf("it shows only that the distance is between %s and %s", low.FloatString(40), high.FloatString(40)))
	}
	return Enclosure{low, high, w}, nil
}

func solveClouds(ctx context.Context, kind certificate.Kind, metric certificate.Metric, a, b Cloud) (*big.Rat, certificate.Witness, error) {
	pair, err := exact.Normalised(a.Weights, len(a.Points), b.Weights, len(b.Points), true)
	if err != nil {
		return nil, certificate.Witness{}, err
	}
	ground, err := exact.Points(string(metric), slices.Concat(a.Points, b.Points))
	if err != nil {
		return nil, certificate.Witness{}, err
	}
	return ground.Solve(ctx, kind, pair)
}

// Histograms returns a distance between the weights a and b, each divided by its sum, on the points
// of a distance matrix. Distinct points may be at distance zero. If rho is square but otherwise no
// metric, the error is a [*MetricError]. [certificate.Histograms] checks the solution again.
func Histograms(ctx context.Context, kind certificate.Kind, rho [][]*big.Rat, a, b []*big.Rat) (Solution, error) {
	pair, err := exact.Normalised(a, len(rho), b, len(rho), false)
	if err != nil {
		return Solution{}, err
	}
	ground, err := metricGround(ctx, rho)
	if err != nil {
		return Solution{}, err
	}
	problem, err := certificate.Histograms(kind, rho, a, b)
	if err != nil {
		return Solution{}, err
	}
	return certified(ctx, kind, ground, pair, problem)
}
