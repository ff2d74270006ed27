package sampler

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mixbound/mixbound/internal/vec"
)

// flip proposes to flip r = ell bits, chosen at random (Roberts 1998). As for
// any sampler, σ² = r/d is the mean squared move of a coordinate.
var flip = Sampler{
	Name: "flip", Title: "Bit flips", Exponent: 1, MinDim: 1,
	Sigma: func(ell float64, dim int) float64 { return math.Sqrt(ell / float64(dim)) },
	checkScale: func(ell float64, dim int) error {
		// An even number of flips would preserve parity.
		if math.Mod(ell, 2) != 1 || ell > float64(dim) {
			return fmt.Errorf("ell is the number of bits to flip, and must be odd and at most the dimension %d, not %g: choose an ell such as 1", dim, ell)
		}
		return nil
	},
	own:     newBits,
	touches: flips,
}

func flips(sigma float64, dim int) int {
	return int(min(max(math.Round(sigma*sigma*float64(dim)), 1), float64(dim)))
}

// Bernoulli returns the target of independent bits, each 1 with probability
// p = ones/of, which must lie strictly between 0 and 1/2.
//
// By reversibility one bit goes each way ra/2d times a step, at acceptance rate a.
// So it tends to a two-state jump process that forgets at rate ra / 2p(1-p).
func Bernoulli(ones, of int) Target {
	p := float64(ones) / float64(of)
	acceptance := func(r float64) (a float64) {
		chosen := distuv.Binomial{N: r, P: p} // the ones among the bits that flip
		for b := 0.0; b <= r; b++ {
			a += math.Exp(chosen.LogProb(b) + min(0, (2*b-r)*math.Log((1-p)/p)))
		}
		return a
	}
	speed := func(r float64) float64 { return r * acceptance(r) }
	start := 2 * p * (1 - p)
	limit := Limit{
		Acceptance: acceptance, Speed: speed,
		Optimum: func() (r float64) {
			for r = 1; speed(r+2) > speed(r); {
				r += 2
			}
			return r
		},
		Distance: func(float64) func(float64) float64 {
			return func(time float64) float64 { return start * math.Exp(-time/start) }
		},
	}
	name := "bernoulli"
	if 3*ones != of {
		name = fmt.Sprintf("bernoulli%din%d", ones, of)
	}
	return Target{
		Name: name, Title: fmt.Sprintf("Bernoulli(%d/%d)", ones, of), Atoms: []float64{1 - p, p},
		special: true, limits: map[string]func(Target) Limit{"flip": func(Target) Limit { return limit }},
	}
}

// bits is one chain on the hypercube. A step costs its flips, whatever d is.
type bits struct {
	x          []float64
	order      []int32 // a permutation, whose head is the bits to flip
	p, logOdds float64
	flips      int
	watch      int
	stream     *vec.Stream
	judge      judge
	// Uniforms are drawn for many steps at a time.
	uniforms, unused []float64
}

func newBits(c Config) Chains {
	p := c.Target.Atoms[1]
	b := &bits{
		x: make([]float64, c.Dim), order: make([]int32, c.Dim), p: p, logOdds: vec.LogOf(p / (1 - p)),
		flips: flips(c.Sigma, c.Dim), watch: c.Watch, stream: vec.NewStream(c.Seed),
	}
	for i := range b.order {
		b.order[i] = int32(i)
	}
	b.uniforms, b.judge = aligned(max(b.flips, tileSize)), newJudge(1, b.stream, c.Tamper)
	return b
}

func (*bits) Width() int             { return 1 }
func (b *bits) Watched() []float64   { return b.x[:b.watch] }
func (b *bits) Set(states []float64) { copy(b.x, states) }

func (b *bits) Restart() {
	b.stream.Uniforms(b.x)
	round(b.x, b.x, b.p-0.5)
}

func (b *bits) Advance(steps int) (accepted int64) {
	for range steps {
		if len(b.unused) < b.flips {
			b.stream.Uniforms(b.uniforms)
			b.unused = b.uniforms
		}
		ones := 0.0
		for k, u := range b.unused[:b.flips] { // the start of Fisher and Yates's shuffle
			j := k + int(u*float64(len(b.x)-k))
			b.order[k], b.order[j] = b.order[j], b.order[k]
			ones += b.x[b.order[k]]
		}
		b.unused = b.unused[b.flips:]
		b.judge.logRatio[0] = (float64(b.flips) - (ones + ones)) * b.logOdds
		if b.judge.decide() == 1 {
			accepted++
			for _, i := range b.order[:b.flips] {
				b.x[i] = 1 - b.x[i]
			}
		}
	}
	return accepted
}
