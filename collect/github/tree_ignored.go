package github

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/pastwork/pastwork/internal/filetree"
)

// An ignoreRule is a line of a .gitattributes file that keeps paths out of archives.
type ignoreRule struct {
	folder  string // of that file: empty, or ending in a slash
	pattern string
}

type ignoreRules []ignoreRule

// exportIgnored finds the rules in an archive. It does not look for a later
// line that lifts one, since a doubt does less harm than a false "deleted".
func exportIgnored(entries []filetree.Entry) (rules ignoreRules, err error) {
	for _, e := range entries {
		folder, name := path.Split(e.Path)
		if name != ".gitattributes" || !e.Type.IsRegular() || e.Size > filetree.MaxFileSize {
			continue
		}
		text, err := e.Read()
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(strings.TrimPrefix(string(text), "\uFEFF")) {
			words := strings.Fields(line)
			if !slices.Contains(words, "export-ignore") || strings.HasPrefix(words[0], "#") {
				continue
			}
			pattern := strings.TrimSuffix(words[0], "/")
			if !strings.Contains(pattern, "/") {
				pattern = "**/" + pattern
			}
			rules = append(rules, ignoreRule{folder, strings.TrimPrefix(pattern, "/")})
		}
	}
	return rules, nil
}

// explain returns [ErrNotExported] if a rule covers name or a folder above it.
func (rules ignoreRules) explain(name string) error {
	for ; name != "."; name = path.Dir(name) {
		for _, rule := range rules {
			if below, ok := strings.CutPrefix(name, rule.folder); ok && doublestar.MatchUnvalidated(rule.pattern, below) {
				return ErrNotExported
			}
		}
	}
	return nil
}
