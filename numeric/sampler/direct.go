package sampler

import (
	"fmt"

	"github.com/mixbound/mixbound/internal/vec"
)

// A block stores coordinate i of chain c at [i*width+c], and treats the whole as
// one long vector, since every coordinate of a product target is handled alike.
// Sums over it fall into vec.Lanes lanes.
//
// In low dimensions there is a chain for each lane. The lanes' sums are then the
// chains' log densities, and accepted proposals are blended into the state. In
// high dimensions so many chains would overflow the cache, and there is just
// one. Its log density is the total of the lanes, and accepting swaps two slices.
//
// A target with a [shape] has one chain in every dimension.
//
// Either way a proposal is made a tile at a time, so that the several passes
// over a tile find it in the first-level cache.

const (
	// tileSize is the most values that a tile holds, a multiple of vec.Lanes.
	tileSize = 1024
	// maxLaneDim is the highest dimension at which each lane has its own chain.
	maxLaneDim = 512

	// MaxDirectDim is the highest dimension that [Sampler.Direct] accepts.
	MaxDirectDim = 100_000_000
)

// A tile is a run of a block's values, with all that a proposal for them needs.
type tile struct {
	sigma  float64
	factor factor
	stream *vec.Stream

	x, gradX []float64 // the state; the gradients are nil unless the sampler uses them
	y, gradY []float64 // the proposal, to be set
	noise    []float64 // working space of the same length

	// The proposal adds to these the log density at y, and log q(y,x) - log q(x,y).
	logDensity, logHastings vec.Sums

	work []float64 // see spare
	sums [2]vec.Sums
}

// spare returns three more stretches of working space, and two zeroed sums.
func (t *tile) spare() (a, b, c []float64, sums *[2]vec.Sums) {
	n := len(t.x)
	t.sums = [2]vec.Sums{}
	return t.work[:n], t.work[tileSize:][:n], t.work[2*tileSize:][:n], &t.sums
}

// A state is a position of every chain in a block, with what is cached about it.
type state struct {
	x, grad    []float64
	logDensity []float64 // for each chain
}

// A Block is a [Chains] that simulates every coordinate.
type Block struct {
	width, watch      int
	propose           func(*tile)
	current, proposed state
	noise             []float64
	tile              tile
	judge             judge
	shape             *shape // nil on a stationary product
}

// Direct returns chains that simulate all Dim coordinates, and show the first Watch.
func (s Sampler) Direct(c Config) (*Block, error) {
	if err := s.checkDirect(c); err != nil {
		return nil, err
	}
	if s.propose == nil {
		return nil, fmt.Errorf("%s does not move real vectors: use Start", s.Name)
	}
	b := &Block{width: s.Width(c, false), watch: c.Watch, propose: s.propose, noise: aligned(tileSize)}
	b.tile = tile{sigma: c.Sigma, factor: c.Target.newFactor(), stream: vec.NewStream(c.Seed), work: aligned(3 * tileSize)}
	if c.Target.shape != nil {
		b.shape = new(c.Target.shape(c.Dim))
	}
	for _, st := range []*state{&b.current, &b.proposed} {
		st.x, st.logDensity = aligned(c.Dim*b.width), aligned(b.width)
		if s.usesGradient {
			st.grad = aligned(len(st.x))
		}
	}
	b.judge = newJudge(b.width, b.tile.stream, c.Tamper)
	b.refresh()
	return b, nil
}

// Width implements [Chains].
func (b *Block) Width() int { return b.width }

// Watched implements [Chains].
func (b *Block) Watched() []float64 { return b.current.x[:b.watch*b.width] }

// Restart implements [Chains].
func (b *Block) Restart() {
	for start := 0; start < len(b.current.x); start += tileSize {
		x, _ := b.current.cut(start)
		b.tile.factor.draw(x, b.tile.stream)
	}
	if b.shape != nil {
		b.shape.mould(b.current.x, b.tile.stream, b.noise[:1])
	}
	b.refresh()
}

// Set places the first len(states)/Width coordinates of every chain, laid out as
// in Watched, and leaves the others where they are. It panics unless states is
// at most Dim whole rows.
func (b *Block) Set(states []float64) {
	if len(states)%b.width != 0 || len(states) > len(b.current.x) {
		panic(fmt.Sprintf("sampler: %d values are not at most %d rows of %d", len(states), len(b.current.x)/b.width, b.width))
	}
	copy(b.current.x, states)
	b.refresh()
}

// refresh computes what is cached about the current state.
func (b *Block) refresh() {
	t := &b.tile
	t.logDensity = vec.Sums{}
	for start := 0; start < len(b.current.x); start += tileSize {
		x, grad := b.current.cut(start)
		t.factor.logDensity(&t.logDensity, grad, x)
	}
	b.weigh(&b.current)
}

// weigh sets a state's log densities, from the tile's sums unless the target has a shape.
func (b *Block) weigh(s *state) {
	if b.shape != nil {
		s.logDensity[0] = b.shape.logDensity(s.x)
	} else {
		perChain(s.logDensity, &b.tile.logDensity)
	}
}

// Advance implements [Chains].
func (b *Block) Advance(steps int) (accepted int64) {
	for range steps {
		b.proposeAll()
		n := b.judge.decide()
		accepted += int64(n)
		switch n {
		case 0:
		case b.width:
			b.current, b.proposed = b.proposed, b.current
		default:
			vec.Blend(b.current.x, b.proposed.x, b.judge.mask)
			vec.Blend(b.current.grad, b.proposed.grad, b.judge.mask)
			vec.Blend(b.current.logDensity, b.proposed.logDensity, b.judge.mask)
		}
	}
	return accepted
}

// proposeAll sets the proposed state and the log acceptance ratios.
func (b *Block) proposeAll() {
	t := &b.tile
	t.logDensity, t.logHastings = vec.Sums{}, vec.Sums{}
	for start := 0; start < len(b.current.x); start += tileSize {
		t.x, t.gradX = b.current.cut(start)
		t.y, t.gradY = b.proposed.cut(start)
		t.noise = b.noise[:len(t.x)]
		b.propose(t)
	}
	logRatio := b.judge.logRatio
	b.weigh(&b.proposed)
	perChain(logRatio, &t.logHastings)
	for c := range logRatio {
		logRatio[c] += b.proposed.logDensity[c] - b.current.logDensity[c]
	}
}

// cut returns the tile of the state that begins at start.
func (s *state) cut(start int) (x, grad []float64) {
	end := min(start+tileSize, len(s.x))
	if s.grad == nil {
		return s.x[start:end], nil
	}
	return s.x[start:end], s.grad[start:end]
}

// perChain turns the sums of the lanes into those of the chains.
func perChain(dst []float64, sums *vec.Sums) {
	if len(dst) == 1 {
		dst[0] = sums.Total()
	} else {
		*(*vec.Sums)(dst) = *sums
	}
}
