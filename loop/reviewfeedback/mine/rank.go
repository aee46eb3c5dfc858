package mine

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/pastwork/pastwork/internal/outcome"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/cue"
)

const minHalfLife = 90 * 24 * time.Hour

// rank orders groups, best first. Age is measured from the latest remark, not from a clock.
func rank(groups []*group, remarks []*remark) {
	if len(groups) == 0 {
		return
	}
	byTime := func(a, b *remark) int { return a.source.At.Compare(b.source.At) }
	first, last := slices.MinFunc(remarks, byTime).source.At, slices.MaxFunc(remarks, byTime).source.At
	halfLife := max(last.Sub(first)/2, minHalfLife)
	for _, g := range groups {
		g.score = math.Sqrt(g.recurrence(last, halfLife)) * g.breadth() * g.agreement() * g.sureness() * g.worth()
		if g.check() == "" {
			g.score *= 0.9 // guidance prevents less surely than a check
		}
	}
	slices.SortFunc(groups, func(a, b *group) int { return cmp.Or(cmp.Compare(b.score, a.score), a.compareNames(b)) })
}

// recurrence counts pull requests, each by its best evidence, so that a burst in one is no more than a comment.
func (g *group) recurrence(now time.Time, halfLife time.Duration) float64 {
	sum, best := 0.0, 0.0
	for i, m := range g.members {
		if m.trusted() {
			weight := math.Exp2(-float64(now.Sub(m.source.At)) / float64(halfLife))
			if m.outcome != outcome.Addressed {
				weight *= 0.7
			}
			best = max(best, weight*m.certainty())
		}
		if i+1 == len(g.members) || g.members[i+1].source.PullRequest != m.source.PullRequest {
			sum, best = sum+best, 0
		}
	}
	return sum * (1 - 1/float64(g.pullRequests(member.trusted))) // the first time is not a repeat
}

// agreement is the share of pull requests in which the advice went this way and not the opposite.
func (g *group) agreement() float64 {
	stated := g.pullRequests(member.states)
	return float64(stated) / float64(stated+g.opposed)
}

// sureness is how surely the members make the correction, on average.
func (g *group) sureness() float64 {
	sum, n := 0.0, 0.0
	for _, m := range g.members {
		if m.cue.Signal != cue.Ditto { // which is as sure as what it points to
			sum, n = sum+m.certainty(), n+1
		}
	}
	return sum / n
}

// breadth favours what several reviewers ask for over one reviewer's taste.
func (g *group) breadth() float64 { return 1 - 0.3/float64(g.reviewers()) }

func (g *group) reviewers() int {
	speakers := map[string]bool{}
	for _, m := range g.members {
		if m.trusted() {
			speakers[m.source.Speaker] = true
		}
	}
	return len(speakers)
}

// worth is how surely one line or one check prevents the mistake, and how much that saves.
// A repository's own conventions are worth most, since an author has no other way to know them.
func (g *group) worth() float64 {
	switch c := g.mostTelling(); c.Kind {
	case cue.Known:
		return c.Rule.Worth
	case cue.Replace:
		if g.isAboutCode(c.Halves()[0]) || g.isAboutCode(c.Halves()[1]) {
			return 1.6
		}
	case cue.Space, cue.NoSpace:
		if c.New == cue.BetweenWords {
			return 0.35
		}
		return 0.6
	case cue.Use, cue.Avoid:
		if g.dependsOnCase() {
			return 0.7
		}
		return 1.3
	case cue.Said:
		if !g.isGeneral() {
			return 0.7 // it may be about the cases at hand
		}
		return 1.2
	}
	return 1
}
