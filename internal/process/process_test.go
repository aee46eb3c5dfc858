package process

import (
	"os"
	"os/exec"
	"testing"
)

func TestDead(t *testing.T) {
	child := exec.Command(os.Args[0], "-test.run=^$")
	if err := child.Run(); err != nil {
		t.Fatal(err)
	}
	self := Self()
	for name, c := range map[string]struct {
		id   ID
		dead bool
	}{
		"this process":                    {self, false},
		"its parent":                      {ID{self.Host, os.Getppid(), 1}, false},
		"a child that exited":             {ID{self.Host, child.Process.Pid, 1}, true},
		"an earlier one with this number": {ID{self.Host, self.PID, 1}, true},
		"one on another machine":          {ID{"other." + self.Host, child.Process.Pid, 1}, false},
		"none":                            {ID{}, false},
	} {
		if got := c.id.Dead(); got != c.dead {
			t.Errorf("%s: Dead() = %v", name, got)
		}
	}
}
