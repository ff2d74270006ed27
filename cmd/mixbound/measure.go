package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mixbound/mixbound/internal/measurement"
	"github.com/mixbound/mixbound/numeric/mixing"
	"github.com/mixbound/mixbound/numeric/sampler"
)

func init() { commands = append(commands, measureCommand) }

// measureFlags holds the command line of measure.
type measureFlags struct {
	options                          mixing.Options
	random                           randomFlags
	program                          measurement.Program
	sampler, target, logDensity, out string
	power                            fractionFlag
	density                          *measurement.Density
}

func measureCommand() *cobra.Command {
	var f measureFlags
	samplers := namesOf(sampler.Samplers(), func(s sampler.Sampler) string { return s.Name })
	targets := namesOf(sampler.Targets(), func(t sampler.Target) string { return t.Name })
	cmd := &cobra.Command{
		Use:   "measure [flags] [-- COMMAND]",
		Short: "Measure how many steps a sampler needs to mix one coordinate",
		Long: "Measure a(n), the paper's KR distance to stationarity of one coordinate after n steps, averaged\n" +
			"over its start, and N(eps), the step at which a(n) falls to eps. Intervals are at 99%.\n" +
			"After --, name a program of your own to measure that beside the built-in sampler.\n\n" +
			"Samplers: " + strings.Join(samplers, ", ") + "\n" +
			"Targets:  " + strings.Join(targets, ", "),
		Example: "  mixbound measure --sampler rwm --dim 10,100,1000\n" +
			"  mixbound measure --sampler mala --log-density '-sqrt(1+x^2)' --out hyperbolic\n" +
			"  mixbound measure --sampler rwm --dim 16,32,64 -- python3 my_sampler.py",
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.sampler, "sampler", "rwm", "the sampler; with a COMMAND, the scaling to assume")
	flags.StringVar(&f.target, "target", "normal", "the law of each coordinate")
	flags.StringVar(&f.logDensity, "log-density", "", "a target of your own, as an expression in x")
	flags.Var((*countsFlag)(&f.options.Dims), "dim", "the dimensions, such as 10,100,1e6 (default 10,30,100)")
	flags.Float64Var(&f.options.Ell, "ell", 0, "the scale of the proposal (default: the predicted optimum)")
	flags.Var(&f.power, "power", "make the proposal variance ell²/d^POWER, such as 1/2 (default: the sampler's scaling)")
	flags.Float64Var(&f.options.Eps, "eps", mixing.DefaultEps, "the distance to reach")
	flags.Var((*countsFlag)(&f.options.Steps), "steps", "the steps to report (default: up to and past N(eps))")
	flags.BoolVar(&f.options.Direct, "direct", false, "simulate every coordinate even where a shortcut exists")
	flags.BoolVar(&f.options.State, "state", false, "also estimate A(n), given the whole starting state")
	flags.Var((*countFlag)(&f.options.Pairs), "pairs", "(start, end) pairs for each step (default: enough for an error below 0.005)")
	flags.StringVar(&f.out, "out", "", "a new directory for the figures and tables")
	flags.DurationVar(&f.program.Timeout, "timeout", 2*time.Minute, "the longest wait for one reply of COMMAND")
	f.random.bind(cmd)
	completeOne(cmd, "sampler", samplers...)
	completeOne(cmd, "target", targets...)
	return cmd
}

func (f *measureFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.resolve(cmd, args); err != nil {
		return err
	}
	bar := newProgress()
	f.options.Progress = func(done, total int64) { bar.update("measuring", done, total) }
	summary, err := f.measure(cmd.Context())
	bar.close()
	if err != nil {
		return err
	}
	summary.Density = f.density
	if err := emit(cmd, summary, summary.Print); err != nil || f.out == "" {
		return err
	}
	return summary.Write(f.out)
}

// resolve turns the flags into options.
func (f *measureFlags) resolve(cmd *cobra.Command, args []string) (err error) {
	flags := cmd.Flags()
	// The library reads a zero as the default, which someone who types 0 does not mean.
	for _, name := range []string{"ell", "eps", "pairs"} {
		if flag := flags.Lookup(name); flag.Changed && strings.TrimPrefix(flag.Value.String(), "-") == "0" {
			return fmt.Errorf("--%s must be positive, not 0", name)
		}
	}
	switch dash := cmd.ArgsLenAtDash(); {
	case dash != 0 && len(args) > 0:
		return fmt.Errorf("unexpected argument %q: a program to measure goes after --", args[0])
	case dash == 0 && len(args) == 0:
		return errors.New("a program to measure must follow --")
	case f.program.Timeout <= 0:
		return fmt.Errorf("--timeout must be positive, not %v", f.program.Timeout)
	case flags.Changed("target") && flags.Changed("log-density"):
		return errors.New("give --target or --log-density, not both")
	}
	if f.out != "" {
		if err := measurement.CheckDirectory(f.out); err != nil {
			return err
		}
	}
	f.program.Command, f.options.Seed, f.options.Workers = args, f.random.seed, f.random.workers
	if !flags.Changed("dim") {
		f.options.Dims = []int{10, 30, 100}
	}
	if flags.Changed("power") {
		f.options.Power = (*float64)(&f.power)
	}
	if f.options.Sampler, err = sampler.Named(f.sampler); err != nil {
		return err
	}
	if !flags.Changed("log-density") {
		f.options.Target, err = sampler.TargetNamed(f.target)
		return err
	}
	custom, err := sampler.FromLogDensity(f.logDensity)
	f.options.Target, f.density = custom.Target, measurement.DensityOf(custom)
	return err
}

func (f *measureFlags) measure(ctx context.Context) (*measurement.Summary, error) {
	if len(f.program.Command) > 0 {
		return f.program.Measure(ctx, f.options)
	}
	m, err := mixing.Measure(ctx, f.options)
	if err != nil {
		return nil, err
	}
	return measurement.Of(f.options, m), nil
}
