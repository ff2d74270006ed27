package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/mixbound/mixbound/internal/proof/audit"
	"github.com/mixbound/mixbound/internal/report"
	"github.com/mixbound/mixbound/internal/store"
	"github.com/mixbound/mixbound/proofs"
)

// payload is the bag's data directory. Its exported fields fill in the README.
type payload struct {
	store.Dir
	results   store.Dir
	committed time.Time

	Version, Commit, Go string
	Modified            bool
	Modules             []string // "path version"
	Run                 report.Run
	Proofs              audit.Record
}

// goSettings fixes whatever the environment could change in a binary.
var goSettings = []string{"CGO_ENABLED=0", "GOFLAGS=-buildvcs=false", "GOWORK=off", "GOEXPERIMENT=", "GOAMD64=v1", "GOARM64=v8.0", "GOFIPS140=off"}

// run returns what a program prints.
func run(ctx context.Context, dir string, env []string, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, slices.Concat(cmd.Environ(), goSettings, env), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", program, strings.Join(args, " "), err)
	}
	return strings.TrimSpace(string(output)), nil
}

// add copies a file into the payload, and keeps it executable if it was.
func (p *payload) add(name, from string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(p.Path(name)), 0o700); err != nil {
		return err
	}
	return os.WriteFile(p.Path(name), data, info.Mode().Perm()|0o600)
}

func (p *payload) addResults(ctx context.Context) error {
	log.Print("verifying ", p.results)
	if err := verified(ctx, p.results); err != nil {
		return err
	}
	data, err := p.results.Read("results.json")
	if err != nil {
		return err
	}
	if err := json.Unmarshal(data, &p.Run); err != nil {
		return err
	}
	return p.results.Walk(func(name string) error { return p.add("results/"+name, p.results.Path(name)) })
}

// addSource adds the files that git tracks, and no others, with the modules that they need.
func (p *payload) addSource(ctx context.Context) error {
	tracked, errFiles := run(ctx, ".", nil, "git", "ls-files", "-z")
	head, errHead := run(ctx, ".", nil, "git", "show", "--no-patch", "--no-show-signature", "--format=%H %ct")
	changes, errStatus := run(ctx, ".", nil, "git", "status", "--porcelain", "--untracked-files=no")
	if errors.Join(errFiles, errHead, errStatus) != nil || tracked == "" {
		return errors.New("an archive is made from a git checkout, and this is none")
	}
	var seconds int64
	if _, err := fmt.Sscan(head, &p.Commit, &seconds); err != nil {
		return err
	}
	p.committed, p.Modified = time.Unix(seconds, 0).UTC(), changes != ""
	for name := range strings.SplitSeq(strings.TrimSuffix(tracked, "\x00"), "\x00") {
		if err := p.add("source/"+name, filepath.FromSlash(name)); err != nil {
			return err
		}
	}
	if _, err := run(ctx, p.Path("source"), nil, "go", "mod", "vendor"); err != nil {
		return err
	}
	modules, err := p.Read("source/vendor/modules.txt")
	// A module whose entry lists no package has no code here.
	for _, m := range regexp.MustCompile(`(?m)^# (\S+ \S+)\n(?:##.*\n)?[^#]`).FindAllSubmatch(modules, -1) {
		p.Modules = append(p.Modules, string(m[1]))
	}
	return err
}

// addLicences gathers the licences of all that is in the binaries and in
// vendor/. The fonts are modules too.
func (p *payload) addLicences(ctx context.Context) error {
	isLicence := regexp.MustCompile(`(?i)^(licen[cs]e|copying|copyright|notice|patents|authors)([-_].*|\.txt|\.md)?$`).MatchString
	for _, entry := range p.Modules {
		module, _, _ := strings.Cut(entry, " ")
		vendored, found := store.Dir(p.Path("source/vendor/"+module)), false
		err := vendored.Walk(func(name string) error {
			if !isLicence(path.Base(name)) {
				return nil
			}
			found = true
			return p.add(path.Join("licences", module, name), vendored.Path(name))
		})
		if err != nil {
			return err
		}
		if !found {
			return fmt.Errorf("the module %s has no licence file", module)
		}
	}
	root, err := run(ctx, ".", nil, "go", "env", "GOROOT")
	return errors.Join(err, p.add("licences/go/LICENSE", filepath.Join(root, "LICENSE")), p.add("licences/mixbound/LICENSE", "LICENSE"))
}

// addBinaries builds from the bag's own source, which shows that it is whole.
func (p *payload) addBinaries(ctx context.Context) (err error) {
	if p.Go, err = run(ctx, p.Path("source"), nil, "go", "env", "GOVERSION"); err != nil {
		return err
	}
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, cpu := range []string{"amd64", "arm64"} {
			log.Printf("building for %s/%s", system, cpu)
			env, folder := []string{"GOOS=" + system, "GOARCH=" + cpu, "GOPROXY=off"}, p.Path("bin/"+system+"-"+cpu)+"/"
			if _, err := run(ctx, p.Path("source"), env, "go", "build", "-mod=vendor", "-trimpath", "-ldflags=-s -w", "-o", folder, "./cmd/mixbound"); err != nil {
				return err
			}
		}
	}
	return nil
}

//go:embed readme.tmpl
var readme string

func (p *payload) addReadme(context.Context) error {
	if err := json.Unmarshal([]byte(proofs.Record), &p.Proofs); err != nil {
		return err
	}
	var text bytes.Buffer
	if err := template.Must(template.New("").Parse(readme)).Execute(&text, p); err != nil {
		return err
	}
	return errors.Join(p.Write("README.md", text.Bytes()), p.add("install-coq.sh", "internal/archive/install-coq.sh"))
}
