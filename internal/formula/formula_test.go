package formula

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"github.com/mixbound/mixbound/internal/vec"
)

func parse(t *testing.T, text string) *Formula {
	t.Helper()
	f, err := Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func near(got, want, tolerance float64) bool {
	return math.Abs(got-want) <= tolerance*(1+math.Abs(want))
}

var examples = map[string]func(x float64) float64{
	"-x^2/2":                   func(x float64) float64 { return -x * x / 2 },
	"−X**2 × 3 + 010":          func(x float64) float64 { return -3*x*x + 10 },
	"2^-x^2 - 2^3^2":           func(x float64) float64 { return math.Pow(2, -x*x) - 512 },
	"-sqrt(1+x^2)":             func(x float64) float64 { return -math.Hypot(1, x) },
	"-x - 2*log(1+exp(-x))":    func(x float64) float64 { return -x - 2*math.Log1p(math.Exp(-x)) },
	"-3*log1p(x*x/5)":          func(x float64) float64 { return -3 * math.Log1p(x*x/5) },
	"ln(.3*e^x + 2*exp(-x^2))": func(x float64) float64 { return math.Log(0.3*math.Exp(x) + 2*math.Exp(-x*x)) },
	"log(exp(-exp(x))+exp(x))": func(x float64) float64 { return math.Log(math.Exp(-math.Exp(x)) + math.Exp(x)) },
	"log(1/cosh(x)^2)":         func(x float64) float64 { return -2 * math.Log(math.Cosh(x)) },
	"log(x^2*exp(x)/sqrt(pi))": func(x float64) float64 { return math.Log(x * x * math.Exp(x) / math.SqrtPi) },
	"-abs(x)^1.5 - abs(x-1)^pi": func(x float64) float64 {
		return -math.Pow(math.Abs(x), 1.5) - math.Pow(math.Abs(x-1), math.Pi)
	},
	"x^7/100 + x^-3 + pow(x,0)":   func(x float64) float64 { return math.Pow(x, 7)/100 + math.Pow(x, -3) + 1 },
	"x-(exp(x)^0.8)^1.25":         func(x float64) float64 { return x - math.Exp(x) },
	"x^70/1e20":                   func(x float64) float64 { return math.Pow(x, 70) / 1e20 },
	"max(x, x^2) * min(1, 2*x)":   func(x float64) float64 { return max(x, x*x) * min(1, 2*x) },
	"sin(x)*cos(2*x) + atan(x)":   func(x float64) float64 { return math.Sin(x)*math.Cos(2*x) + math.Atan(x) },
	"tanh(x) / (20 + sinh(x))":    func(x float64) float64 { return math.Tanh(x) / (20 + math.Sinh(x)) },
	"log(1+erf(x)) + erfc(x/3)+x": func(x float64) float64 { return math.Log(math.Erfc(-x)) + math.Erfc(x/3) + x },
}

func TestValuesAndDerivatives(t *testing.T) {
	for text, want := range examples {
		at := parse(t, text).Scalar(Orders)
		for _, x := range []float64{-2.3, -0.7, 0.3, 1.9} {
			got := at(x)
			if !near(got[0], want(x), 1e-13) {
				t.Errorf("%s at %g is %g, want %g", text, x, got[0], want(x))
			}
			for k := 1; k < Orders; k++ {
				slope := fd.Derivative(func(x float64) float64 { return at(x)[k-1] }, x, &fd.Settings{Formula: fd.Central, Step: 1e-6})
				if !near(got[k], slope, 1e-6) {
					t.Errorf("derivative %d of %s at %g is %g, want %g", k, text, x, got[k], slope)
				}
			}
		}
	}
}

func TestSumsAgreeWithValues(t *testing.T) {
	for text, want := range examples {
		f := parse(t, text)
		sum, at := f.Summer(), f.Scalar(2)
		for _, n := range []int{1, 9, span, 2*span + 13} {
			x, ones, grad := make([]float64, n), make([]float64, n), make([]float64, n)
			var wantChange float64
			for i := range x {
				x[i], ones[i] = 2*math.Sin(float64(i)+0.5), 1.25
				wantChange += want(x[i]) - want(1.25)
			}
			var here, there vec.Sums
			sum(&here, nil, ones)
			sum(&there, grad, x)
			if got := there.Total() - here.Total(); !near(got, wantChange, 1e-9) || grad[n-1] != at(x[n-1])[1] {
				t.Errorf("%s over %d values: the sum changes by %g, want %g; last slope %g", text, n, got, wantChange, grad[n-1])
			}
		}
	}
}

func TestLogarithmsOfExponentialsDoNotOverflow(t *testing.T) {
	for text, want := range map[string][2]float64{
		"-log(cosh(x))":                     {-5000 + math.Ln2, -1},
		"x - 2*log(1+exp(x))":               {-5000, -1},
		"log(exp(-x^2) + exp(-(x-1)^2))":    {-4999 * 4999, -2 * 4999},
		"log(exp(x)/(1+exp(x))^2)":          {-5000, -1},
		"log(exp(-x^2/2 + 1000)/sqrt(4))+x": {-5000*5000/2 + 6000 - math.Ln2, -4999},
	} {
		if got := parse(t, text).Scalar(Orders)(5000); !near(got[0], want[0], 1e-14) || !near(got[1], want[1], 1e-14) || math.IsNaN(got[2]+got[3]) {
			t.Errorf("%s at 5000 gives %v, want %v", text, got, want)
		}
	}
}

func TestFaultsHaveAPosition(t *testing.T) {
	for text, want := range map[string]string{
		"-x^^2":                   "position 4",
		"-2x":                     "position 3",
		"-(x+1":                   "position 5",
		"-x^2 + gamma(x)":         "position 8 of \"-x^2 + gamma(x)\": unknown function or operator gamma",
		"-y^2":                    "position 2 of \"-y^2\": unknown name y",
		"1 + log(x, 2)":           "position 5 of \"1 + log(x, 2)\": log takes one argument",
		"-x^2//2":                 "position 5",
		"x % 2":                   "position 3",
		"1 + 'x'":                 "position 5",
		"":                        "position 1",
		strings.Repeat("-", 3000): "the limit is",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%.20q: got %v, want one line with %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range examples {
		f.Add(text)
	}
	f.Add("x^999999999.5")
	f.Add(strings.Repeat("log(cosh(", 150) + "x" + strings.Repeat("))", 150))
	f.Fuzz(func(t *testing.T, text string) {
		formula, err := Parse(text)
		if err != nil {
			return
		}
		grad := []float64{0}
		formula.Summer()(new(vec.Sums), grad, []float64{0.75})
		if want := formula.Scalar(Orders)(0.75)[1]; grad[0] != want && !math.IsNaN(want) {
			t.Errorf("the slope is %g in a sum and %g alone", grad[0], want)
		}
	})
}

func BenchmarkLogisticWithGradient(b *testing.B) {
	f, _ := Parse("-x-2*log(1+exp(-x))")
	sum, x, grad := f.Summer(), make([]float64, 1024), make([]float64, 1024)
	for i := range x {
		x[i] = 3 * math.Sin(float64(i))
	}
	for b.Loop() {
		sum(new(vec.Sums), grad, x)
	}
}
