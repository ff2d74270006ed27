package protocol

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// descendants returns a function for each process now below pid, whatever session it is in.
// Called once, it kills that process, and the group that it leads if it leads one.
func descendants(pid int) (kills []func()) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid)) // the pattern is well formed
	for _, list := range lists {
		text, _ := os.ReadFile(list) // a thread that has ended has no children
		for field := range strings.FieldsSeq(string(text)) {
			if child, err := strconv.Atoi(field); err == nil {
				kills = append(append(kills, killer(child)), descendants(child)...)
			}
		}
	}
	return kills
}

func killer(pid int) func() {
	process, _ := os.FindProcess(pid) // never fails on Unix, and holds the process itself, whose number may be reused
	return func() {
		if process.Signal(syscall.SIGSTOP) == nil { // so it cannot end, and give up its number, meanwhile
			_ = syscall.Kill(-pid, syscall.SIGKILL)
			_ = process.Kill()
		}
		_ = process.Release()
	}
}
