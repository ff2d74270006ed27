package vec

// Cells sets dst to floor((x-low)*perUnit), clamped to [0, cells-1]. NaN goes to cell 0.
func Cells(dst []int32, x []float64, low, perUnit float64, cells int32) {
	dst = fit(dst, len(x))
	last := float64(cells - 1)
	n := head(len(x))
	if n > 0 {
		cellsAVX2(n, &dst[0], &x[0], low, perUnit, last)
	}
	for i := n; i < len(x); i++ {
		v := (x[i] - low) * perUnit
		if !(v > 0) {
			v = 0
		}
		if v > last {
			v = last
		}
		dst[i] = int32(v)
	}
}

// CountPairs increments table[from*cells + to] for each pair.
func CountPairs(table []uint32, from, to []int32, cells int32) {
	to = fit(to, len(from))
	stride := int(cells)
	for len(from) >= 4 && len(to) >= 4 {
		table[int(from[0])*stride+int(to[0])]++
		table[int(from[1])*stride+int(to[1])]++
		table[int(from[2])*stride+int(to[2])]++
		table[int(from[3])*stride+int(to[3])]++
		from, to = from[4:], to[4:]
	}
	for i, row := range from {
		table[int(row)*stride+int(to[i])]++
	}
}
