//go:build unix

package player

import (
	"os/exec"
	"syscall"
)

// startFamily starts a child in a process group of its own, so that all that it
// starts can be killed with it, and so that Ctrl-C is not taken for its crash.
func startFamily(cmd *exec.Cmd) (kill func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	return func() {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // it fails only if they are gone
	}, cmd.Start()
}
