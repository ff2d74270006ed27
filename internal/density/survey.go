package density

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
)

const (
	// The scan covers 2^nearest ≤ |x| ≤ 2^farthest, and 0.
	nearest, farthest = -24, 100
	pointsPerOctave   = 64
	mostModes         = 1000
	mostCells         = 100_000

	// negligible is the share of the mass that may be left out in any one place.
	negligible = 1e-18
	// A cell is split while its density varies by more than a factor of
	// mostVariation, or more than mostSlack of the mass lies between its bounds.
	mostVariation, mostSlack = 2, 2e-5
)

func scanPoints() []float64 {
	points := []float64{0}
	for k := nearest * pointsPerOctave; k <= farthest*pointsPerOctave; k++ {
		x := math.Exp2(float64(k) / pointsPerOctave)
		points = append(points, -x, x)
	}
	slices.Sort(points)
	return points
}

// ordered is the log density, with an undefined value below all others.
func (d *Density) ordered(x float64) float64 {
	if g := d.log(x); !math.IsNaN(g) {
		return g
	}
	return math.Inf(-1)
}

// survey sets the peak, and returns points that resolve every mode.
func (d *Density) survey() ([]float64, error) {
	scan := scanPoints()
	logs := make([]float64, len(scan))
	for i, x := range scan {
		if logs[i] = d.ordered(x); math.IsInf(logs[i], 1) {
			return nil, fmt.Errorf("the density is unbounded or cannot be normalised: it is infinite at x = %.4g", x)
		}
	}
	if d.peak = slices.Max(logs); math.IsInf(d.peak, -1) {
		return nil, errors.New("the density cannot be normalised: it is zero or undefined everywhere")
	}
	var modes []float64
	for i := 1; i+1 < len(scan); i++ {
		if logs[i] > logs[i-1] && logs[i] >= logs[i+1] {
			modes = append(modes, climb(d.ordered, scan[i-1], scan[i], scan[i+1]))
			d.peak = max(d.peak, d.log(modes[len(modes)-1]))
		}
	}
	if math.IsInf(d.peak, 1) {
		return nil, errors.New("the density is unbounded or cannot be normalised: it is infinite at its mode")
	}
	points := scan
	modes = slices.DeleteFunc(modes, func(x float64) bool { return d.height(x) == 0 })
	for _, mode := range modes[:min(len(modes), mostModes)] {
		points = append(points, mode)
		for offset := math.Abs(mode) / pointsPerOctave; mode+offset > mode && d.height(mode+offset)+d.height(mode-offset) < 1.99*d.height(mode); offset /= 2 {
			points = append(points, mode-offset, mode+offset)
		}
	}
	slices.Sort(points)
	return slices.Compact(points), nil
}

// climb returns a local maximum of f between low and high, given a point above both.
func climb(f func(float64) float64, low, best, high float64) float64 {
	top := f(best)
	for range 60 {
		for _, x := range []float64{(low + best) / 2, (best + high) / 2} {
			switch g := f(x); {
			case x <= low || x >= high:
			case g > top && x < best:
				high, best, top = best, x, g
			case g > top:
				low, best, top = best, x, g
			case x < best:
				low = x
			case x > best:
				high = x
			}
		}
	}
	return best
}

// partition covers the mass with cells, and normalises it.
func (d *Density) partition(points []float64) error {
	heights, rough := make([]float64, len(points)), 0.0
	for i, x := range points {
		if heights[i] = d.height(x); i > 0 {
			rough += min(heights[i-1], heights[i]) * (x - points[i-1])
		}
	}
	for _, end := range []int{0, len(points) - 1} {
		if heights[end]*math.Abs(points[end]) > 1e-12*rough {
			return fmt.Errorf("the density cannot be normalised: it does not decay fast enough as x → %+v (is a minus sign missing?)", points[end]*math.Inf(1))
		}
	}
	for i := 1; i < len(points); i++ {
		d.split(points[i-1], points[i], rough)
	}
	if len(d.cells) == 0 || len(d.cells) >= mostCells || math.Abs(d.Quantile(0.5)) > 1e9*d.spread() {
		return errors.New("the density is too narrow or too rough to integrate in float64")
	}
	return nil
}

// split adds the cells for an interval.
func (d *Density) split(left, right, total float64) {
	ends := []float64{d.height(left), d.height(right)}
	c := cell{left: left, right: right, bottom: slices.Min(ends), top: slices.Max(ends), below: d.total}
	c.mass = integrate(func(x float64) float64 {
		h := d.height(x)
		c.bottom, c.top = min(c.bottom, h), max(c.top, h)
		return h
	}, left, right)
	level := c.top <= mostVariation*c.bottom && (c.top-c.bottom)*(right-left) <= mostSlack*total
	switch middle := (left + right) / 2; {
	case c.top*(right-left) <= negligible*total || len(d.cells) >= mostCells:
	case level || middle <= left || middle >= right:
		// The margin covers an extreme between the points that were looked at.
		margin := (c.top - c.bottom) / 8
		c.bottom, c.top = max(c.bottom-margin, 0), c.top+margin
		d.cells, d.total = append(d.cells, c), d.total+c.mass
	default:
		d.split(left, middle, total)
		d.split(middle, right, total)
	}
}

// checkSupport refuses a density that vanishes in or beside its mass. Farther
// out, a sound formula may well overflow.
func (d *Density) checkSupport(points []float64) error {
	spread := d.spread()
	low, high, median := d.Quantile(1e-9)-spread/2, d.Quantile(1-1e-9)+spread/2, d.Quantile(0.5)
	points = slices.DeleteFunc(slices.Clone(points), func(x float64) bool { return x < low || x > high })
	var zeros []float64
	for i, x := range points {
		if g := d.ordered(x); math.IsInf(g, -1) {
			zeros = append(zeros, x)
		} else if i > 0 && i+1 < len(points) && g < d.ordered(points[i-1]) && g <= d.ordered(points[i+1]) {
			// At the bottom of a dip to zero, the logarithm is still falling.
			bottom := climb(func(x float64) float64 { return -d.ordered(x) }, points[i-1], x, points[i+1])
			if d.ordered(bottom) < d.ordered(bottom+1e-9*spread)-1 {
				zeros = append(zeros, bottom)
			}
		}
	}
	if len(zeros) == 0 {
		return nil
	}
	closest := slices.MinFunc(zeros, func(a, b float64) int { return cmp.Compare(math.Abs(a-median), math.Abs(b-median)) })
	return fmt.Errorf("the hypothesis h > 0 fails: the density is zero or undefined at x = %.4g; "+
		"change variable so that it lives on the whole line", closest)
}
