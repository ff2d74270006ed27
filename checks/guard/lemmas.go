package guard

import "slices"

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
