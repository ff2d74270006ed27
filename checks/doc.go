// Package checks states the lemmas of "Complexity Bounds for MCMC via Diffusion
// Limits" as gopter properties over finite spaces and chains, compared in exact
// rational arithmetic. One set of properties serves "go test", "mixbound check"
// and the report.
//
// [Lemmas] are expected to hold on every generated case. [Searches] are tempting
// statements that are false: the same generators must find a case against each,
// and shrink it. [Refute] recomputes the recorded counterexamples.
//
// No check assumes the lemma that it tests. KR, W1 and total variation each
// come with a certificate for their own definition, and whatever stands on the
// other side of an inequality (metric axioms, Lipschitz constants, integrals,
// covariances) is worked out here from its definition.
package checks
