package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mixbound/mixbound/internal/chainfile"
	"github.com/mixbound/mixbound/internal/chainreport"
	"github.com/mixbound/mixbound/internal/report"
	"github.com/mixbound/mixbound/internal/table"
)

func init() { commands = append(commands, chainCommand) }

type chainFlags struct {
	steps      countFlag
	exact      bool
	eps, plot  string
	stationary []string
	reading    readingFlags
}

func chainCommand() *cobra.Command {
	var flags chainFlags
	cmd := &cobra.Command{
		Use:   "chain FILE --steps N",
		Short: "Follow a finite Markov chain to stationarity, exactly or in float64",
		Long: `Give a finite Markov chain's stationary law and its KR distance to that law at
steps 0 to N: the paper's average a(n), the average A(n) over whole states, and
the distance from each start.

FILE is a table of transition probabilities, with the states at 0, 1, 2, ...,
or JSON with these fields. The name - is standard input.

  points or metric                    positions on the line, or a distance matrix
  transition, or target and proposal  the chain, or a Metropolis-Hastings chain
  observe                             the point that each state shows, from 0
  stationary                          the law, if the chain is reducible`,
		Example: `  mixbound chain fixtures/chains/two-bits.json --steps 4 --exact
  mixbound chain transitions.csv --steps 500 --eps 0.01 --plot distance.svg`,
		Args: takes(1, "one file, or - for standard input"),
		RunE: func(cmd *cobra.Command, args []string) error { return flags.run(cmd, args[0]) },
	}
	cmd.Flags().Var(&flags.steps, "steps", "the last step, `N`")
	cmd.Flags().BoolVar(&flags.exact, "exact", false, "compute with rationals, and read 0.1 as 1/10")
	cmd.Flags().StringVar(&flags.eps, "eps", "0.1", "report the step at which each distance falls below this `number`")
	cmd.Flags().StringVar(&flags.plot, "plot", "", "draw the curves in this `FILE`: .svg, .pdf or .png")
	cmd.Flags().StringSliceVar(&flags.stationary, "stationary", nil, "the stationary law of a reducible chain, as `WEIGHTS` such as 1,1,2")
	cmd.Flags().StringSliceVar(&flags.reading.decimal, "decimal", nil, "a table's decimal `MARK`, point or comma, where that is ambiguous")
	completeOne(cmd, "decimal", "point", "comma")
	cobra.CheckErr(cmd.MarkFlagRequired("steps"))
	return cmd
}

func (f *chainFlags) run(cmd *cobra.Command, path string) error {
	eps, err := table.ParseRat(f.eps)
	if err != nil {
		return fmt.Errorf("--eps: %w", err)
	}
	plotFormat := strings.ToLower(strings.TrimPrefix(filepath.Ext(f.plot), "."))
	if f.plot != "" && !slices.Contains([]string{"svg", "pdf", "png"}, plotFormat) {
		return fmt.Errorf("--plot takes a name that ends in .svg, .pdf or .png, not %q", f.plot)
	}
	file, err := f.read(cmd, path)
	if err != nil {
		return err
	}
	bar := newProgress()
	result, err := chainreport.Run(cmd.Context(), file, chainreport.Options{
		Steps: int(f.steps), Eps: eps, Exact: f.exact,
		Progress: func(done, total int) { bar.update("steps", int64(done), int64(total)) },
	})
	bar.close()
	if err != nil {
		return err
	}
	// The numbers come first, so that a plot which cannot be written does not lose them.
	if err := emit(cmd, result, func(w *strings.Builder) { result.Write(w) }); err != nil || f.plot == "" {
		return err
	}
	image, err := report.Draw(result.Figure(), plotFormat)
	if err != nil {
		return err
	}
	return os.WriteFile(f.plot, image, 0o666)
}

func (f *chainFlags) read(cmd *cobra.Command, path string) (*chainfile.File, error) {
	formats, _, err := f.reading.parse()
	if err != nil {
		return nil, err
	}
	name, data, err := table.ReadFile(path, cmd.InOrStdin())
	if err != nil {
		return nil, err
	}
	file, err := chainfile.Parse(name, data, formats[0])
	if err == nil && f.stationary != nil {
		err = file.NameStationary(f.stationary)
	}
	return file, err
}
