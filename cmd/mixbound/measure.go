package main

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/mixbound/mixbound/internal/claim"
	"github.com/mixbound/mixbound/numeric/interval"
	"github.com/mixbound/mixbound/numeric/mixing"
	"github.com/mixbound/mixbound/numeric/sampler"
)

func init() { commands = append(commands, measureCommand) }

func measureCommand() *cobra.Command {
	var (
		options                 mixing.Options
		random                  randomFlags
		samplerName, targetName string
	)
	cmd := &cobra.Command{
		Use:   "measure --sampler NAME --dim D[,D...]",
		Short: "Measure how many steps a sampler needs to mix one coordinate",
		Long: "Measure a(n), the paper's KR distance to stationarity of one coordinate after n steps, averaged\n" +
			"over its start, and N(eps), the step at which a(n) falls to eps. Intervals are at 99%.",
		Example: "  mixbound measure --sampler rwm --dim 10,100,1000\n" +
			"  mixbound measure --sampler mala --target logistic --dim 27 --steps 0,3,6 --json",
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.StringVar(&samplerName, "sampler", "rwm", "the sampler")
	flags.StringVar(&targetName, "target", "normal", "the law of each coordinate")
	flags.Var((*countsFlag)(&options.Dims), "dim", "the dimensions, such as 10,100,1e6")
	flags.Float64Var(&options.Ell, "ell", 0, "the scale of the proposal (default: the predicted optimum)")
	flags.Float64Var(&options.Eps, "eps", mixing.DefaultEps, "the distance to reach")
	flags.Var((*countsFlag)(&options.Steps), "steps", "the steps to report (default: up to and past N(eps))")
	flags.BoolVar(&options.Direct, "direct", false, "simulate every coordinate even where a shortcut exists")
	flags.BoolVar(&options.State, "state", false, "also estimate A(n), given the whole starting state")
	flags.Var((*countFlag)(&options.Pairs), "pairs", "(start, end) pairs for each step (default: enough for an error below 0.005)")
	random.bind(cmd)

	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		if len(options.Dims) == 0 {
			return errors.New("--dim is required, as in --dim 10,100")
		}
		// The library reads a zero as the default, which someone who types 0 does not mean.
		for _, name := range []string{"ell", "eps", "pairs"} {
			if flag := flags.Lookup(name); flag.Changed && strings.TrimPrefix(flag.Value.String(), "-") == "0" {
				return fmt.Errorf("--%s must be positive, not 0", name)
			}
		}
		if options.Sampler, err = sampler.Named(samplerName); err != nil {
			return err
		}
		if options.Target, err = sampler.TargetNamed(targetName); err != nil {
			return err
		}
		bar := newProgress()
		options.Seed, options.Workers = random.seed, random.workers
		options.Progress = func(done, total int64) { bar.update("measuring", done, total) }
		measurement, err := mixing.Measure(cmd.Context(), options)
		bar.close()
		if err != nil {
			return err
		}
		output := measureOutputOf(options, measurement)
		return emit(cmd, output, output.print)
	}
	return cmd
}

type measureOutput struct {
	Sampler             string          `json:"sampler"`
	Target              string          `json:"target"`
	Ell                 float64         `json:"ell"`
	Eps                 float64         `json:"eps"`
	Seed                uint64          `json:"seed"`
	Runs                []runOutput     `json:"runs"`
	Exponent            *claim.Estimate `json:"exponent"`
	PredictedExponent   float64         `json:"predicted_exponent"`
	PredictedAcceptance float64         `json:"predicted_acceptance"`
}

type runOutput struct {
	Dim                 int             `json:"dim"`
	Reduced             bool            `json:"reduced"`
	Acceptance          claim.Estimate  `json:"acceptance"`
	Iterations          *claim.Estimate `json:"iterations"`
	PredictedIterations *float64        `json:"predicted_iterations"`
	Updates             int64           `json:"updates"`
	Curve               []pointOutput   `json:"curve"`
	StateCurve          []pointOutput   `json:"curve_state,omitempty"`
}

type pointOutput struct {
	Step int `json:"step"`
	claim.Estimate
}

func measureOutputOf(o mixing.Options, m mixing.Measurement) measureOutput {
	out := measureOutput{
		Sampler: o.Sampler.Name, Target: o.Target.Name, Ell: m.Prediction.Ell, Eps: o.Eps, Seed: o.Seed,
		Exponent: estimateOrNil(m.Exponent), PredictedExponent: m.Prediction.Exponent, PredictedAcceptance: m.Prediction.Acceptance,
	}
	for _, run := range m.Runs {
		r := runOutput{
			Dim: run.Dim, Reduced: run.Reduced, Updates: run.Updates,
			Acceptance: claim.EstimateOf(run.Acceptance).Within(0, 1), Iterations: estimateOrNil(run.Iterations),
			Curve: pointsOf(run.Curve), StateCurve: pointsOf(run.StateCurve),
		}
		if n := m.Prediction.Iterations(run.Dim); !math.IsInf(n, 0) && !math.IsNaN(n) {
			r.PredictedIterations = &n
		}
		out.Runs = append(out.Runs, r)
	}
	return out
}

func estimateOrNil(v *interval.Value) *claim.Estimate {
	if v == nil {
		return nil
	}
	return new(claim.EstimateOf(*v))
}

func pointsOf(curve mixing.Curve) []pointOutput {
	var points []pointOutput
	for _, p := range curve {
		points = append(points, pointOutput{p.Step, claim.EstimateOf(p.Distance).Within(0, 2)})
	}
	return points
}

func (m measureOutput) print(w *strings.Builder) {
	fmt.Fprintf(w, "%s on the %s target, ell = %g, seed %d. Intervals are at 99%%.\n", m.Sampler, m.Target, m.Ell, m.Seed)
	table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
	for _, run := range m.Runs {
		how := "every coordinate"
		if run.Reduced {
			how = "two-number reduction"
		}
		fmt.Fprintf(table, "\nd = %d (%s, %.2g updates)\n", run.Dim, how, float64(run.Updates))
		fmt.Fprintf(table, "  acceptance\t%v\tlimit %.4f\n", run.Acceptance, m.PredictedAcceptance)
		iterations, predicted := "too far to follow", "never"
		if run.Iterations != nil {
			iterations = run.Iterations.String()
		}
		if run.PredictedIterations != nil {
			predicted = fmt.Sprintf("%.4g", *run.PredictedIterations)
		}
		fmt.Fprintf(table, "  N(%g)\t%s\tlimit %s\n", m.Eps, iterations, predicted)
		for _, p := range run.Curve {
			fmt.Fprintf(table, "  a(%d)\t%v\n", p.Step, p.Estimate)
		}
		for _, p := range run.StateCurve {
			fmt.Fprintf(table, "  A(%d)\t%v\n", p.Step, p.Estimate)
		}
	}
	_ = table.Flush() // a strings.Builder cannot fail
	if m.Exponent != nil {
		fmt.Fprintf(w, "\nexponent over these dimensions %v, limit %.4g\n", *m.Exponent, m.PredictedExponent)
	}
}
