package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mixbound/mixbound/checks/guard"
	"github.com/mixbound/mixbound/checks/guard/adapters"
)

func init() { commands = append(commands, guardCommand) }

func guardCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "guard",
		Short: "Test a distance or sampler written in any language",
		Long: `Test a distance or sampler written in any language. The program reads one JSON
request a line and writes one reply a line. The exit status is 1 if it has a fault.`,
		Example: `  mixbound guard adapter python > mixbound_guard.py
  mixbound guard distance --kind w1 -- python3 my_distance.py
  mixbound guard kernel --sampler mala --target all -- Rscript my_sampler.R`,
		Args: cobra.ArbitraryArgs,
		RunE: func(*cobra.Command, []string) error {
			return errors.New(`guard needs one of "distance", "kernel" or "adapter"; see mixbound guard --help`)
		},
	}
	cmd.AddCommand(guardDistanceCommand(), guardKernelCommand(), guardAdapterCommand())
	return cmd
}

// guardFlags are the flags that the guards of distances and kernels share.
type guardFlags struct {
	guard.Options
	random randomFlags
	junit  string
}

// bind adds the flags to cmd, and has it run check on the program named after "--".
func (f *guardFlags) bind(cmd *cobra.Command, check func(program []string) (guard.Report, error)) {
	f.random.bind(cmd)
	cmd.Flags().DurationVar(&f.Timeout, "timeout", guard.DefaultTimeout, "longest wait for one reply")
	cmd.Flags().StringVar(&f.Saved, "save", "", "save failures in this `directory`, and replay those in it first")
	cmd.Flags().StringVar(&f.junit, "junit", "", "also write the report to this `file` as JUnit XML")
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 || cmd.ArgsLenAtDash() > 0 {
			return fmt.Errorf("name the program to test after --, as in: %s -- python3 mine.py", cmd.CommandPath())
		}
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, program []string) error {
		f.Seed, f.Workers = f.random.seed, f.random.workers
		report, err := check(program)
		if err != nil {
			return err
		}
		if err := emit(cmd, report, func(w *strings.Builder) { w.WriteString(report.String()) }); err != nil {
			return err
		}
		if err := f.writeJUnit(report); err != nil || report.OK {
			return err
		}
		return errFailed
	}
}

func (f *guardFlags) writeJUnit(report guard.Report) error {
	if f.junit == "" {
		return nil
	}
	text, err := report.JUnit()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(f.junit), 0o777); err != nil {
		return err
	}
	return os.WriteFile(f.junit, text, 0o666)
}

func guardDistanceCommand() *cobra.Command {
	var flags guardFlags
	var kind, space string
	cmd := &cobra.Command{
		Use:   "distance [flags] -- COMMAND...",
		Short: "Hold a program's KR or W1 to exact answers",
		Long: `Hold a program's KR or W1 to exact answers, and shrink any input that it gets wrong.

  {"kind":"w1","x":[3,0],"a":[0.25,0.75],"y":[0],"b":[1]}      -> {"value":0.75}
  {"kind":"w1","cost":[[0,1],[1,0]],"a":[1,0],"b":[0.5,0.5]}   -> {"value":0.5}

Weights are divided by their sum. Zero mass and mismatched lengths must get
{"error":"..."}, and a cost that is no metric may.`,
		Example: `  mixbound guard distance --kind w1 -- python3 my_distance.py
  mixbound guard distance --kind kr --space matrix --save failures --junit guard.xml -- ./my_solver`,
	}
	cmd.Flags().StringVar(&kind, "kind", string(guard.KR), "the distance: kr or w1")
	cmd.Flags().StringVar(&space, "space", string(guard.Line), "the ground space: line or matrix")
	cmd.Flags().BoolVar(&flags.Float32, "float32", false, "suit the inputs and the tolerance to single precision")
	cmd.Flags().Float64Var(&flags.Tolerance, "tolerance", 0, "error allowed, relative to the answer (default 1e-9, or 1e-4 with --float32)")
	cmd.Flags().IntVar(&flags.MaxAtoms, "max-atoms", 0, "most atoms in a measure (default 2500 on the line; on a matrix 130 to 1025, as speed allows)")
	cmd.Flags().StringVar(&flags.Case, "case", "", "run only this `request`, as a failure prints it")
	completeOne(cmd, "kind", guard.KR, guard.W1)
	completeOne(cmd, "space", guard.Line, guard.Matrix)
	flags.bind(cmd, func(program []string) (guard.Report, error) {
		return guard.CheckDistanceCommand(cmd.Context(), guard.Kind(strings.ToLower(kind)), guard.Space(strings.ToLower(space)), program, flags.Options)
	})
	return cmd
}

func guardKernelCommand() *cobra.Command {
	var flags guardFlags
	var sampler, targets string
	cmd := &cobra.Command{
		Use:   "kernel --sampler rwm|mala|any [flags] -- COMMAND...",
		Short: "Test that a program's sampler has the right law",
		Long: `Test that a program's sampler leaves its target invariant, moves, and runs independent
chains; and for rwm and mala, that its steps are exactly that sampler's. A right sampler
fails a run with probability at most 1e-5.

  {"target":"normal","sigma":0.8,"steps":5,"seed":7,"states":[[0.1,-1.2],[0.4,0.3]]}
    -> {"states":[[...],[...]]}

Each row is its own chain, and sigma is the proposal's standard deviation.`,
		Example: "  mixbound guard kernel --sampler mala --target all -- python3 my_sampler.py",
	}
	cmd.Flags().StringVar(&sampler, "sampler", "", "what the program claims to be: rwm, mala or any")
	cmd.Flags().StringVar(&targets, "target", "normal", "normal, shifted, logistic, gumbel or beta; several, with commas; or all")
	cmd.Flags().IntVar(&flags.Budget, "budget", 1, "multiply the number of draws")
	completeOne(cmd, "sampler", guard.RWM, guard.MALA, guard.Any)
	completeList(cmd, "target", func() []string {
		return append(namesOf(guard.Targets(), func(t guard.Target) string { return t.Name }), "all")
	})
	flags.bind(cmd, func(program []string) (report guard.Report, err error) {
		if sampler == "" {
			return report, errors.New("say what the program is, with --sampler rwm, mala or any")
		}
		if flags.Targets, err = guard.TargetsNamed(strings.Split(strings.ToLower(targets), ",")...); err != nil {
			return report, err
		}
		return guard.CheckKernelCommand(cmd.Context(), guard.Sampler(strings.ToLower(sampler)), program, flags.Options)
	})
	return cmd
}

func guardAdapterCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "adapter python|r",
		Short: "Print the file that serves a Python or R function to the guard",
		Example: `  mixbound guard adapter python > mixbound_guard.py
  mixbound guard adapter r > mixbound_guard.R`,
		ValidArgs: []string{"python", "r"},
		RunE: func(cmd *cobra.Command, args []string) error {
			source, ok := map[string]string{"python": adapters.Python, "r": adapters.R}[strings.ToLower(strings.Join(args, " "))]
			if !ok {
				return errors.New("name one adapter: python or r")
			}
			return emitSource(cmd, source)
		},
	}
}
