package pipeline

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"testing"
)

// jobVariable makes the test binary do one of the jobs, instead of testing.
const jobVariable = "MIXBOUND_TEST_JOB"

// jobs are what a test can have another process do with a directory.
var jobs = map[string]func(dir string) error{
	"toy": func(dir string) error {
		p := toyPlan()
		fmt.Println("planned")
		_, err := p.Reproduce(context.Background(), dir, twoWorkers)
		return err
	},
}

func TestMain(m *testing.M) {
	job, ok := jobs[os.Getenv(jobVariable)]
	if !ok {
		os.Exit(m.Run())
	}
	if err := job(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// child returns a command whose line ends with a test binary and a directory.
func child(t *testing.T, job string, line ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), line[0], line[1:]...)
	cmd.Env = append(os.Environ(), jobVariable+"="+job)
	return cmd
}
