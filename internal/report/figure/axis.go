package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
)

// Values beyond largest, or on a log axis below its inverse, are off every axis.
const largest = 1e300

// margin is the share of the data's range that is left clear at each end.
const margin = 0.05

// axis is the range and the ticks for some values. A log axis is drawn as a
// linear one in the exponent, so gonum never sees a value that it cannot take.
type axis struct {
	log      bool
	whole    bool    // all values are integers
	min, max float64 // as positions
}

func newAxis(values []float64, log bool) axis {
	a := axis{log: log, whole: true, min: math.Inf(1), max: math.Inf(-1)}
	for _, v := range values {
		if a.shows(v) {
			a.min, a.max = min(a.min, a.position(v)), max(a.max, a.position(v))
			a.whole = a.whole && v == math.Trunc(v)
		}
	}
	if a.min > a.max {
		a.min, a.max = 0, 1
	}
	pad := margin * (a.max - a.min)
	if size := max(math.Abs(a.min), math.Abs(a.max)); pad <= 1e-12*size || pad < 1/largest {
		pad = 0.5
		if !log && size > 1/largest {
			pad = size // a constant is shown against zero
		}
	}
	a.min, a.max = a.min-pad, a.max+pad
	return a
}

func (a axis) shows(v float64) bool {
	return math.Abs(v) <= largest && (!a.log || v >= 1/largest)
}

func (a axis) position(v float64) float64 {
	if a.log {
		return math.Log10(max(v, 0))
	}
	return v
}

// clamped is the position of v, or of the end of the axis that v lies beyond.
func (a axis) clamped(v float64) float64 { return min(max(a.position(v), a.min), a.max) }

func (a axis) ticks() []plot.Tick {
	if !a.log {
		return linearTicks(a.min, a.max, a.whole)
	}
	if a.max-a.min < 1 {
		ticks := linearTicks(math.Pow(10, a.min), math.Pow(10, a.max), a.whole)
		for i := range ticks {
			ticks[i].Value = a.position(ticks[i].Value)
		}
		return ticks
	}
	return slices.DeleteFunc(logTicks(a.min, a.max), func(t plot.Tick) bool { return t.Value < a.min || t.Value > a.max })
}

// linearTicks returns up to seven multiples of 1, 2 or 5 times a power of ten.
func linearTicks(low, high float64, whole bool) []plot.Tick {
	least := (high - low) / 7
	size := max(math.Abs(low), math.Abs(high))
	if size >= 1e5 {
		least = (high - low) / 5 // the labels are long
	}
	if whole {
		least = max(least, 1)
	}
	exponent := int(math.Floor(math.Log10(least)))
	step := math.Pow10(exponent)
	switch {
	case least > 5*step:
		step, exponent = 10*step, exponent+1
	case least > 2*step:
		step *= 5
	case least > step:
		step *= 2
	}
	var ticks []plot.Tick
	for k := int64(math.Ceil(low / step)); float64(k)*step <= high; k++ {
		v := float64(k) * step
		label := strconv.FormatFloat(v, 'f', max(0, -exponent), 64)
		if size >= 1e6 || size < 1e-4 {
			label = scientific(v)
		}
		ticks = append(ticks, plot.Tick{Value: v, Label: strings.ReplaceAll(label, "-", "−")})
	}
	return ticks
}

// logTicks covers the exponents from low to high. It labels up to ten powers of
// ten, and on a short axis their doubles and halves.
func logTicks(low, high float64) []plot.Tick {
	stride := int(math.Ceil((high - low) / 10))
	if low < -1 {
		stride = int(math.Ceil((high - low) / 8)) // a minus sign needs room
	}
	var ticks []plot.Tick
	for e := int(math.Floor(low)); float64(e) <= high; e++ {
		for m := 1; m <= 9; m++ {
			tick := plot.Tick{Value: float64(e) + math.Log10(float64(m))}
			if m == 1 && e%stride == 0 || (m == 2 || m == 5) && high-low < 2.1 {
				v := float64(m) * math.Pow10(e)
				tick.Label = scientific(v)
				if low > -4 && high < 4 {
					tick.Label = strconv.FormatFloat(v, 'f', max(0, -e), 64)
				}
			}
			if tick.Label != "" || high-low < 7 || m == 1 && stride < 4 {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

// scientific writes v as 10^6 or 2.5×10^6.
func scientific(v float64) string {
	if v == 0 {
		return "0"
	}
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(v, 'e', 12, 64), "e")
	e, _ := strconv.Atoi(exponent) // FormatFloat wrote it
	power := "10^" + strconv.Itoa(e)
	if digits = strings.TrimSuffix(strings.TrimRight(digits, "0"), "."); digits == "1" {
		return power
	}
	return digits + "×" + power
}
