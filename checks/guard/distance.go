package guard

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/mixbound/mixbound/internal/protocol"
)

// An Answer is the value of a distance. Potential and Coupling are optional, and verified if given.
type Answer struct {
	Value float64
	// Potential is an optimal test function: at each row of a matrix, or at each of X and then each of Y.
	Potential []float64
	// Coupling is an optimal plan, with a row for each of A and a column for each of B. Its total is 1.
	Coupling [][]float64
}

// A Distance answers problems of one kind on one space. It must return an error
// for zero mass, empty lists or mismatched lengths, and may for a cost that is no metric.
type Distance func(Problem) (Answer, error)

// An outcome is an answer, and the problem as the function left it.
type outcome struct {
	Answer
	after *Problem // nil for a program
}

type distanceSubject = subject[Problem, outcome]

// TestLine fails t unless f(x, a, y, b) is the distance between weights a at points x and weights b at points y.
func TestLine(t T, kind Kind, f func(x, a, y, b []float64) (float64, error), o Options) {
	t.Helper()
	TestDistance(t, kind, Line, func(p Problem) (Answer, error) {
		value, err := f(p.X, p.A, p.Y, p.B)
		return Answer{Value: value}, err
	}, o)
}

// TestMatrix fails t unless f(cost, a, b) is the distance between weights a and b under the matrix cost.
func TestMatrix(t T, kind Kind, f func(cost [][]float64, a, b []float64) (float64, error), o Options) {
	t.Helper()
	TestDistance(t, kind, Matrix, func(p Problem) (Answer, error) {
		value, err := f(p.Cost, p.A, p.B)
		return Answer{Value: value}, err
	}, o)
}

// TestDistance fails t if [CheckDistance] finds a fault.
func TestDistance(t T, kind Kind, space Space, f Distance, o Options) {
	t.Helper()
	report, err := CheckDistance(t.Context(), kind, space, f, o)
	conclude(t, report, err)
}

// CheckDistance holds f to the exact oracle on some hundreds of awkward inputs,
// and reports one shrunk input for each property that fails. An error means bad
// options or an ended ctx.
func CheckDistance(ctx context.Context, kind Kind, space Space, f Distance, o Options) (Report, error) {
	call := func(ctx context.Context, p Problem) (outcome, error) {
		given := p.clone()
		answer, err := protect(ctx, func() (Answer, error) { return f(given) })
		return outcome{answer, &given}, err
	}
	return checkDistance(ctx, kind, space, o, nil, func() (distanceSubject, error) { return distanceSubject{call: call}, nil })
}

// CheckDistanceCommand is [CheckDistance] for a program that speaks the JSON-lines
// protocol. Failing to start it is an error.
func CheckDistanceCommand(ctx context.Context, kind Kind, space Space, command []string, o Options) (Report, error) {
	return checkDistance(ctx, kind, space, o, command, func() (distanceSubject, error) {
		child, err := protocol.Start(command)
		return distanceSubject{child: child, call: func(ctx context.Context, p Problem) (outcome, error) {
			reply, err := child.Distance(ctx, protocol.DistanceRequest{Kind: string(p.Kind), Cost: p.Cost, X: p.X, A: p.A, Y: p.Y, B: p.B})
			return outcome{Answer: Answer(reply)}, err
		}}, err
	})
}

// The default and the largest Options.MaxAtoms.
var (
	defaultAtoms = map[Space]int{Line: 2500, Matrix: 1025}
	mostAtoms    = map[Space]int{Line: 100_000, Matrix: 3000}
)

func checkDistance(ctx context.Context, kind Kind, space Space, o Options, command []string, start func() (distanceSubject, error)) (Report, error) {
	e, err := newExaminer(kind, space, o)
	if err != nil {
		return Report{}, err
	}
	families, err := e.families()
	if err != nil {
		return Report{}, err
	}
	if e.distance, err = start(); err != nil {
		return Report{}, err
	}
	err = e.examineAll(ctx, families)
	e.distance.finish(&e.report, "")
	if err != nil {
		return Report{}, err
	}
	for i := range e.report.Failures {
		f := &e.report.Failures[i]
		if err := e.tryAlone(ctx, f, start); err != nil {
			return Report{}, err
		}
		f.Replay = e.replay(f, command)
		if f.Input != nil {
			if f.File, err = (savedFailure{Input: f.Input}).save(o.Saved); err != nil {
				return Report{}, err
			}
		}
	}
	e.report.OK = len(e.report.Failures) == 0
	return e.report, nil
}

func newExaminer(kind Kind, space Space, o Options) (*examiner, error) {
	o, err := o.withDefaults()
	switch {
	case err != nil:
		return nil, err
	case kind != KR && kind != W1:
		return nil, fmt.Errorf("unknown kind %q: choose kr or w1", kind)
	case space != Line && space != Matrix:
		return nil, fmt.Errorf("unknown space %q: choose line or matrix", space)
	case o.MaxAtoms < 0 || o.MaxAtoms > mostAtoms[space]:
		return nil, fmt.Errorf("the most atoms on a %s must be from 1 to %d, not %d", space, mostAtoms[space], o.MaxAtoms)
	}
	e := &examiner{kind: kind, space: space, options: o, precision: double}
	if o.Float32 {
		e.precision = single
	}
	e.tolerance = cmp.Or(o.Tolerance, e.tolerance)
	e.report = Report{Subject: fmt.Sprintf("%s on a %s", kind, space), Seed: o.Seed, Failures: []Failure{}, Tolerance: e.tolerance}
	return e, nil
}

// families returns the case named in the options, or else the saved failures and then the generated inputs.
func (e *examiner) families() ([]family, error) {
	if e.options.Case != "" {
		p := Problem{Kind: e.kind}
		err := json.Unmarshal([]byte(e.options.Case), &p)
		if err = cmp.Or(err, p.wellFormed()); err == nil && (p.Kind != e.kind || p.space() != e.space) {
			err = errors.New("it is not for " + e.report.Subject)
		}
		if err != nil {
			return nil, fmt.Errorf("the case is no request to replay: %w", err)
		}
		return []family{listed("the case given", p)}, nil
	}
	saved, err := loadSaved(e.options.Saved)
	var earlier []Problem
	for _, s := range saved {
		if s.Input != nil && s.Input.Kind == e.kind && s.Input.space() == e.space {
			earlier = append(earlier, *s.Input)
		}
	}
	return slices.Insert(generated(e.kind, e.space, e.precision, e.options.Seed, e.maxAtoms()), 0, listed("saved failures", earlier...)), err
}

func (e *examiner) maxAtoms() int { return cmp.Or(e.options.MaxAtoms, defaultAtoms[e.space]) }

// tryAlone puts a failing input to a fresh copy of the program, and notes if it passes there.
// A Go function has no fresh copy.
func (e *examiner) tryAlone(ctx context.Context, f *Failure, start func() (distanceSubject, error)) error {
	if e.distance.child == nil || f.Input == nil || f.Property == Protocol || e.options.Case != "" {
		return nil
	}
	t, err := solve(*f.Input)
	if err != nil {
		return err
	}
	if e.distance, err = start(); err != nil {
		return err
	}
	defer e.distance.finish(new(Report), "")
	failures, err := e.judge(ctx, *f.Input, t)
	if err == nil && len(failures) == 0 {
		f.inTurn = true
		f.Message += "; this input passes alone, so the program keeps state between requests or is random"
	}
	return err
}

// replay says how to run the input again, or the whole run if the input is too long to type or may not fail alone.
func (e *examiner) replay(f *Failure, command []string) string {
	o, input := e.options, f.Input
	arguments := []string{"distance", "--kind", string(e.kind), "--space", string(e.space)}
	var fields string
	set := func(flag, field, value string) {
		arguments, fields = append(arguments, flag, value), fields+fmt.Sprintf(", %s: %s", field, value)
	}
	if input != nil && !f.inTurn && len(input.String()) <= longestLine {
		arguments, fields = append(arguments, "--case", input.String()), fmt.Sprintf(", Case: `%v`", input)
	} else {
		set("--seed", "Seed", strconv.FormatUint(o.Seed, 10))
		if o.MaxAtoms > 0 || e.space == Matrix {
			set("--max-atoms", "MaxAtoms", strconv.Itoa(e.maxAtoms()))
		}
	}
	if o.Tolerance > 0 {
		set("--tolerance", "Tolerance", fmt.Sprint(o.Tolerance))
	}
	if o.Float32 {
		arguments, fields = append(arguments, "--float32"), fields+", Float32: true"
	}
	if command == nil {
		return "guard.Options{" + fields[len(", "):] + "}"
	}
	return replayCommand(arguments, o, command)
}
