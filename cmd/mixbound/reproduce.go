package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mixbound/mixbound/internal/pipeline"
	"github.com/mixbound/mixbound/internal/report"
	"github.com/mixbound/mixbound/internal/study"
)

func init() { commands = append(commands, reproduceCommand) }

func reproduceCommand() *cobra.Command {
	var (
		request      pipeline.Request
		options      pipeline.Options
		random       randomFlags
		profile, out string
	)
	cmd := &cobra.Command{
		Use:   "reproduce",
		Short: "Give a verdict on every claim, and write the report",
		Example: "  mixbound reproduce\n" +
			"  mixbound reproduce --profile quick --seed 7 --out results-7",
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.StringVar(&profile, "profile", string(study.Standard), "the effort: quick, standard or full")
	flags.StringVar(&out, "out", "results", "the directory to write; an unfinished run in it is resumed")
	flags.StringSliceVar(&request.Only, "only", nil, "run only the claims with these IDs")
	flags.BoolVar(&options.RecheckProofs, "recheck-proofs", false, "run Coq, instead of relying on the recorded check")
	random.bind(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if out == "" {
			return errors.New("--out must name a directory")
		}
		if request.Profile, err = study.ProfileNamed(profile); err != nil {
			return err
		}
		request.Seed = random.seed
		plan, err := pipeline.NewPlan(request)
		if err != nil {
			return err
		}
		bar := newProgress()
		options.Workers, options.Progress = random.workers, bar.update
		outcome, err := plan.Reproduce(cmd.Context(), out, options)
		bar.close()
		if err != nil {
			return err
		}
		return emitOutcome(cmd, outcome, out)
	}
	return cmd
}

// emitOutcome prints the verdicts, and returns errFailed if they fail the run.
func emitOutcome(cmd *cobra.Command, outcome pipeline.Outcome, out string) error {
	err := emit(cmd, outcome, func(w *strings.Builder) {
		report.Terminal(w, outcome.Claims)
		if outcome.Reused > 0 {
			fmt.Fprintf(w, "The counts of %d tasks were already in %s, and were not simulated again.\n", outcome.Reused, out)
		}
		if len(outcome.Failed) > 0 {
			fmt.Fprintf(w, "FAILED: %s\n", strings.Join(outcome.Failed, ", "))
		}
		fmt.Fprintf(w, "Report: %s\n", filepath.Join(out, "report.html"))
	})
	if err == nil && len(outcome.Failed) > 0 {
		return errFailed
	}
	return err
}
