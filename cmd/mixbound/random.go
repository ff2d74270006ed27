package main

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"
)

// defaultSeed is the paper's arXiv number.
const defaultSeed = 14110712

// randomFlags are the flags of every command that draws random numbers.
type randomFlags struct {
	seed    uint64
	workers int
}

// bind adds the flags to cmd, and has them checked before it runs.
func (f *randomFlags) bind(cmd *cobra.Command) {
	cmd.Flags().Uint64Var(&f.seed, "seed", defaultSeed, "seed of every random stream")
	cmd.Flags().IntVar(&f.workers, "workers", runtime.GOMAXPROCS(0), "cores to use; results do not depend on it")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if f.workers < 1 {
			return fmt.Errorf("--workers must be at least 1, not %d", f.workers)
		}
		return nil
	}
}
