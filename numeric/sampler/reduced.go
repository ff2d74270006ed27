package sampler

import (
	"fmt"
	"math"
	"slices"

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
//
// The same holds for any sampler and target that commute with rotations, and
// for each group of a [shape] apart.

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
	groups := t.groupsIn(dim)
	tooSmall := func(g group) bool { return g.dim != 1 && g.dim < minReducedDim }
	return s.radial != nil && t.standardNormal && float64(dim) <= MaxReducedDim &&
		groups[0].dim >= minReducedDim && !slices.ContainsFunc(groups, tooSmall)
}

type reduced struct {
	shape                shape
	pull, spread, weight float64
	stream               *vec.Stream
	judge                judge

	parts []part // one for each group; the first is watched
	used  int    // how many steps of the batch are spent

	e, f, watched []float64
	work          [3][]float64 // a tile each
}

// A part follows one group of coordinates. A group of one has u alone.
type part struct {
	group
	current, proposed []float64 // every chain's u, then every chain's r
	normals, chi      []float64 // the noise of a batch of steps
}

// refill draws the noise of a batch of steps.
func (p *part) refill(stream *vec.Stream) {
	if p.dim > 1 {
		stream.Normals(p.normals)
		stream.ChiSquares(p.chi, float64(p.dim-2))
		return
	}
	for start := 0; start < len(p.normals); start += 2 * reducedWidth {
		stream.Normals(p.normals[start:][:reducedWidth])
	}
}

// Reduced returns chains on a normal or spherical target whose steps cost the same in any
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
		shape:   shape{groups: c.Target.groupsIn(c.Dim)},
		stream:  vec.NewStream(c.Seed),
		used:    reducedBatch,
		e:       aligned(c.Watch * reducedWidth),
		f:       aligned(c.Watch * reducedWidth),
		watched: aligned(c.Watch * reducedWidth),
		work:    [3][]float64{aligned(tileSize), aligned(tileSize), aligned(tileSize)},
	}
	if c.Target.shape != nil {
		r.shape = c.Target.shape(c.Dim)
	}
	for _, g := range r.shape.groups {
		r.parts = append(r.parts, part{
			group: g, current: aligned(2 * reducedWidth), proposed: aligned(2 * reducedWidth),
			normals: aligned(2 * reducedWidth * reducedBatch), chi: aligned(reducedWidth * reducedBatch),
		})
	}
	r.pull, r.spread, r.weight = s.radial(c.Sigma)
	r.judge = newJudge(reducedWidth, r.stream, c.Tamper)
	return r, nil
}

func (r *reduced) Width() int { return reducedWidth }

func (r *reduced) Restart() {
	for _, p := range r.parts {
		along := p.current[:reducedWidth]
		switch {
		case r.shape.radius != nil:
			r.shape.radius(along, r.stream)
		case p.dim == 1:
			r.stream.Normals(along)
		default:
			r.stream.ChiSquares(along, float64(p.dim))
			vec.Sqrt(along, along)
		}
		vec.Affine(along, along, 1/math.Sqrt(p.precision), 0)
		clear(p.current[reducedWidth:])
	}
	for start := 0; start < len(r.e); start += tileSize {
		end := min(start+tileSize, len(r.e))
		e, f := r.e[start:end], r.f[start:end]
		length, square := r.work[0][:len(e)], r.work[1][:len(e)]
		r.stream.ChiSquares(length, float64(r.parts[0].dim-2))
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
	first, others, logRatio := &r.parts[0], r.parts[1:], r.judge.logRatio
	for range steps {
		if r.used == reducedBatch {
			for i := range r.parts {
				r.parts[i].refill(r.stream)
			}
			r.used = 0
		}
		r.move(first, logRatio)
		for i := range others {
			r.move(&others[i], r.work[0])
			vec.AddScaled(logRatio, logRatio, r.work[0], 1)
		}
		if r.shape.wall > 0 {
			r.confine(logRatio, first.proposed)
		}
		r.used++
		accepted += int64(r.judge.decide())
		for i := range r.parts {
			vec.Blend(r.parts[i].current, r.parts[i].proposed, r.judge.mask)
		}
	}
	return accepted
}

func (r *reduced) move(p *part, logRatio []float64) {
	start := r.used * reducedWidth
	vec.RadialMove(p.proposed, logRatio, p.current, p.normals[2*start:], p.chi[start:start+reducedWidth],
		r.pull, r.spread, r.weight*p.precision)
}

// confine sets the log ratios of a uniform law on a ball.
func (r *reduced) confine(logRatio, proposed []float64) {
	squares := r.work[0][:2*reducedWidth]
	vec.Mul(squares, proposed, proposed)
	vec.AddScaled(logRatio, squares[:reducedWidth], squares[reducedWidth:], 1)
	for i, square := range logRatio {
		logRatio[i] = r.shape.inside(square)
	}
}

func (r *reduced) Watched() []float64 {
	// u and r are repeated down a tile, so that many rows are done in one pass.
	along, across, term := r.work[0], r.work[1], r.work[2]
	for start := 0; start < min(tileSize, len(r.e)); start += reducedWidth {
		copy(along[start:], r.parts[0].current[:reducedWidth])
		copy(across[start:], r.parts[0].current[reducedWidth:])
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
