package mine

import (
	"maps"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/internal/outcome"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/catalog"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/cue"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/wording"
)

// A remark with many topics shares a trait with a group by chance. These are the most that it may have
// if it shares two traits, only a word, or only a name in the code.
const (
	maxTopics       = 10
	maxTopicsByWord = 6
	maxTopicsByCode = 3
)

// A shorter stem stands for too many words to be a subject alone, as "stor" does for "story" and "store".
const minLoneTerm = 5

// A trait that is this many times as frequent outside a group as in it says nothing of the group.
const commonSpread = 10

// neighbours returns the remarks that make g's correction in words which nothing else recognised.
// They share a trait with most of g, and that trait is g's own: nearly every remark
// in the history that has it is in g, or resembles g in some second way.
func (g *group) neighbours(index traitIndex) []member {
	shared := g.sharedTraits()
	maps.DeleteFunc(shared, func(t trait, inside int) bool { return len(index[t]) > commonSpread*(inside+1) })
	repeated := g.pullRequests(member.states) >= minStated
	var found []member
	for _, t := range slices.SortedFunc(maps.Keys(shared), compareTraits) {
		all, inside := index[t], shared[t]
		if len(all) <= inside || len(all) > 3*inside+3 || !g.growsBy(t, repeated) {
			continue
		}
		var alike []member
		for _, r := range all {
			if !g.states(r) && r.fits(g) && (repeated || r.isPlainCorrection()) && (r.sharesAnother(t, shared) || g.restsOn(t, r)) {
				alike = append(alike, member{r, cue.Cue{Correction: g.correction, Signal: cue.Subject, Quote: r.quoteWith(t), Loose: true}})
			}
		}
		if 4*(inside+len(alike)) >= 3*len(all) && inside+len(alike) >= MinPullRequests {
			found = append(found, alike...)
		}
	}
	return found
}

// sharedTraits counts the traits that at least half of the members who state the correction have.
func (g *group) sharedTraits() map[trait]int {
	counts, stated := map[trait]int{}, 0
	for _, m := range g.members {
		if m.states() {
			stated++
			for _, t := range m.traits() {
				counts[t]++
			}
		}
	}
	maps.DeleteFunc(counts, func(_ trait, n int) bool { return 2*n < stated })
	if g.correction.Kind != cue.Known && g.correction.Kind != cue.Said {
		for _, name := range []string{g.correction.Old, g.correction.New} {
			if t := (trait{text: prose.Stem(name)}); name != "" && counts[t] == 0 {
				counts[t] = 0 // shared all the same, since an edit names it without a word
			}
		}
	}
	return counts
}

func (g *group) states(r *remark) bool {
	i, found := slices.BinarySearchFunc(g.members, r.order, func(m member, order int) int { return m.order - order })
	return found && g.members[i].states()
}

// growsBy reports whether a trait may bring others in. The words of a well-known correction
// are those of its near relatives too, so only the code that it is on will do.
func (g *group) growsBy(t trait, repeated bool) bool {
	if g.correction.Kind == cue.Known {
		return repeated && t.inCode
	}
	return repeated || g.turnsOn(t)
}

// restsOn reports whether one trait is enough to join r to g. It never adds to a group that is proven without it.
func (g *group) restsOn(t trait, r *remark) bool {
	most := maxTopicsByWord
	if t.inCode {
		most = maxTopicsByCode
	}
	return len(r.Topics) <= most && g.turnsOn(t) && g.isGeneral() && !g.recurs()
}

// turnsOn reports whether a trait is the very thing that g's correction is about.
func (g *group) turnsOn(t trait) bool {
	switch c := g.correction; {
	case t.inCode:
		return t.text == c.Old && g.isGeneral()
	case c.Kind == cue.Said:
		return len(t.text) >= minLoneTerm && slices.ContainsFunc(strings.Fields(c.New), func(term string) bool { return strings.TrimPrefix(term, "-") == t.text })
	}
	return false
}

// isGeneral reports whether someone put the correction as a rule, and not as a wish for one occasion.
func (g *group) isGeneral() bool {
	return g.bans() || slices.ContainsFunc(g.members, func(m member) bool {
		isGeneral := func(c cue.Claim) bool { return c.General && c.Quote == m.cue.Quote }
		namesBoth := m.cue.Kind == cue.Replace && m.cue.Signal == cue.Advice && slices.Contains(m.Topics, prose.Stem(m.cue.Old))
		return m.states() && (namesBoth || slices.ContainsFunc(m.Claims, isGeneral))
	})
}

// fits reports whether r is a brief comment on a file like g's, and neither goes against g nor plainly asks for something else.
func (r *remark) fits(g *group) bool {
	if len(r.Topics) == 0 || len(r.Topics) > maxTopics || len(r.source.Quote) > maxQuote || r.Has(g.correction.Opposite()) {
		return false
	}
	if slices.ContainsFunc(r.Cues, func(c cue.Cue) bool { return c.Kind == cue.Known && c.Signal != cue.Line && !c.Loose }) {
		return false
	}
	language := catalog.LanguageOf(r.source.Path)
	return slices.ContainsFunc(g.members, func(m member) bool { return catalog.LanguageOf(m.source.Path) == language }) &&
		!slices.ContainsFunc(g.members, func(m member) bool { return m.states() && r.disputes(m.remark) })
}

// isPlainCorrection reports whether r is short, and either asks for a change or led to one.
func (r *remark) isPlainCorrection() bool {
	asks := slices.ContainsFunc(r.Claims, func(c cue.Claim) bool { return c.Asked })
	return len(r.source.Quote) <= shortComment && (asks || r.outcome == outcome.Addressed)
}

// disputes reports whether one remark asks for what the other asks against.
func (r *remark) disputes(other *remark) bool {
	for _, ours := range r.Claims {
		for _, theirs := range other.Claims {
			if ours.Asked && theirs.Asked && wording.Disagree(ours.Terms, theirs.Terms) {
				return true
			}
		}
	}
	return false
}

// quoteWith returns the sentence that has the trait, or else the first.
func (r *remark) quoteWith(t trait) string {
	if len(r.Claims) == 0 {
		return ""
	}
	i := slices.IndexFunc(r.Claims, func(c cue.Claim) bool { return strings.Contains(strings.ToLower(c.Quote), t.text) })
	return r.Claims[max(i, 0)].Quote
}
