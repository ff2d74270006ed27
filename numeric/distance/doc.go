// Package distance computes the KR, W1 and total variation distances between probability measures
// in float64.
//
// [Between] and [Solve] take weighted points in any dimension, [LineKR] and [LineW1] points on the
// line, and [Matrix.Solve] two histograms on the points of a distance matrix. Weights are divided by
// their sum, and no argument is modified. Every value is within a relative 1e-9 of the distance
// between exactly the floats given, or there is an error. Package oracle gives exact answers.
package distance
