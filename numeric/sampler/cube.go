package sampler

import (
	"math"

	"github.com/mixbound/mixbound/internal/vec"
)

// cube is uniform on (0, 1)^d (Neal, Roberts and Yuen 2012). With steps uniform
// on (-s, s), a coordinate leaves with probability s/2.
var cube = Target{
	Name:  "cube",
	Title: "unit cube",

	CDF:       func(x float64) float64 { return min(max(x, 0), 1) },
	Quantile:  func(p float64) float64 { return p },
	newFactor: func() factor { return new(cubeFactor) },
	special:   true,
	limits: map[string]func(Target) Limit{"rwm-short": func(Target) Limit {
		acceptance := func(ell float64) float64 { return math.Exp(-ell / 2) }
		speed := func(ell float64) float64 { return ell * ell * acceptance(ell) / 3 }
		return Limit{
			Acceptance: acceptance, Speed: speed, Optimum: peak(speed),
			Distance: func(float64) func(float64) float64 { return reflected },
		}
	}},
}

type cubeFactor struct{ work [tileSize]float64 }

// logDensity adds -k²/2, where k is 0 inside, and outside so large that its square overflows.
func (f *cubeFactor) logDensity(sums *vec.Sums, _, x []float64) {
	k := f.work[:len(x)]
	round(k, x, -0.5)
	vec.Affine(k, k, 0x1p600, 0)
	vec.NormalDensity(sums, nil, k)
}

func (*cubeFactor) draw(x []float64, stream *vec.Stream) { stream.Uniforms(x) }

// reflected returns D(t) for Brownian motion reflected in (0, 1). On so short an
// interval KR is the area between distribution functions, and from x they differ
// at y by the sum over k ≥ 1 of 2 exp(-k²π²t/2) cos(kπx) sin(kπy) / kπ.
func reflected(t float64) (distance float64) {
	const nodes, modes, early = 128, 96, 1.0 / 1024
	if t < early { // too many modes matter, and D falls like √t
		return 1.0/3 + math.Sqrt(t/early)*(reflected(early)-1.0/3)
	}
	var gap [nodes][nodes]float64
	for k := 1.0; k <= modes && k*k*t < 8; k++ {
		var sin, cos [nodes]float64
		for i := range nodes {
			sin[i], cos[i] = math.Sincos(k * math.Pi * (float64(i) + 0.5) / nodes)
		}
		weight := 2 * math.Exp(-k*k*math.Pi*math.Pi*t/2) / (k * math.Pi)
		for x := range gap {
			vec.AddScaled(gap[x][:], gap[x][:], sin[:], weight*cos[x])
		}
	}
	for x := range gap {
		for _, g := range &gap[x] {
			distance += math.Abs(g) / (nodes * nodes)
		}
	}
	return distance
}
