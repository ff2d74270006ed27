package audit

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// recheck runs coqchk on every compiled file of the development. The libraries
// are loaded but not checked again.
func (w workspace) recheck(ctx context.Context) error {
	files, err := fs.Glob(w.sources, "*.v")
	if err != nil {
		return err
	}
	args := []string{"-silent", "--output-context", "-Q", ".", root}
	for _, file := range files {
		args = append(args, "-norec", root+"."+strings.TrimSuffix(file, ".v"))
	}
	out, err := w.run(ctx, "coqchk", args...)
	if err != nil {
		return err
	}
	return ownAssumptions(out)
}

// ownAssumptions reads coqchk's context summary, which lists under headings the
// axioms and the definitions that escaped a check. None may be the development's.
func ownAssumptions(summary string) error {
	if !strings.Contains(summary, "* Theory: Set is predicative") || !strings.Contains(summary, "* Axioms:") {
		return fmt.Errorf("coqchk: unexpected summary:\n%s", summary)
	}
	var problems []error
	heading := ""
	for line := range strings.Lines(summary) {
		line = strings.TrimSpace(line)
		if title, ok := strings.CutPrefix(line, "* "); ok {
			heading, line, _ = strings.Cut(title, ":")
			line = strings.TrimSpace(line)
		}
		if strings.HasPrefix(line, root+".") {
			problems = append(problems, fmt.Errorf("coqchk lists %s under %q", line, heading))
		}
	}
	return errors.Join(problems...)
}
