package guard

import (
	"fmt"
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
	// A large matrix is dear, so only these recipes run at evenMatrix.
	evenRecipes = []string{"long fractions", "zero weights", "equal weights on two halves"}
)

const evenMatrix = 128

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
	for _, r := range recipes[space] {
		add(r.name, 0, smallSizes, plain(r.make))
	}
	mixed := map[Space]func(generator, int) Problem{Line: generator.mixedLine, Matrix: generator.mixedMatrix}[space]
	add("mixtures of these", 0, slices.Concat(slices.Repeat(smallSizes[:11], 8), []int{15, 16, 24, 31, 32, 48, 64, 65}), plain(mixed))
	for _, l := range lemmas {
		if l.applies(kind, space) {
			add("lemma: "+l.name, 0, smallSizes[2:10], func(g generator, n int) question { return l.ask(g, g.finish(kind, mixed(g, n))) })
		}
	}
	all = append(all, family{name: "one list changed at a time", questions: func() []question {
		g := generator{stream(seed, space, "changes"), c}
		return g.successive(kind, space, min(6, maxAtoms))
	}})
	for _, n := range awkwardSizes[space] {
		for _, r := range recipes[space] {
			if n <= maxAtoms && (n != evenMatrix || slices.Contains(evenRecipes, r.name)) {
				add(fmt.Sprintf("%d atoms: %s", n, r.name), n, []int{n}, plain(r.make))
			}
		}
	}
	below := slices.DeleteFunc(slices.Clone(largeSizes), func(n int) bool { return n >= maxAtoms })
	for _, n := range append(below, maxAtoms) {
		for _, r := range largeRecipes[space] {
			add(fmt.Sprintf("%d atoms: %s", n, r.name), n, []int{n}, plain(r.make))
		}
	}
	return all
}

// successive returns problems that each differ from the one before in a single
// list, or in the costs, so that anything kept from the last call is stale.
func (g generator) successive(kind Kind, space Space, n int) (questions []question) {
	weights := dyadic(g.counts)
	p := Problem{A: weights(n), B: weights(n)}
	changes := []func(){func() { p.X = g.scattered(n) }, func() { p.Y = g.scattered(n) }}
	if space == Matrix {
		changes = []func(){func() { p.Cost = rescaled(-2, g.cityBlocks(n)) }}
	}
	for _, change := range changes {
		change()
	}
	changes = append(changes, func() { p.A = weights(n) }, func() { p.B = weights(n) })
	for _, change := range slices.Repeat(changes, 3) {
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

// A lemma turns a problem into a question.
type lemma struct {
	name  string
	kind  Kind  // "" for both
	space Space // "" for both
	ask   func(generator, Problem) question
}

func (l lemma) applies(kind Kind, space Space) bool {
	return (l.kind == "" || l.kind == kind) && (l.space == "" || l.space == space)
}

var lemmas = []lemma{
	{name: "the distance is symmetric", ask: func(_ generator, p Problem) question {
		return question{Problem{p.Kind, p.Cost, p.Y, p.B, p.X, p.A}, p}
	}},
	{name: "reflection changes nothing", space: Line, ask: func(_ generator, p Problem) question {
		return question{Problem{p.Kind, nil, scaled(-1, p.X), p.A, scaled(-1, p.Y), p.B}, p}
	}},
	{name: "splitting atoms changes nothing", space: Line, ask: func(_ generator, p Problem) question {
		return question{Problem{p.Kind, nil, slices.Repeat(p.X, 3), slices.Repeat(p.A, 3), p.Y, p.B}, p}
	}},
	{name: "relabelling points changes nothing", space: Matrix, ask: func(g generator, p Problem) question {
		to := g.Perm(len(p.A))
		pick := func(xs []float64) []float64 { return fill(len(xs), func(i int) float64 { return xs[to[i]] }) }
		cost := table(len(to), func(i, j int) float64 { return p.Cost[to[i]][to[j]] })
		return question{Problem{Kind: p.Kind, Cost: cost, A: pick(p.A), B: pick(p.B)}, p}
	}},
	{name: "truncating the metric at 2 leaves KR unchanged", kind: KR, space: Matrix, ask: func(_ generator, p Problem) question {
		return question{truncated(p, KR), p}
	}},
	{name: "KR is W1 under min(rho, 2)", kind: KR, space: Matrix, ask: func(_ generator, p Problem) question {
		return question{p, truncated(p, W1)}
	}},
	{name: "W1 is KR where the diameter is at most 2", kind: W1, space: Matrix, ask: func(_ generator, p Problem) question {
		return question{truncated(p, W1), truncated(p, KR)}
	}},
}

func truncated(p Problem, kind Kind) Problem {
	return Problem{Kind: kind, Cost: table(len(p.Cost), func(i, j int) float64 { return min(p.Cost[i][j], 2) }), A: p.A, B: p.B}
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
