package measurement

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/mixbound/mixbound/internal/protocol"
	"github.com/mixbound/mixbound/numeric/mixing"
)

// Program is a user's sampler in another process, which speaks the guard's protocol.
type Program struct {
	Command []string
	// Timeout bounds the wait for one reply.
	Timeout time.Duration
}

// Measure measures the program, with one process for each worker, and then the
// built-in sampler with the same proposals.
func (p Program) Measure(ctx context.Context, o mixing.Options) (*Summary, error) {
	own := o
	idle := make(chan *protocol.Child, o.Workers)
	own.Kernel = func(ctx context.Context, states [][]float64, sigma float64, steps int, seed uint64) (_ [][]float64, err error) {
		var child *protocol.Child
		select {
		case child = <-idle:
		default:
			if child, err = protocol.Start(p.Command); err != nil {
				return nil, err
			}
		}
		defer func() { idle <- child }()
		ctx, cancel := context.WithTimeout(ctx, p.Timeout)
		defer cancel()
		states, err = child.Advance(ctx, protocol.KernelRequest{Target: o.Target.Name, Sigma: sigma, Steps: steps, Seed: seed, States: states})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", protocol.Quote(p.Command), err)
		}
		return states, nil
	}
	measured, err := mixing.Measure(ctx, own)
	close(idle)
	for child := range idle {
		err = cmp.Or(err, child.Close())
	}
	if err != nil {
		return nil, err
	}
	builtIn, err := mixing.Measure(ctx, o)
	if err != nil {
		return nil, fmt.Errorf("the built-in %s: %w", o.Sampler.Name, err)
	}
	s := Of(o, measured)
	s.Command, s.BuiltIn = protocol.Quote(p.Command), Of(o, builtIn)
	return s, nil
}
