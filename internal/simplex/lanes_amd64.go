package simplex

import "golang.org/x/sys/cpu"

// These take slices of one length, a positive number of blocks. GODEBUG=cpu.avx2=off selects the portable twins.

func (o *offer) cheapest(a, b []float64) {
	if !cpu.X86.HasAVX2 {
		o.cheapestPortable(a, b)
		return
	}
	cheapestAVX2(&o.least[0], &o.start[0], &a[0], &b[:len(a)][0], len(a)/lanes)
}

func leastSum(a, b []float64) float64 {
	if !cpu.X86.HasAVX2 {
		return leastSumPortable(a, b)
	}
	return leastSumAVX2(&a[0], &b[:len(a)][0], len(a)/lanes)
}

func distances(metric Metric, row, point, sinks []float64) {
	if !cpu.X86.HasAVX2 {
		distancesPortable(metric, row, point, sinks)
		return
	}
	kernel := [...]func(row, point, sinks *float64, dim, blocks int){
		Euclidean: euclideanAVX2, Manhattan: manhattanAVX2, Chebyshev: chebyshevAVX2, Hamming: hammingAVX2,
	}[metric]
	kernel(&row[0], &point[0], &sinks[:len(row)*len(point)][0], len(point), len(row)/lanes)
}

func screen(masks []uint32, weights, columns []float32, bar float32) {
	if !cpu.X86.HasAVX2 {
		screenPortable(masks, weights, columns, bar)
		return
	}
	screenAVX2(&masks[0], &weights[0], &columns[:32*len(masks)*len(weights)][0], bar, len(weights), len(masks))
}
