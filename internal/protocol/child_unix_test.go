//go:build unix

package protocol

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func shell(t *testing.T, script string, args ...string) *Child {
	t.Helper()
	c, err := Start(append([]string{"sh", "-c", script}, args...))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func TestRequestsLargerThanAPipeComeBack(t *testing.T) {
	c := shell(t, "cat")
	r := KernelRequest{Target: "normal", States: [][]float64{make([]float64, 200_000), {0.1, 1e-300}}}
	for range 2 {
		got, err := c.Advance(t.Context(), r)
		if err != nil || !cmp.Equal(got[1], r.States[1]) {
			t.Fatalf("error %v, or the states changed", err)
		}
	}
	if err := c.Close(); err != nil {
		t.Error(err)
	}
}

func TestARefusalLeavesTheChildRunning(t *testing.T) {
	c := shell(t, `read r; echo '{"error":"no"}'; read r; printf '\n{"value":2}\r\n'`)
	_, err := c.Distance(t.Context(), DistanceRequest{})
	if _, ok := errors.AsType[*Refusal](err); !ok {
		t.Fatalf("got %v, want a refusal", err)
	}
	if reply, err := c.Distance(t.Context(), DistanceRequest{}); err != nil || reply.Value != 2 {
		t.Errorf("got %v, %v", reply, err)
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		script, want string
		patience     time.Duration
	}{
		{"sleep 60", "did not reply within", time.Second},
		{"sleep 60 & exit 3", "exit status 3", time.Minute},
		{"kill -SEGV $$", "segmentation", time.Minute},
		{"exec >&-; sleep 60", "closed its output", time.Minute},
		{"cat /dev/zero", "flooded", time.Minute},
		{`yes '{"value":0}'`, "flooded", time.Minute},
		{"echo hello; sleep 60", "`hello`", time.Minute},
		{`echo '{"value": NaN}'`, "NaN", time.Minute},
	} {
		t.Run(c.script, func(t *testing.T) {
			t.Parallel()
			ctx, cancel := context.WithTimeout(t.Context(), c.patience)
			defer cancel()
			child := shell(t, "head -c 100000 /dev/zero >&2; echo last words >&2; "+c.script)
			_, err := child.Distance(ctx, DistanceRequest{})
			fault, ok := errors.AsType[*Fault](err)
			if !ok || !strings.Contains(fault.Problem, c.want) || !strings.HasPrefix(fault.Stderr, "last words") {
				t.Fatalf("got %v, want a fault with %q and the standard error", err, c.want)
			}
			if _, again := child.Distance(ctx, DistanceRequest{}); !errors.Is(again, err) {
				t.Errorf("the next call gave %v", again)
			}
		})
	}
}

func TestCloseReportsSurplusOutput(t *testing.T) {
	if err := shell(t, "cat; echo bye").Close(); err == nil || !strings.Contains(err.Error(), "bye") {
		t.Errorf("got %v", err)
	}
}

func TestALauncherMayEndBeforeItsProgram(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs setsid")
	}
	t.Parallel()
	c := shell(t, `exec 3<&0; setsid sh -c ': >"$0"; read r; sleep 6; echo "$1"' "$0" '{"value":2}' <&3 & until [ -e "$0" ]; do sleep 0.1; done`,
		filepath.Join(t.TempDir(), "started"))
	if reply, err := c.Distance(t.Context(), DistanceRequest{}); err != nil || reply.Value != 2 {
		t.Errorf("got %v, %v", reply, err)
	}
}

func TestNoProcessIsLeft(t *testing.T) {
	leavesNone(t, `trap '' TERM INT; ( (sleep 20; echo survived) >"$0" & ); sleep 20`)
}

func TestNoProcessIsLeftInAnotherSession(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux lists a process's children")
	}
	leavesNone(t, `setsid sh -c 'exec >"$0"; sleep 20; echo survived' "$0" & cat >/dev/null`)
}

// The script's grandchild holds a named pipe open, so the pipe's end shows that it is dead.
func leavesNone(t *testing.T, script string) {
	for name, end := range map[string]func(*Child) bool{
		"close": func(c *Child) bool { return c.Close() == nil },
		"cancel": func(c *Child) bool {
			ctx, cancel := context.WithCancel(t.Context())
			cancel()
			_, err := c.Distance(ctx, DistanceRequest{})
			return errors.Is(err, context.Canceled)
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "alive")
			if err := syscall.Mkfifo(path, 0o600); err != nil {
				t.Fatal(err)
			}
			c := shell(t, script, path)
			alive, err := os.Open(path)
			if err != nil {
				t.Fatal(err)
			}
			defer closeAll(alive)
			_ = alive.SetReadDeadline(time.Now().Add(15 * time.Second)) // macOS has none for named pipes
			if !end(c) {
				t.Error("wrong error")
			}
			if text, err := io.ReadAll(alive); err != nil || len(text) > 0 {
				t.Errorf("the grandchild wrote %q, error %v", text, err)
			}
		})
	}
}

func TestStartNamesAMissingProgram(t *testing.T) {
	if _, err := Start([]string{"./no-such-program"}); err == nil || !strings.Contains(err.Error(), "cannot start ./no-such-program") {
		t.Errorf("got %v", err)
	}
}

func TestQuoteSurvivesTheShell(t *testing.T) {
	words := []string{"plain", "", "a b", "it's", "$HOME", "a`id`b", "x;y", "*", "~", "a\nb", `{"x":[1,2]}`}
	out, err := exec.Command("sh", "-c", Quote(append([]string{"printf", "%s|"}, words...))).Output()
	if want := strings.Join(words, "|") + "|"; err != nil || string(out) != want {
		t.Errorf("got %q, %v; want %q", out, err, want)
	}
}
