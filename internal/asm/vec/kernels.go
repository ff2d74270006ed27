package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

const (
	ln2High      = 0x1.62e42feep-1
	ln2Low       = math.Ln2 - ln2High
	rounder      = 0x1.8p52 + 1023
	oneBits      = 0x3ff0000000000000
	rootHalfBits = 0x3fe6a09e667f3bcd
	signBit      = 1 << 63
)

// unary defines a kernel that sets dst = f(x).
func unary(name string, f func(x vector) vector) {
	kernel(name, "dst, x *float64", "", func() {
		dst, x := pointer("dst"), pointer("x")
		each(func(p position) { store(dst.at(p), f(load(x.at(p)))) })
	})
}

// pairwise defines a kernel that sets dst = f(x, y).
func pairwise(name string, f func(x, y vector) vector) {
	kernel(name, "dst, x, y *float64", "", func() {
		dst, x, y := pointer("dst"), pointer("x"), pointer("y")
		each(func(p position) { store(dst.at(p), f(x.at(p), y.at(p))) })
	})
}

func arithmetic() {
	pairwise("mul", mul)
	pairwise("div", div)
	pairwise("max", greatest)
	unary("sqrt", sqrt)
	kernel("addTerms", "sums, x *float64, a float64", "", func() {
		sums, x, a := accumulate("sums"), pointer("x"), scalar("a")
		each(func(p position) { sums.add(p, mul(a, x.at(p))) })
		sums.save()
	})
	kernel("affine", "dst, x *float64, a, b float64", "", func() {
		dst, x, a, b := pointer("dst"), pointer("x"), scalar("a"), scalar("b")
		each(func(p position) { store(dst.at(p), add(mul(a, x.at(p)), b)) })
	})
	kernel("addScaled", "dst, x, y *float64, a float64", "", func() {
		dst, x, y, a := pointer("dst"), pointer("x"), pointer("y"), scalar("a")
		each(func(p position) { store(dst.at(p), add(mul(a, y.at(p)), x.at(p))) })
	})
	kernel("addScaledPair", "dst, x, y, z *float64, a, b float64", "", func() {
		dst, x, y, z, a, b := pointer("dst"), pointer("x"), pointer("y"), pointer("z"), scalar("a"), scalar("b")
		each(func(p position) { store(dst.at(p), add(add(mul(a, y.at(p)), mul(b, z.at(p))), x.at(p))) })
	})
	kernel("cells", "dst *int32, x *float64, low, perUnit, last float64", "", func() {
		dst, x := pointer("dst"), pointer("x")
		low, perUnit, last, floor := scalar("low"), scalar("perUnit"), scalar("last"), load(number(0))
		each(func(p position) {
			cells := build.XMM()
			build.VCVTTPD2DQY(least(greatest(mul(sub(x.at(p), low), perUnit), floor), last), cells)
			build.VMOVDQU(cells, operand.Mem{Base: dst.base, Index: p.index, Scale: 4, Disp: 16 * p.half})
		})
	})
	// firstNaN returns the index of the first NaN, or n.
	kernel("firstNaN", "x *float64", "int", func() {
		x, n, index, mask := pointer("x"), integer("n"), zero(), build.GP64()
		low, high := x.at(position{index, 0}), x.at(position{index, 1})
		found, done := newLabel(), newLabel()
		loop(index, operand.U8(8), n, func() {
			build.VMOVMSKPD(unordered(low, high), mask.As32())
			build.TESTL(mask.As32(), mask.As32())
			build.JNZ(found)
		})
		build.JMP(done)
		build.Label(string(found))
		upper := build.GP64()
		build.VMOVMSKPD(unordered(low, low), mask.As32())
		build.VMOVMSKPD(unordered(high, high), upper.As32())
		build.SHLQ(operand.U8(4), upper)
		build.ORQ(upper, mask)
		build.BSFQ(mask, mask)
		build.ADDQ(mask, index)
		build.Label(string(done))
		build.Store(index, build.ReturnIndex(0))
	})
}

func splitExp(x vector) (fraction, rounded vector) {
	rounded = add(mul(x, number(math.Log2E)), number(rounder))
	k := sub(rounded, number(rounder))
	high, low := sub(x, mul(k, number(ln2High))), mul(k, number(ln2Low))
	r := sub(high, low)
	s := mul(r, r)
	even := horner(s, 1.0/479001600, 1.0/3628800, 1.0/40320, 1.0/720, 1.0/24, 1.0/2)
	odd := horner(s, 1.0/6227020800, 1.0/39916800, 1.0/362880, 1.0/5040, 1.0/120, 1.0/6)
	return add(add(sub(mul(add(mul(odd, r), even), s), low), high), number(1)), rounded
}

func powerOfTwo(rounded vector) vector { return left(rounded, 52) }

func expAndLog() {
	unary("exp", func(x vector) vector {
		fraction, rounded := splitExp(least(number(710), greatest(number(-746), x)))
		half := add(mul(sub(rounded, number(rounder)), number(0.5)), number(rounder))
		return mul(mul(fraction, powerOfTwo(half)), powerOfTwo(sub(rounded, sub(half, number(rounder)))))
	})
	unary("log", func(x vector) vector {
		subnormal := less(x, number(0x1p-1022))
		bits := addInt(choose(subnormal, mul(x, number(0x1p54)), x), word(oneBits-rootHalfBits))
		// An integer below 2^52, put into the fraction of 2^52, is converted exactly.
		k := sub(or(right(bits, 52), number(0x1p52)), choose(subnormal, number(0x1p52+1023+54), number(0x1p52+1023)))
		f := sub(addInt(and(bits, word(1<<52-1)), word(rootHalfBits)), number(1))

		t := div(f, add(f, number(2)))
		s := mul(t, t)
		q := mul(s, s)
		even := horner(q, 2.0/19, 2.0/15, 2.0/11, 2.0/7, 2.0/3)
		odd := horner(q, 2.0/21, 2.0/17, 2.0/13, 2.0/9, 2.0/5)
		series := mul(add(mul(odd, s), even), s)
		halfSquare := mul(mul(f, f), number(0.5))
		small := add(mul(add(series, halfSquare), t), mul(k, number(ln2Low)))
		y := add(add(sub(small, halfSquare), f), mul(k, number(ln2High)))

		y = choose(notLess(x, number(math.Inf(1))), x, y)
		y = choose(equal(x, number(0)), number(math.Inf(-1)), y)
		return or(y, less(x, number(0))) // all ones is a NaN
	})
}

func densities() {
	kernel("normalDensity", "sums, grad, x *float64", "", func() {
		sums, grad, x := accumulate("sums"), pointer("grad"), pointer("x")
		minusHalf, sign := load(number(-0.5)), load(word(signBit))
		withAndWithout(grad, func(gradient bool) {
			each(func(p position) {
				v := load(x.at(p))
				sums.add(p, mul(mul(v, v), minusHalf))
				if gradient {
					store(grad.at(p), xor(v, sign))
				}
			})
		})
		sums.save()
	})
	kernel("logisticFactors", "sums, above, below, grad, x *float64", "", func() {
		sums, above, below := accumulate("sums"), accumulate("above"), accumulate("below")
		grad, x, sign, floor := pointer("grad"), pointer("x"), word(signBit), number(-40)
		withAndWithout(grad, func(gradient bool) {
			each(func(at position) {
				v := or(sign, x.at(at))
				sums.add(at, v)
				v = greatest(floor, v)
				rounded := add(mul(v, number(math.Log2E)), number(rounder))
				r := sub(v, mul(sub(rounded, number(rounder)), number(math.Ln2)))
				s := mul(r, r)
				even, odd := horner(s, 1.0/665280, 1.0/792, 5.0/44, 1), mul(horner(s, 1.0/15840, 1.0/66, 1.0/2), r)
				p, q := mul(add(even, odd), powerOfTwo(rounded)), sub(even, odd)
				total := add(p, q)
				above.mul(at, total)
				below.mul(at, q)
				if gradient {
					store(grad.at(at), xor(div(sub(p, q), total), and(sign, x.at(at))))
				}
			})
		})
		sums.save()
		above.save()
		below.save()
	})
	kernel("product", "products, x *float64", "", func() {
		products, x := accumulate("products"), pointer("x")
		each(func(p position) { products.mul(p, x.at(p)) })
		products.save()
	})
}

func metropolis() {
	kernel("langevinTerms", "sums, z, grad, next *float64, a, b float64", "", func() {
		sums, z, grad, next := accumulate("sums"), pointer("z"), pointer("grad"), pointer("next")
		a, b := scalar("a"), scalar("b")
		each(func(p position) {
			s := add(grad.at(p), next.at(p))
			sums.add(p, mul(add(mul(a, s), mul(b, z.at(p))), s))
		})
		sums.save()
	})
	kernel("accept", "mask *uint64, logRatio, exponential *float64", "int", func() {
		mask, logRatio, exponential := pointer("mask"), pointer("logRatio"), pointer("exponential")
		accepted, level := zero(), load(number(0))
		each(func(p position) {
			yes, count := less(level, add(logRatio.at(p), exponential.at(p))), build.GP64()
			store(mask.at(p), yes)
			build.VMOVMSKPD(yes, count.As32())
			build.POPCNTQ(count, count)
			build.ADDQ(count, accepted)
		})
		build.Store(accepted, build.ReturnIndex(0))
	})
	kernel("blend", "dst, src *float64, mask *uint64, width int", "", func() {
		dst, src, mask := pointer("dst"), pointer("src"), pointer("mask")
		n, width, column, index := integer("n"), integer("width"), zero(), build.GP64()
		loop(column, operand.U8(8), width, func() {
			selected := [2]vector{load(mask.at(position{column, 0})), load(mask.at(position{column, 1}))}
			build.MOVQ(column, index)
			loop(index, width, n, func() {
				for half := range selected {
					p := position{index, half}
					store(dst.at(p), choose(selected[half], src.at(p), dst.at(p)))
				}
			})
		})
	})
	kernel("radialMove", "toU, toR, change, u, r, noiseU, noiseR, chi *float64, pull, sigma, variance, weight float64", "", func() {
		toU, toR, change, chi := pointer("toU"), pointer("toR"), pointer("change"), pointer("chi")
		u, r, noiseU, noiseR := pointer("u"), pointer("r"), pointer("noiseU"), pointer("noiseR")
		pull, sigma, variance, weight := scalar("pull"), scalar("sigma"), scalar("variance"), scalar("weight")
		move := func(x, noise vector) (y, squareChange vector) {
			step := add(mul(pull, x), mul(sigma, noise))
			y = add(x, step)
			return y, mul(add(y, x), step)
		}
		each(func(p position) {
			u1, changeU := move(load(u.at(p)), noiseU.at(p))
			r1, changeR := move(load(r.at(p)), noiseR.at(p))
			across := mul(variance, chi.at(p))
			store(change.at(p), mul(add(add(changeU, changeR), across), weight))
			store(toU.at(p), u1)
			store(toR.at(p), sqrt(add(mul(r1, r1), across)))
		})
	})
}
