package mine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/cue"
)

// Loose cues only add to a correction that is stated outright in this many pull requests.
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
func groupRemarks(remarks []*remark) []*group {
	byCorrection := map[cue.Correction][]member{}
	for _, r := range remarks {
		for _, c := range r.Cues {
			byCorrection[c.Correction] = append(byCorrection[c.Correction], member{r, c})
		}
	}
	var groups []*group
	for correction, members := range byCorrection {
		if g := (&group{correction: correction, members: members}); g.recurs() {
			g.score = float64(g.pullRequests(member.states))
			groups = append(groups, g)
		}
	}
	slices.SortFunc(groups, func(a, b *group) int {
		return cmp.Or(cmp.Compare(a.turn(), b.turn()), cmp.Compare(b.score, a.score), a.compareNames(b))
	})
	var kept []*group
	for _, g := range groups {
		g.members = slices.DeleteFunc(slices.Clone(g.members), member.taken)
		if !g.recurs() {
			continue
		}
		g.take(nil)
		g.findAliases()
		for _, alias := range g.aliases {
			g.take(byCorrection[alias])
		}
		g.addWordings()
		opposite := group{members: byCorrection[g.correction.Opposite()]}
		g.opposed = opposite.pullRequests(member.states)
		kept = append(kept, g)
	}
	dropSharedAliases(kept)
	return kept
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

func (g *group) recurs() bool {
	return len(g.members) >= MinPullRequests && g.pullRequests(member.states) >= minStated && g.pullRequests(member.trusted) >= MinPullRequests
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

// take claims the group's members, after adding those of more that are free and ask for nothing else.
func (g *group) take(more []member) {
	for _, m := range more {
		if len(m.takenItems) == 0 && !g.contradictedBy(m.remark) {
			g.members = append(g.members, m)
		}
	}
	slices.SortStableFunc(g.members, func(a, b member) int { return cmp.Compare(a.order, b.order) })
	for _, m := range g.members {
		if !m.taken() {
			m.takenItems = append(m.takenItems, m.cue.Item)
		}
	}
}

// contradictedBy reports whether r wants something else in the place of what g is against.
func (g *group) contradictedBy(r *remark) bool {
	pair, ok := g.replacement()
	return ok && slices.ContainsFunc(r.Cues, func(c cue.Cue) bool { return c.Kind == cue.Replace && c.Old == pair.Old && c.New != pair.New })
}

// replacement returns the pair of names that g is about, if there is one.
func (g *group) replacement() (cue.Correction, bool) {
	names := g.names()
	if i := slices.IndexFunc(names, func(c cue.Correction) bool { return c.Kind == cue.Replace }); i >= 0 {
		return names[i], true
	}
	return cue.Correction{}, false
}

func (g *group) names() []cue.Correction { return append([]cue.Correction{g.correction}, g.aliases...) }

// findAliases looks for the other corrections that at least half of the trusted members make in the same breath.
func (g *group) findAliases() {
	counts, trusted := map[cue.Correction]int{}, 0
	for _, m := range g.members {
		if !m.trusted() || m.cue.Signal == cue.Ditto {
			continue
		}
		trusted++
		for _, c := range m.Cues {
			if c.Correction != g.correction && c.Item == m.cue.Item && !c.Loose && !c.Broad() && (c.Kind != cue.Known || g.correction.Kind != cue.Known) {
				counts[c.Correction]++
			}
		}
	}
	for correction, n := range counts {
		if n >= minStated && 2*n >= trusted {
			g.aliases = append(g.aliases, correction)
		}
	}
	slices.SortFunc(g.aliases, func(a, b cue.Correction) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), strings.Compare(a.Signature(), b.Signature()))
	})
}

// addWordings lets a group that only wording holds together go by each of its wordings, any of which a later comment may repeat.
func (g *group) addWordings() {
	for _, m := range g.members {
		for _, claim := range m.Claims {
			c := claim.Correction()
			if m.cue.Kind == cue.Said && m.states() && claim.Quote == m.cue.Quote && len(g.aliases) < maxSignatures && !slices.Contains(g.names(), c) {
				g.aliases = append(g.aliases, c)
			}
		}
	}
}

// dropSharedAliases leaves each name to one group, since a shared signature would merge their findings.
func dropSharedAliases(groups []*group) {
	owned := map[cue.Correction]bool{}
	for _, g := range groups {
		owned[g.correction] = true
	}
	for _, g := range groups {
		g.aliases = slices.DeleteFunc(g.aliases, func(c cue.Correction) bool { return owned[c] })
		for _, c := range g.aliases {
			owned[c] = true
		}
	}
}
