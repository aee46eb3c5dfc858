package triage

import (
	"cmp"
	"slices"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/finding/lesson"
)

// A ranking is all that lessons do to a plan: they order it.
type ranking struct {
	guide *lesson.Guide
	known map[finding.ID]lesson.Uses
}

func newRanking(lessons []lesson.Lesson) ranking {
	return ranking{lesson.NewGuide(lessons), map[finding.ID]lesson.Uses{}}
}

func (r ranking) uses(f *finding.Finding) lesson.Uses {
	if _, known := r.known[f.ID]; !known {
		r.known[f.ID] = r.guide.Bearing(*f)
	}
	return r.known[f.ID]
}

// sort moves what is like the wanted to the front, and what is like the turned down
// to the back, of as many findings as a run may examine. The rest keep their places.
func (r ranking) sort(newest []*finding.Finding) {
	slices.SortStableFunc(newest[:min(len(newest), maxExamined)], func(x, y *finding.Finding) int {
		return r.uses(x).Rank() - r.uses(y).Rank()
	})
}

// byTurn is the order in which steps get the room for tickets.
func byTurn(x, y Step) int {
	return cmp.Or(x.Uses.Rank()-y.Uses.Rank(), finding.NewestFirst(x.Finding, y.Finding))
}
