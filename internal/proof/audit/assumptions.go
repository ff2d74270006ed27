package audit

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// assumptions returns the axioms of each statement, all of them permitted.
func (w workspace) assumptions(ctx context.Context) (map[string][]string, error) {
	permitted, err := permittedAxioms(w.sources)
	if err != nil {
		return nil, err
	}
	names, err := statementNames(w.sources)
	if err != nil {
		return nil, err
	}
	if err := w.printAssumptions(ctx, names); err != nil {
		return nil, err
	}
	axioms := map[string][]string{}
	var problems []error
	for i, name := range names {
		printed, err := os.ReadFile(filepath.Join(w.dir, fmt.Sprintf("assumptions%d.out", i)))
		if err != nil {
			return nil, err
		}
		if axioms[name], err = readAssumptions(string(printed)); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		for _, axiom := range axioms[name] {
			if !slices.Contains(permitted, axiom) {
				problems = append(problems, fmt.Errorf("%s rests on an assumption that is not in axioms.txt: %s", name, axiom))
			}
		}
	}
	return axioms, errors.Join(problems...)
}

func permittedAxioms(sources fs.FS) ([]string, error) {
	list, err := fs.ReadFile(sources, "axioms.txt")
	var names []string
	for line := range strings.Lines(string(list)) {
		line, _, _ = strings.Cut(line, "#")
		names = append(names, strings.Fields(line)...)
	}
	return names, err
}

func statementNames(sources fs.FS) ([]string, error) {
	declarations, err := Declarations(sources, StatementsFile)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, d := range declarations {
		if d.Statement {
			names = append(names, d.Name)
		}
	}
	if len(names) == 0 {
		return nil, errors.New("no statement in " + StatementsFile)
	}
	return names, nil
}

// printAssumptions has Coq write the assumptions of names[i] to assumptions<i>.out.
// Each query walks a whole proof, so they are dealt among several processes.
// Nothing is imported, which keeps the axioms' names qualified.
func (w workspace) printAssumptions(ctx context.Context, names []string) error {
	const maxProcesses = 4 // each one loads all the libraries
	processes := min(runtime.GOMAXPROCS(0), maxProcesses, len(names))
	group, ctx := errgroup.WithContext(ctx)
	for p := range processes {
		var script strings.Builder
		fmt.Fprintf(&script, "Require %s.Statements.\n", root)
		for i := p; i < len(names); i += processes {
			fmt.Fprintf(&script, "Redirect \"assumptions%d\" Print Assumptions %s.Statements.%s.\n", i, root, names[i])
		}
		group.Go(func() error {
			file := fmt.Sprintf("query%d.v", p)
			if err := os.WriteFile(filepath.Join(w.dir, file), []byte(script.String()), 0o644); err != nil {
				return err
			}
			_, err := w.run(ctx, "coqc", "-q", "-noglob", "-w", "none", "-Q", ".", root, file)
			return err
		})
	}
	return group.Wait()
}

// readAssumptions parses the output of Print Assumptions. An entry starts in
// the first column, and is either "name : type" or a sentence such as "f is
// assumed to be guarded.". A sentence is kept whole, so no list can permit it.
func readAssumptions(printed string) ([]string, error) {
	heading, body, _ := strings.Cut(strings.TrimSpace(printed), "\n")
	if heading == "Closed under the global context" && body == "" {
		return []string{}, nil
	}
	if heading != "Axioms:" || body == "" {
		return nil, fmt.Errorf("unexpected output from Print Assumptions:\n%s", printed)
	}
	var names []string
	for entry := range strings.Lines(strings.ReplaceAll(body, "\n ", " ")) {
		name, _, _ := strings.Cut(strings.Join(strings.Fields(entry), " "), " : ")
		names = append(names, name)
	}
	slices.Sort(names)
	return names, nil
}
