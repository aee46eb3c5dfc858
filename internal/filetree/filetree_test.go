package filetree_test

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/pastwork/pastwork/internal/filetree"
)

// tree takes contents by path. Those that start with "->" are links.
func tree(t *testing.T, files map[string]string) *filetree.Tree {
	var entries []filetree.Entry
	for path, text := range files {
		text, isLink := strings.CutPrefix(text, "->")
		e := filetree.Entry{Path: path, Size: int64(len(text)), Read: func() ([]byte, error) { return []byte(text), nil }}
		if isLink {
			e.Type = fs.ModeSymlink
		}
		entries = append(entries, e)
	}
	built, err := filetree.New(entries)
	if err != nil {
		t.Fatal(err)
	}
	return built
}

func TestLinks(t *testing.T) {
	files := tree(t, map[string]string{
		"AGENTS.md": "rules", "skills/a/SKILL.md": "skill",
		"CLAUDE.md": "->AGENTS.md", "twice": "->CLAUDE.md", ".claude/skills": "->../skills", "skills/a/top": "->../..",
		"out": "->../AGENTS.md", "absolute": "->/AGENTS.md", "loop": "->loop", "dangling": "->gone", "../beside": "x", "/rooted": "x",
	})
	if err := fstest.TestFS(files, "AGENTS.md", "CLAUDE.md", "twice", "skills/a/SKILL.md"); err != nil {
		t.Error(err)
	}
	for path, want := range map[string]string{"CLAUDE.md": "rules", "twice": "rules", ".claude/skills/a/SKILL.md": "skill", "skills/a/top/twice": "rules"} {
		if got, err := fs.ReadFile(files, path); string(got) != want {
			t.Errorf("%s holds %q, %v", path, got, err)
		}
	}
	for _, path := range []string{"out", "absolute", "loop", "dangling", "beside", "rooted", "AGENTS.md/below"} {
		if _, err := files.Open(path); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: %v", path, err)
		}
	}
}

// An os.Root follows links inside a folder and refuses to leave it, so the two must agree.
func TestAgreesWithARealFolder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words, names := []string{"..", ".", "d", "e", "f", "x", "y"}, []string{"x", "y", "d/x", "d/y", "d/e/x"}
	somePath := func(words []string) string {
		parts := make([]string, 1+random.IntN(3))
		for i := range parts {
			parts[i] = words[random.IntN(len(words))]
		}
		return strings.Join(parts, "/")
	}
	for range 150 {
		dir, files := t.TempDir(), map[string]string{"f": "1", "d/f": "2", "d/e/f": "3"}
		if err := os.CopyFS(dir, tree(t, files)); err != nil {
			t.Fatal(err)
		}
		for _, name := range names {
			target := somePath(words)
			files[name] = "->" + target
			if err := os.Symlink(target, filepath.Join(dir, name)); err != nil {
				t.Skip(err)
			}
		}
		root, err := os.OpenRoot(dir)
		if err != nil {
			t.Fatal(err)
		}
		ours := tree(t, files)
		for range 40 {
			path := somePath(words[2:])
			want, _ := root.ReadFile(path)
			if got, err := fs.ReadFile(ours, path); string(got) != string(want) {
				t.Fatalf("%s holds %q (%v), want %q, in %v", path, got, err, want, files)
			}
		}
		root.Close()
	}
}

func TestLimits(t *testing.T) {
	files, err := filetree.New([]filetree.Entry{{Path: "video", Size: filetree.MaxFileSize + 1}})
	if err != nil {
		t.Fatal(err)
	}
	if info, err := fs.Stat(files, "video"); err != nil || info.Size() != filetree.MaxFileSize+1 {
		t.Errorf("a large file is listed as %v, %v", info, err)
	}
	if _, err := files.Open("video"); !errors.Is(err, filetree.ErrTooLarge) {
		t.Errorf("opening it: %v", err)
	}
	if _, err := filetree.New(make([]filetree.Entry, filetree.MaxEntries+1)); !errors.Is(err, filetree.ErrTooMany) {
		t.Errorf("too many entries: %v", err)
	}
}
