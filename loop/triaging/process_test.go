package triaging_test

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/finding/sqlite"
	"github.com/pastwork/pastwork/loop"
)

func onDisk(t testing.TB, path string) *world {
	w := newWorld(t)
	store, err := sqlite.Open(t.Context(), path)
	w.must(err)
	t.Cleanup(func() { store.Close() })
	w.Store = store
	return w
}

func TestAKilledHolderBlocksNoRerun(t *testing.T) {
	if path := os.Getenv("HOLD_LEASE_IN"); path != "" {
		w := onDisk(t, path)
		w.DefaultBranch = func(context.Context, finding.Project) (fs.FS, error) {
			fmt.Println("holding")
			_, err := io.ReadAll(os.Stdin)
			return nil, errors.Join(err, errors.New("the parent is gone"))
		}
		w.triage()
	}

	path := filepath.Join(t.TempDir(), "store.db")
	w := onDisk(t, path)
	w.add("a", finding.Draft{})
	holder := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	holder.Env = append(os.Environ(), "HOLD_LEASE_IN="+path)
	_, inErr := holder.StdinPipe()
	out, outErr := holder.StdoutPipe()
	w.must(errors.Join(inErr, outErr, holder.Start()))
	if line, _ := bufio.NewReader(out).ReadString('\n'); line != "holding\n" {
		t.Fatalf("the holder said %q", line)
	}

	began := w.now
	if _, err := w.try(false); !errors.As(err, new(*loop.BusyError)) {
		t.Errorf("beside a live holder: %v", err)
	}
	w.must(holder.Process.Kill())
	_ = holder.Wait() // it was killed
	w.now = began     // so that the lease has not expired
	w.triage()
	w.want("a", finding.InProgress, 1)
}
