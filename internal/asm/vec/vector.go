package main

import (
	"fmt"
	"iter"
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A vector is four float64 or uint64 values, in a register or in memory.
type vector = operand.Op

// load returns v in a register.
func load(v vector) vector {
	if !operand.IsMem(v) {
		return v
	}
	r := build.YMM()
	build.VMOVUPD(v, r)
	return r
}

func store(to operand.Mem, v vector) { build.VMOVUPD(load(v), to) }

// binary turns an instruction into a function that returns x op y.
func binary(instruction func(...operand.Op)) func(x, y vector) vector {
	return func(x, y vector) vector {
		r := build.YMM()
		instruction(y, load(x), r)
		pause()
		return r
	}
}

// shift turns an instruction into a function that shifts each 64-bit value.
func shift(instruction func(...operand.Op)) func(x vector, bits uint8) vector {
	return func(x vector, bits uint8) vector { return binary(instruction)(x, operand.U8(bits)) }
}

// comparison returns a function whose result is all ones where the predicate holds.
func comparison(predicate uint8) func(x, y vector) vector {
	return binary(func(ops ...operand.Op) { build.VCMPPD(operand.U8(predicate), ops[0], ops[1], ops[2]) })
}

var (
	add, sub, mul, div = binary(build.VADDPD), binary(build.VSUBPD), binary(build.VMULPD), binary(build.VDIVPD)
	and, or, xor       = binary(build.VANDPD), binary(build.VORPD), binary(build.VXORPD)
	addInt             = binary(build.VPADDQ)
	left, right        = shift(build.VPSLLQ), shift(build.VPSRLQ)

	// These return y if either argument is NaN.
	least, greatest = binary(build.VMINPD), binary(build.VMAXPD)

	equal, less, unordered, notLess = comparison(0), comparison(1), comparison(3), comparison(5)
)

func sqrt(x vector) vector {
	r := build.YMM()
	build.VSQRTPD(x, r)
	return r
}

// choose returns yes where the mask is set, and no elsewhere.
func choose(mask, yes, no vector) vector {
	r := build.YMM()
	build.VBLENDVPD(load(mask), yes, load(no), r)
	return r
}

// horner evaluates a polynomial, whose coefficients start with the highest.
func horner(x vector, coefficients ...float64) vector {
	sum := add(mul(x, number(coefficients[0])), number(coefficients[1]))
	for _, c := range coefficients[2:] {
		sum = add(mul(sum, x), number(c))
	}
	return sum
}

var constants = map[[2]uint64]operand.Mem{}

// pattern returns a constant whose two 128-bit halves are both low, high.
func pattern(low, high uint64) vector {
	key := [2]uint64{low, high}
	if _, defined := constants[key]; !defined {
		constants[key] = build.GLOBL(fmt.Sprint("constant", len(constants)), build.RODATA|build.NOPTR)
		for i := range 4 {
			build.DATA(8*i, operand.U64(key[i%2]))
		}
	}
	return constants[key]
}

func word(bits uint64) vector { return pattern(bits, bits) }
func number(x float64) vector { return word(math.Float64bits(x)) }

// integer loads an integer or pointer parameter.
func integer(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// scalar loads a 64-bit parameter into every lane.
func scalar(name string) vector {
	parameter, err := build.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	r := build.YMM()
	build.VBROADCASTSD(parameter.Addr, r)
	return r
}

// An array is a pointer parameter.
type array struct{ base reg.Register }

func pointer(name string) array { return array{integer(name)} }

// A position is one half of the row of 8 elements that begins at index.
type position struct {
	index reg.Register
	half  int
}

func (a array) at(p position) operand.Mem {
	return operand.Mem{Base: a.base, Index: p.index, Scale: 8, Disp: 32 * p.half}
}

// vectorAt returns the i-th vector of the array.
func (a array) vectorAt(i int) operand.Mem { return operand.Mem{Base: a.base, Disp: 32 * i} }

var labels int

func newLabel() operand.LabelRef {
	labels++
	return operand.LabelRef(fmt.Sprint("label", labels))
}

func zero() reg.Register {
	r := build.GP64()
	build.XORQ(r, r)
	return r
}

// loop repeats body, adding step to index, until index reaches end.
func loop(index reg.Register, step, end operand.Op, body func()) {
	top := newLabel()
	build.Label(string(top))
	body()
	build.ADDQ(step, index)
	build.CMPQ(index, end)
	build.JL(top)
}

// each runs body on both halves of every row of the n elements. The lower half
// is always a little ahead of the upper.
func each(body func(position)) {
	n, index := integer("n"), zero()
	loop(index, operand.U8(8), n, func() {
		interleave(func() { body(position{index, 0}) }, func() { body(position{index, 1}) })
	})
}

// An accumulator is a row of partial results, held in registers.
type accumulator struct {
	home   array
	halves [2]vector
}

func accumulate(name string) accumulator {
	home := pointer(name)
	return accumulator{home, [2]vector{load(home.vectorAt(0)), load(home.vectorAt(1))}}
}

func (a accumulator) add(p position, v vector) { build.VADDPD(v, a.halves[p.half], a.halves[p.half]) }
func (a accumulator) mul(p position, v vector) { build.VMULPD(v, a.halves[p.half], a.halves[p.half]) }

func (a accumulator) save() {
	store(a.home.vectorAt(0), a.halves[0])
	store(a.home.vectorAt(1), a.halves[1])
}

// withAndWithout emits body twice, and runs the copy that suits a pointer that may be nil.
func withAndWithout(a array, body func(present bool)) {
	absent, done := newLabel(), newLabel()
	build.TESTQ(a.base, a.base)
	build.JZ(absent)
	body(true)
	build.JMP(done)
	build.Label(string(absent))
	body(false)
	build.Label(string(done))
}

// pause lets the other tasks of interleave, if that is running, take their turns.
var pause = func() {}

// interleave runs tasks that take turns to emit an arithmetic instruction. The
// CPU's scheduler then always has independent chains of operations in view.
func interleave(tasks ...func()) {
	var queue []func() (struct{}, bool)
	for _, task := range tasks {
		resume, stop := iter.Pull(func(yield func(struct{}) bool) {
			var own func()
			own = func() { yield(struct{}{}); pause = own }
			pause = own
			task()
		})
		defer stop()
		queue = append(queue, resume)
	}
	for ; len(queue) > 0; queue = queue[1:] {
		if _, unfinished := queue[0](); unfinished {
			queue = append(queue, queue[0])
		}
	}
	pause = func() {}
}
