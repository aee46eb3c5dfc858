package mine

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/catalog"
)

const maxPaths = 5

// paths returns the distinct files that trusted members are on, in order.
func (g *group) paths() []string {
	var paths []string
	for _, m := range g.members {
		if m.trusted() && m.source.Path != "" {
			paths = append(paths, m.source.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// language returns that of most of the group's files, or [catalog.Any] if none has a majority.
func (g *group) language() catalog.Language {
	paths, counts := g.paths(), map[catalog.Language]int{}
	for _, p := range paths {
		language := catalog.LanguageOf(p)
		if counts[language]++; 2*counts[language] > len(paths) {
			return language
		}
	}
	return catalog.Any
}

// summarizePaths lists a few files as they are, and more as one glob for each file type.
func summarizePaths(files []string) []string {
	if len(files) <= maxPaths {
		return files
	}
	byType := map[string][]string{}
	for _, file := range files {
		name := path.Base(file)
		if ext := path.Ext(name); ext != "" {
			name = "*" + ext
		}
		byType[name] = append(byType[name], file)
	}
	var globs []string
	for name, files := range byType {
		if len(files) == 1 {
			globs = append(globs, files[0])
		} else {
			globs = append(globs, path.Join(commonFolder(files), "**", name))
		}
	}
	if len(globs) > 2*maxPaths {
		return []string{path.Join(commonFolder(files), "**")}
	}
	slices.Sort(globs)
	return globs
}

// commonFolder returns the deepest folder that holds all the files, which may be ".".
func commonFolder(files []string) string {
	if len(files) == 0 {
		return "."
	}
	folder := files[0]
	for {
		parent := path.Dir(folder)
		if parent == folder || !slices.ContainsFunc(files, func(file string) bool { return !strings.HasPrefix(file, parent+"/") }) {
			return cmp.Or(strings.Trim(parent, "/"), ".")
		}
		folder = parent
	}
}
