package dedup

import (
	"cmp"
	"slices"
	"time"

	"github.com/pastwork/pastwork/finding"
)

// A Match is a finding that resembles a draft.
type Match struct {
	ID finding.ID `json:"id"`
	Comparison
}

// An Index finds the findings that resemble a draft. The zero Index is empty and ready to use.
//
// It compares as [Compare] does, except that words which many of its findings use count for less.
// Any number of goroutines may call Similar at once, while none calls Add.
type Index struct {
	entries  []entry
	slots    map[finding.ID]slot
	postings map[key][]slot // ascending
	newest   time.Time
}

// A slot is a position in entries.
type slot int32

type entry struct {
	id      finding.ID
	created time.Time
	*profile
	// roughLength stands in for the length of the vector, which changes with every Add.
	roughLength float32
}

// NewIndex returns an index of the findings.
func NewIndex(findings []finding.Finding) *Index {
	x := &Index{entries: make([]entry, 0, len(findings))}
	for i := range findings {
		x.Add(findings[i])
	}
	return x
}

// Add adds f, or replaces the finding that has its ID.
func (x *Index) Add(f finding.Finding) {
	if x.slots == nil {
		x.slots, x.postings = make(map[finding.ID]slot, cap(x.entries)), map[key][]slot{}
	}
	s, known := x.slots[f.ID]
	if known {
		x.unpost(s)
	} else {
		s = slot(len(x.entries))
		x.slots[f.ID], x.entries = s, append(x.entries, entry{})
	}
	p := newProfile(f.Draft)
	x.entries[s] = entry{f.ID, f.CreatedAt, p, roughLength(p)}
	x.post(s)
	if f.CreatedAt.After(x.newest) {
		x.newest = f.CreatedAt
	}
}

func (x *Index) post(s slot) {
	for _, k := range x.entries[s].keys() {
		list := x.postings[k]
		if len(list) == 0 || list[len(list)-1] < s {
			x.postings[k] = append(list, s)
		} else if i, found := slices.BinarySearch(list, s); !found {
			x.postings[k] = slices.Insert(list, i, s)
		}
	}
}

func (x *Index) unpost(s slot) {
	for _, k := range x.entries[s].keys() {
		if i, found := slices.BinarySearch(x.postings[k], s); found {
			x.postings[k] = slices.Delete(x.postings[k], i, i+1)
		}
	}
}

// keys returns everything that p is looked up by.
func (p *profile) keys() []key {
	keys := make([]key, 0, 1+len(p.signatures)+len(p.sources)+len(p.terms))
	for _, s := range slices.Concat(p.names(), p.sources) {
		keys = append(keys, exactKey(s))
	}
	for _, t := range p.terms {
		keys = append(keys, t.key)
	}
	return keys
}

// names returns the strings of which sharing one can make two drafts the same.
func (p *profile) names() []string { return append(slices.Clip(p.signatures), p.title.String()) }

// exactKey keeps a whole string apart from the terms, none of which starts with a space.
func exactKey(s string) key { return keyOf(" " + s) }

// Similar returns at most limit findings that have something in common with d: those
// that are the same, then those that are unsure, then the nearest different ones, each best first.
// Of two that are about as alike, the one created later scores higher.
func (x *Index) Similar(d finding.Draft, limit int) []Match {
	if limit <= 0 {
		return nil
	}
	const spare = 64 // the shortlist is ranked roughly, so it is longer than the answer
	query := x.weigh(newProfile(d), nil)
	var matches []Match
	var other vector
	for _, s := range x.shortlist(query, min(limit, len(x.entries))+spare) {
		e := x.entries[s]
		other = x.weigh(e.profile, other.weights)
		c := compare(query, other)
		if c.Verdict != Same {
			c.Score *= freshness(x.newest.Sub(e.created))
		}
		matches = append(matches, Match{e.id, c})
	}
	order := []Verdict{Same, Unsure, Different}
	slices.SortFunc(matches, func(a, b Match) int {
		return cmp.Or(slices.Index(order, a.Verdict)-slices.Index(order, b.Verdict), cmp.Compare(b.Score, a.Score), cmp.Compare(a.ID, b.ID))
	})
	return matches[:min(limit, len(matches))]
}

// freshness falls from 1 towards 0.6 with age, since a duplicate tends to follow its original closely.
func freshness(age time.Duration) float64 {
	const halfway = 180 * 24 * time.Hour
	return 0.6 + 0.4/(1+float64(age)/float64(halfway))
}
