//go:build unix

package protocol

import (
	"os/exec"
	"sync"
	"syscall"
)

// startGroup starts cmd as the leader of a process group, and returns the function that kills the group.
func startGroup(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return sync.OnceFunc(func() {
		// Both fail only if there is nothing left to kill. The second reaches a child that left its group.
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
		_ = cmd.Process.Kill()
	}), nil
}
