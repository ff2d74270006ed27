package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mixbound/mixbound/internal/baseline"
	"github.com/mixbound/mixbound/internal/pipeline"
	"github.com/mixbound/mixbound/internal/report"
	"github.com/mixbound/mixbound/internal/study"
)

func init() { commands = append(commands, reproduceCommand) }

var errNoOut = errors.New("--out must name a directory")

func reproduceCommand() *cobra.Command {
	var (
		request             pipeline.Request
		options             pipeline.Options
		random              randomFlags
		profile, out, shard string
	)
	cmd := &cobra.Command{
		Use:   "reproduce",
		Short: "Give a verdict on every claim, and write the report",
		Long: `Give a verdict on every claim, from the Coq proofs, exact checks and seeded
simulations, and write report.html with the counts behind it. The quick profile
takes seconds and leaves some claims undecided; standard takes minutes. The exit
status is 1 if a claim fails, or if the run differs from the archived results.`,
		Example: "  mixbound reproduce\n" +
			"  mixbound reproduce --profile quick --seed 7 --out results-7\n" +
			"  mixbound reproduce --profile full --shard 0/64 --out shards/0",
		Args: onlyFlags,
	}
	flags := cmd.Flags()
	flags.StringVar(&profile, "profile", string(study.Standard), "the effort: quick, standard or full")
	flags.StringVar(&out, "out", "results", "the directory to write; an unfinished run in it is resumed")
	flags.StringSliceVar(&request.Only, "only", nil, "run only the claims with these `IDs`")
	flags.StringVar(&shard, "shard", "", "simulate only part `I/N` of the plan, I from 0, for merge to join")
	bindRecheck(cmd, &options)
	random.bind(cmd)
	completeOne(cmd, "profile", study.Quick, study.Standard, study.Full)
	completeList(cmd, "only", pipeline.ClaimIDs)
	cmd.MarkFlagsMutuallyExclusive("shard", "recheck-proofs")

	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if out == "" {
			return errNoOut
		}
		if request.Profile, err = study.ProfileNamed(profile); err != nil {
			return err
		}
		request.Seed, options.Workers = random.seed, random.workers
		plan, err := pipeline.NewPlan(request)
		if err != nil {
			return err
		}
		if flags.Changed("shard") {
			return runShard(cmd, plan, shard, out, options)
		}
		outcome, err := withBar(options, func(o pipeline.Options) (pipeline.Outcome, error) {
			return plan.Reproduce(cmd.Context(), out, o)
		})
		if err != nil {
			return err
		}
		return emitOutcome(cmd, outcome, out)
	}
	return cmd
}

func bindRecheck(cmd *cobra.Command, o *pipeline.Options) {
	cmd.Flags().BoolVar(&o.RecheckProofs, "recheck-proofs", false, "run Coq, instead of relying on the recorded check")
}

// withBar shows a progress bar while the pipeline works.
func withBar[T any](o pipeline.Options, work func(pipeline.Options) (T, error)) (T, error) {
	bar := newProgress()
	defer bar.close()
	o.Progress = bar.update
	return work(o)
}

func runShard(cmd *cobra.Command, plan *pipeline.Plan, text, out string, options pipeline.Options) error {
	shard, err := pipeline.ParseShard(text)
	if err != nil {
		return err
	}
	outcome, err := withBar(options, func(o pipeline.Options) (pipeline.ShardOutcome, error) {
		return plan.Simulate(cmd.Context(), out, shard, o)
	})
	if err != nil {
		return err
	}
	return emit(cmd, outcome, func(w *strings.Builder) {
		fmt.Fprintf(w, "Shard %v is in %s: %d tasks, of which %d were there already.\n", shard, out, outcome.Tasks, outcome.Reused)
		fmt.Fprintln(w, `"mixbound merge" joins the shards and gives the verdicts.`)
	})
}

// emitOutcome prints the verdicts, and returns errFailed if they fail the run
// or differ from the archived ones.
func emitOutcome(cmd *cobra.Command, outcome pipeline.Outcome, out string) error {
	err := emit(cmd, outcome, func(w *strings.Builder) {
		report.Terminal(w, outcome.Claims)
		report.Brief(w, outcome.Claims)
		if outcome.Reused > 0 {
			fmt.Fprintf(w, "The counts of %d tasks were already in %s, and were not simulated again.\n", outcome.Reused, out)
		}
		if len(outcome.Failed) > 0 {
			fmt.Fprintf(w, "FAILED: %s\n", strings.Join(outcome.Failed, ", "))
		}
		fmt.Fprintf(w, "Report: %s\n", filepath.Join(out, "report.html"))
		printComparison(w, outcome.Archived)
	})
	if err == nil && len(outcome.Failed)+len(outcome.Archived.Differences) > 0 {
		return errFailed
	}
	return err
}

func printComparison(w *strings.Builder, c baseline.Comparison) {
	switch {
	case len(c.Differences) > 0:
		fmt.Fprintf(w, "MISMATCH: this run differs from the archived results.\n  %s\n", strings.Join(c.Differences, "\n  "))
	case c.Experiments+c.Claims == 0:
		fmt.Fprintln(w, "Not compared: no results are archived for this seed, profile and choice of claims.")
	default:
		fmt.Fprintf(w, "This run matches the archived results (experiments, bit for bit: %d; claims: %d).\n", c.Experiments, c.Claims)
	}
}
