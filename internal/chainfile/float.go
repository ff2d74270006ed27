package chainfile

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"slices"

	"github.com/mixbound/mixbound/numeric/chain"
)

// Float builds the chain in float64.
func (f *File) Float(ctx context.Context) (*chain.Process, error) {
	_, kernel := f.kernel()
	entries, err := floats(kernel...)
	if err != nil {
		return nil, err
	}
	for i, r := range kernel {
		if !sumsToOne(r.floatSum()) {
			return nil, f.badSum(i)
		}
	}
	space, err := f.floatSpace(ctx)
	if err != nil {
		return nil, err
	}
	build, law := chain.New, f.stationary
	if f.target != nil {
		law = f.target
		build = func(proposal [][]float64, target []float64) (*chain.Chain, error) {
			return chain.MetropolisHastings(target, proposal)
		}
	}
	weights, err := law.floats()
	if err != nil {
		return nil, err
	}
	c, err := build(entries, weights)
	if err != nil {
		return nil, f.explain(err)
	}
	return c.Observe(space, f.Observe)
}

func (f *File) floatSpace(ctx context.Context) (*chain.Space, error) {
	rho, err := floats(f.metric...)
	if err != nil {
		return nil, err
	}
	if f.metric != nil {
		space, err := chain.NewSpace(ctx, rho)
		return space, f.explain(err)
	}
	positions, ok := closeUp(f.points.rats())
	if !ok {
		return nil, fmt.Errorf("%s: two points are too close together for float64: use --exact", f.points.where)
	}
	return chain.Line(positions)
}

// closeUp rounds points to float64 without losing the gaps between them. KR
// sees no difference among gaps of 2 or more, so those become 2, and the point
// before the narrowest gap goes to 0. That keeps 1e15 + 0.1 apart from 1e15. It
// reports whether the points stayed distinct.
func closeUp(points []*big.Rat) ([]float64, bool) {
	order := make([]int, len(points))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return points[i].Cmp(points[j]) })
	gaps := make([]float64, len(points)-1)
	for k := range gaps {
		gap, _ := new(big.Rat).Sub(points[order[k+1]], points[order[k]]).Float64()
		gaps[k] = min(gap, 2)
	}
	positions := make([]float64, len(points))
	if len(gaps) == 0 {
		return positions, true
	}
	origin := slices.Index(gaps, slices.Min(gaps))
	for k := origin; k < len(gaps); k++ {
		positions[order[k+1]] = positions[order[k]] + gaps[k]
	}
	for k := origin - 1; k >= 0; k-- {
		positions[order[k]] = positions[order[k+1]] - gaps[k]
	}
	for k, gap := range gaps {
		if gap < 1e-100 || positions[order[k+1]] == positions[order[k]] {
			return nil, false
		}
	}
	return positions, true
}

// floats refuses a number that float64 would turn into 0 or infinity: either
// can change which states reach which.
func (r *row) floats() ([]float64, error) {
	if r == nil {
		return nil, nil
	}
	values := make([]float64, len(r.numbers))
	for j, x := range r.numbers {
		values[j] = x.Float()
		if math.IsInf(values[j], 0) || values[j] == 0 && x.Sign() != 0 {
			return nil, fmt.Errorf("%s: %.40s is outside the range of float64: use --exact", r.where, x)
		}
	}
	return values, nil
}

func floats(matrix ...row) ([][]float64, error) {
	values := make([][]float64, len(matrix))
	for i := range matrix {
		var err error
		if values[i], err = matrix[i].floats(); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (r *row) floatSum() float64 {
	sum := 0.0
	for _, x := range r.numbers {
		sum += x.Float()
	}
	return sum
}

func sumsToOne(sum float64) bool { return math.Abs(sum-1) <= chain.Tolerance }
