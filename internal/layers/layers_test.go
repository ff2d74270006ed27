// Package layers tests that the module's imports point one way, and that its
// libraries stay light. It has no code besides these tests.
package layers

import (
	"fmt"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const module = "github.com/mixbound/mixbound/"

// layers lists the packages, lowest layer first. A package imports from its own
// layer and from lower ones. A path stands for those below it too, unless they are listed.
var layers = []struct{ name, packages string }{
	{"foundations", "oracle/certificate internal/exact internal/simplex internal/markov internal/vec internal/formula internal/density internal/protocol internal/store"},
	{"libraries", "oracle numeric"},
	{"files", "internal/table internal/chainfile internal/comparison internal/witness fixtures proofs"},
	{"checks", "checks"},
	{"reporting", "internal/claim internal/report"},
	{"evidence", "internal/lemma internal/proof internal/mutants internal/study internal/measurement internal/chainreport"},
	{"runs", "internal/raw internal/agree internal/baseline internal/pipeline"},
	{"programs", "cmd internal/archive internal/bench internal/baseline/renew internal/proof/makeproofs"},
}

const (
	solvers = "internal/exact internal/simplex"
	light   = "golang.org/x/sync golang.org/x/sys gonum.org/v1/gonum"
)

// limits says what some packages may bring into a build, directly or not.
var limits = []struct{ packages, never, modules string }{
	// What checks a certificate shares no code with what made it.
	{packages: "oracle/certificate", never: "internal numeric"},
	{packages: "internal/witness", never: solvers, modules: "golang.org/x/text"},
	// Other modules import these. The exact ones judge numeric, so they do not use it.
	{packages: "oracle", never: "numeric", modules: "golang.org/x/sys"},
	{packages: "checks/guard", never: "numeric", modules: light},
	{packages: "numeric", modules: light + " github.com/expr-lang/expr"},
}

// graph maps each package of the module to its imports from outside the
// standard library, on any platform. Tests are left out.
type graph map[string][]string

func readGraph(t *testing.T) graph {
	t.Helper()
	root, g := os.DirFS("../.."), graph{}
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if entry.IsDir() {
			_, noModule := fs.Stat(root, path.Join(name, "go.mod"))
			if noModule == nil || name == "vendor" || entry.Name() == "testdata" || entry.Name()[0] == '.' {
				return fs.SkipDir
			}
		}
		if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") {
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path.Join("../..", name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		imports := g[path.Dir(name)]
		for _, spec := range file.Imports {
			imported := strings.Trim(spec.Path.Value, `"`)
			if host, _, _ := strings.Cut(imported, "/"); strings.Contains(host, ".") {
				imports = append(imports, strings.TrimPrefix(imported, module))
			}
		}
		g[path.Dir(name)] = imports
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// under reports whether pkg is one of the listed paths, or below one.
func under(list, pkg string) bool {
	return slices.ContainsFunc(strings.Fields(list), func(p string) bool { return strings.HasPrefix(pkg+"/", p+"/") })
}

// layerOf returns the index of a package's layer, or -1.
func layerOf(pkg string) int {
	for ; pkg != "."; pkg = path.Dir(pkg) {
		for i, layer := range layers {
			if slices.Contains(strings.Fields(layer.packages), pkg) {
				return i
			}
		}
	}
	return -1
}

// reach adds all that pkg imports, directly or not, to seen.
func (g graph) reach(pkg string, seen map[string]bool) map[string]bool {
	for _, imported := range g[pkg] {
		if !seen[imported] {
			seen[imported] = true
			g.reach(imported, seen)
		}
	}
	return seen
}

func (g graph) problems() (problems []string) {
	report := func(format string, args ...any) { problems = append(problems, fmt.Sprintf(format, args...)) }
	for pkg, imports := range g {
		own := layerOf(pkg)
		if own < 0 {
			report("%s is in no layer", pkg)
			continue
		}
		for _, imported := range imports {
			if other := layerOf(imported); other > own {
				report("%s (%s) imports %s (%s)", pkg, layers[own].name, imported, layers[other].name)
			}
		}
		for _, limit := range limits {
			if !under(limit.packages, pkg) {
				continue
			}
			for reached := range g.reach(pkg, map[string]bool{}) {
				if _, ours := g[reached]; under(limit.never, reached) || !ours && !under(limit.modules, reached) {
					report("%s brings in %s", pkg, reached)
				}
			}
		}
	}
	slices.Sort(problems)
	return slices.Compact(problems)
}

func TestImportsPointOneWay(t *testing.T) {
	for _, problem := range readGraph(t).problems() {
		t.Error(problem)
	}
}

func TestEveryListedPackageExists(t *testing.T) {
	var lists, missing []string
	for _, layer := range layers {
		lists = append(lists, layer.packages)
	}
	for _, limit := range limits {
		lists = append(lists, limit.packages, limit.never)
	}
	packages := slices.Collect(maps.Keys(readGraph(t)))
	for _, listed := range strings.Fields(strings.Join(lists, " ")) {
		if !slices.ContainsFunc(packages, func(pkg string) bool { return under(listed, pkg) }) {
			missing = append(missing, listed)
		}
	}
	if diff := cmp.Diff([]string(nil), missing); diff != "" {
		t.Errorf("listed, but not in the module:\n%s", diff)
	}
}

func TestAPlantedImportIsFound(t *testing.T) {
	sound := readGraph(t)
	for _, c := range []struct{ pkg, imported, want string }{
		{"numeric/mixing", "internal/claim", "numeric/mixing (libraries) imports internal/claim (reporting)"},
		{"internal/baseline", "internal/baseline/renew", "internal/baseline (runs) imports internal/baseline/renew (programs)"},
		{"internal/novel", "oracle", "internal/novel is in no layer"},
		{"oracle/certificate", "internal/simplex", "oracle/certificate brings in internal/simplex"},
		{"internal/table", "oracle", "internal/witness brings in internal/exact"},
		{"internal/exact", "gonum.org/v1/plot", "oracle brings in gonum.org/v1/plot"},
		{"internal/protocol", "github.com/spf13/cobra", "checks/guard brings in github.com/spf13/cobra"},
		{"checks/guard", "numeric/sampler", "checks/guard brings in numeric/sampler"},
	} {
		g := maps.Clone(sound)
		g[c.pkg] = append(slices.Clip(g[c.pkg]), c.imported)
		if got := g.problems(); !slices.Contains(got, c.want) {
			t.Errorf("%s importing %s gives %q, want %q among them", c.pkg, c.imported, got, c.want)
		}
	}
}
