package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

func random() {
	kernel("fill", "dst *float64, state *uint64, widths *float64, layerMask uint64, origin float64", "", func() {
		dst, state, widths := pointer("dst"), pointer("state"), pointer("widths")
		layerMask, origin := scalar("layerMask"), scalar("origin")
		// The state is a, b and c for each half of a row, and then the counter.
		var words [7]vector
		for i := range words {
			words[i] = load(state.vectorAt(i))
		}
		counter := words[6]
		// Rotating by 24 bits moves whole bytes, so one shuffle does it.
		rotate := load(pattern(0x0403020100070605, 0x0c0b0a09080f0e0d))
		each(func(p position) {
			a, b, c := words[p.half], words[2+p.half], words[4+p.half]
			bits := addInt(addInt(a, counter), b)
			build.VPXOR(right(b, 11), b, a)
			build.VPADDQ(left(c, 3), c, b)
			build.VPADDQ(binary(build.VPSHUFB)(c, rotate), bits, c)
			if p.half == 1 {
				build.VPADDQ(word(1), counter, counter)
			}

			// The destination holds the layers for a moment.
			store(dst.at(p), and(bits, layerMask))
			u := or(right(bits, 12), word(oneBits|1))
			store(dst.at(p), mul(sub(u, origin), lookUp(widths, dst.at(p))))
		})
		for i, v := range words {
			store(state.vectorAt(i), v)
		}
	})
	kernel("gammaCandidates", "dst, z, e *float64, scale, bound, factor float64", "", func() {
		dst, z, e := pointer("dst"), pointer("z"), pointer("e")
		scale, bound, factor, one := scalar("scale"), scalar("bound"), scalar("factor"), load(number(1))
		each(func(p position) {
			t := mul(scale, z.at(p))
			w, square := add(t, one), mul(t, t)
			unsure := notLess(mul(mul(square, square), bound), mul(least(one, w), e.at(p)))
			store(dst.at(p), or(mul(mul(mul(w, w), w), factor), unsure))
		})
	})
}

// lookUp returns the table's entries at four indices in memory. It avoids the
// gather instruction, which is slow on many CPUs.
func lookUp(table array, indices operand.Mem) vector {
	entry := func(i int) operand.Mem {
		index := build.GP64()
		build.MOVL(indices.Offset(8*i), index.As32())
		return table.at(position{index: index})
	}
	entries, upper := build.YMM(), build.XMM()
	build.VMOVSD(entry(0), entries.AsX())
	build.VMOVHPD(entry(1), entries.AsX(), entries.AsX())
	build.VMOVSD(entry(2), upper)
	build.VMOVHPD(entry(3), upper, upper)
	build.VINSERTF128(operand.U8(1), upper, entries, entries)
	return entries
}
