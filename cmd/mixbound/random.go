package main

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/mixbound/mixbound/internal/baseline"
)

// randomFlags are the flags of every command that draws random numbers.
type randomFlags struct {
	seed    uint64
	workers int
}

// bind adds the flags to cmd.
func (f *randomFlags) bind(cmd *cobra.Command) {
	cmd.Flags().Uint64Var(&f.seed, "seed", baseline.Seed, "seed of every random stream")
	bindWorkers(cmd, &f.workers)
}

// bindWorkers adds --workers to cmd, and has it checked before cmd runs.
func bindWorkers(cmd *cobra.Command, workers *int) {
	cmd.Flags().IntVar(workers, "workers", runtime.GOMAXPROCS(0), "cores to use; results do not depend on it")
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *workers < 1 {
			return fmt.Errorf("--workers must be at least 1, not %d", *workers)
		}
		return nil
	}
}
