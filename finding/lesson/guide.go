package lesson

import (
	"cmp"
	"slices"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/finding/dedup"
)

// MaxBearing is the most lessons that bear on one finding.
const MaxBearing = 10

// A Guide finds the lessons that bear on a finding.
type Guide struct {
	lessons []Lesson
	index   dedup.Index
}

// NewGuide returns a guide to the lessons, in which those that come first are preferred.
func NewGuide(lessons []Lesson) *Guide {
	g := &Guide{lessons: lessons}
	for _, l := range lessons {
		if l.Retired == "" {
			g.index.Add(finding.Finding{ID: finding.ID(l.ID), Draft: l.subject()})
		}
	}
	return g
}

// subject is what a finding must resemble to be like l.
func (l Lesson) subject() finding.Draft {
	switch {
	case len(l.Basis) == 0:
		return finding.Draft{Title: l.Text}
	case l.Quoted: // whose text also has our own words
		return finding.Draft{Title: l.Basis[0].Title, Problem: l.Basis[0].Words}
	}
	return finding.Draft{Title: l.Basis[0].Title, Problem: l.Text}
}

// Bearing returns up to [MaxBearing] lessons that apply to f: those drawn from f itself,
// then those that it is most like, then the rest. The first that f is like,
// and that is no mere advice, has the role of putting it first or later.
func (g *Guide) Bearing(f finding.Finding) (uses Uses) {
	applying := slices.DeleteFunc(For(g.lessons, f), func(l Lesson) bool { return l.restates(f) })
	if len(applying) == 0 {
		return nil
	}
	const compared, own = 50, 2 // no comparison scores more than 1
	likeness := map[string]float64{}
	for _, m := range g.index.Similar(f.Draft, compared) {
		if m.Verdict != dedup.Different && !m.Opposite {
			likeness[string(m.ID)] = m.Score
		}
	}
	for _, l := range applying {
		if l.drawnFrom(f.ID) {
			likeness[l.ID] = own
		}
	}
	slices.SortStableFunc(applying, func(a, b Lesson) int { return cmp.Compare(likeness[b.ID], likeness[a.ID]) })
	for _, l := range applying[:min(len(applying), MaxBearing)] {
		use := Use{Lesson: l.ID}
		if likeness[l.ID] > 0 && uses.Rank() == 0 {
			use.Role = map[Kind]Role{Wanted: PutFirst, TurnedDown: PutLater}[l.Kind]
		}
		uses = append(uses, use)
	}
	return uses
}

func (l Lesson) drawnFrom(id finding.ID) bool {
	return slices.ContainsFunc(l.Basis, func(b Basis) bool { return b.Finding == id })
}

// restates reports whether l only says what f's own evidence does.
func (l Lesson) restates(f finding.Finding) bool {
	return l.Quoted && l.drawnFrom(f.ID) && l.Basis[0].Occasion == Reviewing
}

// Advises reports whether l is of use to whoever fixes f, and may go in its ticket.
func (l Lesson) Advises(f finding.Finding) bool {
	if l.Kind != Advice || !l.AppliesTo(f) || l.restates(f) {
		return false
	}
	if l.Sensitive && !f.Sensitive() { // only then does a public ticket wait for approval
		return false
	}
	// Code cannot tell whether a comment on one pull request holds for any other work.
	return !l.Quoted || l.drawnFrom(f.ID) || l.Basis[0].Occasion != OnPullRequest
}
