package proof

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/mixbound/mixbound/internal/proof/audit"
)

// coqText holds the declarations of the Coq sources by name. A name in
// Statements.v hides the same name elsewhere, as it does for Coq in that file.
type coqText map[string][]audit.Declaration

func readText(sources fs.FS) (coqText, error) {
	files, err := fs.Glob(sources, "*.v")
	if err != nil {
		return nil, err
	}
	text := coqText{}
	for _, file := range files {
		declarations, err := audit.Declarations(sources, file)
		if err != nil {
			return nil, err
		}
		for _, d := range declarations {
			text[d.Name] = append(text[d.Name], d)
		}
	}
	return text, nil
}

func (t coqText) find(name string) (audit.Declaration, error) {
	found := t[name]
	for _, d := range found {
		if d.File == audit.StatementsFile {
			return d, nil
		}
	}
	if len(found) != 1 {
		return audit.Declaration{}, fmt.Errorf("the Coq sources declare %s %d times, and not in %s", name, len(found), audit.StatementsFile)
	}
	return found[0], nil
}

// quote returns the named declarations, each under a comment that gives its place.
func (t coqText) quote(names []string) (string, error) {
	quotations := make([]string, len(names))
	for i, name := range names {
		d, err := t.find(name)
		if err != nil {
			return "", err
		}
		quotations[i] = fmt.Sprintf("(* %s *)\n%s", place(d), d.Text)
	}
	return strings.Join(quotations, "\n\n"), nil
}

func place(d audit.Declaration) string { return fmt.Sprintf("proofs/%s:%d", d.File, d.Line) }
