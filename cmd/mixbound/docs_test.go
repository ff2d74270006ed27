package main

// These tests try every command that the Markdown files and the help show.
//
// A cheap command is run, and must print what the page says it prints. A dear
// one is rehearsed: it is started with its context already cancelled, so that
// it checks its flags, values and arguments, and stops where its work would
// begin. Redirections are not carried out, and no other program is run.

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

var dearCommands = []string{"reproduce", "measure", "check", "guard distance", "guard kernel"}

// smallRun stands in for a reproduction, so that later commands have its directory.
const smallRun = "reproduce --profile quick --only control-mala-accept "

func rehearse(t *testing.T, args ...string) error {
	args = slices.Clone(args)
	if dash := slices.Index(args, "--"); dash >= 0 && dash+1 < len(args) {
		args[dash+1] = "exact-draws"
	}
	if args[0] == "reproduce" {
		args = append(args, "--out", t.TempDir())
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := execute(ctx, "", args...); !errors.Is(err, context.Canceled) {
		return err
	}
	return nil
}

// givenFiles returns a directory with what the pages take for granted.
func givenFiles(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	files, err := txtar.ParseFile(filepath.Join(checkout, "cmd/mixbound/testdata/given.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	err = errors.Join(txtar.Write(files, dir), os.CopyFS(filepath.Join(dir, "fixtures/chains"), os.DirFS(filepath.Join(checkout, "fixtures/chains"))))
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
	for _, line := range []string{
		smallRun + "--out results", smallRun + "--out results-quick", smallRun + "--shard 0/1 --out shards/0",
		"distance --certificate certificate.json a.csv b.csv",
	} {
		if _, err := execute(t.Context(), "", strings.Fields(line)...); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// A reader tries a page's commands in order, in the working directory.
type reader struct {
	t        *testing.T
	echoed   string // the standard input of the next command
	output   string
	ran      bool // whether output is that of the last command
	problems []error
}

var (
	makeTarget   = regexp.MustCompile(`^[a-z][a-z-]*$`)
	prompt       = regexp.MustCompile(`(?m)^\$ `)
	namesProgram = regexp.MustCompile(`(?m)(^|[\s(/])(mixbound|make)( |$)`)
)

func (p page) try(t *testing.T, given string) error {
	t.Chdir(t.TempDir())
	r := reader{t: t, problems: []error{os.CopyFS(".", os.DirFS(given))}}
	for _, script := range p.scripts {
		if !prompt.MatchString(script) {
			r.script(script)
			continue
		}
		for _, exchange := range prompt.Split(script, -1)[1:] {
			line, shown, _ := strings.Cut(exchange, "\n")
			if name, ok := strings.CutPrefix(line, "cat "); ok {
				r.note(line, os.WriteFile(filepath.Base(name), []byte(shown), 0o600))
			} else if r.script(line); r.ran && shown != "" {
				if diff := cmp.Diff(strings.TrimSpace(shown), strings.TrimSpace(r.output)); diff != "" {
					r.note(line, fmt.Errorf("the output differs (-shown +real):\n%s", diff))
				}
			}
		}
	}
	for _, mention := range p.mentions {
		r.note(mention, checkNames(strings.Fields(mention)))
	}
	return errors.Join(r.problems...)
}

func (r *reader) note(line string, err error) {
	if err != nil {
		r.problems = append(r.problems, fmt.Errorf("%s: %w", line, err))
	}
}

func (r *reader) script(script string) {
	r.ran = false
	if !namesProgram.MatchString(script) {
		return
	}
	if strings.Contains(script, " [-") { // a synopsis
		for line := range strings.Lines(script) {
			r.note(line, checkNames(strings.Fields(line)))
		}
		return
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if r.note(script, err); err != nil {
		return
	}
	dir, _ := os.Getwd()
	shell := &expand.Config{Env: expand.ListEnviron("PWD=" + dir), ReadDir2: os.ReadDir}
	syntax.Walk(file, func(n syntax.Node) bool {
		call, ok := n.(*syntax.CallExpr)
		if !ok || len(call.Args) == 0 || !slices.Contains([]string{"mixbound", "make", "echo", "go"}, path.Base(call.Args[0].Lit())) {
			return true
		}
		words, err := expand.Fields(shell, call.Args...)
		if err == nil {
			err = r.command(words)
		}
		r.note(script[call.Pos().Offset():call.End().Offset()], err)
		return false
	})
}

func (r *reader) command(words []string) (err error) {
	if words[0] == "echo" {
		r.echoed = strings.Join(words[1:], " ") + "\n"
		return nil
	}
	if words = withoutGoRun(words); path.Base(words[0]) != "mixbound" {
		return checkNames(words)
	}
	args := words[1:]
	cmd, flags, err := rootCommand().Find(args)
	if err != nil {
		return err
	}
	if !slices.Contains(dearCommands, strings.TrimPrefix(cmd.CommandPath(), "mixbound ")) {
		r.output, err = execute(r.t.Context(), r.echoed, args...)
		r.ran, r.echoed = true, ""
		return err
	}
	if err := rehearse(r.t, args...); err != nil || cmd.Name() != "reproduce" {
		return err
	}
	if err := cmd.ParseFlags(flags); err != nil || cmd.Flag("shard").Changed {
		return err
	}
	if out := cmd.Flag("out").Value.String(); filepath.IsLocal(out) {
		_, err = execute(r.t.Context(), "", strings.Fields(smallRun+"--out "+out)...)
	}
	return err
}

func withoutGoRun(words []string) []string {
	if len(words) > 2 && slices.Equal(words[:3], []string{"go", "run", "./cmd/mixbound"}) {
		return words[2:]
	}
	return words
}

// checkNames requires the subcommands, flags and make targets of a command to
// exist. The command may be incomplete, or have placeholders in capitals.
func checkNames(words []string) error {
	switch words = withoutGoRun(words); {
	case len(words) < 2:
		return nil
	case words[0] == "make":
		return checkTargets(words[1:])
	case path.Base(words[0]) != "mixbound":
		return nil
	}
	if dash := slices.Index(words, "--"); dash >= 0 {
		words = words[:dash]
	}
	root := rootCommand()
	root.InitDefaultHelpCmd()
	root.InitDefaultVersionFlag()
	cmd, rest, err := root.Find(words[1:])
	if err != nil && words[1] != strings.ToUpper(words[1]) {
		return err
	}
	cmd.InitDefaultHelpFlag()
	for _, word := range rest {
		if name, ok := strings.CutPrefix(strings.Trim(word, "[]"), "--"); ok {
			if name, _, _ = strings.Cut(name, "="); cmd.Flag(name) == nil {
				return fmt.Errorf("%s has no flag --%s", cmd.CommandPath(), name)
			}
		} else if cmd != root && cmd.HasSubCommands() && word != strings.ToUpper(word) {
			return fmt.Errorf("%s has no command %s", cmd.CommandPath(), word)
		}
	}
	return nil
}

func checkTargets(words []string) error {
	dir := checkout
	if len(words) > 1 && words[0] == "-C" {
		dir, words = filepath.Join(dir, words[1]), words[2:]
	}
	makefile, err := os.ReadFile(filepath.Join(dir, "Makefile"))
	if err != nil {
		return err
	}
	for _, word := range words {
		if makeTarget.MatchString(word) && !strings.Contains("\n"+string(makefile), "\n"+word+":") {
			return fmt.Errorf("the Makefile has no target %s", word)
		}
	}
	return nil
}

// helpPages returns the example of a command, and of each below it.
func helpPages(t *testing.T, cmd *cobra.Command) []page {
	if !strings.Contains(cmd.Example, cmd.CommandPath()+" ") {
		t.Errorf("the help of %s has no example of it", cmd.CommandPath())
	}
	pages := []page{{name: cmd.CommandPath(), scripts: []string{cmd.Example}}}
	for _, sub := range cmd.Commands() {
		pages = append(pages, helpPages(t, sub)...)
	}
	return pages
}

func TestTheCommandsShownWork(t *testing.T) {
	given := givenFiles(t)
	for _, p := range append(markdownPages(t), helpPages(t, rootCommand())...) {
		t.Run(p.name, func(t *testing.T) {
			if err := p.try(t, given); err != nil {
				t.Error(err)
			}
		})
	}

	for markdown, want := range map[string]string{
		"    mixbound reproduse":                                                 "unknown command",
		"    bin/mixbound reproduce --profil quick":                              "unknown flag",
		"    go run ./cmd/mixbound reproduce --profile huge":                     "unknown profile",
		"    mixbound reproduce --only poling":                                   "poling",
		"    mixbound reproduce --profile quick --shard 3/3":                     "I from 0",
		"    mixbound check --only pooling":                                      "pooling",
		"    mixbound measure --sampler flip --target normal":                    "flip",
		"    mixbound measure --dim 1e13":                                        "dimension",
		"    mixbound measure --log-density 'sqr(x)'":                            "sqr",
		"    mixbound measure --dim 1 -- python3 mine.py":                        "dimension",
		"    mixbound guard distance --kind tv -- python3 mine.py":               `"tv"`,
		"    mixbound guard kernel --sampler hmc -- python3 mine.py":             `"hmc"`,
		"    mixbound guard kernel --sampler rwm --target t5 -- python3 mine.py": `"t5"`,
		"    mixbound guard kernel [--targets T] -- COMMAND":                     "no flag --targets",
		"    true && mixbound chain fixtures/chains/gone.json --steps 1":         "gone.json",
		"    $ cat z\n    1\n    $ echo 0 | mixbound distance z -\n    KR 7":     "output differs",
		"```sh\nmake build reproduse PROFILE=quick\n```":                         "no target reproduse",
		"Run `make proof`.":                 "no target proof",
		"Run `mixbound verify --re-run`.":   "no flag --re-run",
		"Run `mixbound guard sampler` too.": "no command sampler",
	} {
		t.Run("planted", func(t *testing.T) {
			if err := parsePage("planted.md", markdown).try(t, given); err == nil || !strings.Contains(strings.SplitN(err.Error(), ": ", 2)[1], want) {
				t.Errorf("%s gives %v, want %s", markdown, err, want)
			}
		})
	}
}
