package checks

import (
	"context"
	"fmt"
	"math/big"
	"strings"

	"github.com/mixbound/mixbound/oracle"
)

// trial is one case under way: what it is made of, and what it has shown.
type trial struct {
	recipe
	ctx     context.Context
	subject Subject

	nonTrivial bool
	violation  string  // the first requirement that was not met
	givens     []given // put into words only if the case is reported
}

type given struct {
	name  string
	value any
}

// abort carries an error out of a trial.
type abort struct{ error }

// must abandons the trial on an error. An error is never a counterexample.
func must[T any](value T, err error) T {
	if err != nil {
		panic(abort{err})
	}
	return value
}

func (t *trial) run(check func(*trial)) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case abort:
			err = r.error
		default:
			panic(r)
		}
	}()
	check(t)
	return nil
}

// let names a part of the case, for the description of a failure.
func let[T any](t *trial, name string, value T) T {
	t.givens = append(t.givens, given{name, value})
	return value
}

// require records a violation unless holds. Rationals among args are for %s.
func (t *trial) require(holds bool, format string, args ...any) {
	if holds || t.violation != "" {
		return
	}
	words := vector(len(args), func(i int) any {
		if x, ok := args[i].(*big.Rat); ok {
			return x.RatString()
		}
		return args[i]
	})
	t.violation = fmt.Sprintf(format, words...)
}

func (t *trial) kr(mu oracle.Measure) *big.Rat     { return must(t.subject.KR(mu)) }
func (t *trial) tv(mu oracle.Measure) *big.Rat     { return must(t.subject.TV(mu)) }
func (t *trial) w1(mu, nu oracle.Measure) *big.Rat { return must(t.subject.W1(mu, nu)) }

func (t *trial) at(p *oracle.Process, steps ...int) []oracle.Distances {
	return must(t.subject.Curves(t.ctx, p, steps...))
}

// upTo returns the distances at steps 0 to last.
func (t *trial) upTo(p *oracle.Process, last int) []oracle.Distances {
	return t.at(p, vector(last+1, func(n int) int { return n })...)
}

// describe writes the givens out, one to a line.
func (t *trial) describe() string {
	var lines []string
	var write func(name string, value any)
	write = func(name string, value any) {
		switch v := value.(type) {
		case *big.Rat:
			write(name, v.RatString())
		case []*big.Rat:
			write(name, list(v))
		case [][]*big.Rat:
			write(name, "["+strings.Join(vector(len(v), func(i int) string { return list(v[i]) }), ", ")+"]")
		case *oracle.Space:
			write(name, matrix(v.Len(), v.Distance))
		case oracle.Measure:
			write(name, masses(v))
		case *oracle.Process:
			states := v.Chain().Len()
			write("metric", v.Space())
			write(name, matrix(states, v.Chain().Transition))
			write("stationary", vector(states, v.Chain().Stationary))
			if states != v.Space().Len() {
				write("observe", vector(states, func(z int) *big.Rat { return whole(v.Point(z)) }))
			}
		default:
			lines = append(lines, fmt.Sprintf("%s = %v", name, v))
		}
	}
	for _, g := range t.givens {
		write(g.name, g.value)
	}
	return strings.Join(lines, "\n")
}

func list(xs []*big.Rat) string {
	return "[" + strings.Join(vector(len(xs), func(i int) string { return xs[i].RatString() }), ", ") + "]"
}

func masses(mu oracle.Measure) []*big.Rat { return vector(mu.Space().Len(), mu.Mass) }

// movedTo returns the same masses on another space.
func movedTo(s *oracle.Space, mu oracle.Measure) oracle.Measure {
	return must(oracle.NewMeasure(s, masses(mu)))
}
