package main

import (
	"errors"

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
		Use:   "merge SHARD_DIR...",
		Short: "Join the shards of a reproduction, and write the report",
		Long: `Join the directories that "reproduce --shard" wrote, given in any order, into
the results that one machine would have written. Nothing is written unless every
shard is there, finished and sound.`,
		Example: "  mixbound merge --out results-full shards/*",
	}
	cmd.Flags().StringVar(&out, "out", "results", "the directory to write")
	bindWorkers(cmd, &options.Workers)
	bindRecheck(cmd, &options)

	cmd.RunE = func(cmd *cobra.Command, shards []string) error {
		switch {
		case len(shards) == 0:
			return errors.New("merge needs the directories that reproduce --shard wrote")
		case out == "":
			return errNoOut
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
