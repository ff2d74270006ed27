package certificate

import (
	"fmt"
	"math"
	"math/big"
	"slices"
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
	f, known := zeros(len(s.atom)), make([]bool, len(s.atom))
	for i, v := range values {
		if p.kind != W1 && v.CmpAbs(unit) > 0 {
			if strict {
				return nil, nil, fmt.Errorf("the potential exceeds 1 in size at atom %d", i)
			}
			v.Mul(unit, big.NewInt(int64(v.Sign())))
		}
		if site := s.site[i]; !known[site] {
			f[site], known[site] = f[site].Set(v), true
		} else if strict && f[site].Cmp(v) != 0 {
			return nil, nil, fmt.Errorf("the potential has two values at the point of atom %d", i)
		}
	}
	r := &ruler{Space: s, unit: unit, factor: new(big.Int).Quo(unit, s.unit)}
	if p.kind == TV {
		return f, r, nil
	}
	err = r.lower(f, func(i, j int) error {
		if strict {
			return fmt.Errorf("the potential is not 1-Lipschitz between atoms %d and %d", s.atom[i], s.atom[j])
		}
		return nil
	})
	return f, r, err
}

// lower makes f 1-Lipschitz, by lowering f(i) to f(j) + rho(i, j) wherever it is larger.
// It tells object of each such pair, and stops at an error.
func (r *ruler) lower(f []*big.Int, object func(i, j int) error) (err error) {
	var rise big.Int
	lowered := make([]bool, len(f))
	visit := func(i, j int) {
		if f[i].Cmp(f[j]) < 0 {
			i, j = j, i
		}
		if err == nil && !r.spans(i, j, rise.Sub(f[i], f[j])) {
			d, _ := r.distance(i, j)
			f[i].Add(f[j], d)
			lowered[i], err = true, object(i, j)
		}
	}
	if r.line { // neighbours are enough: a sweep each way carries every bound as far as it goes
		for i := 1; i < len(f); i++ {
			visit(i-1, i)
		}
		if slices.Contains(lowered, true) {
			for i := len(f) - 1; i > 0; i-- {
				visit(i-1, i)
			}
		}
		return err
	}

	// A pass works from f as it was at its start, so each site that it lowers meets every other again in the next.
	s := r.screen(f)
	for i := 0; i < len(f) && err == nil; i++ {
		s.doubtful(i, i, visit)
	}
	for err == nil && slices.Contains(lowered, true) {
		again := slices.Clone(lowered)
		clear(lowered)
		s = r.screen(f)
		for i := range f {
			if again[i] {
				s.doubtful(i, len(f), visit)
			}
		}
	}
	return err
}

// A screen uses floating point to dismiss the pairs that pass by far more than it can err.
// An infinity or a NaN dismisses nothing.
type screen struct {
	*Space
	f, doubt []float64 // at each site
}

func (r *ruler) screen(f []*big.Int) screen {
	s := screen{r.Space, rounded(f, r.unit), make([]float64, len(f))}
	for i := range f {
		size, terms := math.Abs(s.f[i]), 4.0
		if r.metric != "" {
			for _, x := range r.rough[i*r.width:][:r.width] {
				size, terms = size+math.Abs(x), terms+1
			}
		}
		s.doubt[i] = terms * (1e-14*size + 1e-150)
	}
	return s
}

// doubtful calls visit(i, j) for each site j below end that is not dismissed.
func (s screen) doubtful(i, end int, visit func(i, j int)) {
	var distances [128]float64
	for first := 0; first < end; first += len(distances) {
		block := distances[:min(len(distances), end-first)]
		s.roughDistances(block, i, first)
		for k, d := range block {
			j := first + k
			slack := d - math.Abs(s.f[i]-s.f[j])
			if dismissed := slack > s.doubt[i]+s.doubt[j] && slack <= math.MaxFloat64; !dismissed {
				visit(i, j)
			}
		}
	}
}
