package checks

import (
	"math/big"
	"math/rand"
	"slices"

	"github.com/leanovate/gopter"
)

// Every case is built from a recipe: a few arrays of small integers, the codes.
// Any codes at all give a valid space, measure or chain, and smaller codes give
// simpler ones. So one generator and one shrinker serve every property, and no
// case is ever discarded as malformed.

const maxSize = 6

// The knobs choose among kinds of case.
const (
	knobGeometry = iota
	knobDynamics
	knobPoints
	knobVariant
	knobScale
	knobStep
	knobs
)

// The columns hold a code for each point or state.
const (
	columnLength = iota
	columnFirst
	columnSecond
	columnThird
	columnFourth
	columnShown
	columns
)

// The tables hold a code for each pair of points or states.
const (
	tableLength = iota
	tableMove
	tables
)

type recipe struct {
	size   int // the points or states in use
	knob   [knobs]code
	column [columns][maxSize]code
	table  [tables][maxSize][maxSize]code
	resume int // the simplification that gave this recipe
}

// A code stands for a weight, a length or a choice.
type code int

const (
	smallCodes   = 4
	awkwardCodes = 12
	plainCodes   = 1000 // from here on, codes stand for numbers of about 30 digits
	allCodes     = 2000
)

func (c code) choice(options int) int { return int(c) % options }

// weight is a whole number, 0 for the code 0.
func (c code) weight() *big.Rat {
	if c < plainCodes {
		return whole(int(c))
	}
	return add(power(int64(c), 9), whole(1))
}

// length is a positive number, 1 for the code 0.
func (c code) length() *big.Rat {
	hair := func() *big.Rat { return quo(whole(1), power(2, 70)) }
	switch {
	case c < 8:
		return big.NewRat([]int64{6, 12, 18, 3, 9, 24, 2, 15}[c], 6)
	case c == 8:
		return sub(whole(2), hair())
	case c == 9:
		return add(whole(2), hair())
	case c == 10:
		return hair()
	case c == 11:
		return power(10, 20)
	case c < plainCodes:
		return big.NewRat(int64(c), 250)
	}
	return quo(c.weight(), code(1500).weight())
}

// palette returns a source of codes. Half of all palettes hold only small
// codes, which makes for ties, zero masses and distances of exactly 2.
func palette(rng *rand.Rand) func() code {
	limits := []int{smallCodes}
	if rng.Intn(2) == 0 {
		limits = []int{smallCodes, smallCodes, smallCodes, awkwardCodes, awkwardCodes, awkwardCodes, plainCodes, allCodes}
	}
	return func() code { return code(rng.Intn(limits[rng.Intn(len(limits))])) }
}

// recipes generates recipes whose size is drawn from sizes, the least first.
func recipes(sizes []int) gopter.Gen {
	return func(p *gopter.GenParameters) *gopter.GenResult {
		r := recipe{size: sizes[p.Rng.Intn(len(sizes))]}
		for i, block := range r.blocks() {
			draw := palette(p.Rng)
			if i < knobs {
				draw = func() code { return code(p.Rng.Intn(60)) } // every choice of up to 6 is uniform
			}
			for _, c := range block {
				*c = draw()
			}
		}
		return gopter.NewGenResult(r, func(v any) gopter.Shrink { return v.(recipe).shrink(sizes[0]) })
	}
}

// blocks lists the codes in use: each knob, then each column, then each table.
func (r *recipe) blocks() [][]*code {
	var blocks [][]*code
	for k := range r.knob {
		blocks = append(blocks, []*code{&r.knob[k]})
	}
	for k := range r.column {
		blocks = append(blocks, vector(r.size, func(i int) *code { return &r.column[k][i] }))
	}
	for k := range r.table {
		blocks = append(blocks, vector(r.size*r.size, func(i int) *code { return &r.table[k][i/r.size][i%r.size] }))
	}
	return blocks
}

// shrink offers every simplification of r. It begins where the last success
// was, so that a round of refusals is paid for once a pass, not once a success.
func (r recipe) shrink(minSize int) gopter.Shrink {
	simpler := r.simplifications(minSize)
	tried := 0
	return func() (any, bool) {
		for tried < len(simpler) {
			next := (r.resume + tried) % len(simpler)
			tried++
			if s := simpler[next]; s != r {
				s.resume = next
				return s, true
			}
		}
		return nil, false
	}
}

// simplifications drops a point, clears a block or lowers a code, boldest
// first. A change that would do nothing keeps its place in the list.
func (r recipe) simplifications(minSize int) []recipe {
	var simpler []recipe
	for i := range r.size {
		if r.size > minSize {
			simpler = append(simpler, r.without(i))
		}
	}
	work := r
	blocks := work.blocks()
	for _, block := range blocks {
		for _, c := range block {
			*c = 0
		}
		simpler, work = append(simpler, work), r
	}
	for _, c := range slices.Concat(blocks...) {
		for _, lower := range []code{0, 1, 2, 3, 4, 5, *c / 2} {
			*c = min(*c, lower)
			simpler, work = append(simpler, work), r
		}
	}
	return simpler
}

// without returns the recipe with point or state i removed.
func (r recipe) without(i int) recipe {
	r.size--
	for k := range r.column {
		copy(r.column[k][i:], r.column[k][i+1:])
	}
	for k := range r.table {
		copy(r.table[k][i:], r.table[k][i+1:])
		for row := range r.table[k] {
			copy(r.table[k][row][i:], r.table[k][row][i+1:])
		}
	}
	return r
}
