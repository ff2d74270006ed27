package density

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/mixbound/mixbound/internal/vec"
)

func mixture(a, b distuv.Normal) func(float64) float64 {
	return func(x float64) float64 { return (a.CDF(x) + b.CDF(x)) / 2 }
}

// The hypotheses, in the order of Density.Hypotheses.
const lipschitz, eighth, fourth, moments, smooth = 0, 1, 2, 3, 4

var laws = []struct {
	expression  string
	cdf         func(float64) float64
	information float64 // 0 if it has no closed form
	fails       []int
}{
	{"-x^2/2", distuv.UnitNormal.CDF, 1, nil},
	{"1000-(x-50)^2/2", distuv.Normal{Mu: 50, Sigma: 1}.CDF, 1, nil},
	{"-(x/1000)^2/2", distuv.Normal{Sigma: 1000}.CDF, 1e-6, nil},
	{"log(exp(-((x+777)/0.001)^2/2))", distuv.Normal{Mu: -777, Sigma: 0.001}.CDF, 1e6, nil},
	{"x-2*log(1+exp(x))", distuv.Logistic{S: 1}.CDF, 1.0 / 3, nil},
	{"-log(cosh(x))", func(x float64) float64 { return 2 / math.Pi * math.Atan(math.Exp(x)) }, 0.5, nil},
	{"log(exp(-(x-2)^2/2)+exp(-(x+2)^2/2))", mixture(distuv.Normal{Mu: 2, Sigma: 1}, distuv.Normal{Mu: -2, Sigma: 1}), 0, nil},
	{"log(exp(-(x-900)^2/2)+exp(-x^2/2))", mixture(distuv.Normal{Mu: 900, Sigma: 1}, distuv.UnitNormal), 1, nil},
	{"-x-exp(-x)", distuv.GumbelRight{Beta: 1}.CDF, 1, []int{lipschitz, smooth}},
	{"-abs(x-0.3)", distuv.Laplace{Mu: 0.3, Scale: 1}.CDF, 1, []int{lipschitz, fourth, smooth}},
	{"-sqrt(x^2)", distuv.Laplace{Scale: 1}.CDF, 1, []int{lipschitz, fourth, smooth}},
	{"-log(1+x^2)", distuv.StudentsT{Sigma: 1, Nu: 1}.CDF, 0.5, []int{moments}},
	{"-x^4", powerCDF(4), 16 * math.Gamma(1.75) / math.Gamma(0.25), []int{lipschitz}},
	{"-abs(x)^1.5", powerCDF(1.5), 2.25 * math.Gamma(4.0/3) / math.Gamma(2.0/3), []int{lipschitz, fourth, smooth}},
	{"-min(abs(x),1)*(abs(x)-min(abs(x),1)/2)", nil, 0, []int{smooth}}, // Huber's
	{"-abs(x)^0.7", nil, 0, []int{lipschitz, eighth, fourth, smooth}},
	{"-x^2/2+log(1+erf(3*x/sqrt(2)))", nil, 0, nil},
	{"-x^2/2+log(1+tanh(x))", nil, 0, nil},
	{"-sqrt(1+x^2)", nil, 0, nil},
	{"-x^2/2+cos(3*x)", nil, 0, nil},
}

// powerCDF belongs to the density proportional to exp(−|x|^p).
func powerCDF(p float64) func(float64) float64 {
	return func(x float64) float64 {
		return (1 + math.Copysign(mathext.GammaIncReg(1/p, math.Pow(math.Abs(x), p)), x)) / 2
	}
}

// chiSquareP tests draws against a CDF, in cells that reach far into the tails.
func chiSquareP(draws []float64, cdf func(float64) float64) float64 {
	edges := []float64{1e-4, 1e-3, 1 - 1e-3, 1 - 1e-4, 1}
	for k := 1; k < 200; k++ {
		edges = append(edges, float64(k)/200)
	}
	slices.Sort(edges)
	counts := make([]float64, len(edges))
	for _, x := range draws {
		k, _ := slices.BinarySearch(edges, cdf(x))
		counts[k]++
	}
	sum, below := 0.0, 0.0
	for k, edge := range edges {
		want := (edge - below) * float64(len(draws))
		sum, below = sum+(counts[k]-want)*(counts[k]-want)/want, edge
	}
	return distuv.ChiSquared{K: float64(len(edges) - 1)}.Survival(sum)
}

func TestKnownLaws(t *testing.T) {
	for _, law := range laws {
		d, err := New(law.expression)
		if err != nil {
			t.Errorf("%s: %v", law.expression, err)
			continue
		}
		var fails []int
		for i, h := range d.Hypotheses() {
			if !h.Holds {
				fails = append(fails, i)
				t.Logf("%s: %s", law.expression, h.Failure)
			}
		}
		if diff := cmp.Diff(law.fails, fails); diff != "" {
			t.Errorf("%s: the hypotheses that fail: %s", law.expression, diff)
		}
		if got := d.Mean(func(g derivatives) float64 { return g[1] * g[1] }); law.information > 0 && !(math.Abs(got/law.information-1) <= 1e-7) {
			t.Errorf("%s: I = %.9g, want %.9g", law.expression, got, law.information)
		}
		if law.cdf == nil {
			continue
		}
		for _, p := range []float64{1e-6, 0.1, 0.6, 0.999} {
			if x := d.Quantile(p); math.Abs(law.cdf(x)-p) > 1e-9 || math.Abs(d.CDF(x)-p) > 1e-9 {
				t.Errorf("%s: the %g quantile is %g, where the CDF is %g and should be %g", law.expression, p, x, d.CDF(x), law.cdf(x))
			}
		}
		for _, c := range d.cells {
			for k := 0.5; k < 20; k++ {
				if h := d.height(c.left + (c.right-c.left)*k/20); h < c.bottom*(1-1e-12) || h > c.top*(1+1e-12) {
					t.Fatalf("%s: the density %g leaves the envelope %+v", law.expression, h, c)
				}
			}
		}
		draws := make([]float64, 200_000)
		d.Drawer()(draws, vec.NewStream([32]byte{}))
		if p := chiSquareP(draws, law.cdf); p < 1e-5 {
			t.Errorf("%s: the draws have p = %g", law.expression, p)
		}
	}
}

// On three cells the thin boxes hold most of the area, so it is the rejection step that is tested.
func TestRejectionCorrectsACoarseEnvelope(t *testing.T) {
	d, _ := New("-x^2/2")
	d.draws = newEnvelope([]cell{{left: -7, right: 0.5, top: 1}, {left: 0.5, right: 1, bottom: 0.6, top: 0.9}, {left: 1, right: 7, top: 0.61}})
	draws := make([]float64, 200_000)
	d.Drawer()(draws, vec.NewStream([32]byte{}))
	if p := chiSquareP(draws, distuv.UnitNormal.CDF); p < 1e-5 {
		t.Errorf("p = %g", p)
	}
	if p := chiSquareP(draws, distuv.Normal{Sigma: 1.03}.CDF); p > 1e-5 {
		t.Errorf("the test cannot tell a wrong law: p = %g", p)
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for expression, want := range map[string]string{
		"x^2":                   "does not decay fast enough",
		"-x":                    "x → -Inf",
		"0":                     "cannot be normalised",
		"-log(1+abs(x))":        "cannot be normalised",
		"exp(x)":                "infinite at",
		"-log(abs(x))-x^2":      "infinite at x = 0",
		"log(-1-x^2)":           "everywhere",
		"-x^2/2+log((x-0.3)^2)": "zero or undefined at x = 0.3",
		"2*log(x)-x":            "h > 0 fails",
		"log(x)+2*log(1-x)":     "h > 0 fails",
		"-(x-1e20)^2":           "too narrow",
		"-x^":                   "position",
	} {
		if _, err := New(expression); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", expression, err, want)
		}
	}
}
