package mine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/cue"
)

// contradicts reports whether r wants something else in the place of a pair's old name.
func (r *remark) contradicts(pair cue.Correction) bool {
	return slices.ContainsFunc(r.Cues, func(c cue.Cue) bool { return c.Kind == cue.Replace && c.Old == pair.Old && c.New != pair.New })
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
		if n >= minStated && 2*n >= trusted || g.explainedBy(correction) {
			g.aliases = append(g.aliases, correction)
		}
	}
	slices.SortFunc(g.aliases, func(a, b cue.Correction) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), strings.Compare(a.Signature(), b.Signature()))
	})
}

// absorbAliases adds the free remarks that make g's correction under another of its names.
func (g *group) absorbAliases(byCorrection map[cue.Correction][]member) {
	pair, _ := g.replacement()
	for _, alias := range g.aliases {
		g.add(slices.DeleteFunc(slices.Clone(byCorrection[alias]), func(m member) bool { return len(m.takenItems) > 0 || m.contradicts(pair) }))
	}
}

// explainedBy reports whether a pair completes g, though few may have said it:
// g is one half, and most of the commented code has the old name.
func (g *group) explainedBy(pair cue.Correction) bool {
	if pair.Kind != cue.Replace || !slices.Contains(pair.Halves(), g.correction) {
		return false
	}
	hasOld := func(m member) bool { return strings.Contains(m.hunk, pair.Old) && !m.contradicts(pair) }
	return 3*g.pullRequests(hasOld) > 2*g.pullRequests(member.trusted)
}

// listOldName lets a later "don't use A" count towards "use B instead of A".
func (g *group) listOldName() {
	if pair, ok := g.replacement(); ok && !slices.Contains(g.names(), pair.Halves()[0]) {
		g.aliases = append(g.aliases, pair.Halves()[0])
	}
}

// listWordings gives a group that only wording holds together the names under which it may come again: what most of
// its members say, and each of their wordings. Other groups have surer names, and drop those that came by wording.
func (g *group) listWordings() {
	g.aliases = slices.DeleteFunc(g.aliases, func(c cue.Correction) bool { return c.Kind == cue.Said })
	if g.correction.Kind != cue.Said {
		return
	}
	wordings := [][]string{g.gist()}
	for _, m := range g.members {
		for _, claim := range m.Claims {
			if m.trusted() && claim.Asked && claim.Quote == m.cue.Quote && len(claim.Terms) > 1 {
				wordings = append(wordings, claim.Terms)
			}
		}
	}
	for _, terms := range wordings {
		if c := cue.Saying(slices.Sorted(slices.Values(terms))); len(terms) > 0 && len(g.aliases) < maxSignatures && !slices.Contains(g.names(), c) {
			g.aliases = append(g.aliases, c)
		}
	}
}

// gist returns the terms of g's rule that most of its members have, up to as many as a later remark is tried with.
func (g *group) gist() []string {
	having := func(term string) int {
		return g.pullRequests(func(m member) bool { return m.trusted() && slices.Contains(m.Topics, strings.TrimPrefix(term, "-")) })
	}
	speaking := g.pullRequests(func(m member) bool { return m.trusted() && m.cue.Signal != cue.Ditto })
	terms := slices.DeleteFunc(strings.Fields(g.correction.New), func(term string) bool { return 4*having(term) < 3*speaking })
	if len(terms) == 1 && len(terms[0]) < minLoneTerm {
		return nil
	}
	return terms[:min(len(terms), maxGist)]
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
