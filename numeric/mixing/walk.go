package mixing

import (
	"context"

	"github.com/mixbound/mixbound/numeric/sampler"
)

// updatesPerReport is the work between two looks at the context: a few milliseconds.
const updatesPerReport = 1 << 22

// walk is one batch under way. It advances the chains, and keeps the totals.
type walk struct {
	Experiment
	ctx      context.Context
	chains   sampler.Chains
	progress func(updates int64)
	counts   Counts
	reported int64
	now      int // steps since the chains started
}

// blocks returns the number of blocks that hold n chains.
func (w *walk) blocks(n int) int { return ceilDiv(n, w.chains.Width()) }

func ceilDiv(n, by int) int { return (n + by - 1) / by }

// restart draws fresh stationary starts.
func (w *walk) restart() {
	w.chains.Restart()
	w.now = 0
}

// advanceTo runs the chains up to a step, and returns their cells there in dst.
func (w *walk) advanceTo(step int, dst []int32) ([]int32, error) {
	width := int64(w.chains.Width())
	perStep := width * int64(w.StepCost)
	for w.now < step {
		n := min(int64(step-w.now), updatesPerReport/perStep+1)
		w.counts.Accepted += w.chains.Advance(int(n))
		w.counts.Proposed += n * width
		w.counts.Updates += n * perStep
		w.now += int(n)
		if w.counts.Updates-w.reported >= updatesPerReport {
			w.report()
			if err := w.ctx.Err(); err != nil {
				return nil, err
			}
		}
	}
	return w.Grid.locate(dst, w.chains.Watched()), nil
}

func (w *walk) report() {
	if w.progress != nil {
		w.progress(w.counts.Updates - w.reported)
	}
	w.reported = w.counts.Updates
}
