package guard

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"
)

// A fault in one coordinate of many shows only after a long run, and long runs are
// dear. So a few chains are screened for the coordinate that strays most, and only
// if it strays far is it tested, on new chains. The screen gives no verdict, and
// therefore has no bearing on the false-alarm rate.

// strayScore is the number of standard errors at which a coordinate is worth testing.
const strayScore = 4.5

// screenCoordinates tests invariance in the coordinate that most needs it.
func (t *trial) screenCoordinates(ctx context.Context) error {
	run := func() ([][]float64, error) { return t.advance(ctx, t.request(t.target.draws(t.rng, t.chains, t.dim))) }
	var screened [][]float64
	for range t.budget {
		ends, err := run()
		if err != nil {
			return err
		}
		screened = append(screened, ends...)
	}
	centre := t.scale(t.dim).mean
	j, score := strayCoordinate(screened, t.target.draws(t.rng, 1000, t.dim), centre)
	if score < strayScore {
		return nil
	}
	which := fmt.Sprintf(" of coordinate %d (counting from 0)", j)
	tests, twin := newTests(Invariance, []string{"the mean" + which, "the spread" + which}), make([]float64, t.dim)
	return t.sequentially(tests, func() error {
		ends, err := run()
		for _, y := range ends {
			t.target.Draw(t.rng, twin)
			tests[0].add(y[j] - twin[j])
			tests[1].add(math.Abs(y[j]-centre[j]) - math.Abs(twin[j]-centre[j]))
		}
		return err
	})
}

// strayCoordinate returns the coordinate whose first or second moment about centre
// is furthest from that of the exact draws, and how many standard errors that is.
func strayCoordinate(ends, exact [][]float64, centre []float64) (stray int, highest float64) {
	for j, c := range centre {
		for _, moment := range []func(float64) float64{
			func(x float64) float64 { return x - c },
			func(x float64) float64 { return (x - c) * (x - c) },
		} {
			column := func(rows [][]float64) []float64 {
				return fill(len(rows), func(i int) float64 { return moment(rows[i][j]) })
			}
			mean, sd := stat.MeanStdDev(column(exact), nil)
			standardError := sd * math.Sqrt(1/float64(len(ends))+1/float64(len(exact)))
			if score := math.Abs(stat.Mean(column(ends), nil)-mean) / standardError; score > highest {
				stray, highest = j, score
			}
		}
	}
	return stray, highest
}
