package distance_test

import (
	"context"
	"fmt"
	"log"

	"github.com/mixbound/mixbound/numeric/distance"
)

func ExampleBetween() {
	a := distance.Cloud{Points: [][]float64{{0, 0}, {3, 4}}, Weights: []float64{3, 1}}
	b := distance.Cloud{Points: [][]float64{{0, 0}}}
	for _, kind := range []distance.Kind{distance.KR, distance.W1, distance.TV} {
		value, err := distance.Between(context.Background(), kind, distance.Euclidean, a, b)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s %.9g\n", kind, value)
	}
	// Output:
	// kr 0.5
	// w1 1.25
	// tv 0.5
}

func ExampleSolve() {
	a := distance.Cloud{Points: [][]float64{{0, 0}, {5, 5}}}
	b := distance.Cloud{Points: [][]float64{{5, 6}, {1, 1}}}
	s, err := distance.Solve(context.Background(), distance.W1, distance.Manhattan, a, b)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.Value)
	for _, t := range s.Coupling {
		fmt.Println(t.Mass, "from", a.Points[t.From], "to", b.Points[t.To-len(a.Points)])
	}
	// Unordered output:
	// 1.5
	// 0.5 from [0 0] to [1 1]
	// 0.5 from [5 5] to [5 6]
}

func ExampleNewMatrix() {
	ctx := context.Background()
	m, err := distance.NewMatrix(ctx, [][]float64{{0, 3}, {3, 0}})
	if err != nil {
		log.Fatal(err)
	}
	s, err := m.Solve(ctx, distance.W1, []float64{1, 1}, []float64{1, 3})
	fmt.Println(s.Value, err)

	_, err = distance.NewMatrix(ctx, [][]float64{{0, 1, 3}, {1, 0, 1}, {3, 1, 0}})
	fmt.Println(err)
	// Output:
	// 0.75 <nil>
	// not a metric: the triangle inequality fails: the distance (2, 0) exceeds (2, 1) plus (1, 0)
}
