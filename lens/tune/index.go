package tune

import (
	"slices"

	"github.com/pastwork/pastwork/lens/internal/topic"
)

// An index finds findings by the terms of their titles.
type index struct {
	all    group
	byTerm map[string][]int
}

func (g group) index() index {
	x := index{g, map[string][]int{}}
	for i, m := range g {
		for _, term := range m.terms {
			x.byTerm[term] = append(x.byTerm[term], i)
		}
	}
	return x
}

// having returns the findings with at least so many of the terms, oldest first.
func (x index) having(terms topic.Terms, enough int) (found group) {
	var hits []int
	for _, term := range terms[:len(terms)-enough+1] { // a match must have one of these
		hits = append(hits, x.byTerm[term]...)
	}
	slices.Sort(hits)
	for _, i := range slices.Compact(hits) {
		if x.all[i].terms.InCommon(terms) >= enough {
			found = append(found, x.all[i])
		}
	}
	return found
}
