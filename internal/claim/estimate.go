package claim

import (
	"fmt"
	"math"

	"github.com/mixbound/mixbound/numeric/interval"
)

// Estimate is a value with its 99% interval.
type Estimate struct {
	Estimate float64 `json:"estimate"`
	Low      float64 `json:"low"`
	High     float64 `json:"high"`
}

// EstimateOf returns v with its 99% interval.
func EstimateOf(v interval.Value) Estimate {
	low, high := v.Interval(interval.Level)
	return Estimate{v.Estimate, low, high}
}

// Within cuts the interval to the range of values that are possible.
func (e Estimate) Within(low, high float64) Estimate {
	clamp := func(x float64) float64 { return min(max(x, low), high) }
	return Estimate{clamp(e.Estimate), clamp(e.Low), clamp(e.High)}
}

// At returns the estimate as a point of a figure.
func (e Estimate) At(x float64) Point { return Point{X: x, Y: e.Estimate, Low: e.Low, High: e.High} }

// String gives the digits that the interval's width justifies, and rounds the interval outward.
func (e Estimate) String() string {
	decimals := int(min(max(math.Ceil(-math.Log10(e.High-e.Low))+1, 0), 5))
	unit := math.Pow10(decimals)
	return fmt.Sprintf("%.*f [%.*f, %.*f]",
		decimals, e.Estimate, decimals, math.Floor(e.Low*unit)/unit, decimals, math.Ceil(e.High*unit)/unit)
}
