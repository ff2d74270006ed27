package audit

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// libraryProbe names one file of each library, for coqdep to look for.
const libraryProbe = `From Coquelicot Require Rcomplements.
From mathcomp.analysis Require signed.
`

// debianLibraries are the packages whose versions go in the record.
var debianLibraries = []string{"libcoq-coquelicot", "libcoq-mathcomp-analysis", "libcoq-mathcomp-ssreflect"}

// toolchain starts a record with the versions in use, or returns [ErrNoCoq].
func (w workspace) toolchain(ctx context.Context) (Record, error) {
	for _, program := range []string{"make", "coqc", "coqdep", "coqchk"} {
		if _, err := exec.LookPath(program); err != nil {
			return Record{}, ErrNoCoq
		}
	}
	if err := w.probeLibraries(ctx); err != nil {
		return Record{}, err
	}
	versions, err := w.run(ctx, "coqc", "-print-version")
	if err != nil {
		return Record{}, err
	}
	coq, _, _ := strings.Cut(versions, " ") // OCaml's version follows
	return Record{Coq: coq, Libraries: w.libraryVersions(ctx)}, nil
}

func (w workspace) probeLibraries(ctx context.Context) error {
	const probe = "probe.v"
	path := filepath.Join(w.dir, probe)
	if err := os.WriteFile(path, []byte(libraryProbe), 0o644); err != nil {
		return err
	}
	out, err := w.run(ctx, "coqdep", probe)
	if err != nil {
		return err
	}
	if strings.Contains(out, "has not been found") {
		return ErrNoCoq
	}
	return os.Remove(path)
}

// libraryVersions asks dpkg, provided that the Coq in use is dpkg's.
func (w workspace) libraryVersions(ctx context.Context) map[string]string {
	versions := map[string]string{}
	coqc, _ := exec.LookPath("coqc")
	if _, err := w.run(ctx, "dpkg-query", "--search", coqc); err != nil {
		return versions
	}
	for _, name := range debianLibraries {
		if v, err := w.run(ctx, "dpkg-query", "--show", "--showformat=${source:Upstream-Version}", name); err == nil {
			versions[name] = v
		}
	}
	return versions
}
