package main

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mixbound/mixbound/internal/pipeline"
)

// directoryFlags are the flags of verify that apply to a results directory.
type directoryFlags struct {
	random randomFlags
	rerun  bool
	sample int
}

func (f *directoryFlags) bind(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.rerun, "rerun", false, "simulate a directory's tasks again, and compare the counts")
	cmd.Flags().IntVar(&f.sample, "sample", 0, "as --rerun, but only `N` tasks chosen at random")
	f.random.bind(cmd)
	seed := cmd.Flags().Lookup("seed")
	seed.Usage, seed.DefValue = "seed of the choice that --sample makes (default: a fresh one)", "0"
}

// verify checks a results directory, and returns errFailed if it has problems.
func (f *directoryFlags) verify(cmd *cobra.Command, dir string) error {
	rerun := pipeline.Rerun{Tasks: f.sample, Seed: f.random.seed}
	switch sampled := cmd.Flags().Changed("sample"); {
	case sampled && f.sample < 1:
		return errors.New("--sample must be at least 1")
	case !sampled && f.rerun:
		rerun.Tasks = math.MaxInt
	case sampled && !cmd.Flags().Changed("seed"):
		rerun.Seed = uint64(rand.Uint32()) // whoever made the directory must not know the choice
	}
	v, err := withBar(pipeline.Options{Workers: f.random.workers}, func(o pipeline.Options) (pipeline.Verification, error) {
		return pipeline.Verify(cmd.Context(), dir, rerun, o)
	})
	if err != nil {
		return err
	}
	err = emit(cmd, v, func(w *strings.Builder) {
		fmt.Fprintf(w, "Checksums compared:     %d\nClaims derived again:   %d\nTasks simulated again:  %d of %d", v.Files, v.Claims, v.Rerun, v.Tasks)
		if f.sample > 0 {
			fmt.Fprintf(w, ", chosen with --seed %d", rerun.Seed)
		}
		fmt.Fprintln(w)
		for _, text := range v.Unchecked {
			fmt.Fprintf(w, "Not checked beyond its checksum: %s.\n", text)
		}
		switch {
		case !v.OK:
			fmt.Fprintf(w, "FAILED: in %s,\n  %s\n", dir, strings.Join(v.Problems, "\n  "))
		case v.Partial:
			fmt.Fprintf(w, "PARTLY VERIFIED: the estimates and verdicts in %s follow from the counts, but an edit to what is listed above would go unseen.\n",
				filepath.Join(dir, "results.json"))
		default:
			fmt.Fprintf(w, "OK: %s is verified.\n", dir)
		}
	})
	if err == nil && !v.OK {
		return errFailed
	}
	return err
}
