//go:build unix

package judge

import (
	"os/exec"
	"syscall"
)

// runGroup runs cmd in a process group of its own, and kills the group when cmd is cancelled or ends.
func runGroup(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return err
	}
	defer cmd.Cancel() //nolint:errcheck // the group is usually gone
	return cmd.Wait()
}
