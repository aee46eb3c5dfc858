package mine

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/cue"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/wording"
)

const maxGuidanceBytes = 256 << 10

var (
	// folderGuides apply to the folder that they are in, and rootGuides to the repository.
	// A new line goes into the first of these that exists.
	folderGuides = []string{"AGENTS.md", "CLAUDE.md", "GEMINI.md"}
	rootGuides   = []string{".claude/CLAUDE.md", ".github/copilot-instructions.md", ".cursorrules"}
	// otherGuides may already state a rule, but are never added to.
	otherGuides = []string{"CONTRIBUTING.md", ".github/CONTRIBUTING.md", ".claude/rules/*.md", ".cursor/rules/*.mdc", ".github/instructions/*.md"}
)

// guidance reads a repository's guidance files, each at most once and only when asked.
type guidance struct {
	files  fs.FS
	pages  map[string]*page // nil for a file that is not there
	others []string
	errs   []error
}

// A page is what one guidance file says.
type page struct {
	text string // in lower case
	cue.Reading
}

// fileFor returns the file in which a rule about a folder belongs.
func (g *guidance) fileFor(folder string) string {
	for _, file := range guidesOver(folder) {
		if g.page(file) != nil {
			return file
		}
	}
	return folderGuides[0]
}

// guidesOver lists the files that agents read when they work in a folder, nearest first.
func guidesOver(folder string) []string {
	var files []string
	for ; ; folder = path.Dir(folder) {
		for _, name := range folderGuides {
			files = append(files, path.Join(folder, name))
		}
		if folder == "." {
			return append(files, rootGuides...)
		}
	}
}

// stating returns a file that already has a rule, in its own words or in others.
func (g *guidance) stating(folder, title string, names []cue.Correction) (file string, ok bool) {
	rule := cue.ReadGuidance(title)
	for _, file := range append(guidesOver(folder), g.otherFiles()...) {
		if p := g.page(file); p != nil && (strings.Contains(p.text, strings.ToLower(title)) || p.asksFor(names) || p.says(rule.Claims)) {
			return file, true
		}
	}
	return "", false
}

func (p *page) asksFor(names []cue.Correction) bool {
	return slices.ContainsFunc(p.Cues, func(c cue.Cue) bool { return !c.Loose && slices.Contains(names, c.Correction) })
}

func (p *page) says(claims []cue.Claim) bool {
	return len(claims) > 0 && slices.ContainsFunc(p.Claims, func(c cue.Claim) bool { return wording.Alike(c.Terms, claims[0].Terms) })
}

func (g *guidance) otherFiles() []string {
	if g.others == nil && g.files != nil {
		g.others = []string{}
		for _, glob := range otherGuides {
			found, _ := fs.Glob(g.files, glob) // fails only on a bad pattern
			g.others = append(g.others, found...)
		}
	}
	return g.others
}

func (g *guidance) page(file string) *page {
	p, tried := g.pages[file]
	if tried || g.files == nil || !fs.ValidPath(file) {
		return p
	}
	switch text, err := g.read(file); {
	case err == nil:
		p = &page{strings.ToLower(text), cue.ReadGuidance(text)}
	case !errors.Is(err, fs.ErrNotExist):
		g.errs = append(g.errs, fmt.Errorf("reading guidance: %w", err))
	}
	g.pages[file] = p
	return p
}

func (g *guidance) read(file string) (string, error) {
	f, err := g.files.Open(file)
	if err != nil {
		return "", err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxGuidanceBytes))
	return strings.TrimPrefix(string(data), "\uFEFF"), err
}
