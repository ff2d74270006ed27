// Command simplex generates package simplex's AVX2 kernels. Run it with "make generate".
//
// The vector kernels work on blocks of four vectors. Each kernel gives the same bits as its portable twin in lanes.go.
package main

import (
	"log"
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
	screen()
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

// eachSum emits a loop that passes each vector of a + b to take.
func eachSum(take func(v int, sum reg.VecVirtual)) {
	a, b := parameter("a"), parameter("b")
	eachBlock(func() {
		for v := range 4 {
			sum := build.YMM()
			build.VMOVUPD(vector(a, v), sum)
			build.VADDPD(vector(b, v), sum, sum)
			take(v, sum)
		}
	}, a, b)
}

func cheapest() {
	begin("cheapest", "func(least *float64, start *int64, a, b *float64, blocks int)")
	infinity := math.Float64bits(math.Inf(1))
	least := [2]reg.VecVirtual{broadcast(infinity), broadcast(infinity)}
	where := [2]reg.VecVirtual{broadcast(0), broadcast(0)}
	start, eight := broadcast(0), broadcast(8)
	eachSum(func(v int, sum reg.VecVirtual) {
		better, half := build.YMM(), v%2
		build.VCMPPD(operand.U8(lessThan), least[half], sum, better)
		build.VMINPD(sum, least[half], least[half])
		build.VBLENDVPD(better, start, where[half], where[half])
		if half == 1 {
			build.VPADDQ(eight, start, start)
		}
	})
	leastOut, startOut := parameter("least"), parameter("start")
	for half := range 2 {
		build.VMOVUPD(least[half], vector(leastOut, half))
		build.VMOVUPD(where[half], vector(startOut, half))
	}
	end()
}

func leastSum() {
	begin("leastSum", "func(a, b *float64, blocks int) float64")
	least := fourOf(math.Float64bits(math.Inf(1)))
	eachSum(func(v int, sum reg.VecVirtual) { build.VMINPD(sum, least[v], least[v]) })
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

// screen works in float32, so a block holds 32 numbers.
func screen() {
	begin("screen", "func(masks *uint32, weights, columns *float32, bar float32, dim, blocks int)")
	masks, weights, columns, dim := parameter("masks"), parameter("weights"), parameter("columns"), parameter("dim")
	bar := build.YMM()
	address, err := build.Param("bar").Resolve()
	if err != nil {
		log.Fatal(err)
	}
	build.VBROADCASTSS(address.Addr, bar)
	eachBlock(func() {
		sums, k, weight := fourOf(0), build.GP64(), build.YMM()
		build.XORQ(k, k)
		build.Label("column")
		build.VBROADCASTSS(operand.Mem{Base: weights, Index: k, Scale: 4}, weight)
		for v, sum := range sums {
			term := build.YMM()
			build.VMULPS(vector(columns, v), weight, term)
			build.VADDPS(term, sum, sum)
		}
		build.ADDQ(operand.U32(128), columns)
		build.INCQ(k)
		build.CMPQ(k, dim)
		build.JLT(operand.LabelRef("column"))
		for v, sum := range sums {
			mask := build.GP32()
			build.VCMPPS(operand.U8(lessThan), bar, sum, sum)
			build.VMOVMSKPS(sum, mask)
			build.MOVB(mask.As8(), operand.Mem{Base: masks, Disp: v})
		}
		build.ADDQ(operand.U32(4), masks)
	})
	end()
}
