package guard

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/mixbound/mixbound/internal/protocol"
)

// A Sampler is what a kernel is claimed to be.
type Sampler string

// The samplers. RWM and MALA propose all coordinates at once, with normal noise.
const (
	RWM  Sampler = "rwm"  // random-walk Metropolis, with proposal N(x, σ² I)
	MALA Sampler = "mala" // the Metropolis-adjusted Langevin algorithm, with proposal N(x + σ²/2 ∇log π(x), σ² I)
	Any  Sampler = "any"  // any kernel that leaves the target invariant
)

// A Request asks a kernel for Steps steps from each row of States.
type Request struct {
	Target Target
	// Sigma is the proposal's standard deviation in each coordinate.
	Sigma float64
	Steps int
	// Seed is below 2^31, and must determine the result.
	Seed uint64
	// States holds one chain a row. The kernel may overwrite and return it.
	States [][]float64
}

// A Kernel returns the states that the chains of a request reach.
type Kernel func(Request) ([][]float64, error)

type kernelSubject = subject[Request, [][]float64]

// TestKernel fails t if [CheckKernel] finds a fault, and otherwise logs the bias that is excluded.
func TestKernel(t T, sampler Sampler, kernel Kernel, o Options) {
	t.Helper()
	report, err := CheckKernel(t.Context(), sampler, kernel, o)
	conclude(t, report, err)
}

// CheckKernel tests that kernel is deterministic given its seed, moves, runs
// independent chains and leaves each target invariant; and, unless sampler is
// [Any], that its steps have that sampler's law. Faults are in the report: an
// error means bad options or an ended ctx.
func CheckKernel(ctx context.Context, sampler Sampler, kernel Kernel, o Options) (Report, error) {
	return checkKernel(ctx, sampler, o, nil, func() (kernelSubject, error) { return kernelFunction(kernel), nil })
}

// kernelFunction demands of a Go function what the protocol demands of a program's replies.
func kernelFunction(kernel Kernel) kernelSubject {
	return kernelSubject{call: func(ctx context.Context, r Request) ([][]float64, error) {
		starts := r.States
		r.States = cloneRows(starts)
		ends, err := protect(ctx, func() ([][]float64, error) { return kernel(r) })
		if err != nil {
			return nil, err
		}
		if !slices.EqualFunc(starts, ends, func(x, y []float64) bool { return len(x) == len(y) }) {
			return nil, failf(Protocol, "the states returned are not %d rows of %d", len(starts), len(starts[0]))
		}
		if i := slices.IndexFunc(ends, func(y []float64) bool { return !finite(y...) }); i >= 0 {
			return nil, failf(Protocol, "a chain reached NaN or an infinity from %s", brief(starts[i]))
		}
		return cloneRows(ends), nil // the kernel may reuse its buffer
	}}
}

// CheckKernelCommand is [CheckKernel] for a program that speaks the JSON-lines
// protocol. It is started once for each target; failing to start is an error.
func CheckKernelCommand(ctx context.Context, sampler Sampler, command []string, o Options) (Report, error) {
	return checkKernel(ctx, sampler, o, command, func() (kernelSubject, error) {
		child, err := protocol.Start(command)
		return kernelSubject{child: child, call: func(ctx context.Context, r Request) ([][]float64, error) {
			return child.Advance(ctx, protocol.KernelRequest{
				Target: r.Target.Name, Sigma: r.Sigma, Steps: r.Steps, Seed: r.Seed, States: r.States,
			})
		}}, err
	})
}

func checkKernel(ctx context.Context, sampler Sampler, o Options, command []string, start func() (kernelSubject, error)) (Report, error) {
	o, err := o.withDefaults()
	if err != nil {
		return Report{}, err
	}
	if !slices.Contains([]Sampler{RWM, MALA, Any}, sampler) {
		return Report{}, fmt.Errorf("unknown sampler %q: choose rwm, mala or any", sampler)
	}
	if len(o.Targets) == 0 {
		o.Targets = Targets()
	}
	var names []string
	for _, target := range o.Targets {
		if err := target.suits(sampler); err != nil {
			return Report{}, err
		}
		names = append(names, target.Name)
	}
	saved, err := loadSaved(o.Saved)
	if err != nil {
		return Report{}, err
	}

	parts := make([]Report, len(o.Targets))
	broke := make([]atomic.Bool, len(o.Targets)) // a breach of the protocol ends the run at that target
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(o.Workers)
	for i, target := range o.Targets {
		group.Go(func() error {
			for earlier := range i {
				if broke[earlier].Load() {
					return nil
				}
			}
			kernel, err := start()
			if err != nil {
				return err
			}
			b := newBench(kernel, sampler, target, o)
			err = b.runAll(ctx, saved)
			kernel.finish(&b.report, target.Name)
			parts[i] = b.report
			broke[i].Store(b.report.found(Protocol))
			return errors.Join(err, b.recordReplays(o.Saved, command))
		})
	}
	if err := group.Wait(); err != nil {
		return Report{}, err
	}

	report := Report{
		Subject: fmt.Sprintf("%s on %s", sampler, strings.Join(names, ", ")),
		Seed:    o.Seed, Failures: []Failure{}, FalseAlarmRate: FalseAlarmRate,
	}
	for _, part := range parts {
		report.Failures = append(report.Failures, part.Failures...)
		report.Checks = append(report.Checks, part.Checks...)
		report.Excludes = append(report.Excludes, part.Excludes...)
		report.Doubts = append(report.Doubts, part.Doubts...)
		if part.found(Protocol) {
			break
		}
	}
	report.OK = len(report.Failures) == 0
	return report, nil
}

// recordReplays says how to see each failure again, and saves it in dir.
func (b *bench) recordReplays(dir string, command []string) (err error) {
	for i := range b.report.Failures {
		f := &b.report.Failures[i]
		budget := max(f.budget, 1)
		if command == nil {
			f.Replay = fmt.Sprintf("guard.Options{Seed: %d, Budget: %d}", f.seed, budget)
		} else {
			f.Replay = replayCommand([]string{
				"kernel", "--sampler", string(b.sampler), "--target", f.Target,
				"--seed", strconv.FormatUint(f.seed, 10), "--budget", strconv.Itoa(budget),
			}, b.options, command)
		}
		s := savedFailure{Sampler: b.sampler, Target: f.Target, Check: strings.TrimPrefix(f.Check, savedPrefix), Seed: f.seed, Budget: budget}
		if f.File, err = s.save(dir); err != nil {
			return err
		}
	}
	return nil
}

func finite(xs ...float64) bool {
	return !slices.ContainsFunc(xs, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) })
}

// brief shows the first few coordinates of a state.
func brief(x []float64) string {
	const shown = 5
	if len(x) > shown {
		return strings.Replace(brief(x[:shown]), "]", " ...]", 1)
	}
	return fmt.Sprintf("%.4g", x)
}
