//go:build peers

package adapters

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/mixbound/mixbound/checks/guard"
)

func python(arguments ...string) []string {
	return append([]string{cmp.Or(os.Getenv("PYTHON"), "python3"), "-B"}, arguments...)
}

// expect checks that the run passed, if want is empty, and otherwise that its report matches want.
func expect(t *testing.T, want string) func(guard.Report, error) {
	return func(report guard.Report, err error) {
		t.Helper()
		if err != nil || report.OK != (want == "") || !regexp.MustCompile(want).MatchString(report.String()) {
			t.Errorf("error %v; want %q in:\n%v", err, want, report)
		}
	}
}

func on(t *testing.T, targets ...string) (o guard.Options) {
	t.Helper()
	var err error
	if o.Targets, err = guard.TargetsNamed(targets...); err != nil {
		t.Fatal(err)
	}
	return o
}

func TestPeerSciPy(t *testing.T) {
	expect(t, "")(guard.CheckDistanceCommand(t.Context(), guard.W1, guard.Line, python("scipy_w1.py"), guard.Options{}))
}

func TestPeerPOT(t *testing.T) {
	check := func(kind guard.Kind, space guard.Space, o guard.Options) (guard.Report, error) {
		return guard.CheckDistanceCommand(t.Context(), kind, space, python("pot_emd.py", string(kind), string(space)), o)
	}
	expect(t, "")(check(guard.W1, guard.Line, guard.Options{}))
	expect(t, "")(check(guard.KR, guard.Line, guard.Options{MaxAtoms: 257}))
	expect(t, "")(check(guard.KR, guard.Matrix, guard.Options{}))
	// POT 0.9.6 returns a plan that is not optimal when some costs are huge.
	expect(t, `check +huge unused costs`)(check(guard.W1, guard.Matrix, guard.Options{}))
	// It also does when all are tiny, unless they are scaled up.
	unscaled := python("pot_emd.py", "kr", "line", "unscaled")
	expect(t, `check +256 atoms: a tiny scale`)(guard.CheckDistanceCommand(t.Context(), guard.KR, guard.Line, unscaled, guard.Options{MaxAtoms: 256}))
}

func TestPeerNumPyMALA(t *testing.T) {
	expect(t, "")(guard.CheckKernelCommand(t.Context(), guard.MALA, python("numpy_mala.py"), on(t, "all")))
	expect(t, "valid .* but it is not RWM")(guard.CheckKernelCommand(t.Context(), guard.RWM, python("numpy_mala.py"), on(t, "normal")))
}

func TestPeerRMetrop(t *testing.T) {
	expect(t, "")(guard.CheckKernelCommand(t.Context(), guard.RWM, []string{"Rscript", "mcmc_metrop.R"}, on(t, "beta")))
}

func TestPeerRDistances(t *testing.T) {
	r := func(call string) []string { // Rscript takes an expression on one line
		return []string{"Rscript", "-e", `source("mixbound_guard.R"); ` + strings.Join(strings.Fields(call), " ")}
	}
	expect(t, "")(guard.CheckDistanceCommand(t.Context(), guard.W1, guard.Line, r(`serve_line(function(x, a, y, b) {
		stopifnot(length(x) == length(a), length(y) == length(b), sum(a) > 0, sum(b) > 0); print("chatter");
		o <- order(c(x, y)); sum(abs(cumsum(c(a / sum(a), -b / sum(b))[o])) * c(diff(c(x, y)[o]), 0)) })`), guard.Options{}))
	expect(t, "")(guard.CheckDistanceCommand(t.Context(), guard.W1, guard.Matrix, r(`serve_matrix(function(cost, a, b) sum(cost * outer(a, b)))`),
		guard.Options{Case: `{"cost":[[0,3],[5,0]],"a":[1,0],"b":[0,1]}`}))
}

func TestPeerPythonSlips(t *testing.T) {
	for want, script := range map[string]string{
		"ZeroDivisionError.*\n +at <string>:1": "serve_line(lambda *_: 1 // 0)",
		"returned None":                        "serve_line(lambda *_: None)",
		"is for: mixbound guard kernel":        "serve_kernel(None)",
		"":                                     `import os; serve_line(lambda *_: print("a") or os.write(1, b"b") and 1)`,
	} {
		o := guard.Options{Case: `{"x":[0],"a":[1],"y":[1],"b":[1]}`}
		expect(t, want)(guard.CheckDistanceCommand(t.Context(), guard.W1, guard.Line, python("-c", "from mixbound_guard import *; "+script), o))
	}
}

// The scripts of the tutorial fail as it says that they do, and pass once mended.
func TestPeerTutorial(t *testing.T) {
	page, err := os.ReadFile("../../../docs/guard-python.md")
	if err != nil {
		t.Fatal(err)
	}
	scripts := regexp.MustCompile("(?s)```python\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	dir := t.TempDir()
	write := func(name, text string) []string {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return python(filepath.Join(dir, name))
	}
	write("mixbound_guard.py", Python)
	distance := func(script string) (guard.Report, error) {
		return guard.CheckDistanceCommand(t.Context(), guard.W1, guard.Line, write("my_w1.py", script), guard.Options{})
	}
	kernel := func(script string) (guard.Report, error) {
		return guard.CheckKernelCommand(t.Context(), guard.RWM, write("my_rwm.py", script), on(t, "normal"))
	}
	expect(t, "FAIL  value")(distance(scripts[0][1]))
	expect(t, "")(distance(strings.Replace(scripts[0][1], "cumsum(mass)", "cumsum(mass[order])", 1)))
	expect(t, "FAIL  independence")(kernel(scripts[1][1]))
	expect(t, "")(kernel(strings.Replace(scripts[1][1], "rng.random()", "rng.random(len(x))", 1)))
}

func TestPeerAProgramWithAMemoryIsReplayedByItsSeed(t *testing.T) {
	program := func(key string) []string {
		return python("-c", `
from mixbound_guard import serve_line
from scipy.stats import wasserstein_distance
cache = {}
serve_line(lambda x, a, y, b: cache.setdefault(`+key+`, wasserstein_distance(x, y, a, b)))`)
	}
	expect(t, `(?s)passes alone.*replay .* --seed `)(guard.CheckDistanceCommand(t.Context(), guard.W1, guard.Line, program("(x.tobytes(), y.tobytes())"), guard.Options{}))
	// A fault that needs no memory keeps its short replay.
	expect(t, `replay .* --case `)(guard.CheckDistanceCommand(t.Context(), guard.KR, guard.Line, program("object()"), guard.Options{}))
}
