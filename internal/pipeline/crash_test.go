package pipeline

import (
	"bufio"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/mixbound/mixbound/internal/store"
)

// startToy starts the toy run in another process, and returns once that is about to write.
func startToy(t *testing.T, dir store.Dir) *exec.Cmd {
	cmd := child(t, "toy", must(os.Executable()), string(dir))
	output := must(cmd.StdoutPipe())
	check(t, cmd.Start())
	must(bufio.NewReader(output).ReadString('\n'))
	return cmd
}

func TestKillsAtRandomMomentsLoseNothing(t *testing.T) {
	const kills = 50
	whole := store.Dir(t.TempDir())
	cmd, began := startToy(t, whole), time.Now()
	check(t, cmd.Wait())
	length, want := time.Since(began), content(t, whole)

	random, p := rand.New(rand.NewPCG(1, 2)), toyPlan()
	stages := map[int]bool{}
	for killed := 0; killed < kills; {
		dir := store.Dir(t.TempDir())
		for range 1 + random.IntN(3) { // a run that is resuming can be killed too
			cmd := startToy(t, dir)
			u := random.Float64()
			time.Sleep(time.Duration(u * u * float64(length))) // most writes come early
			_ = cmd.Process.Kill()                             // it may have finished
			if cmd.Wait() != nil {
				killed++
			}
			for _, task := range p.tasks(nil) {
				if data, err := dir.Read(task.File()); err == nil && !task.Intact(data) {
					t.Fatalf("a kill left half of %s", task.File())
				}
			}
			stages[len(content(t, dir))] = true
		}
		must(p.Reproduce(t.Context(), string(dir), twoWorkers))
		wantContent(t, want, dir)
	}
	t.Logf("the kills left %d different numbers of files, out of %d", len(stages), len(want))
}

func TestRunsAimedAtOneDirectoryCannotDamageIt(t *testing.T) {
	p, dir := toyPlan(), store.Dir(t.TempDir())
	var runs []*exec.Cmd
	for range 4 {
		runs = append(runs, child(t, "toy", must(os.Executable()), string(dir)))
		check(t, runs[len(runs)-1].Start())
	}
	for _, run := range runs {
		_ = run.Wait() // some are turned away, but not all
	}
	wantContent(t, content(t, reproduced(t, p)), dir)
}

// A limit on the size of files makes a write fail halfway, as a full disk does.
func TestAFullDiskLosesNothing(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no ulimit")
	}
	p := toyPlan()
	want := content(t, reproduced(t, p))
	for _, blocks := range []string{"0", "1", "16"} {
		dir := store.Dir(t.TempDir())
		output, err := child(t, "toy", "sh", "-c", `ulimit -f "$0" && exec "$@"`, blocks, must(os.Executable()), string(dir)).CombinedOutput()
		if err == nil || !strings.Contains(string(output), "cannot write "+string(dir)) {
			t.Fatalf("with %s blocks the run gave %v: %s", blocks, err, output)
		}
		must(p.Reproduce(t.Context(), string(dir), twoWorkers))
		wantContent(t, want, dir)
	}
}
