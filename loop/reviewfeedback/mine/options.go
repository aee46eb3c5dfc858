package mine

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/pastwork/pastwork/collect"
)

func (o Options) keepsPullRequest(pr *collect.PullRequest) bool {
	isAuthor := func(login string) bool {
		login = strings.TrimPrefix(strings.TrimPrefix(login, "@"), "app/")
		return strings.EqualFold(strings.TrimSuffix(login, "[bot]"), pr.Author.Login)
	}
	hasLabel := func(label string) bool {
		return slices.ContainsFunc(pr.Labels, func(l string) bool { return strings.EqualFold(l, label) })
	}
	return emptyOrAny(o.Authors, isAuthor) && emptyOrAny(o.Labels, hasLabel)
}

func (o Options) keepsTime(t time.Time) bool {
	return !t.Before(o.Since) && (o.Until.IsZero() || t.Before(o.Until))
}

func (o Options) keepsPath(file string) bool {
	return emptyOrAny(o.Paths, func(glob string) bool { return file != "" && covers(glob, file) })
}

// covers reports whether a file is, or is below, what a glob names.
// As in .gitignore, a wildcard with no slash, such as *.go, applies in every folder.
func covers(glob, file string) bool {
	if !strings.Contains(glob, "/") && strings.Contains(glob, "*") {
		glob = "**/" + glob
	}
	glob = strings.TrimPrefix(path.Clean("/"+glob), "/")
	return glob == "" || strings.HasPrefix(file+"/", glob+"/") ||
		doublestar.MatchUnvalidated(glob, file) || doublestar.MatchUnvalidated(glob+"/**", file)
}

func emptyOrAny(list []string, matches func(string) bool) bool {
	return len(list) == 0 || slices.ContainsFunc(list, matches)
}
