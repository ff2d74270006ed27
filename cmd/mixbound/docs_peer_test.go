//go:build peers

package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A reader saves the page's files, sees both tests fail, and mends the faults as it says.
func TestPeerPytestFollowsThePythonPage(t *testing.T) {
	markdown, err := os.ReadFile(filepath.Join(checkout, "docs/guard-python.md"))
	if err != nil {
		t.Fatal(err)
	}
	adapter, err := execute(t.Context(), "", "guard", "adapter", "python")
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{"mixbound_guard.py": adapter, "test_import.py": "import my_rwm, my_w1\n"}
	for _, m := range regexp.MustCompile("(?s)Save this as `([\\w.]+)`.*?```python\n(.*?)```").FindAllStringSubmatch(string(markdown), -1) {
		files[m[1]] = m[2]
	}
	t.Chdir(t.TempDir())
	for want, mend := range map[string]*strings.Replacer{
		"2 failed": strings.NewReplacer(),
		"2 passed": strings.NewReplacer("np.cumsum(mass)", "np.cumsum(mass[order])", "rng.random()", "rng.random(len(x))"),
	} {
		for name, source := range files {
			if err := os.WriteFile(name, []byte(mend.Replace(source)), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		out, _ := exec.CommandContext(t.Context(), cmp.Or(os.Getenv("PYTHON"), "python3"), "-B", "-m", "pytest", "-q").CombinedOutput()
		if !strings.Contains(string(out), "\n"+want+" in ") {
			t.Errorf("want %s, got\n%s", want, out)
		}
	}
}
