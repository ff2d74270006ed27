package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

func random() {
	kernel("fill", "dst *float64, state *uint64, widths *float64, layerMask uint64, origin float64", "", func() {
		dst, state, widths := pointer("dst"), pointer("state"), pointer("widths")
		layerMask, origin := scalar("layerMask"), scalar("origin")
		a, b, c, counter := load(state.vectorAt(0)), load(state.vectorAt(1)), load(state.vectorAt(2)), load(state.vectorAt(3))
		one, unit := load(word(1)), load(word(oneBits|1))
		// Rotating by 24 bits moves whole bytes, so one shuffle does it.
		rotate := load(pattern(0x0403020100070605, 0x0c0b0a09080f0e0d))
		each(func(p position) {
			bits := addInt(addInt(a, counter), b)
			build.VPADDQ(one, counter, counter)
			build.VPXOR(right(b, 11), b, a)
			build.VPADDQ(left(c, 3), c, b)
			build.VPADDQ(binary(build.VPSHUFB)(c, rotate), bits, c)

			// The destination holds the layers for a moment.
			store(dst.at(p), and(bits, layerMask))
			store(dst.at(p), mul(sub(or(right(bits, 12), unit), origin), lookUp(widths, dst.at(p))))
		})
		for i, v := range []vector{a, b, c, counter} {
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

// lookUp returns the table's entries at four indices in memory. Separate loads
// are faster than a gather on most CPUs.
func lookUp(table array, indices operand.Mem) vector {
	var entries [4]vector
	for i := range entries {
		index := build.GP64()
		build.MOVQ(indices.Offset(8*i), index)
		entries[i] = build.YMM()
		build.VBROADCASTSD(table.at(position{index: index}), entries[i])
	}
	merge := func(lanes uint8, x, y vector) vector {
		r := build.YMM()
		build.VBLENDPD(operand.U8(lanes), y, x, r)
		return r
	}
	return merge(0b1100, merge(0b0010, entries[0], entries[1]), merge(0b1000, entries[2], entries[3]))
}
