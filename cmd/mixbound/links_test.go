package main

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// follow returns an error unless a link within the checkout leads somewhere.
func (p page) follow(link string) error {
	u, err := url.Parse(link)
	if err != nil || u.IsAbs() {
		return err
	}
	if u.Path != "" {
		name := filepath.Join(filepath.Dir(p.name), u.Path)
		if _, err := os.Stat(filepath.Join(checkout, name)); err != nil || u.Fragment == "" {
			return err
		}
		if p, err = readPage(name); err != nil {
			return err
		}
	}
	if !slices.Contains(p.anchors, u.Fragment) {
		return fmt.Errorf("%s has no heading #%s", p.name, u.Fragment)
	}
	return nil
}

func TestLinksResolve(t *testing.T) {
	for _, p := range markdownPages(t) {
		for _, link := range p.links {
			if err := p.follow(link); err != nil {
				t.Errorf("%s: %s: %v", p.name, link, err)
			}
		}
	}
}

// sourcePath matches a path in the checkout that has no placeholder.
var sourcePath = regexp.MustCompile(`^(checks|cmd|docs|fixtures|internal|numeric|oracle|proofs)(/\w[a-z_-]*[A-Za-z]?[a-z]*)*/?(\.\w+)?$`)

func TestThePathsNamedExist(t *testing.T) {
	named := 0
	for _, p := range markdownPages(t) {
		for _, mention := range p.mentions {
			if strings.Contains(mention, "/") && sourcePath.MatchString(mention) {
				named++
				if _, err := os.Stat(filepath.Join(checkout, mention)); err != nil {
					t.Errorf("%s: %v", p.name, err)
				}
			}
		}
	}
	if named == 0 {
		t.Error("no page names a path")
	}
}

func TestABrokenLinkIsFound(t *testing.T) {
	p := parsePage("docs/planted.md", "# A `real` heading: here\n[ok](#a-real-heading-here) [a](#other) [b](gone.md)\n\n| x |\n|-|\n| [c](files.md#gone) |\n")
	if len(p.links) != 4 {
		t.Fatalf("found the links %q", p.links)
	}
	for i, link := range p.links {
		if err := p.follow(link); (err == nil) != (i == 0) {
			t.Errorf("%s gives %v", link, err)
		}
	}
}
