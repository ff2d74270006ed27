package certificate

import (
	"fmt"
	"math"
	"math/big"
)

// testFunction returns the value at each site of a test function, in the units of the ruler.
// If the potential is none, it fails when strict, and otherwise mends it.
func (p *Problem) testFunction(potential []*big.Rat, strict bool) ([]*big.Int, *ruler, error) {
	s := p.space
	if len(potential) != len(s.site) {
		return nil, nil, fmt.Errorf("the potential has %d values for %d atoms", len(potential), len(s.site))
	}
	base := s.unit
	if s.metric == Euclidean && !s.line {
		base = new(big.Int).Lsh(base, rootBits)
	}
	values, unit, err := integers(potential, base)
	if err != nil {
		return nil, nil, err
	}
	f := make([]*big.Int, len(s.atom))
	for i, v := range values {
		if p.kind != W1 && v.CmpAbs(unit) > 0 {
			if strict {
				return nil, nil, fmt.Errorf("the potential exceeds 1 in size at atom %d", i)
			}
			v.Mul(unit, big.NewInt(int64(v.Sign())))
		}
		if first := f[s.site[i]]; first == nil {
			f[s.site[i]] = v
		} else if strict && first.Cmp(v) != 0 {
			return nil, nil, fmt.Errorf("the potential has two values at the point of atom %d", i)
		}
	}
	r := &ruler{Space: s, unit: unit, factor: new(big.Int).Quo(unit, s.unit)}
	for p.kind != TV {
		i, j, lowered := r.lower(f)
		if !lowered {
			break
		}
		if strict {
			return nil, nil, fmt.Errorf("the potential is not 1-Lipschitz between atoms %d and %d", s.atom[i], s.atom[j])
		}
	}
	return f, r, nil
}

// lower visits the pairs of sites, and lowers f(i) to f(j) + rho(i, j) wherever it is larger.
// It names a pair at which it did so. If there is none, f is 1-Lipschitz.
func (r *ruler) lower(f []*big.Int) (at, by int, lowered bool) {
	var limit big.Int
	visit := func(i, j int) {
		if f[i].Cmp(f[j]) < 0 {
			i, j = j, i
		}
		if d, _ := r.distance(i, j); f[i].Cmp(limit.Add(f[j], d)) > 0 {
			f[i].Set(&limit)
			at, by, lowered = i, j, true
		}
	}
	if r.line { // neighbours are enough
		for i := 1; i < len(f); i++ {
			visit(i-1, i)
		}
		for i := len(f) - 1; i > 0 && lowered; i-- {
			visit(i-1, i)
		}
		return at, by, lowered
	}

	// Floating point dismisses the pairs that pass by far more than it can err. An infinity or a NaN
	// dismisses nothing. A pass that changes f is followed by another, so rough may go stale.
	rough, doubt := rounded(f, r.unit), make([]float64, len(f))
	for i := range doubt {
		size, terms := math.Abs(rough[i]), 4.0
		if r.metric != "" {
			for _, x := range r.rough[i] {
				size, terms = size+math.Abs(x), terms+1
			}
		}
		doubt[i] = terms * (1e-14*size + 1e-150)
	}
	for i := range f {
		for j := range i {
			slack := r.roughDistance(i, j) - math.Abs(rough[i]-rough[j])
			if dismissed := slack > doubt[i]+doubt[j] && slack <= math.MaxFloat64; !dismissed {
				visit(i, j)
			}
		}
	}
	return at, by, lowered
}
