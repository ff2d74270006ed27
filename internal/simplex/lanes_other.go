//go:build !amd64

package simplex

func (o *offer) cheapest(a, b []float64) { o.cheapestPortable(a, b) }

func leastSum(a, b []float64) float64 { return leastSumPortable(a, b) }

func distances(metric Metric, row, point, sinks []float64) {
	distancesPortable(metric, row, point, sinks)
}

func screen(masks []uint32, weights, columns []float32, bar float32) {
	screenPortable(masks, weights, columns, bar)
}
