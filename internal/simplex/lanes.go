package simplex

import "math"

//go:generate go run -C asm . -out ../kernels_amd64.s -stubs ../kernels_amd64.go -pkg simplex

// lanes is the length of a block. Rows are padded to whole blocks.
const lanes = 16

func padded(n int) int { return (n + lanes - 1) / lanes * lanes }

// An offer holds, for each lane, the least sum in that lane and the first block that has it.
type offer struct {
	least [lanes]float64
	block [lanes]int64
}

// cheapestPortable finds the offer for the sums a[k] + b[k].
func (o *offer) cheapestPortable(a, b []float64) {
	for lane := range lanes {
		o.least[lane], o.block[lane] = math.Inf(1), 0
	}
	for k, x := range a {
		if sum := x + b[k]; sum < o.least[k%lanes] {
			o.least[k%lanes], o.block[k%lanes] = sum, int64(k/lanes)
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

// distancesPortable sets row to the distances from point to the sinks, which are stored in blocks.
func distancesPortable(metric Metric, row, point, sinks []float64) {
	for j := range row {
		row[j] = distance(metric, point, sinks[blocked(j, len(point)):])
	}
}

// blocked returns the position of the first coordinate of sink j. The others follow, a block apart.
func blocked(j, dim int) int { return j/lanes*lanes*dim + j%lanes }

// distance returns the distance from point to the sink whose first coordinate is sink[0].
func distance(metric Metric, point, sink []float64) float64 {
	sum := 0.0
	switch metric {
	case Euclidean:
		for k, x := range point {
			d := x - sink[k*lanes]
			sum += float64(d * d)
		}
		return math.Sqrt(sum)
	case Manhattan:
		for k, x := range point {
			sum += math.Abs(x - sink[k*lanes])
		}
	case Chebyshev:
		for k, x := range point {
			sum = max(sum, math.Abs(x-sink[k*lanes]))
		}
	case Hamming:
		for k, x := range point {
			if x != sink[k*lanes] {
				sum++
			}
		}
	}
	return sum
}
