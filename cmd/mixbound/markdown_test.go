package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// checkout is the root of the module. Tests change directory, so it is absolute.
var checkout, _ = filepath.Abs("../..")

// A page is what a Markdown file, or a command's help, shows.
type page struct {
	name     string   // a file's path from the checkout
	scripts  []string // blocks of shell commands; those with prompts show the output too
	mentions []string // code within sentences and tables
	links    []string
	anchors  []string
}

var notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

func parsePage(name, markdown string) page {
	p, source := page{name: name}, []byte(markdown)
	plain := func(n ast.Node) (s string) {
		_ = ast.Walk(n, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
			if t, ok := n.(*ast.Text); ok && entering {
				s += string(t.Value(source))
			}
			return ast.WalkContinue, nil
		})
		return s
	}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := n.(type) {
		case *ast.CodeBlock:
			p.scripts = append(p.scripts, string(n.Lines().Value(source)))
		case *ast.FencedCodeBlock:
			if slices.Contains([]string{"", "sh", "bash", "shell", "console"}, string(n.Language(source))) {
				p.scripts = append(p.scripts, string(n.Lines().Value(source)))
			}
		case *ast.CodeSpan:
			p.mentions = append(p.mentions, plain(n))
		case *ast.Link:
			p.links = append(p.links, string(n.Destination))
		case *ast.Image:
			p.links = append(p.links, string(n.Destination))
		case *ast.Heading: // as GitHub names it
			p.anchors = append(p.anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(plain(n)), ""), " ", "-"))
		}
		return ast.WalkContinue, nil
	})
	return p
}

func readPage(name string) (page, error) {
	markdown, err := os.ReadFile(filepath.Join(checkout, name))
	return parsePage(name, string(markdown)), err
}

// markdownPages returns the project's own Markdown files.
func markdownPages(t *testing.T) (pages []page) {
	t.Helper()
	for _, pattern := range []string{"*.md", "docs/*.md", "proofs/*.md", "fixtures/*/*.md"} {
		names, _ := fs.Glob(os.DirFS(checkout), pattern) // the patterns are valid
		for _, name := range names {
			p, err := readPage(name)
			if err != nil {
				t.Fatal(err)
			}
			pages = append(pages, p)
		}
	}
	if len(pages) == 0 {
		t.Fatalf("no Markdown in %s", checkout)
	}
	return pages
}
