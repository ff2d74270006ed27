package guard_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/mixbound/mixbound/checks/guard"
)

// randomWalk is a right kernel for any target. In a test, guard it with
//
//	guard.TestKernel(t, guard.RWM, randomWalk, guard.Options{})
func randomWalk(r guard.Request) ([][]float64, error) {
	rng := rand.New(rand.NewPCG(r.Seed, 0))
	y := make([]float64, len(r.States[0]))
	for _, x := range r.States {
		for range r.Steps {
			for j := range y {
				y[j] = x[j] + r.Sigma*rng.NormFloat64()
			}
			if math.Log(rng.Float64()) < r.Target.LogDensity(y)-r.Target.LogDensity(x) {
				copy(x, y)
			}
		}
	}
	return r.States, nil
}

// banana is no product: its second coordinate is normal about the square of the first.
var banana = guard.Target{
	Name: "banana",
	Dim:  2,
	Draw: func(rng *rand.Rand, x []float64) {
		x[0] = rng.NormFloat64()
		x[1] = x[0]*x[0] + rng.NormFloat64()
	},
	LogDensity: func(x []float64) float64 { return -x[0]*x[0]/2 - (x[1]-x[0]*x[0])*(x[1]-x[0]*x[0])/2 },
	Far:        [][]float64{{5, 25}},
}

func ExampleCheckKernel() {
	report, err := guard.CheckKernel(context.Background(), guard.RWM, randomWalk, guard.Options{Targets: []guard.Target{banana}})
	fmt.Println(report.OK, err)
	// Output: true <nil>
}

func ExampleCheckDistance() {
	// The gap between the means is only a lower bound on W1.
	gapOfMeans := func(p guard.Problem) (guard.Answer, error) {
		mean := func(points, weights []float64) float64 {
			var sum, mass float64
			for i, w := range weights {
				sum, mass = sum+w*points[i], mass+w
			}
			return sum / mass
		}
		if len(p.X) != len(p.A) || len(p.Y) != len(p.B) || math.IsNaN(mean(p.X, p.A)+mean(p.Y, p.B)) {
			return guard.Answer{}, errors.New("no measure")
		}
		return guard.Answer{Value: math.Abs(mean(p.X, p.A) - mean(p.Y, p.B))}, nil
	}
	report, _ := guard.CheckDistance(context.Background(), guard.W1, guard.Line, gapOfMeans, guard.Options{})
	failure := report.Failures[0]
	fmt.Println(failure.Input)
	fmt.Println("got", *failure.Got, "want", failure.Want.Rational)
	// Output:
	// {"kind":"w1","x":[0,2],"a":[1,1],"y":[1],"b":[1]}
	// got 0 want 1
}
