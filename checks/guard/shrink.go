package guard

import (
	"context"
	"iter"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// shrinkEffort bounds the numbers sent while shrinking one failure, counting 100 more for each request.
const shrinkEffort = 200_000

// shrinkAndRecord reports the simplest input that it can find on which the same
// property fails. It keeps to inputs that are fair, and as valid as the first.
func (e *examiner) shrinkAndRecord(ctx context.Context, in family, f *Failure) error {
	t, err := solve(*f.Input)
	if err != nil {
		return err
	}
	effort := shrinkEffort
	if f.Property == Protocol || e.report.found(Protocol) || in.inTurn || e.options.Case != "" || e.options.NoShrink {
		effort = 0
	}
	for progress := true; progress; {
		progress = false
		length := len(f.Input.String())
		for p := range simplifications(*f.Input) {
			if p = e.round(p); p.numbers() == f.Input.numbers() && len(p.String()) >= length {
				continue
			}
			if effort -= p.numbers() + 100; effort < 0 {
				break
			}
			u, err := solve(p)
			if err != nil {
				return err
			}
			if u.defect != t.defect || u.metric != t.metric || !e.fair(p, u) {
				continue
			}
			failures, err := e.judge(ctx, p, u)
			if err != nil {
				return err
			}
			if len(failures) > 0 && failures[0].Property == Protocol {
				e.record(in, f, t)
				e.record(in, failures[0], u)
				return nil
			}
			if i := slices.IndexFunc(failures, func(g *Failure) bool { return g.Property == f.Property }); i >= 0 {
				f, t, progress = failures[i], u, true
				break
			}
		}
	}
	e.record(in, f, t)
	return nil
}

func (e *examiner) record(in family, f *Failure, t truth) {
	f.Check, f.Want, f.inTurn = in.name, t.exact(), in.inTurn
	e.report.Failures = append(e.report.Failures, *f)
}

// simplifications yields problems like p, those with fewer atoms first.
func simplifications(p Problem) iter.Seq[Problem] {
	return func(yield func(Problem) bool) {
		if defect := p.defect(); defect == "mismatched lengths" || defect == "no atoms" { // these are generated small
			return
		}
		for _, candidates := range []iter.Seq[Problem]{fewerAtoms(p), shorterLists(p), shorterNumbers(p)} {
			for q := range candidates {
				if finite(slices.Concat(q.lists()...)...) && !yield(q) {
					return
				}
			}
		}
	}
}

// fewerAtoms drops runs of atoms, long runs first: from both measures, from one,
// or, on a matrix, handing their mass to another point so that the sums stay exact.
func fewerAtoms(p Problem) iter.Seq[Problem] {
	return func(yield func(Problem) bool) {
		for size := p.atoms() / 2; size > 0; size /= 2 {
			for from := 0; from < p.atoms(); from += size {
				cut := func(xs []float64) []float64 {
					return slices.Concat(xs[:min(from, len(xs))], xs[min(from+size, len(xs)):])
				}
				candidates := []Problem{
					{p.Kind, nil, cut(p.X), cut(p.A), cut(p.Y), cut(p.B)},
					{p.Kind, nil, cut(p.X), cut(p.A), p.Y, p.B},
					{p.Kind, nil, p.X, p.A, cut(p.Y), cut(p.B)},
				}
				if p.space() == Matrix {
					q := Problem{Kind: p.Kind, A: cut(p.A), B: cut(p.B)}
					for i, row := range p.Cost {
						if i < from || i >= from+size {
							q.Cost = append(q.Cost, cut(row))
						}
					}
					candidates = []Problem{q}
					for heir := range min(len(q.A), 4) {
						merged := q.clone()
						merged.A[heir] += floats.Sum(p.A[from:min(from+size, len(p.A))])
						merged.B[heir] += floats.Sum(p.B[from:min(from+size, len(p.B))])
						candidates = append(candidates, merged)
					}
				}
				for _, q := range candidates {
					if len(q.A) > 0 && len(q.B) > 0 && !yield(q) {
						return
					}
				}
			}
		}
	}
}

// shorterLists applies one map to all the weights of a measure, or to all the points or costs.
func shorterLists(p Problem) iter.Seq[Problem] {
	parts := []func(Problem) [][]float64{
		func(q Problem) [][]float64 { return append([][]float64{q.X, q.Y}, q.Cost...) },
		func(q Problem) [][]float64 { return [][]float64{q.A, q.B} },
		func(q Problem) [][]float64 { return [][]float64{q.A} },
		func(q Problem) [][]float64 { return [][]float64{q.B} },
	}
	return func(yield func(Problem) bool) {
		for _, part := range parts {
			values := slices.Compact(slices.Sorted(slices.Values(slices.Concat(part(p)...))))
			for _, simpler := range []func(float64) float64{
				func(x float64) float64 { return indicator(x != 0) },
				func(x float64) float64 { rank, _ := slices.BinarySearch(values, x); return float64(rank) },
				func(x float64) float64 { return math.Round(x) + 0 },
				func(x float64) float64 { return x - values[0] },
				func(x float64) float64 { return rounded(x, 1) },
				func(x float64) float64 { return rounded(x, 3) },
				func(x float64) float64 { return x / 1024 },
				func(x float64) float64 { return x / 16 },
			} {
				q := p.clone()
				for _, list := range part(q) {
					for i, x := range list {
						list[i] = simpler(x)
					}
				}
				if !yield(q) {
					return
				}
			}
		}
	}
}

// shorterNumbers replaces one value of a small problem: in one place, and then wherever it occurs.
func shorterNumbers(p Problem) iter.Seq[Problem] {
	return func(yield func(Problem) bool) {
		if p.numbers() > 60 {
			return
		}
		for k, list := range p.lists() {
			for i, x := range list {
				for _, short := range []float64{0, 1, 2, 3, rounded(x, 1), rounded(x, 2), rounded(x, 4), rounded(x, 8), rounded(x, 12)} {
					once, everywhere := p.clone(), p.clone()
					once.lists()[k][i] = short
					for _, other := range everywhere.lists() {
						for j := range other {
							if other[j] == x {
								other[j] = short
							}
						}
					}
					if !yield(once) || !yield(everywhere) {
						return
					}
				}
			}
		}
	}
}
