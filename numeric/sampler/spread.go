package sampler

import "math"

// Spread is the scale on which a law must be resolved: its interquartile range
// if it is normal, and that of its narrowest mode if it has several. It is
// computed from the shortest interval that holds a tenth of the mass.
func Spread(quantile func(float64) float64) float64 {
	const quartilesPerTenth = 5.367 // for a normal law
	shortest := math.Inf(1)
	for k := 1.0; k <= 17; k++ {
		shortest = min(shortest, quantile((k+2)/20)-quantile(k/20))
	}
	return quartilesPerTenth * shortest
}
