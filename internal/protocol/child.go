// Package protocol talks to numerical code in another process: one JSON object
// a line on the child's standard input, one reply a line on its standard output.
//
// The child is not trusted to behave. If it hangs, exits, floods its output or
// replies with nonsense, the call returns a [*Fault] that carries the end of its
// standard error, and the child is killed with every process that it started.
package protocol

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

const (
	// MaxReply is the longest reply accepted, in bytes.
	MaxReply = 128 << 20
	// grace is how long a child has to exit, and its pipes to drain, when it should.
	grace = time.Second
)

// A Fault is a breach of the protocol. The child is gone, and later calls return the same Fault.
type Fault struct {
	Problem string // what the child did, such as "exited with status 3 before replying"
	Stderr  string // the end of its standard error
}

func (f *Fault) Error() string {
	if f.Stderr == "" {
		return "the program " + f.Problem
	}
	return "the program " + f.Problem + "; its standard error ends:\n" + f.Stderr
}

// A Refusal is the reply {"error": ...}. The child can take further requests.
type Refusal struct{ Message string }

func (r *Refusal) Error() string { return r.Message }

// A Child is a running program that answers requests, one at a time.
// It is not safe for concurrent use.
type Child struct {
	stdin, stdout, stderr *os.File
	replies               *bufio.Reader
	log                   tail
	pid                   int
	kill                  func()   // ends the child's process group
	strays                []func() // each kills a descendant, which may have left that group
	exited, drained       chan struct{}
	silent                chan struct{}    // closed once a failed child's last output has had time to arrive
	state                 *os.ProcessState // set before exited is closed
	stopped               bool
	broken                error
}

// Start runs command, a program and its arguments, without a shell.
// The caller must Close the child.
func Start(command []string) (*Child, error) {
	if len(command) == 0 {
		return nil, errors.New("no command to run")
	}
	c := &Child{exited: make(chan struct{}), drained: make(chan struct{}), silent: make(chan struct{})}
	cmd := exec.Command(command[0], command[1:]...)
	if err := c.start(cmd); err != nil {
		c.closePipes()
		return nil, fmt.Errorf("cannot start %s: %w", command[0], err)
	}
	c.pid = cmd.Process.Pid
	c.replies = bufio.NewReaderSize(c.stdout, 1<<16)
	go func() {
		defer close(c.drained)
		_, _ = io.Copy(&c.log, c.stderr) // ends when the pipe is closed, from either side
	}()
	go func() {
		defer close(c.exited)
		_ = cmd.Wait() // the outcome is in ProcessState
		c.state = cmd.ProcessState
		c.kill() // descendants would hold the pipes open
		// One that is out of reach still may. After a launcher such as setsid, that one is the program.
		if !c.state.Success() {
			time.AfterFunc(5*grace, func() { close(c.silent) })
		}
	}()
	return c, nil
}

// start makes the pipes itself, because exec's own are closed by Wait, which
// would lose the last reply of a child that exits right after writing it.
func (c *Child) start(cmd *exec.Cmd) (err error) {
	var stdin, stdout, stderr *os.File
	defer func() { closeAll(stdin, stdout, stderr) }()
	if stdin, c.stdin, err = os.Pipe(); err != nil {
		return err
	}
	if c.stdout, stdout, err = os.Pipe(); err != nil {
		return err
	}
	if c.stderr, stderr, err = os.Pipe(); err != nil {
		return err
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, stderr
	c.kill, err = startGroup(cmd)
	return err
}

// Stderr returns the last few thousand bytes of the child's standard error so far.
// After Close, nothing is missing from its end.
func (c *Child) Stderr() string { return c.log.String() }

// Close ends the child's input, gives it a second to exit, and kills it and its
// descendants. It returns a [*Fault] if the child wrote more than its replies.
func (c *Child) Close() error {
	if c.stopped {
		return nil
	}
	c.noteStrays()
	closeAll(c.stdin)
	surplus := make(chan []byte, 1)
	go func() {
		line, _ := readLine(c.replies)
		surplus <- line
	}()
	select {
	case line := <-surplus:
		if len(line) > 0 {
			return c.fail("wrote more lines than it was sent requests: %s", excerpt(line))
		}
		await(c.exited)
	case <-time.After(grace):
	}
	c.stop()
	c.broken = errors.New("the program has been closed")
	return nil
}

// exchange sends one request and returns the reply's line. When ctx ends it kills
// the child; a deadline is the child's Fault, and a cancellation is not.
func (c *Child) exchange(ctx context.Context, request any) ([]byte, error) {
	if c.broken != nil {
		return nil, c.broken
	}
	message, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	type result struct {
		line []byte
		err  error
	}
	done := make(chan result, 1)
	written := make(chan struct{})
	go func() {
		defer close(written)
		_, _ = c.stdin.Write(append(message, '\n')) // a child that has gone is noticed by the reader
	}()
	go func() {
		line, err := readLine(c.replies)
		if err == nil {
			<-written
		}
		done <- result{line, err}
	}()

	began := time.Now()
	select {
	case <-c.silent:
		return nil, c.fail("ended (%v) before replying", c.state)
	case r := <-done:
		switch {
		case errors.Is(r.err, errTooLong):
			return nil, c.fail("flooded its output: over %d MiB without ending a reply", MaxReply>>20)
		case r.err != nil && await(c.exited):
			return nil, c.fail("ended (%v) before replying", c.state)
		case r.err != nil:
			return nil, c.fail("closed its output before replying")
		}
		return r.line, nil
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return nil, c.fail("did not reply within %v: it hangs, is too slow for the timeout, or does not flush its output after each line",
				time.Since(began).Round(100*time.Millisecond))
		}
		c.stop()
		c.broken = ctx.Err()
		return nil, c.broken
	}
}

// fail stops the child and records why.
func (c *Child) fail(format string, args ...any) error {
	c.stop()
	c.broken = &Fault{Problem: fmt.Sprintf(format, args...), Stderr: c.Stderr()}
	return c.broken
}

// noteStrays lists the child's descendants while it lives. Once it has ended they are no longer its own.
func (c *Child) noteStrays() {
	select {
	case <-c.exited:
	default:
		c.strays = append(c.strays, descendants(c.pid)...)
	}
}

func (c *Child) stop() {
	c.stopped = true
	c.noteStrays()
	c.kill()
	for _, kill := range c.strays {
		kill()
	}
	<-c.exited
	await(c.drained)
	c.closePipes()
}

func (c *Child) closePipes() { closeAll(c.stdin, c.stdout, c.stderr) }

// closeAll closes pipes that may be nil or closed already.
func closeAll(pipes ...*os.File) {
	for _, pipe := range pipes {
		_ = pipe.Close()
	}
}

// await reports whether event happens within the grace period.
func await(event <-chan struct{}) bool {
	select {
	case <-event:
		return true
	case <-time.After(grace):
		return false
	}
}

var errTooLong = errors.New("line too long")

// readLine returns the next line that is not blank, trimmed. The last line needs no newline.
func readLine(r *bufio.Reader) ([]byte, error) {
	var line []byte
	for read := 0; read <= MaxReply; {
		chunk, err := r.ReadSlice('\n')
		read += len(chunk)
		line = append(line, chunk...)
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if trimmed := bytes.TrimSpace(line); len(trimmed) > 0 {
			return trimmed, nil
		}
		if err != nil {
			return nil, err
		}
		line = line[:0]
	}
	return nil, errTooLong
}
