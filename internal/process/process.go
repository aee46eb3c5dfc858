// Package process tells whether the holder of a lease has died.
package process

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"
)

// started tells this process from an earlier one that had its number, as in a restarted container.
var started = time.Now().UnixNano()

// An ID names a process on a machine.
type ID struct {
	Host    string `json:"host"`
	PID     int    `json:"pid"`
	Started int64  `json:"started"`
}

// Self returns this process's ID.
func Self() ID {
	host, _ := os.Hostname() // without one, Dead never says yes
	return ID{host, os.Getpid(), started}
}

// Dead reports whether the process is known to have ended.
// That can be known only on its own machine.
func (id ID) Dead() bool {
	self := Self()
	if id.Host == "" || id.Host != self.Host {
		return false
	}
	if id.PID == self.PID {
		return id != self
	}
	p, err := os.FindProcess(id.PID)
	if err != nil {
		return runtime.GOOS == "windows" // where it fails for a process that is gone
	}
	defer p.Release() //nolint:errcheck // nothing follows from failing
	return errors.Is(p.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
