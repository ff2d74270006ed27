package sampler

import (
	"errors"
	"fmt"
	"math"
	"unsafe"

	"github.com/mixbound/mixbound/internal/vec"
)

// Config describes a block of chains.
type Config struct {
	Target Target
	Dim    int
	Sigma  float64 // the proposal's standard deviation in each coordinate
	Watch  int     // how many coordinates Watched returns
	Seed   Seed
	// Tamper, if not nil, edits the chains' log acceptance ratios before each
	// decision. It plants faults for negative controls.
	Tamper func(logRatio []float64)
}

// Chains is a block of independent chains that advance in step. Its methods do
// not allocate, and are not safe for concurrent use.
type Chains interface {
	// Width returns the number of chains. It depends on the Config, never on the CPU.
	Width() int
	// Restart gives every chain a fresh start, drawn exactly from the target
	// unless that is [Target.Cold]. Call it before first use.
	Restart()
	// Advance takes steps in every chain, and returns how many proposals were
	// accepted in all.
	Advance(steps int) (accepted int64)
	// Watched returns Watch rows of Width values: coordinate i of chain c is at
	// [i*Width+c]. They must not be modified, and are valid until the next call.
	Watched() []float64
}

// Start returns chains that simulate every coordinate. They have the method
// [Block.Set], and are a [Block] unless the state is not a vector of reals.
func (s Sampler) Start(c Config) (Chains, error) {
	if s.own == nil {
		return s.Direct(c)
	}
	if err := s.checkDirect(c); err != nil {
		return nil, err
	}
	return s.own(c), nil
}

// Width returns the [Chains.Width] of [Sampler.Start] or of [Sampler.Reduced],
// without building the chains.
func (s Sampler) Width(c Config, reduced bool) int {
	switch {
	case reduced:
		return reducedWidth
	case s.own != nil || c.Target.shape != nil || c.Dim > maxLaneDim:
		return 1
	}
	return vec.Lanes
}

// StepCost returns the number of coordinates that one step of one chain
// updates, in [Sampler.Start] or in [Sampler.Reduced].
func (s Sampler) StepCost(c Config, reduced bool) int {
	switch {
	case reduced:
		return 2 * len(c.Target.groupsIn(c.Dim))
	case s.touches != nil:
		return s.touches(c.Sigma, c.Dim)
	case s.Gradients != nil:
		return c.Dim * s.Gradients(c.Sigma)
	}
	return c.Dim
}

// check returns an error unless the sampler can run the configuration.
func (s Sampler) check(c Config) error {
	switch {
	case s.propose == nil && s.own == nil:
		return errors.New("the sampler is not one of those listed")
	case c.Target.newFactor == nil && !c.Target.special:
		return errors.New("the target is not one of those listed")
	case c.Dim < 1:
		return fmt.Errorf("the dimension must be at least 1, not %d", c.Dim)
	case !(c.Sigma > 0) || math.IsInf(c.Sigma, 0):
		return fmt.Errorf("the proposal's standard deviation must be positive and finite, not %g", c.Sigma)
	case c.Watch < 0:
		return fmt.Errorf("cannot watch %d coordinates", c.Watch)
	}
	return s.Suits(c.Target)
}

func (s Sampler) checkDirect(c Config) error {
	switch err := s.check(c); {
	case err != nil:
		return err
	case c.Dim > MaxDirectDim:
		return fmt.Errorf("cannot simulate %d coordinates directly: the limit is %d", c.Dim, MaxDirectDim)
	case c.Watch > c.Dim:
		return fmt.Errorf("cannot watch %d coordinates of %d", c.Watch, c.Dim)
	}
	return nil
}

// A judge makes the Metropolis decisions of a block.
type judge struct {
	logRatio []float64 // for each chain, set by the caller
	mask     []uint64  // for each chain, whether it accepted

	stream *vec.Stream
	tamper func([]float64)
	// Exponentials are drawn for many steps at a time.
	exponentials, unused []float64
}

func newJudge(width int, stream *vec.Stream, tamper func([]float64)) judge {
	return judge{
		logRatio:     aligned(width),
		mask:         make([]uint64, width),
		stream:       stream,
		tamper:       tamper,
		exponentials: aligned(256),
	}
}

// decide accepts each proposal with probability min(1, exp(logRatio)), and
// returns the number accepted. NaN rejects.
func (j *judge) decide() int {
	if j.tamper != nil {
		j.tamper(j.logRatio)
	}
	if len(j.unused) < len(j.logRatio) {
		j.stream.Exponentials(j.exponentials)
		j.unused = j.exponentials
	}
	accepted := vec.Accept(j.mask, j.logRatio, j.unused)
	j.unused = j.unused[len(j.logRatio):]
	return accepted
}

// aligned returns n zeros that start on a cache line, so that no vector load or
// store straddles two. It affects speed alone.
func aligned(n int) []float64 {
	const line, size = 64, 8
	x := make([]float64, n+line/size)
	skip := int(-uintptr(unsafe.Pointer(&x[0])) % line / size)
	return x[skip : skip+n : skip+n]
}
