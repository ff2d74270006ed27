package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/internal/lemma"
	"github.com/mixbound/mixbound/internal/report"
)

func init() { commands = append(commands, checkCommand) }

func checkCommand() *cobra.Command {
	var random randomFlags
	var options lemma.Options
	cmd := &cobra.Command{
		Use:   "check",
		Short: "Check the paper's lemmas on generated cases, in exact arithmetic",
		Long: `Check the paper's lemmas on generated finite spaces and chains, in exact
arithmetic, and refute the tempting variants that are false. A failure prints
its shrunk case and the command that replays it. The exit status is 1 if a
claim is inconclusive or goes against expectation.

The claims, for --only:
  ` + strings.Join(lemma.IDs(), "\n  "),
		Example: `  mixbound check
  mixbound check --cases 10000 --seed 7 --only monotone,state-monotone`,
		Args: onlyFlags,
		RunE: func(cmd *cobra.Command, _ []string) error {
			bar := newProgress()
			options.Seed, options.Workers = random.seed, random.workers
			options.Progress = func(done, total int) { bar.update("lemmas", int64(done), int64(total)) }
			findings, err := lemma.Findings(cmd.Context(), options)
			bar.close()
			if err != nil {
				return err
			}
			if err := emit(cmd, findings, func(w *strings.Builder) { report.Terminal(w, findings.Claims) }); err != nil {
				return err
			}
			if slices.ContainsFunc(findings.Claims, func(c claim.Claim) bool { return c.Verdict != c.Expected }) {
				return errFailed
			}
			return nil
		},
	}
	random.bind(cmd)
	cmd.Flags().IntVar(&options.Cases, "cases", lemma.DefaultCases, "generated cases for each property")
	cmd.Flags().StringSliceVar(&options.Only, "only", nil, "check only the claims with these `IDs`")
	completeList(cmd, "only", lemma.IDs)
	return cmd
}
