//go:build latex

package report_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mixbound/mixbound/internal/report"
)

// pdflatex sets a run's tables and figures in one article, and returns the log.
func pdflatex(t *testing.T, run report.Run) []byte {
	t.Helper()
	dir, body := t.TempDir(), ""
	write := func(name string, content []byte) {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for path, content := range files(t, run) {
		command, ok := map[string]string{".tex": `\input`, ".pdf": `\noindent\includegraphics[width=\linewidth]`}[filepath.Ext(path)]
		if ok {
			write(filepath.Base(path), content)
			body += fmt.Sprintf("%s{%s}\n\n", command, filepath.Base(path))
		}
	}
	write("paper.tex", []byte(`\documentclass{article}\usepackage{amssymb,array,booktabs,longtable,graphicx}\begin{document}`+body+`\end{document}`))
	cmd := exec.CommandContext(t.Context(), "pdflatex", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "paper.tex")
	cmd.Dir = dir
	log, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	return log
}

func TestLaTeXTablesFitThePage(t *testing.T) {
	if log := pdflatex(t, sample()); bytes.Contains(log, []byte(`Overfull \hbox`)) {
		t.Errorf("%s", log)
	}
}

func TestLaTeXSetsEveryCharacter(t *testing.T) {
	run := runOf(`[1] * \undefined } $ % & # ^ _ ~ 𝔼 𝟙 π̂^α`)
	for first := rune(0); first < 0x2800; first += 16 {
		var cell strings.Builder
		for r := range rune(16) {
			fmt.Fprintf(&cell, "x%c ", first+r)
		}
		run.Tables[0].Rows = append(run.Tables[0].Rows, []string{cell.String()})
	}
	pdflatex(t, run)
}
