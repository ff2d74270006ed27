// Package vec holds the vector primitives on which the samplers and the
// estimator run. They give the same bits on every CPU.
//
// Each primitive hands as many whole rows of [Lanes] elements as it can to an
// AVX2 kernel, and finishes with a loop in Go. That loop is the kernel's portable
// twin: without AVX2 it does all the work. The two perform the same IEEE 754
// operations in the same order, and use only +, -, *, / and the square root.
// Every product that feeds a sum is wrapped in float64(), which forbids the
// compiler to fuse the two. Only the payload of a NaN may differ between CPUs.
//
// The first input sets the length of an operation, and a shorter argument
// panics. A destination may be the same slice as an input, but must not
// overlap one in any other way.
package vec

//go:generate go run -C ../asm ./vec -out ../vec/kernels_amd64.s -stubs ../vec/kernels_amd64.go -other ../vec/kernels_other.go -pkg vec

// Lanes is the number of partial sums that a reduction keeps.
const Lanes = 8

// Sums holds the partial sums of a reduction: element i is added to lane
// i mod Lanes, in increasing order of i.
type Sums [Lanes]float64

// Total adds up the lanes, pairwise.
func (s *Sums) Total() float64 {
	return ((s[0] + s[1]) + (s[2] + s[3])) + ((s[4] + s[5]) + (s[6] + s[7]))
}

// head returns how many of n elements are left to an AVX2 kernel.
func head(n int) int {
	if useAVX2 {
		return n &^ (Lanes - 1)
	}
	return 0
}

// fit returns the first n elements of x. Unlike x[:n], it never reaches past
// len(x) into spare capacity.
func fit[T any](x []T, n int) []T {
	return x[:len(x):len(x)][:n]
}
