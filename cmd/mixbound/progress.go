package main

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// progress draws a bar on standard error, if that is a terminal. Its methods
// may be called from several goroutines.
type progress struct {
	mu    sync.Mutex
	bar   *progressbar.ProgressBar
	stage string
}

const progressResolution = 1000

func newProgress() *progress {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return &progress{}
	}
	return &progress{bar: progressbar.NewOptions(progressResolution,
		progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish(),
	)}
}

// update shows that done of total units of a stage's work are done. The total may grow.
func (p *progress) update(stage string, done, total int64) {
	if p.bar == nil || total <= 0 {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if stage != p.stage {
		p.stage = stage
		p.bar.Reset()
		p.bar.Describe(stage)
	}
	// A full bar would finish for good. A bar that cannot be drawn is no reason to stop.
	_ = p.bar.Set(min(int(progressResolution*float64(done)/float64(total)), progressResolution-1))
}

// close removes the bar.
func (p *progress) close() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}
