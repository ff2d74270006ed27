package sampler

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mixbound/mixbound/numeric/distance"
)

func TestPeakIsSteady(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	hmcWork := func(ell float64) float64 { return ell * hmc.Limit(normal).Acceptance(ell) }
	for i, f := range []func(float64) float64{rwm.Limit(narrow).Speed, shortRWM.Limit(cube).Speed, hmcWork} {
		for range 10 {
			if got := peak(func(ell float64) float64 { return f(ell) * (1 + 1e-13*rng.NormFloat64()) })(); got != peak(f)() {
				t.Errorf("function %d: rounding errors move the peak from %v to %v", i, peak(f)(), got)
			}
		}
	}
}

func TestOptima(t *testing.T) {
	for _, c := range []struct {
		sampler         Sampler
		target          Target
		ell, acceptance float64
	}{
		{rwm, unequal, 2.381202 / math.Sqrt(2.5), 0.23381}, {rwm, narrow, 1.9965, 0.2056}, {rwm, ball, 2.381202, 0.23381},
		{partialRWM, normal, math.Sqrt2 * 2.381202, 0.23381}, {partialMALA, normal, math.Cbrt(math.Sqrt2) * 1.650302, 0.574236},
		{shortRWM, cube, 4, math.Exp(-2)}, {hmc, normal, math.Sqrt(-8 * normal.Quantile(0.65126/2)), 0.65126}, {barker, normal, 1.050868, 0.574236},
	} {
		limit := c.sampler.Limit(c.target)
		if ell := limit.Optimum(); !near(ell, c.ell, 3e-5) || !near(limit.Acceptance(ell), c.acceptance, 3e-5) {
			t.Errorf("%s on %s: optimum %v, acceptance %v", c.sampler.Name, c.target.Name, ell, limit.Acceptance(ell))
		}
	}
	for r, want := range map[float64]float64{1: 2.0 / 3, 3: 14.0 / 27, 5: 34.0 / 81} {
		if got := flip.Limit(Bernoulli(1, 3)).Acceptance(r); !near(got, want, 1e-12) {
			t.Errorf("%g flips are accepted at %v, want %v", r, got, want)
		}
	}
}

// acceptance returns the share of first proposals that are accepted, and its standard error.
func acceptance(chains Chains, starts, steps int) (rate, stdErr float64) {
	rates := make([]float64, starts)
	for i := range rates {
		chains.Restart()
		rates[i] = float64(chains.Advance(steps)) / float64(steps*chains.Width())
	}
	mean, sd := stat.MeanStdDev(rates, nil)
	return mean, stat.StdErr(sd, float64(starts))
}

func TestHMCAcceptanceAtOtherDurations(t *testing.T) {
	const ell, dim = 2, 1e12
	for _, duration := range []float64{0.4, 1, 4} {
		s := hamiltonian(duration)
		got, stdErr := acceptance(reduce(t, s, Config{Target: normal, Dim: dim, Sigma: s.Sigma(ell, dim)}), 2000, 1)
		if want := 2 * phi(-ell*ell*math.Abs(math.Sin(duration))/8); !(math.Abs(got-want) <= 5*stdErr) {
			t.Errorf("duration %g: got %v, want %v", duration, got, want)
		}
	}
}

// The limit's constant is the standard deviation of the log ratio, over σ³ for each coordinate.
func TestBarkersRoughnessOnEveryTarget(t *testing.T) {
	const sigma = 0.02
	for _, target := range []Target{normal, logistic, student} {
		plain := newReference(barker, Config{Target: target, Sigma: sigma})
		square := 0.0
		for p := 0.0005; p < 1; p += 0.001 {
			x := target.Quantile(p)
			square += normalMean(func(z float64) float64 { return math.Pow(plain.logRatio([]float64{x}, []float64{x + sigma*z}), 2) }) / 1000
		}
		if got, want := barker.Limit(target).Roughness, math.Sqrt(square)/(sigma*sigma*sigma); !(math.Abs(got/want-1) <= 0.005) {
			t.Errorf("%s: got %v, want %v", target.Name, got, want)
		}
	}
}

func TestTheBallsMarginal(t *testing.T) {
	for _, dim := range []int{2, 3, 30, 1000} {
		law := distuv.Beta{Alpha: float64(dim+1) / 2, Beta: float64(dim+1) / 2}
		for _, x := range []float64{-6, -1.2, 0, 0.3, 2.5} {
			if got, want := ballCDF(dim)(x), law.CDF((1+x/math.Sqrt(float64(dim)))/2); !near(got, want, 1e-10) {
				t.Errorf("d = %d at %g: got %v, want %v", dim, x, got, want)
			}
		}
	}
	if got := ballCDF(1e12)(1); !near(got, phi(1), 1e-11) {
		t.Errorf("in the limit: got %v", got)
	}
}

// onLattice returns the masses that a distribution function gives to cells around some points.
func onLattice(low, high, step float64, cdf func(float64) float64) (x, mass []float64) {
	for edge := low; edge < high; edge += step {
		x, mass = append(x, edge+step/2), append(mass, max(cdf(edge+step)-cdf(edge), 0))
	}
	return x, mass
}

func TestClosedFormDistancesMatchTheSolver(t *testing.T) {
	between := func(low, high, step float64, f, g func(float64) float64) float64 {
		x, a := onLattice(low, high, step, f)
		_, b := onLattice(low, high, step, g)
		kr, err := distance.LineKR(x, a, x, b)
		if err != nil {
			t.Fatal(err)
		}
		return kr
	}
	for _, sd := range []float64{0.05, 0.5, 0.9} {
		if got, want := narrowerNormal(sd), between(-8, 8, 1.0/256, phi, func(x float64) float64 { return phi(x / sd) }); !near(got, want, 1e-4) {
			t.Errorf("sd %g: got %v, want %v", sd, got, want)
		}
	}
	for _, time := range []float64{0.0005, 0.01, 0.2} {
		const starts = 64
		want := 0.0
		for i := range starts {
			x := (float64(i) + 0.5) / starts
			want += between(0, 1, 1.0/256, cube.CDF, func(y float64) (p float64) {
				for k := -4.0; k <= 4; k += 2 { // the method of images
					p += phi((y-x+k)/math.Sqrt(time)) - phi((-y-x+k)/math.Sqrt(time))
				}
				return p
			}) / starts
		}
		if got := reflected(time); !(math.Abs(got/want-1) <= 5e-4) {
			t.Errorf("time %g: got %v, want %v", time, got, want)
		}
	}
}

// Every bit has its stationary law, and the acceptance rate is exact in any dimension.
func TestBitsAreStationary(t *testing.T) {
	target := Bernoulli(1, 3)
	for _, c := range []struct{ dim, r int }{{1, 1}, {5, 5}, {40, 3}, {2000, 1025}} {
		config := Config{Target: target, Dim: c.dim, Sigma: flip.Sigma(float64(c.r), c.dim), Watch: c.dim}
		mean := func(c Config) (sum float64) {
			const starts = 1000
			chains := start(t, flip, c)
			for range starts {
				chains.Restart()
				chains.Advance(41)
				sum += stat.Mean(chains.Watched(), nil)
			}
			return (sum/starts - 1.0/3) / math.Sqrt(2.0/9/starts/float64(c.Dim))
		}
		got, stdErr := acceptance(start(t, flip, config), 1000, 10)
		if z, want := mean(config), flip.Limit(target).Acceptance(float64(c.r)); !(math.Abs(z) <= 5) || !(math.Abs(got-want) <= 5*stdErr+1e-4) {
			t.Errorf("%+v: the ones are %.1f standard errors off, and the acceptance rate is %v, want %v", c, z, got, want)
		}
		if config.Tamper = lenient; math.Abs(mean(config)) < 5 {
			t.Errorf("%+v: a broken accept step passes", c)
		}
	}
}
