package guard

import (
	"context"
	"errors"
	"math"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// An examiner puts problems to one distance.
type examiner struct {
	precision
	distance distanceSubject
	kind     Kind
	space    Space
	options  Options
	report   Report
	// lastWait is how long the last request took, and lastAtoms its size.
	lastWait  time.Duration
	lastAtoms int
}

func (e *examiner) examineAll(ctx context.Context, families []family) error {
	for _, f := range families {
		if e.report.found(Protocol) || f.atoms > 0 && len(e.report.Failures) > 0 {
			break
		}
		if e.tooSlowFor(f.atoms) {
			continue
		}
		if err := e.examine(ctx, f); err != nil {
			return err
		}
	}
	return nil
}

// tooSlowFor reports whether to spare the distance a matrix of this size. Right
// solvers differ in speed a millionfold, so unless the user has chosen the size,
// matrices grow past 130 points only while cubic time predicts a short wait.
func (e *examiner) tooSlowFor(atoms int) bool {
	if e.space != Matrix || e.options.MaxAtoms > 0 || atoms <= largeSizes[0] {
		return false
	}
	patience := time.Second
	if e.distance.child != nil {
		patience = 5 * time.Second
	}
	return e.lastWait.Seconds()*math.Pow(float64(atoms)/float64(e.lastAtoms), 3) > patience.Seconds()
}

// examine runs one family, and reports the failures of properties that have not failed before.
func (e *examiner) examine(ctx context.Context, f family) error {
	questions := f.questions()
	truths := make([]truth, len(questions))
	var group errgroup.Group
	group.SetLimit(e.options.Workers)
	for i, q := range questions {
		group.Go(func() (err error) {
			if err = ctx.Err(); err == nil {
				truths[i], err = solve(q.solved)
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}

	check := Check{Name: f.name}
	for i, q := range questions {
		if e.report.found(Protocol) || !f.asGiven && !e.fair(q.asked, truths[i]) {
			continue
		}
		check.Cases++
		e.report.Atoms = max(e.report.Atoms, q.asked.atoms())
		failures, err := e.judge(ctx, q.asked, truths[i])
		if err != nil {
			return err
		}
		for _, failure := range failures {
			if check.Problem == "" {
				check.Problem = failure.Message
			}
			if !e.report.found(failure.Property) {
				if err := e.shrinkAndRecord(ctx, f, failure); err != nil {
					return err
				}
			}
		}
	}
	if check.Cases > 0 {
		e.report.Checks = append(e.report.Checks, check)
	}
	return nil
}

// judge puts one problem to the distance, and returns the properties that fail on it.
func (e *examiner) judge(ctx context.Context, p Problem, t truth) ([]*Failure, error) {
	timeout := e.options.Timeout
	if p.atoms() > 64 {
		timeout *= 3
	}
	began := time.Now()
	out, err := e.distance.ask(ctx, timeout, p)
	e.lastWait, e.lastAtoms = time.Since(began), p.atoms()
	refusal, refused := errors.AsType[*Failure](err)
	if err != nil && !refused {
		return nil, err
	}
	var failures []*Failure
	add := func(f *Failure) {
		if f == nil {
			return
		}
		if f.Input = &p; !refused && finite(out.Value) {
			f.Got = &out.Value
		}
		failures = append(failures, f)
	}
	switch {
	case refused && refusal.Property != Answers:
		add(refusal)
		return failures, nil // a function that hangs may still be writing to its input
	case refused:
		if t.defect == "" && t.metric {
			add(refusal)
		}
	case t.defect != "":
		add(failf(Refuses, "a request with %s was answered with %v, not with an error", t.defect, out.Value))
	case !(math.Abs(out.Value-t.value) <= e.allowance(p, t.value)):
		add(failf(Value, "got %v, but %s is %v; the error allowed is %.2g", out.Value, p.Kind, t.value, e.allowance(p, t.value)))
	default:
		if out.Coupling != nil {
			add(e.checkCoupling(p, out.Coupling, t.value))
		}
		if out.Potential != nil && t.metric {
			add(e.checkPotential(p, out.Potential, t.value))
		}
	}
	if out.after != nil && !slices.EqualFunc(p.lists(), out.after.lists(), slices.Equal) {
		add(failf(Unmodified, "the function changed its input to %s", abridge(out.after.String())))
	}
	return failures, nil
}
