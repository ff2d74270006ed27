package protocol

import "syscall"

// dieWithParent has the kernel kill the child if this process is itself killed outright.
func dieWithParent(attr *syscall.SysProcAttr) { attr.Pdeathsig = syscall.SIGKILL }
