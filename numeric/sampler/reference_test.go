package sampler

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// A move is a sampler's proposal in one coordinate, from its definition.
type move struct {
	draw func(r reference, x float64) float64
	// logQ is its log density, up to terms that are symmetric in from and to.
	logQ func(r reference, from, to float64) float64
}

// normalMove is a normal proposal of some mean and standard deviation.
func normalMove(law func(r reference, x float64) (mean, sd float64)) move {
	return move{
		func(r reference, x float64) float64 { mean, sd := law(r, x); return mean + sd*r.rng.NormFloat64() },
		func(r reference, from, to float64) float64 {
			mean, sd := law(r, from)
			return -(to - mean) * (to - mean) / (2 * sd * sd)
		},
	}
}

func (m move) sometimes(chance float64) move {
	return move{
		func(r reference, x float64) float64 {
			if r.rng.Float64() < chance {
				return m.draw(r, x)
			}
			return x
		},
		m.logQ, // which cancels where from = to
	}
}

var (
	walkMove     = normalMove(func(r reference, x float64) (float64, float64) { return x, r.Sigma })
	langevinMove = normalMove(func(r reference, x float64) (float64, float64) { return x + r.Sigma*r.Sigma/2*r.slope(x), r.Sigma })
	uniformMove  = move{
		func(r reference, x float64) float64 { return x + r.Sigma*math.Sqrt(12)*(r.rng.Float64()-0.5) },
		func(reference, float64, float64) float64 { return 0 },
	}
	moves = map[string]move{
		"rwm": walkMove, "rwm-partial": walkMove.sometimes(0.5), "rwm-uniform": uniformMove, "rwm-short": uniformMove,
		"mala": langevinMove, "mala-partial": langevinMove.sometimes(0.5), "mala-cold": langevinMove,
		// On the normal target a leapfrog step of size h turns an ellipse by θ, where cos θ = 1 - h²/2.
		"hmc": normalMove(func(r reference, x float64) (float64, float64) {
			h := r.Sigma
			angle := max(math.Round(math.Pi/2/h), 1) * math.Acos(1-h*h/2)
			return x * math.Cos(angle), math.Abs(math.Sin(angle)) / math.Sqrt(1-h*h/4)
		}),
		"barker": {
			func(r reference, x float64) float64 {
				z := r.Sigma * r.rng.NormFloat64()
				if r.rng.Float64() < 1/(1+math.Exp(-z*r.slope(x))) {
					return x + z
				}
				return x - z
			},
			func(r reference, from, to float64) float64 {
				u := -(to - from) * r.slope(from)
				return -max(u, 0) - math.Log1p(math.Exp(-math.Abs(u)))
			},
		},
	}
)

// A reference is one chain, written straight from the definition of the
// Metropolis-Hastings algorithm. It shares no code with the simulation.
type reference struct {
	Config
	move
	rng *rand.Rand
}

func newReference(s Sampler, c Config) reference {
	return reference{c, moves[s.Name], rand.New(rand.NewChaCha8(c.Seed))}
}

func (r reference) slope(x float64) float64 { return r.Target.Derivatives(x)[1] }

func (r reference) logDensity(x []float64) (sum float64) {
	d := len(x)
	for i, v := range x {
		switch name := r.Target.Name; {
		case name == "cube" && (v < 0 || v > 1), name == "ball" && i == 0 && floats.Dot(x, x) > float64(d):
			return math.Inf(-1)
		case name == "cube", name == "ball":
		case name == "unequal" && 2*i >= d:
			sum -= 4 * v * v / 2
		case name == "narrow" && i == d-1:
			sum -= float64(d) * v * v / 2
		default:
			sum += r.Target.Derivatives(v)[0]
		}
	}
	return sum
}

// logRatio returns log π(y) q(y,x) - log π(x) q(x,y).
func (r reference) logRatio(x, y []float64) float64 {
	sum := r.logDensity(y) - r.logDensity(x)
	for i := range x {
		sum += r.logQ(r, y[i], x[i]) - r.logQ(r, x[i], y[i])
	}
	return sum
}

func (r reference) step(x []float64) []float64 {
	y := make([]float64, len(x))
	for i := range x {
		y[i] = r.draw(r, x[i])
	}
	if r.rng.Float64() < math.Exp(r.logRatio(x, y)) {
		return y
	}
	return x
}

// column returns one chain's watched coordinates.
func column(chains Chains, chain int) (x []float64) {
	watched := chains.Watched()
	for i := chain; i < len(watched); i += chains.Width() {
		x = append(x, watched[i])
	}
	return x
}

// Two samples of one law are this far apart with probability 1e-6: sqrt(log(2e6)/2).
const ksLimit = 2.69

// twoSampleKS returns the Kolmogorov-Smirnov distance, scaled for the sample sizes.
func twoSampleKS(a, b []float64) float64 {
	slices.Sort(a)
	slices.Sort(b)
	m, n := float64(len(a)), float64(len(b))
	return stat.KolmogorovSmirnov(a, nil, b, nil) * math.Sqrt(m*n/(m+n))
}

// oneSampleKS returns the scaled distance between a sample and a distribution function.
func oneSampleKS(x []float64, cdf func(float64) float64) (distance float64) {
	slices.Sort(x)
	n := float64(len(x))
	for i, v := range x {
		p := cdf(v)
		distance = max(distance, p-float64(i)/n, float64(i+1)/n-p)
	}
	return distance * math.Sqrt(n)
}

// lenient is a planted fault: it accepts too readily, even beyond a wall.
func lenient(logRatio []float64) {
	for i := range logRatio {
		logRatio[i] = max(logRatio[i]/8, -1)
	}
}
