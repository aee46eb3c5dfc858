package dedup

import (
	"cmp"
	"math"
	"slices"
)

// postingBudget bounds the work of one search. The rarest terms are
// looked up first, so what it leaves out is what says least.
const postingBudget = 200_000

type lead struct {
	slot  slot
	score float32
}

// shortlist returns the slots of at most size findings that are worth comparing with the query.
func (x *Index) shortlist(query vector, size int) []slot {
	scores := make([]float32, len(x.entries))
	x.scoreTerms(query, scores)
	for s, score := range scores {
		if score > 0 {
			scores[s] = score / x.entries[s].roughLength
		}
	}
	// A name outranks any evidence, and evidence any wording.
	for _, source := range query.sources {
		for _, s := range x.postings[exactKey(source)] {
			scores[s] += 1e3 / float32(min(len(query.sources), len(x.entries[s].sources))+1)
		}
	}
	for _, name := range query.names() {
		holders := x.postings[exactKey(name)]
		for _, s := range holders {
			scores[s] += 1e4 + 1e4/float32(len(holders))
		}
	}
	return best(scores, size)
}

func (x *Index) scoreTerms(query vector, scores []float32) {
	type lookup struct {
		slots  []slot
		weight float32
	}
	lookups := make([]lookup, len(query.terms))
	for i, t := range query.terms {
		slots := x.postings[t.key]
		lookups[i] = lookup{slots, float32(query.weights[i] * rarity(t.class, len(slots), len(x.entries)))}
	}
	slices.SortStableFunc(lookups, func(a, b lookup) int { return len(a.slots) - len(b.slots) })
	budget := postingBudget
	for _, l := range lookups {
		for _, s := range l.slots {
			scores[s] += l.weight
		}
		if budget -= len(l.slots); budget < 0 {
			break
		}
	}
}

func roughLength(p *profile) float32 {
	const paddingTerms = 20
	return float32(math.Sqrt(float64(len(p.terms) + paddingTerms)))
}

// best returns the slots of the highest scores above zero.
func best(scores []float32, size int) []slot {
	leads := make([]lead, 0, 2*size)
	var bar float32
	trim := func() {
		slices.SortFunc(leads, func(a, b lead) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.slot, a.slot)) })
		leads = leads[:min(size, len(leads))]
	}
	for s, score := range slices.Backward(scores) {
		if score <= bar {
			continue
		}
		if leads = append(leads, lead{slot(s), score}); len(leads) == cap(leads) {
			trim()
			bar = leads[size-1].score
		}
	}
	trim()
	slots := make([]slot, len(leads))
	for i, l := range leads {
		slots[i] = l.slot
	}
	return slots
}
