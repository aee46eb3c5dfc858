package finding

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/internal/plain"
)

// A Fix recommends agent context, a verifier or both.
type Fix struct {
	Summary string  `json:"summary,omitempty"`
	Context Context `json:"context,omitzero"`
	// Verifier describes a check that would catch the mistake.
	Verifier string `json:"verifier,omitempty"`
	// Patch is the whole change as a unified diff, where it is known.
	Patch string `json:"patch,omitempty"`
	// DoneWhen holds once the fix is in the repository.
	DoneWhen Conditions `json:"done_when,omitempty"`
}

// Context is text for coding agents to read, and the file that it belongs in.
type Context struct {
	Kind ContextKind `json:"kind,omitempty"`
	File string      `json:"file"`
	Text string      `json:"text"`
}

// A ContextKind is a form of agent context.
type ContextKind string

// The kinds of agent context.
const (
	GuidanceLine ContextKind = "line" // a line in AGENTS.md or its like
	Rule         ContextKind = "rule"
	Skill        ContextKind = "skill"
)

// A Condition is a statement about one file that code can check. Texts are
// compared without regard to letter case or the length of white space.
// With only Path set, it says that the file exists.
type Condition struct {
	Path     string `json:"path"`
	Contains string `json:"contains,omitempty"`
	// Lacks also holds when the file is gone.
	Lacks string `json:"lacks,omitempty"`
	// Absent says that the file does not exist.
	Absent bool `json:"absent,omitempty"`
}

// Conditions hold when there is at least one and each of them does.
type Conditions []Condition

// Hold checks the conditions against a repository's files.
func (cs Conditions) Hold(files fs.FS) (bool, error) {
	for _, c := range cs {
		if ok, err := c.holds(files); !ok || err != nil {
			return false, err
		}
	}
	return len(cs) > 0, nil
}

func (c Condition) holds(files fs.FS) (bool, error) {
	_, err := fs.Stat(files, c.Path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return c.Absent || c.Lacks != "" && c.Contains == "", nil
	case err != nil || c.Absent:
		return false, err
	case c.Contains == "" && c.Lacks == "":
		return true, nil
	}
	data, err := fs.ReadFile(files, c.Path)
	if err != nil {
		return false, err
	}
	text := plain.Fold(string(data))
	return strings.Contains(text, plain.Fold(c.Contains)) && (c.Lacks == "" || !strings.Contains(text, plain.Fold(c.Lacks))), nil
}

// String states the condition in words.
func (c Condition) String() string {
	switch {
	case c.Absent:
		return c.Path + " does not exist"
	case c.Contains != "" && c.Lacks != "":
		return fmt.Sprintf("%s contains %q and not %q", c.Path, c.Contains, c.Lacks)
	case c.Contains != "":
		return fmt.Sprintf("%s contains %q", c.Path, c.Contains)
	case c.Lacks != "":
		return fmt.Sprintf("%s does not contain %q", c.Path, c.Lacks)
	}
	return c.Path + " exists"
}

func (f Fix) validate() error {
	if !slices.Contains([]ContextKind{"", GuidanceLine, Rule, Skill}, f.Context.Kind) {
		return &InvalidError{"suggested_fix.context.kind", fmt.Sprintf("is %q: use line, rule or skill", f.Context.Kind)}
	}
	for _, c := range f.DoneWhen {
		switch {
		case !fs.ValidPath(c.Path) || c.Path == ".":
			return &InvalidError{"suggested_fix.done_when", fmt.Sprintf("has the path %q: give it from the repository's root, as in docs/style.md", c.Path)}
		case c.Absent && c.Contains+c.Lacks != "":
			return &InvalidError{"suggested_fix.done_when", fmt.Sprintf("says that %s is absent and also what it holds", c.Path)}
		}
	}
	return nil
}
