package vec

import "testing"

func BenchmarkPrimitives(b *testing.B) {
	const n = 512
	stream := NewStream([32]byte{})
	x, positive, dst := make([]float64, n), make([]float64, n), make([]float64, n)
	from, to, table := make([]int32, n), make([]int32, n), make([]uint32, 256*256)
	stream.Normals(x)
	stream.Exponentials(positive)
	Cells(from, x, -8, 16, 256)
	Cells(to, positive, -8, 16, 256)
	var sums Sums
	for _, c := range []struct {
		name string
		run  func()
	}{
		{"Uniforms", func() { stream.Uniforms(dst) }},
		{"Normals", func() { stream.Normals(dst) }},
		{"Exponentials", func() { stream.Exponentials(dst) }},
		{"ChiSquares", func() { stream.ChiSquares(dst, 1000) }},
		{"Exp", func() { Exp(dst, x) }},
		{"Log", func() { Log(dst, positive) }},
		{"LogisticDensity", func() { LogisticDensity(&sums, dst, x) }},
		{"Cells", func() { Cells(from, x, -8, 16, 256) }},
		{"CountPairs", func() { CountPairs(table, from, to, 256) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				c.run()
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/element")
		})
	}
}
