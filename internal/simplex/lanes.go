package simplex

import "math"

//go:generate go run -C ../asm ./simplex -out ../simplex/kernels_amd64.s -stubs ../simplex/kernels_amd64.go -pkg simplex

// lanes is the length of a block. Rows are padded to whole blocks.
const lanes = 16

func padded(n int) int { return (n + lanes - 1) / lanes * lanes }

// bids is the number of arcs that a source may put forward at once.
const bids = 8

// An offer splits a row by position modulo bids. Class k's least sum is first found at start[k] + k.
type offer struct {
	least [bids]float64
	start [bids]int64
}

// cheapestPortable finds the offer for the sums a[k] + b[k].
func (o *offer) cheapestPortable(a, b []float64) {
	for class := range bids {
		o.least[class], o.start[class] = math.Inf(1), 0
	}
	for k, x := range a {
		if sum := x + b[k]; sum < o.least[k%bids] {
			o.least[k%bids], o.start[k%bids] = sum, int64(k-k%bids)
		}
	}
}

// leastSumPortable returns the least a[k] + b[k].
func leastSumPortable(a, b []float64) float64 {
	least := math.Inf(1)
	for k, x := range a {
		if sum := x + b[k]; sum < least {
			least = sum
		}
	}
	return least
}

// distancesPortable sets row to the distances from point to the sinks.
// For each block of the row in turn, sinks holds a block of each coordinate.
func distancesPortable(metric Metric, row, point, sinks []float64) {
	clear(row)
	for start := 0; start < len(row); start += lanes {
		sums := (*[lanes]float64)(row[start:])
		for k, x := range point {
			ys := (*[lanes]float64)(sinks[start*len(point)+k*lanes:])
			switch metric {
			case Euclidean:
				for lane, y := range ys {
					sums[lane] += float64((x - y) * (x - y))
				}
			case Manhattan:
				for lane, y := range ys {
					sums[lane] += math.Abs(x - y)
				}
			case Chebyshev:
				for lane, y := range ys {
					sums[lane] = max(sums[lane], math.Abs(x-y))
				}
			case Hamming:
				for lane, y := range ys {
					if x != y {
						sums[lane]++
					}
				}
			}
		}
	}
	if metric == Euclidean {
		for j, sum := range row {
			row[j] = math.Sqrt(sum)
		}
	}
}

// screenPortable sets a bit for each sink whose weighted sum is below the bar.
// For each mask in turn, columns holds 32 numbers for each weight.
func screenPortable(masks []uint32, weights, columns []float32, bar float32) {
	for block := range masks {
		var sums [32]float32
		for k, weight := range weights {
			for lane, x := range columns[32*(block*len(weights)+k):][:32] {
				sums[lane] += float32(weight * x)
			}
		}
		masks[block] = 0
		for lane, sum := range sums {
			if sum < bar {
				masks[block] |= 1 << lane
			}
		}
	}
}
