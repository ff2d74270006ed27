package guard

// A knownInput is a small input for a kind of fault that a library has shipped, or easily could.
type knownInput struct {
	aim string
	Problem
}

// knownInputs returns the fixed inputs for one distance.
func knownInputs(kind Kind, space Space) (inputs []knownInput) {
	type (
		v = []float64
		m = [][]float64
	)
	const huge, third = 1e30, float64(float32(1.0 / 3))
	line := func(x, a, y, b v) Problem { return Problem{Kind: kind, X: x, A: a, Y: y, B: b} }
	costs := func(cost m, a, b v) Problem { return Problem{Kind: kind, Cost: cost, A: a, B: b} }
	three := m{{0, 1, 5}, {1, 0, 4}, {5, 4, 0}}
	for _, input := range []knownInput{
		{"the first measure passed twice", line(v{0}, v{1}, v{1}, v{1})},
		{"KR not truncated at 2, or W1 truncated", line(v{0}, v{1}, v{3}, v{1})},
		{"KR taken for min(W1, 2)", line(v{0, 5}, v{0.75, 0.25}, v{0}, v{1})},
		{"points sorted without their weights", line(v{3, 0}, v{0.25, 0.75}, v{0}, v{1})},
		{"single-precision masses that miss 1", line(v{0, 1, 2}, v{third, third, third}, v{1}, v{1})},
		{"a potential that is infeasible at an atom of zero mass", line(v{0, 5}, v{1, 0}, v{5}, v{1})},
		{"zero masses shift the indices", line(v{0, 1, 5}, v{0, 1, 0}, v{0, 1, 5}, v{0, 0, 1})},
		{"no return on coincident points", line(v{0, 0, 0}, v{1, 1, 1}, v{0, 0, 0}, v{1, 0, 0})},
		{"a negative value for near measures", line(v{0}, v{1}, v{0x1p-20}, v{1})},
		{"duplicates dropped", line(v{0, 0, 4}, v{1, 1, 1}, v{1}, v{1})},
		{"a histogram read as samples", line(v{0, 1}, v{1, 0}, v{0, 1}, v{0, 1})},
		{"an absolute tolerance", line(v{0, 1e-11}, v{1, 1}, v{1e-12, 1.1e-11}, v{1, 1})},
		{"light atoms dropped", line(v{0, 1}, v{1, 0x1p-40}, v{0}, v{1})},
		{"light atoms dropped", line(v{0}, v{1}, v{0, 1}, v{1, 0x1p-40})},
		{"a number for zero total mass", line(v{0, 1}, v{0, 0}, v{1}, v{1})},
		{"a number for zero total mass", line(v{1}, v{1}, v{0, 1}, v{0, 0})},
		{"a number when lengths differ", line(v{0, 1, 2}, v{1, 1}, v{1}, v{1})},
		{"a number when lengths differ", line(v{0}, v{1, 1}, v{1}, v{1})},
		{"a number when lengths differ", line(v{1}, v{1}, v{0, 1}, v{1})},
		{"a number when lengths differ", line(v{1}, v{1}, v{0, 2}, v{1, 1, 1})},
		{"a number for empty lists", line(v{}, v{}, v{1}, v{1})},
		{"a number for empty lists", line(v{1}, v{1}, v{}, v{})},
		{"a number for empty lists", line(v{}, v{}, v{}, v{})},

		{"the first measure passed twice", costs(m{{0, 1}, {1, 0}}, v{1, 0}, v{0, 1})},
		{"integer costs give a zero plan", costs(m{{0, 3}, {3, 0}}, v{0.5, 0.5}, v{0.25, 0.75})},
		{"integer costs give a zero plan", costs(m{{3, 1}, {1, 2}}, v{0.5, 0.5}, v{0.5, 0.5})},
		{"single-precision masses that miss 1", costs(m{{0, 1, 2}, {1, 0, 1}, {2, 1, 0}}, v{third, third, third}, v{0, 1, 0})},
		{"huge unused costs swamp the rest", costs(m{{0, 1, huge}, {1, 0, huge}, {huge, huge, 0}}, v{1, 1, 2}, v{2, 0, 2})},
		{"huge unused costs swamp the rest", costs(m{{5, 1, huge}, {1, 5, huge}, {huge, huge, 1}}, v{1, 1, 2}, v{1, 1, 2})},
		{"zero masses shift the indices", costs(three, v{0, 1, 0}, v{0, 0, 1})},
		{"no return on coincident points", costs(m{{0, 0, 0}, {0, 0, 0}, {0, 0, 0}}, v{1, 1, 2}, v{1, 0, 0})},
		{"the cost assumed to be a metric", costs(m{{1, 2}, {2, 1}}, v{0.5, 0.5}, v{0.5, 0.5})},
		{"a negative value for near measures", costs(m{{0, 0x1p-20}, {0x1p-20, 0}}, v{1, 0}, v{0, 1})},
		{"an absolute tolerance", costs(m{{0, 1e-12}, {1e-12, 0}}, v{1, 0}, v{0, 1})},
		{"the matrix transposed", costs(m{{0, 1}, {2, 0}}, v{1, 0}, v{0, 1})},
		{"a number for zero total mass", costs(three, v{0, 0, 0}, v{1, 1, 1})},
		{"a number for zero total mass", costs(three, v{1, 1, 1}, v{0, 0, 0})},
		{"a number when lengths differ", costs(three, v{1, 1}, v{1, 1})},
		{"a number when lengths differ", costs(three, v{1, 1}, v{1, 1, 1})},
		{"a number when lengths differ", costs(three, v{1, 1, 1}, v{1})},
		{"a number for empty lists", costs(m{}, v{}, v{})},
	} {
		// Here, a matrix that is no metric and has costs above 2 also has one on its diagonal.
		if input.space() == space && (len(input.Cost) == 0 || input.Cost[0][0] == 0 || !input.ambiguousIfNoMetric()) {
			inputs = append(inputs, input)
		}
	}
	return inputs
}
