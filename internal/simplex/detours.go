package simplex

import (
	"context"
	"math"
	"slices"
)

// Detours calls visit(i, j) for each j < i such that, for some third index k,
//
//	matrix[i][k] + matrix[j][k] < factor * matrix[i][j] + margin
//
// in floating point, until visit returns an error. It takes cubic time, in vector code.
func Detours(ctx context.Context, matrix [][]float64, factor, margin float64, visit func(i, j int) error) error {
	// A band of rows stays in the cache while the others pass by. Infinities hide the padding, and k = i or j.
	const band = 16
	width := padded(len(matrix))
	rows := slices.Collect(slices.Chunk(slices.Repeat([]float64{math.Inf(1)}, (band+1)*width), max(width, 1)))
	load := func(row []float64, i int) {
		copy(row, matrix[i])
		row[i] = math.Inf(1)
	}
	for start := 0; start < len(matrix); start += band {
		if err := ctx.Err(); err != nil {
			return err
		}
		end := min(start+band, len(matrix))
		for i := start; i < end; i++ {
			load(rows[i-start], i)
		}
		for j := range end {
			load(rows[band], j)
			for i := max(start, j+1); i < end; i++ {
				if leastSum(rows[i-start], rows[band]) < float64(factor*matrix[i][j])+margin {
					if err := visit(i, j); err != nil {
						return err
					}
				}
			}
		}
	}
	return nil
}
