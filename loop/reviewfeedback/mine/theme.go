package mine

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/cue"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

// isTheme reports whether g has only a word in common, of which no rule can be made.
func (g *group) isTheme(index traitIndex) bool {
	c := g.mostTelling()
	if c.Kind != cue.Use && c.Kind != cue.Avoid {
		return false
	}
	if !g.isAboutCode(c) {
		return true
	}
	if !g.dependsOnCase() {
		return false
	}
	// Authors know of a name in everyday use, so each comment on it is about its own occasion.
	elsewhere := len(index[trait{c.Name(), true}])
	if c.Kind == cue.Avoid {
		elsewhere -= len(g.members)
	}
	return elsewhere > g.pullRequests(member.states) || c.Kind == cue.Use && g.occasion() == ""
}

// isAboutCode tells a name from an English word: "avoid `lodash`" from "avoid confusion".
func (g *group) isAboutCode(c cue.Correction) bool {
	name := c.Name()
	return prose.LooksLikeCode(name) || slices.ContainsFunc(g.members, func(m member) bool {
		return m.states() && (slices.Contains(m.Names, name) || strings.Contains(m.source.Quote, "`"+name) && (c.Kind == cue.Use || strings.Contains(m.hunk, name)))
	})
}

// dependsOnCase reports whether g is for or against a name with no word on when, or on what to write instead.
func (g *group) dependsOnCase() bool {
	kind := g.mostTelling().Kind
	return (kind == cue.Use || kind == cue.Avoid && !g.bans()) && g.reviewersRule() == ""
}

func (g *group) bans() bool {
	return slices.ContainsFunc(g.members, func(m member) bool { return m.cue.Bans && m.trusted() })
}

// occasion says where a name is wanted, going by how its members ask and the code that they are on, or is empty.
func (g *group) occasion() string {
	counts, best, members := map[string]int{}, "", g.trustedMembers()
	for _, m := range members {
		for _, name := range m.Names {
			if counts[name]++; counts[name] > counts[best] && name != g.correction.Name() && prose.LooksLikeCode(name) {
				best = name
			}
		}
	}
	adding := g.pullRequests(func(m member) bool { return m.states() && m.cue.Adds })
	switch {
	case 3*adding < g.pullRequests(member.states):
		return " instead of a hand-written equivalent" + g.scope()
	case g.scope() == "" && 3*counts[best] >= 2*len(members):
		return " wherever code uses `" + best + "`"
	}
	return g.scope()
}
