package guard

import (
	"fmt"
	"slices"
	"strings"
)

// A Property is something that the guard demands of the code under test.
type Property string

// The properties demanded of all code.
const (
	Protocol Property = "protocol" // replies in time, in the right form, without crashing
	NoPanic  Property = "panic"    // a Go function does not panic
	Answers  Property = "error"    // valid requests get no error
)

// The properties of distances.
const (
	Value      Property = "value"          // the value is within the tolerance of the exact one
	Refuses    Property = "invalid-input"  // zero mass and mismatched lengths get an error
	Unmodified Property = "modified-input" // a Go function leaves its arguments as they were
	Potential  Property = "potential"      // a potential, if given, is feasible and optimal
	Coupling   Property = "coupling"       // so is a coupling
)

// The properties of kernels.
const (
	Determinism  Property = "determinism"  // the same request gets the same reply
	Movement     Property = "movement"     // every chain and coordinate moves
	Support      Property = "support"      // no chain leaves the target's support
	Independence Property = "independence" // of chains, and of seeds
	Invariance   Property = "invariance"   // stationary starts stay stationary
	Law          Property = "law"          // the steps are those of the sampler claimed
)

// A Report is the outcome of a run.
type Report struct {
	OK bool `json:"ok"`
	// Subject says what was tested, such as "w1 on a line".
	Subject  string    `json:"subject"`
	Seed     uint64    `json:"seed"`
	Failures []Failure `json:"failures"`
	Checks   []Check   `json:"checks"`
	// Tolerance is the relative error allowed to a distance.
	Tolerance float64 `json:"tolerance,omitempty"`
	// Atoms is the size of the largest measure that it was given.
	Atoms int `json:"atoms,omitempty"`
	// FalseAlarmRate bounds the chance that a right kernel fails the run.
	FalseAlarmRate float64 `json:"false_alarm_rate,omitempty"`
	// Excludes has an entry for each target that the kernel was found to leave invariant.
	Excludes []Bias `json:"excludes,omitempty"`
	// Doubts describes tests that neither failed nor settled within the budget.
	Doubts []string `json:"doubts,omitempty"`
}

func (r Report) found(p Property) bool {
	return slices.ContainsFunc(r.Failures, func(f Failure) bool { return f.Property == p })
}

// A Check is one experiment on a kernel, or one family of inputs to a distance.
type Check struct {
	Name   string `json:"name"`
	Target string `json:"target,omitempty"`
	// Cases counts the chains run, or the inputs tried.
	Cases int `json:"cases"`
	// Problem is empty if the check passed.
	Problem string `json:"problem,omitempty"`
}

// A Failure is a property that does not hold, with what is needed to see it again.
type Failure struct {
	Property Property `json:"property"`
	// Check is the name of the check that found it.
	Check   string `json:"check"`
	Target  string `json:"target,omitempty"`
	Message string `json:"message"`
	// P is the p-value of a statistical failure. It is valid however long the test ran.
	P float64 `json:"p,omitempty"`
	// Valid is set on a Law failure if the kernel passed every other check on the target.
	Valid bool `json:"valid,omitempty"`
	// Input is the shrunk request to a distance, and Got the value that it returned.
	Input *Problem `json:"input,omitempty"`
	Got   *float64 `json:"got,omitempty"`
	// Want is the exact answer to Input, if it has one.
	Want *Exact `json:"want,omitempty"`
	// Stderr is the end of a program's standard error.
	Stderr string `json:"stderr,omitempty"`
	// Replay is the shell command, or for a Go function the Options, that give this failure again.
	Replay string `json:"replay"`
	// File is where the failure was saved.
	File string `json:"file,omitempty"`

	// The seed and budget of the check that found it.
	seed   uint64
	budget int
	// inTurn is set if Input may fail only after the request before it.
	inTurn bool
}

// Error returns the message, so that a check can end with its Failure.
func (f *Failure) Error() string { return f.Message }

func failf(property Property, format string, args ...any) *Failure {
	return &Failure{Property: property, Message: fmt.Sprintf(format, args...)}
}

// Bias bounds the error in the law of chains that ran Steps steps from exact
// stationary starts. Each bound is the estimate's size plus four standard errors.
type Bias struct {
	Target string `json:"target"`
	Dim    int    `json:"dim"`
	Steps  int    `json:"steps"`
	Draws  int    `json:"draws"`
	// Mean is in standard deviations of the target, and Variance relative to its variance.
	Mean     float64 `json:"mean"`
	Variance float64 `json:"variance"`
}

// String gives the report as text for a terminal.
func (r Report) String() string {
	var b strings.Builder
	failed, cases := 0, 0
	for _, f := range r.Failures {
		b.WriteString(f.describe() + "\n")
	}
	for _, c := range r.Checks {
		cases += c.Cases
		if c.Problem != "" {
			failed++
		}
	}
	switch {
	case !r.OK:
		fmt.Fprintf(&b, "FAIL  %s: %d of %d checks failed\n", r.Subject, failed, len(r.Checks))
	case r.Tolerance > 0:
		fmt.Fprintf(&b, "ok    %s: %d checks, %d inputs of up to %d atoms, relative tolerance %g\n", r.Subject, len(r.Checks), cases, r.Atoms, r.Tolerance)
	default:
		fmt.Fprintf(&b, "ok    %s: %d checks, %d chains, false-alarm rate at most %g\n", r.Subject, len(r.Checks), cases, r.FalseAlarmRate)
	}
	for _, e := range r.Excludes {
		fmt.Fprintf(&b, "      %s: excludes a bias above %.2g%% in the variance and %.2g sd in the mean (%d draws after %d steps, d = %d)\n",
			e.Target, 100*e.Variance, e.Mean, e.Draws, e.Steps, e.Dim)
	}
	for _, doubt := range r.Doubts {
		fmt.Fprintf(&b, "      undecided, so raise the budget: %s\n", doubt)
	}
	return b.String()
}

func (f *Failure) describe() string {
	var b strings.Builder
	line := func(label, text string) {
		if text != "" {
			fmt.Fprintf(&b, "  %-10s %s\n", label, strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", 13)))
		}
	}
	fmt.Fprintf(&b, "FAIL  %s: %s\n", f.Property, f.Message)
	line("target", f.Target)
	line("check", f.Check)
	if f.Input != nil {
		line("input", abridge(f.Input.String()))
	}
	if f.Got != nil {
		line("got", fmt.Sprint(*f.Got))
	}
	if f.Want != nil {
		line("want", abridge(fmt.Sprintf("%v, exactly %s", f.Want.Value, f.Want.Rational)))
		line("coupling", abridge(f.Want.describeCoupling()))
		line("potential", abridge(strings.Join(f.Want.Potential, ", ")))
	}
	line("stderr", f.Stderr)
	line("saved", f.File)
	fmt.Fprintf(&b, "  %-10s %s\n", "replay", f.Replay) // indenting would alter an argument that spans lines
	return b.String()
}

// longestLine is the most of an input that is printed, or put in a replay command.
const longestLine = 1500

func abridge(s string) string {
	if len(s) > longestLine {
		return s[:longestLine/5] + " ... (the JSON report has all of it)"
	}
	return s
}
