package mine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/cue"
)

// Mentions only add to a correction that is stated outright in this many pull requests.
const minStated = 2

// A group is the remarks that make one correction.
type group struct {
	correction cue.Correction
	members    []member
	// aliases are other names for the correction, such as the pair for "use B" when B always replaces A.
	aliases []cue.Correction
	// opposed counts the pull requests in which the contrary was asked.
	opposed int
	score   float64
}

// A member is a remark, and the cue by which it belongs to a group.
type member struct {
	*remark
	cue cue.Cue
}

// groupRemarks returns the groups that clear the bar. The best-supported correction takes
// its remarks first, and no other can then have them, unless for another item of a list.
func groupRemarks(remarks []*remark, byTrait traitIndex) []*group {
	byCorrection := indexByCorrection(remarks)
	var kept []*group
	for _, g := range contenders(byCorrection, byTrait) {
		all := len(g.members)
		g.members = slices.DeleteFunc(g.members, member.taken)
		// A catch-all from which its own classes have taken much would say the same again, of what is left.
		if leftovers := g.correction.Broad() && 3*len(g.members) <= 2*all; leftovers || !g.recurs() {
			continue
		}
		if g.findAliases(); g.isTheme(byTrait) {
			continue
		}
		g.absorbAliases(byCorrection)
		if g.pullRequests(member.states) >= MinPullRequests {
			g.members = slices.DeleteFunc(g.members, member.mentions)
		}
		g.listWordings()
		g.listOldName()
		for _, m := range g.members {
			m.takenItems = append(m.takenItems, m.cue.Item)
		}
		opposite := group{members: byCorrection[g.correction.Opposite()]}
		g.opposed = opposite.pullRequests(member.states)
		kept = append(kept, g)
	}
	dropSharedAliases(kept)
	return kept
}

func indexByCorrection(remarks []*remark) map[cue.Correction][]member {
	byCorrection := map[cue.Correction][]member{}
	for _, r := range remarks {
		for _, c := range r.Cues {
			byCorrection[c.Correction] = append(byCorrection[c.Correction], member{r, c})
		}
	}
	return byCorrection
}

// contenders returns the groups that would recur if they could share remarks, in the order in which they choose.
func contenders(byCorrection map[cue.Correction][]member, byTrait traitIndex) []*group {
	var groups []*group
	for correction, members := range byCorrection {
		if !slices.ContainsFunc(members, member.states) {
			continue
		}
		g := &group{correction: correction}
		if g.add(members); !correction.Broad() {
			g.add(g.neighbours(byTrait))
		}
		if g.recurs() {
			g.score = float64(g.pullRequests(member.states))
			groups = append(groups, g)
		}
	}
	slices.SortFunc(groups, func(a, b *group) int {
		return cmp.Or(cmp.Compare(a.turn(), b.turn()), cmp.Compare(b.score, a.score), a.compareNames(b))
	})
	return groups
}

// add keeps the members in order, and each remark once: with its surest cue.
func (g *group) add(members []member) {
	g.members = append(g.members, members...)
	slices.SortStableFunc(g.members, func(a, b member) int {
		return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(b.certainty(), a.certainty()))
	})
	g.members = slices.CompactFunc(g.members, func(a, b member) bool { return a.remark == b.remark })
}

// turn puts exact signals before wording, and both before a broad rule.
func (g *group) turn() int {
	switch {
	case g.correction.Broad():
		return 2
	case g.correction.Kind == cue.Said:
		return 1
	}
	return 0
}

// compareNames breaks ties: the catalogue's wording is best, and then a pair says more than half of one.
func (g *group) compareNames(other *group) int {
	order := []cue.Kind{cue.Avoid, cue.Use, cue.Replace, cue.Known}
	return cmp.Or(
		cmp.Compare(slices.Index(order, other.correction.Kind), slices.Index(order, g.correction.Kind)),
		strings.Compare(g.correction.Signature(), other.correction.Signature()),
	)
}

func (m member) states() bool { return m.trusted() && !m.cue.Loose }

func (m member) taken() bool {
	return slices.ContainsFunc(m.takenItems, func(item int) bool { return item == m.cue.Item || item == 0 || m.cue.Item == 0 })
}

// mentions reports whether m only has the correction's words, perhaps on the way to another point.
func (m member) mentions() bool {
	return m.cue.Loose && (m.cue.Signal == cue.Phrase || m.cue.Signal == cue.Advice && !m.cue.Bare)
}

// certainty is how surely m makes the correction.
func (m member) certainty() float64 {
	switch {
	case !m.cue.Loose:
		return 1
	case m.cue.Signal == cue.Line || m.cue.Signal == cue.Subject:
		return 0.6
	}
	return 0.4
}

// recurs reports whether g clears the bar. One statement will do if the others are borne out by their lines or their subject.
func (g *group) recurs() bool {
	stated := g.pullRequests(member.states)
	borneOut := g.pullRequests(func(m member) bool { return m.trusted() && m.certainty() > 0.5 })
	return stated >= minStated && g.pullRequests(member.trusted) >= MinPullRequests || stated > 0 && borneOut >= MinPullRequests
}

// pullRequests counts those in which a member passes the test. Members are in order of pull request.
func (g *group) pullRequests(test func(member) bool) int {
	n, last := 0, -1
	for _, m := range g.members {
		if m.source.PullRequest != last && test(m) {
			n, last = n+1, m.source.PullRequest
		}
	}
	return n
}
