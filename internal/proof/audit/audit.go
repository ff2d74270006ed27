// Package audit builds the Coq development and finds out what it rests on.
//
// Neither coqc nor coqchk fails on an admitted proof, a new axiom or a disabled
// guard check: both only report them, when asked. So an audit has three parts.
// It compiles every source in an empty directory. It re-checks every compiled
// file with coqchk, and refuses any assumption that the development itself
// adds, used or not. And it compares Print Assumptions of each statement in
// Statements.v with the list in axioms.txt.
package audit

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"
)

// root is the logical path of the development, as in its Makefile.
const root = "Mixbound"

// ErrNoCoq means that the audit could not start, which says nothing about the proofs.
var ErrNoCoq = errors.New("checking the proofs needs Coq 8.16 and its libraries; on Debian 12, run: " +
	"sudo apt-get install --no-install-recommends make coq libcoq-mathcomp-analysis libcoq-coquelicot")

// Run audits sources in a temporary directory, naming each stage on progress.
// It returns a record only if every statement is proved from permitted axioms.
func Run(ctx context.Context, sources fs.FS, progress io.Writer) (Record, error) {
	dir, err := os.MkdirTemp("", "mixbound-proofs-")
	if err != nil {
		return Record{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	w := workspace{dir: dir, sources: sources}
	record, err := w.toolchain(ctx)
	if err != nil {
		return Record{}, err
	}
	if record.Hash, err = Hash(sources); err != nil {
		return Record{}, err
	}
	if err := os.CopyFS(dir, sources); err != nil {
		return Record{}, err
	}

	fmt.Fprintln(progress, "Compiling the Coq sources")
	if _, err := w.run(ctx, "make", "--silent", fmt.Sprint("--jobs=", runtime.GOMAXPROCS(0)), "objects"); err != nil {
		return Record{}, err
	}

	fmt.Fprintln(progress, "Running coqchk and Print Assumptions")
	var checks sync.WaitGroup
	var kernelErr, axiomsErr error
	checks.Go(func() { kernelErr = w.recheck(ctx) })
	checks.Go(func() { record.Statements, axiomsErr = w.assumptions(ctx) })
	checks.Wait()
	if err := errors.Join(axiomsErr, kernelErr); err != nil {
		return Record{}, err
	}
	return record, nil
}

// workspace is a directory with a copy of the sources.
type workspace struct {
	dir     string
	sources fs.FS
}

// run returns all that a command prints. If it fails, the error holds that text.
func (w workspace) run(ctx context.Context, name string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir = w.dir
	// Flags of a calling make, such as --ignore-errors, must not reach the build.
	cmd.Env = append(os.Environ(), "MAKEFLAGS=")
	cmd.WaitDelay = time.Second
	out, err := cmd.CombinedOutput()
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", name, err, strings.TrimSpace(string(out)))
	}
	return strings.TrimSpace(string(out)), nil
}
