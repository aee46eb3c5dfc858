package judge

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// A program is an executable that is run at arm's length.
type program struct {
	path string
	env  []string
	keys secrets
}

// findProgram resolves name now, so that a missing judge is reported before any history is read.
// A bare name is never found in the current folder, which may be someone else's checkout.
func findProgram(name string, o Options, ownVariables ...string) (p program, err error) {
	if p.path, err = exec.LookPath(name); err != nil {
		return p, fmt.Errorf("the judge cannot be run: %w", err)
	}
	if p.path, err = filepath.Abs(p.path); err != nil {
		return p, err
	}
	p.env, p.keys, err = environment(o, ownVariables)
	p.env = append(p.env, "PASTWORK_AGENT=1") // so that pastwork refuses it what only a person may do
	return p, err
}

// run gives the program the question on standard input, in an empty folder,
// and returns what it printed, also when it fails. Nothing that it started is left running.
func (p program) run(ctx context.Context, q question, args ...string) (string, error) {
	folder, err := os.MkdirTemp("", "pastwork-judge-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder)
	running, stop := context.WithCancel(ctx)
	defer stop()

	stdout, stderr := &bounded{full: stop}, &tail{}
	cmd := exec.CommandContext(running, p.path, args...)
	cmd.Dir, cmd.Env = folder, p.env
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(q.Skill+"\n"+string(q.Data)+"\n"), stdout, stderr
	cmd.WaitDelay = time.Second // for a descendant that keeps the pipes open
	err = runGroup(cmd)
	switch {
	case stdout.buf.Len() > maxOutput:
		return "", tooLarge()
	case errors.Is(err, exec.ErrWaitDelay):
		err = nil
	case err != nil && len(stderr.kept) > 0:
		err = fmt.Errorf("%w: %s", err, excerpt(lastLines(p.keys.hide(string(stderr.kept)))))
	}
	return p.keys.hide(stdout.buf.String()), err
}

// bounded calls full, and keeps no more, once it holds more than maxOutput.
type bounded struct {
	buf  bytes.Buffer
	full func()
}

func (b *bounded) Write(p []byte) (int, error) {
	if b.buf.Len() <= maxOutput {
		b.buf.Write(p)
	}
	if b.buf.Len() > maxOutput {
		b.full()
	}
	return len(p), nil
}

// tail keeps the end of what is written to it, which is where a program says why it failed.
type tail struct{ kept []byte }

func (t *tail) Write(p []byte) (int, error) {
	const most = 16 << 10
	t.kept = append(t.kept, p...)
	if len(t.kept) > most { // start at a line, so that no secret is cut in two
		_, t.kept, _ = bytes.Cut(t.kept[len(t.kept)-most:], []byte("\n"))
	}
	return len(p), nil
}

func lastLines(text string) string {
	const most = 5
	lines := strings.Split(strings.TrimSpace(text), "\n")
	return strings.Join(lines[max(0, len(lines)-most):], "\n")
}

// withFile calls use with the path of a private file, outside the program's folder, that holds data.
func withFile(name string, data []byte, use func(path string) (reply, error)) (reply, error) {
	folder, err := os.MkdirTemp("", "pastwork-judge-")
	if err != nil {
		return reply{}, err
	}
	defer os.RemoveAll(folder)
	path, err := filepath.Abs(filepath.Join(folder, name))
	if err == nil {
		err = os.WriteFile(path, data, 0o600)
	}
	if err != nil {
		return reply{}, err
	}
	return use(path)
}

// modelFlag joins the flag to its value, so that no value can pass for another flag.
func modelFlag(o Options) []string {
	if o.Model == "" {
		return nil
	}
	return []string{"--model=" + o.Model}
}
