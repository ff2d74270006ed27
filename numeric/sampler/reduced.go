package sampler

import (
	"fmt"

	"github.com/mixbound/mixbound/internal/vec"
)

// On the normal target, RWM and MALA commute with rotations. So a chain Z can be
// followed through two numbers: its component u along the start Z₀, and its
// distance r from that axis. A proposal needs only the noise's components in
// those two directions, and its squared length in the other d-2.
//
// The start's direction is uniform, and given the history of (u, r) so is the
// direction of Z across the axis. The first coordinates of those two unit
// vectors are therefore distributed as
//
//	(e, f) = (g₁, g₂) / sqrt(g₁² + g₂² + χ²(d-2)),
//
// independently of (u, r), and (u₀e, uₙe + rₙf) has exactly the law of the first
// coordinate at steps 0 and n. Each watched row draws its own (e, f).

const (
	reducedWidth = 32
	// reducedBatch is how many steps' noise is drawn at a time.
	reducedBatch = 8

	minReducedDim = 4
	// MaxReducedDim is the highest dimension that [Sampler.Reduced] accepts.
	MaxReducedDim = 1e12
	// MaxReducedWatch is the most rows that [Sampler.Reduced] shows.
	MaxReducedWatch = 1_000_000
)

// Reduces reports whether [Sampler.Reduced] applies to a target and dimension.
func (s Sampler) Reduces(t Target, dim int) bool {
	return s.radial != nil && t.standardNormal && dim >= minReducedDim && float64(dim) <= MaxReducedDim
}

type reduced struct {
	dim                 float64
	pull, sigma, weight float64
	stream              *vec.Stream
	judge               judge

	current, proposed []float64 // every chain's u, then every chain's r
	normals, chi      []float64 // the noise of a batch of steps
	used              int       // how many steps of the batch are spent

	e, f, watched []float64
	work          [3][]float64 // a tile each
}

// Reduced returns chains on the normal target whose steps cost the same in any
// dimension. Watch may exceed Dim.
//
// A watched value, paired with its value at the last Restart, has exactly the
// law of one coordinate of [Sampler.Direct] at those two steps. Other joint laws
// differ: those of two rows, and of one row at two steps after the start.
func (s Sampler) Reduced(c Config) (Chains, error) {
	if err := s.check(c); err != nil {
		return nil, err
	}
	if !s.Reduces(c.Target, c.Dim) {
		return nil, fmt.Errorf("%s on the %s target has no reduction in dimension %d", s.Title, c.Target.Title, c.Dim)
	}
	if c.Watch > MaxReducedWatch {
		return nil, fmt.Errorf("cannot watch %d coordinates: the limit is %d", c.Watch, MaxReducedWatch)
	}
	r := &reduced{
		dim:      float64(c.Dim),
		sigma:    c.Sigma,
		stream:   vec.NewStream(c.Seed),
		current:  aligned(2 * reducedWidth),
		proposed: aligned(2 * reducedWidth),
		normals:  aligned(2 * reducedWidth * reducedBatch),
		chi:      aligned(reducedWidth * reducedBatch),
		used:     reducedBatch,
		e:        aligned(c.Watch * reducedWidth),
		f:        aligned(c.Watch * reducedWidth),
		watched:  aligned(c.Watch * reducedWidth),
		work:     [3][]float64{aligned(tileSize), aligned(tileSize), aligned(tileSize)},
	}
	r.pull, r.weight = s.radial(c.Sigma)
	r.judge = newJudge(reducedWidth, r.stream, c.Tamper)
	return r, nil
}

func (r *reduced) Width() int { return reducedWidth }

func (r *reduced) Restart() {
	along, across := r.current[:reducedWidth], r.current[reducedWidth:]
	r.stream.ChiSquares(along, r.dim)
	vec.Sqrt(along, along)
	clear(across)
	for start := 0; start < len(r.e); start += tileSize {
		end := min(start+tileSize, len(r.e))
		e, f := r.e[start:end], r.f[start:end]
		length, square := r.work[0][:len(e)], r.work[1][:len(e)]
		r.stream.ChiSquares(length, r.dim-2)
		for _, g := range [][]float64{e, f} {
			r.stream.Normals(g)
			vec.Mul(square, g, g)
			vec.AddScaled(length, length, square, 1)
		}
		vec.Sqrt(length, length)
		vec.Div(e, e, length)
		vec.Div(f, f, length)
	}
}

func (r *reduced) Advance(steps int) (accepted int64) {
	for range steps {
		if r.used == reducedBatch {
			r.stream.Normals(r.normals)
			r.stream.ChiSquares(r.chi, r.dim-2)
			r.used = 0
		}
		start := r.used * reducedWidth
		r.used++
		vec.RadialMove(r.proposed, r.judge.logRatio, r.current, r.normals[2*start:], r.chi[start:start+reducedWidth],
			r.pull, r.sigma, r.weight)
		accepted += int64(r.judge.decide())
		vec.Blend(r.current, r.proposed, r.judge.mask)
	}
	return accepted
}

func (r *reduced) Watched() []float64 {
	// u and r are repeated down a tile, so that many rows are done in one pass.
	along, across, term := r.work[0], r.work[1], r.work[2]
	for start := 0; start < min(tileSize, len(r.e)); start += reducedWidth {
		copy(along[start:], r.current[:reducedWidth])
		copy(across[start:], r.current[reducedWidth:])
	}
	for start := 0; start < len(r.e); start += tileSize {
		end := min(start+tileSize, len(r.e))
		out := r.watched[start:end]
		vec.Mul(out, r.e[start:end], along)
		vec.Mul(term, r.f[start:end], across)
		vec.AddScaled(out, out, term, 1)
	}
	return r.watched
}
