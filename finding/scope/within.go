package scope

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/glob"
	"github.com/pastwork/pastwork/internal/plain"
)

// Covers reports whether the project is among the targets, and not excluded whole.
func (c Charter) Covers(project finding.Project) bool {
	c = c.in(project)
	return len(c.Targets) > 0 && !slices.ContainsFunc(c.Exclusions, func(p Place) bool { return p.Path == "" })
}

// in returns the charter with only the places in one project.
func (c Charter) in(project finding.Project) Charter {
	repo := Repos(strings.ToLower(string(project)))
	elsewhere := func(p Place) bool { return !p.Repos.has(repo) }
	c.Targets, c.Exclusions = slices.DeleteFunc(slices.Clone(c.Targets), elsewhere), slices.DeleteFunc(slices.Clone(c.Exclusions), elsewhere)
	return c
}

// Holds reports whether a problem in a project lies within the charter: whether any of its places
// is in a target and in no exclusion. One that names no place concerns the whole project, so it does.
func (c Charter) Holds(project finding.Project, d finding.Draft) bool {
	if !c.Covers(project) {
		return false
	}
	c = c.in(project)
	within := func(match func(target, place string) bool) func(string) bool {
		return func(place string) bool {
			return slices.ContainsFunc(c.Targets, func(t Place) bool { return t.Path == "" || match(t.Path, place) }) &&
				!slices.ContainsFunc(c.Exclusions, func(x Place) bool { return x.covers(place) })
		}
	}
	seen, named := places(d)
	return len(seen)+len(named) == 0 || slices.ContainsFunc(seen, within(glob.Covers)) || slices.ContainsFunc(named, within(glob.Meet))
}

// places returns the files that d was seen in, and its paths that do not merely sum those up.
// Otherwise "src" would carry in a problem that was only ever seen in an excluded "src/vendor".
func places(d finding.Draft) (seen, named []string) {
	seen = finding.Draft{Observations: d.Observations}.Places()
	return seen, slices.DeleteFunc(slices.Clone(d.Paths), func(path string) bool {
		return slices.ContainsFunc(seen, func(file string) bool { return glob.Covers(path, file) })
	})
}

// Initiatives are several that direct one project. Work within any of them is wanted.
type Initiatives []Initiative

// Holding returns those that a problem lies within.
func (all Initiatives) Holding(project finding.Project, d finding.Draft) (holding Initiatives) {
	for _, in := range all {
		if in.Holds(project, d) {
			holding = append(holding, in)
		}
	}
	return holding
}

// IDs returns the ID of each.
func (all Initiatives) IDs() (ids []string) {
	for _, in := range all {
		ids = append(ids, in.ID)
	}
	return ids
}

// LeaveOut says why a problem lies within none of the initiatives.
// It returns "" if one holds it, or if there are none.
func (all Initiatives) LeaveOut(project finding.Project, d finding.Draft) (why string) {
	if len(all) == 0 || len(all.Holding(project, d)) > 0 {
		return ""
	}
	var bounds []string
	for _, in := range all {
		bounds = append(bounds, fmt.Sprintf("initiative %s (%s)", in.ID, in.in(project).bounds()))
	}
	seen, named := places(d)
	return fmt.Sprintf("it concerns %s, outside %s", plain.Clip(strings.Join(append(named, seen...), ", "), 120), plain.Clip(strings.Join(bounds, " and "), 400))
}

// bounds describes the part of a charter that is in one project.
func (c Charter) bounds() string {
	paths := func(places []Place) string {
		names := make([]string, len(places))
		for i, p := range places {
			names[i] = cmp.Or(p.Path, "everything")
		}
		return strings.Join(names, ", ")
	}
	if len(c.Exclusions) == 0 {
		return paths(c.Targets)
	}
	return paths(c.Targets) + "; except " + paths(c.Exclusions)
}
