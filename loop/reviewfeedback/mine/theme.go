package mine

import (
	"slices"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/cue"
)

// dependsOnCase reports whether g is for or against a name with no word on when, or on what to write instead.
func (g *group) dependsOnCase() bool {
	kind := g.mostTelling().Kind
	return (kind == cue.Use || kind == cue.Avoid && !g.bans()) && g.reviewersRule() == ""
}

func (g *group) bans() bool {
	return slices.ContainsFunc(g.members, func(m member) bool { return m.cue.Bans && m.trusted() })
}

// isTheme reports whether g depends on the case and is about a name in everyday use.
// Authors know of such a name, so each comment is about its own occasion.
func (g *group) isTheme(byName map[string][]*remark) bool {
	elsewhere := len(byName[g.correction.Name()])
	if g.correction.Kind == cue.Avoid {
		elsewhere -= len(g.members)
	}
	return elsewhere > g.pullRequests(member.states) && g.dependsOnCase()
}
