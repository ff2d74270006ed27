package main

import (
	"errors"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/mixbound/mixbound/internal/pipeline"
)

func init() { commands = append(commands, mergeCommand) }

func mergeCommand() *cobra.Command {
	var (
		options pipeline.Options
		out     string
	)
	cmd := &cobra.Command{
		Use:     "merge SHARD_DIR...",
		Short:   "Join the shards of a reproduction, and write the report",
		Example: "  mixbound merge --out results-full shards/*",
	}
	cmd.Flags().StringVar(&out, "out", "results", "the directory to write")
	cmd.Flags().IntVar(&options.Workers, "workers", runtime.GOMAXPROCS(0), "cores to use; results do not depend on it")
	bindRecheck(cmd, &options)

	cmd.RunE = func(cmd *cobra.Command, shards []string) error {
		switch {
		case len(shards) == 0:
			return errors.New("merge needs the directories that reproduce --shard wrote")
		case out == "":
			return errNoOut
		case options.Workers < 1:
			return errors.New("--workers must be at least 1")
		}
		outcome, err := withBar(options, func(o pipeline.Options) (pipeline.Outcome, error) {
			return pipeline.Merge(cmd.Context(), out, shards, o)
		})
		if err != nil {
			return err
		}
		return emitOutcome(cmd, outcome, out)
	}
	return cmd
}
