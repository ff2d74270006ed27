package guard

import (
	"context"
	"fmt"
	"math"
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
	centre := t.scale(t.dim).mean
	screened := make([]moments, t.dim)
	for range t.budget {
		ends, err := run()
		if err != nil {
			return err
		}
		gather(screened, ends, centre)
	}
	exact := make([]moments, t.dim)
	gather(exact, t.target.draws(t.rng, 1000, t.dim), centre)
	j, score := strayCoordinate(screened, exact)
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

// moments holds the sums of the powers 0 to 4 of one coordinate, about a centre.
type moments [5]float64

func gather(all []moments, rows [][]float64, centre []float64) {
	for _, x := range rows {
		for j, c := range centre {
			power := 1.0
			for k := range all[j] {
				all[j][k] += power
				power *= x[j] - c
			}
		}
	}
}

func (m moments) mean(power int) float64 { return m[power] / m[0] }

// strayCoordinate returns the coordinate whose first or second moment is furthest
// from that of the exact draws, and how many standard errors that is.
func strayCoordinate(ends, exact []moments) (stray int, highest float64) {
	for j, m := range exact {
		for power := 1; power <= 2; power++ {
			variance := (m.mean(2*power) - m.mean(power)*m.mean(power)) * (1/ends[j][0] + 1/m[0])
			if score := math.Abs(ends[j].mean(power)-m.mean(power)) / math.Sqrt(variance); score > highest {
				stray, highest = j, score
			}
		}
	}
	return stray, highest
}
