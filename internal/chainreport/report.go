// Package chainreport follows a chain file to stationarity, and presents what
// it finds as JSON, as text and as a figure.
package chainreport

import (
	"context"
	"fmt"
	"math/big"

	"github.com/mixbound/mixbound/internal/chainfile"
	"github.com/mixbound/mixbound/numeric/chain"
	"github.com/mixbound/mixbound/oracle"
)

// The limits on the length of a run.
const (
	maxSteps     = 1_000_000
	maxDistances = 20_000_000 // steps times states
)

// Options says how far to follow a chain, and in which arithmetic.
type Options struct {
	Steps int
	Eps   *big.Rat
	Exact bool
	// Progress, if not nil, is told of each finished step.
	Progress func(done, total int)
}

// Report holds a chain's distances to stationarity at steps 0 to Steps.
type Report struct {
	Exact      bool     `json:"exact"`
	States     int      `json:"states"`
	Labels     []string `json:"labels,omitempty"`
	Reversible bool     `json:"reversible"`
	Period     int      `json:"period"`
	// Stationary is the law on the states, and StationaryPoints on the points that they show.
	Stationary       Values `json:"stationary"`
	StationaryPoints Values `json:"stationary_points,omitzero"`
	// Average is a(n), and AverageState is A(n).
	Average      Values `json:"average"`
	AverageState Values `json:"average_state"`
	// FromState holds a curve for each starting state. FromPoint holds one for
	// each starting point, empty where its mass is 0, if states are seen through a map.
	FromState []Values `json:"from_state"`
	FromPoint []Values `json:"from_point,omitempty"`

	Eps      float64   `json:"eps"`
	BelowEps Crossings `json:"below_eps"`
}

// Crossings says when each curve of a report is below ε.
type Crossings struct {
	Average      Crossing   `json:"average"`
	AverageState Crossing   `json:"average_state"`
	FromState    []Crossing `json:"from_state"`
	FromPoint    []Crossing `json:"from_point,omitempty"`
}

// Crossing gives the first step at which a curve is below ε, and the step from
// which it stays there to the end of the run. Either is nil if there is none.
// They can differ for every curve but A.
type Crossing struct {
	First *int `json:"first"`
	Stays *int `json:"stays"`
}

// Run follows the chain in f.
func Run(ctx context.Context, f *chainfile.File, o Options) (*Report, error) {
	if limit := min(maxSteps, maxDistances/f.States()); o.Steps < 0 || o.Steps > limit {
		return nil, fmt.Errorf("--steps must be from 0 to %d for a chain of %d states, not %d", limit, f.States(), o.Steps)
	}
	r := &Report{Exact: o.Exact, States: f.States(), Labels: f.Labels, FromState: make([]Values, f.States())}
	if r.Eps, _ = o.Eps.Float64(); r.Eps < 1e-250 || r.Eps > 2 {
		return nil, fmt.Errorf("--eps must be from 1e-250 to 2, the greatest KR distance, not %g", r.Eps)
	}
	follow := r.followFloat
	if o.Exact {
		follow = r.followExact
	}
	if err := follow(ctx, f, o); err != nil {
		return nil, err
	}
	r.BelowEps = Crossings{Average: r.Average.crossing(o.Eps), AverageState: r.AverageState.crossing(o.Eps)}
	for _, curve := range r.FromState {
		r.BelowEps.FromState = append(r.BelowEps.FromState, curve.crossing(o.Eps))
	}
	for _, curve := range r.FromPoint {
		r.BelowEps.FromPoint = append(r.BelowEps.FromPoint, curve.crossing(o.Eps))
	}
	return r, nil
}

// unlessCancelled waits for build only as long as ctx lasts. Solving for the
// stationary law of a large chain takes seconds, and cannot be stopped.
func unlessCancelled[T any](ctx context.Context, build func() (*T, error)) (*T, error) {
	var built *T
	done := make(chan error, 1)
	go func() {
		var err error
		built, err = build()
		done <- err
	}()
	select {
	case err := <-done:
		return built, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (r *Report) followExact(ctx context.Context, f *chainfile.File, o Options) error {
	p, err := unlessCancelled(ctx, func() (*oracle.Process, error) { return f.Exact(o.Steps) })
	if err != nil {
		return err
	}
	describe(r, f, p.Chain(), p.Space().Len(), p.Stationary)
	everyStep := func(yield func(int) bool) {
		for n := 0; yield(n); {
			n++
		}
	}
	for d, err := range p.Walk(ctx, everyStep) {
		if err != nil || record(r, o, d.Average, d.AverageState, d.FromState, d.FromPoint) {
			return err
		}
	}
	return nil
}

func (r *Report) followFloat(ctx context.Context, f *chainfile.File, o Options) error {
	p, err := unlessCancelled(ctx, func() (*chain.Process, error) { return f.Float(ctx) })
	if err != nil {
		return err
	}
	describe(r, f, p.Chain(), p.Space().Len(), p.Stationary)
	for d, err := range p.Walk(ctx) {
		if err != nil || record(r, o, d.Average, d.AverageState, d.FromState, d.FromPoint) {
			return err
		}
	}
	return nil
}

// markovChain is what the exact and the float64 chains have in common.
type markovChain[T scalar] interface {
	Stationary(state int) T
	Reversible() bool
	Period() int
}

func describe[T scalar](r *Report, f *chainfile.File, c markovChain[T], points int, law func(point int) T) {
	r.Reversible, r.Period = c.Reversible(), c.Period()
	for z := range r.States {
		push(&r.Stationary, c.Stationary(z))
	}
	if f.Observe == nil {
		return
	}
	r.FromPoint = make([]Values, points)
	for x := range points {
		push(&r.StationaryPoints, law(x))
	}
}

// record adds one step to the curves, and reports whether it was the last.
func record[T scalar](r *Report, o Options, average, averageState T, fromState, fromPoint []T) bool {
	push(&r.Average, average)
	push(&r.AverageState, averageState)
	for z := range r.FromState {
		push(&r.FromState[z], fromState[z])
	}
	for x := range r.FromPoint {
		push(&r.FromPoint[x], fromPoint[x])
	}
	if o.Progress != nil {
		o.Progress(r.Average.Len(), o.Steps+1)
	}
	return r.Average.Len() > o.Steps
}
