package guard

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
)

// A question is a problem for the distance, and one with the same answer for the
// oracle. The two differ where a lemma says that their answers do not.
type question struct{ asked, solved Problem }

// A family is a list of questions, made when it is needed.
type family struct {
	name      string
	questions func() []question
	asGiven   bool // its inputs are asked even if rounding could excuse an error
	inTurn    bool // a failure may depend on the input before, so it is neither shrunk nor replayed alone
	atoms     int  // of the inputs in a large family, and 0 for the others
}

func listed(name string, problems ...Problem) family {
	return family{name: name, asGiven: true, questions: func() (all []question) {
		for _, p := range problems {
			all = append(all, question{p, p})
		}
		return all
	}}
}

// A recipe makes problems of one awkward kind, with about n atoms a measure.
type recipe struct {
	name string
	aim  string // the fault that it is for
	make func(g generator, n int) Problem
}

// A generator draws the parts of a problem. It uses only arithmetic that gives the
// same bits on every processor, so that the test vectors do.
type generator struct {
	*rand.Rand
	precision
}

var (
	recipes    = map[Space][]recipe{Line: lineRecipes, Matrix: matrixRecipes}
	smallSizes = []int{1, 2, 2, 3, 3, 4, 5, 6, 8, 11, 17, 33}
	largeSizes = []int{130, 257, 513, 1025}
	// Code often takes another path for large inputs, or whole blocks, so the recipes run at these sizes too.
	awkwardSizes = map[Space][]int{Line: {256, 1025}, Matrix: {evenMatrix, 130}}
	// These come last, largest first, so that a buffer kept from a larger input shows too.
	roundSizes = map[Space][]int{Line: {1024, 1000, 512, 500, 255, 128, 100}, Matrix: {100, 63}}
	// A large matrix is dear, so only these recipes run at evenMatrix.
	evenRecipes = []string{"long fractions", "zero weights", "equal weights on two halves"}
)

const evenMatrix = 128

// filled makes problems in which both measures have exactly n atoms, none of zero mass.
var filled = map[Space]func(generator, int) Problem{
	Line: func(g generator, n int) Problem {
		return Problem{X: g.scattered(n), A: g.counts(n), Y: g.scattered(n), B: g.counts(n)}
	},
	Matrix: func(g generator, n int) Problem { return matrix(g.cityBlocks(n), dyadic(g.counts)) },
}

// generated returns the families for one distance, small inputs first.
func generated(kind Kind, space Space, c precision, seed uint64, maxAtoms int) []family {
	var all []family
	add := func(name string, atoms int, sizes []int, ask func(g generator, n int) question) {
		all = append(all, family{name: name, atoms: atoms, questions: func() (questions []question) {
			g := generator{stream(seed, space, name), c}
			for _, n := range sizes {
				if q := ask(g, min(n, maxAtoms)); q.asked.atoms() <= maxAtoms {
					questions = append(questions, q)
				}
			}
			return questions
		}})
	}
	plain := func(build func(generator, int) Problem) func(generator, int) question {
		return func(g generator, n int) question {
			p := g.finish(kind, build(g, n))
			return question{p, p}
		}
	}

	var reported []Problem
	for _, v := range knownInputs(kind, space) {
		if v.atoms() <= maxAtoms {
			reported = append(reported, c.round(v.Problem))
		}
	}
	all = append(all, family{name: "inputs from bug reports", questions: listed("", reported...).questions})
	awkward := slices.Concat(recipes[space], shortcutRecipes[space])
	for _, r := range awkward {
		add(r.name, 0, smallSizes, plain(r.make))
	}
	mixed := map[Space]func(generator, int) Problem{Line: generator.mixedLine, Matrix: generator.mixedMatrix}[space]
	add("mixtures of these", 0, slices.Concat(slices.Repeat(smallSizes[:11], 8), []int{15, 16, 24, 31, 32, 48, 64, 65}), plain(mixed))
	for _, l := range lemmas {
		if l.applies(kind, space) {
			add("lemma: "+l.name, 0, smallSizes[2:10], func(g generator, n int) question { return l.ask(g, g.finish(kind, mixed(g, n))) })
		}
	}
	if space == Line {
		add("zeros of both signs", 0, append(slices.Clone(smallSizes), 300), plain(generator.signedZeros))
	}
	inTurn := func(name string, atoms, n, rounds int) {
		all = append(all, family{name: name, atoms: atoms, inTurn: true, questions: func() []question {
			return generator{stream(seed, space, name), c}.successive(kind, space, n, rounds)
		}})
	}
	inTurn("one list changed at a time", 0, min(6, maxAtoms), 3)
	for _, n := range awkwardSizes[space] {
		for _, r := range awkward {
			if n <= maxAtoms && (n != evenMatrix || slices.Contains(evenRecipes, r.name)) {
				add(fmt.Sprintf("%d atoms: %s", n, r.name), n, []int{n}, plain(r.make))
			}
		}
	}
	if n := slices.Max(awkwardSizes[Line]); space == Line && n <= maxAtoms {
		inTurn(fmt.Sprintf("%d atoms: one list changed at a time", n), n, n, 1)
	}
	below := slices.DeleteFunc(slices.Clone(largeSizes), func(n int) bool { return n >= maxAtoms })
	for _, n := range append(below, maxAtoms) {
		for _, r := range largeRecipes[space] {
			add(fmt.Sprintf("%d atoms: %s", n, r.name), n, []int{n}, plain(r.make))
		}
	}
	for _, n := range roundSizes[space] {
		if n < maxAtoms {
			add(fmt.Sprintf("%d atoms in each measure", n), n, []int{n}, plain(filled[space]))
		}
	}
	return all
}

// successive returns problems that each differ from the one before in a single list, or in
// the costs: wholly, in the middle only, or slightly. Anything kept from the last call is stale.
func (g generator) successive(kind Kind, space Space, n, rounds int) (questions []question) {
	weights, nudge := dyadic(g.counts), 1+math.Ldexp(1, -g.span()/2)
	p := filled[space](g, n)
	changes := []func(){
		func() { p.A = weights(n) }, func() { p.A = turned(p.A) },
		func() { p.B = weights(n) }, func() { p.B = turned(p.B) },
	}
	if space == Line {
		changes = append(changes,
			func() { p.X = g.scattered(n) }, func() { p.X = turned(p.X) }, func() { p.X = scaled(nudge, p.X) },
			func() { p.Y = g.scattered(n) }, func() { p.Y = turned(p.Y) })
	} else {
		changes = append(changes,
			func() { p.Cost = rescaled(-2, g.cityBlocks(n)) },
			func() { p.Cost = table(n, func(i, j int) float64 { return nudge * p.Cost[i][j] }) })
	}
	for _, change := range slices.Repeat(changes, rounds) {
		change()
		q := g.finish(kind, p)
		questions = append(questions, question{q, q})
	}
	return questions
}

// finish gives p its kind, and rounds it to the precision.
func (g generator) finish(kind Kind, p Problem) Problem {
	p.Kind = kind
	return g.round(p)
}

func fill(n int, entry func(i int) float64) []float64 {
	xs := make([]float64, n)
	for i := range xs {
		xs[i] = entry(i)
	}
	return xs
}

func table(n int, entry func(i, j int) float64) (rows [][]float64) {
	for i := range n {
		rows = append(rows, fill(n, func(j int) float64 { return entry(i, j) }))
	}
	return rows
}

func scaled(c float64, xs []float64) []float64 {
	return fill(len(xs), func(i int) float64 { return float64(c*xs[i]) + 0 }) // adding 0 turns -0 into 0
}
