package sampler

import (
	"crypto/sha256"
	"fmt"
)

// A Seed determines a stream of random numbers.
type Seed [32]byte

// Derive returns the seed of one replicate of an experiment: the SHA-256 hash of
// "mixbound SEED DIM REPLICATE EXPERIMENT", with the numbers in decimal. The
// free text comes last, so different arguments never give the same message.
func Derive(seed uint64, experiment string, dim, replicate int) Seed {
	return sha256.Sum256(fmt.Appendf(nil, "mixbound %d %d %d %s", seed, dim, replicate, experiment))
}
