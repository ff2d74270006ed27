// Command asm generates package simplex's AVX2 kernels. It is a module of its own, so that building
// mixbound does not need avo. Run it with "go generate".
//
// Each kernel works on blocks of 16 numbers, in four vectors, and gives the same bits as its
// portable twin in lanes.go.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	lessThan = 0x11 // predicates of VCMPPD
	notEqual = 0x04
	signBit  = 1 << 63
)

func main() {
	distances("euclidean", 0, true, func(sum, d, _ reg.VecVirtual) {
		build.VMULPD(d, d, d)
		build.VADDPD(d, sum, sum)
	})
	distances("manhattan", signBit-1, false, func(sum, d, magnitude reg.VecVirtual) {
		build.VANDPD(magnitude, d, d)
		build.VADDPD(d, sum, sum)
	})
	distances("chebyshev", signBit-1, false, func(sum, d, magnitude reg.VecVirtual) {
		build.VANDPD(magnitude, d, d)
		build.VMAXPD(d, sum, sum)
	})
	distances("hamming", math.Float64bits(1), false, func(sum, d, one reg.VecVirtual) {
		build.VCMPPD(operand.U8(notEqual), broadcast(0), d, d)
		build.VANDPD(one, d, d)
		build.VADDPD(d, sum, sum)
	})
	cheapest()
	leastSum()
	build.Generate()
}

// broadcast returns a vector with the same bits in each lane.
func broadcast(bits uint64) reg.VecVirtual {
	v := build.YMM()
	if bits == 0 {
		build.VXORPD(v, v, v)
		return v
	}
	word := build.GP64()
	build.MOVQ(operand.U64(bits), word)
	build.VMOVQ(word, v.AsX())
	build.VPBROADCASTQ(v.AsX(), v)
	return v
}

func fourOf(bits uint64) [4]reg.VecVirtual {
	return [4]reg.VecVirtual{broadcast(bits), broadcast(bits), broadcast(bits), broadcast(bits)}
}

func parameter(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// vector addresses the kth vector of the block at base.
func vector(base reg.Register, k int) operand.Mem { return operand.Mem{Base: base, Disp: 32 * k} }

// eachBlock emits a loop that runs body and advances the pointers, "blocks" times.
func eachBlock(body func(), pointers ...reg.Register) {
	blocks := parameter("blocks")
	build.Label("block")
	body()
	for _, p := range pointers {
		build.ADDQ(operand.U32(128), p)
	}
	build.DECQ(blocks)
	build.JNZ(operand.LabelRef("block"))
}

func begin(name, signature string) {
	build.TEXT(name+"AVX2", build.NOSPLIT, signature)
	build.Pragma("noescape")
}

func end() {
	build.VZEROUPPER()
	build.RET()
}

// distances emits the kernel for one metric, in which gather takes in the difference of one coordinate.
func distances(name string, constant uint64, root bool, gather func(sum, d, constant reg.VecVirtual)) {
	begin(name, "func(row, point, sinks *float64, dim, blocks int)")
	row, point, sinks, dim := parameter("row"), parameter("point"), parameter("sinks"), parameter("dim")
	c := broadcast(constant)
	eachBlock(func() {
		sums, k, x := fourOf(0), build.GP64(), build.YMM()
		build.XORQ(k, k)
		build.Label("coordinate")
		build.VBROADCASTSD(operand.Mem{Base: point, Index: k, Scale: 8}, x)
		for v, sum := range sums {
			d := build.YMM()
			build.VSUBPD(vector(sinks, v), x, d)
			gather(sum, d, c)
		}
		build.ADDQ(operand.U32(128), sinks)
		build.INCQ(k)
		build.CMPQ(k, dim)
		build.JLT(operand.LabelRef("coordinate"))
		for v, sum := range sums {
			if root {
				build.VSQRTPD(sum, sum)
			}
			build.VMOVUPD(sum, vector(row, v))
		}
	}, row)
	end()
}

// eachSum emits a loop that passes the vectors of a + b to take, and then calls next, a block at a time.
func eachSum(take func(v int, sum reg.VecVirtual), next func()) {
	a, b := parameter("a"), parameter("b")
	eachBlock(func() {
		for v := range 4 {
			sum := build.YMM()
			build.VMOVUPD(vector(a, v), sum)
			build.VADDPD(vector(b, v), sum, sum)
			take(v, sum)
		}
		next()
	}, a, b)
}

func cheapest() {
	begin("cheapest", "func(least *float64, block *int64, a, b *float64, blocks int)")
	least, where := fourOf(math.Float64bits(math.Inf(1))), fourOf(0)
	block, one := broadcast(0), broadcast(1)
	eachSum(func(v int, sum reg.VecVirtual) {
		better := build.YMM()
		build.VCMPPD(operand.U8(lessThan), least[v], sum, better)
		build.VMINPD(sum, least[v], least[v])
		build.VBLENDVPD(better, block, where[v], where[v])
	}, func() { build.VPADDQ(one, block, block) })
	leastOut, blockOut := parameter("least"), parameter("block")
	for v := range 4 {
		build.VMOVUPD(least[v], vector(leastOut, v))
		build.VMOVUPD(where[v], vector(blockOut, v))
	}
	end()
}

func leastSum() {
	begin("leastSum", "func(a, b *float64, blocks int) float64")
	least := fourOf(math.Float64bits(math.Inf(1)))
	eachSum(func(v int, sum reg.VecVirtual) { build.VMINPD(sum, least[v], least[v]) }, func() {})
	for _, other := range least[1:] {
		build.VMINPD(other, least[0], least[0])
	}
	low, high := least[0].AsX(), build.XMM()
	build.VEXTRACTF128(operand.U8(1), least[0], high)
	build.VMINPD(high, low, low)
	build.VUNPCKHPD(low, low, high)
	build.VMINSD(high, low, low)
	build.VZEROUPPER()
	build.Store(low, build.ReturnIndex(0))
	build.RET()
}
