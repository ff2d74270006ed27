// Package mixing estimates the paper's distance to stationarity,
//
//	a(n) = E KR( law(X_n | X_0) − π ),
//
// for one coordinate X of a chain Z, and its relative A(n), which conditions
// on the whole of Z_0. [Measure] is the entry point; an [Experiment] is the
// piece that a larger plan is made of.
//
// # Counts
//
// The line is cut into the cells of a [Grid], and a simulation only counts how
// often a start in one row ended in each cell. For a(n) the row is the cell of
// X_0. Every coordinate of a stationary chain on a product target gives such a
// pair, so coordinates are pooled. They share their accept decisions, and so
// are not independent: all errors come from batches of whole chains.
//
// # Three errors
//
// Sampling bias. The KR distance of an empirical law is a maximum over test
// functions, and so too large on average. A test function fitted to half of
// the data and evaluated on the other half is no better than the best, and so
// gives too small a value on average. The two bracket the truth, and the
// estimate is their midpoint.
//
// Discretisation. The counts describe the chain rounded to the grid, whose
// distance differs from the true one by a multiple of the squared cell width.
// Everything is computed again with cells twice as wide. The change is then
// three times the remaining error: a third of it corrects the estimate, and all
// of it widens the bracket, which still suffices if the error is only linear in
// the width. Moves shorter than a cell get an allowance of their own. All this
// assumes that law(X_n | X_0 = x) varies smoothly with x. No finite grid can
// do without that: x ↦ dx mod 1 looks independent on any grid much coarser
// than 1/d.
//
// Noise. With the test functions fixed, the distance is a mean over batches,
// and the batches give its standard error.
package mixing
