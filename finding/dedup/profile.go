package dedup

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/finding"
)

// A profile is what comparison needs of a draft.
type profile struct {
	title      wording
	advice     [3]string // the other places that may say what to do
	signatures []string  // sorted, like the three below
	sources    []string
	paths      []string
	terms      []term
}

func newProfile(d finding.Draft) *profile {
	p := &profile{
		title:      newWording(d.Title),
		advice:     [...]string{d.Problem, d.Fix.Summary, d.Fix.Context.Text},
		signatures: sortedSet(slices.Clone(d.Signatures)),
		paths:      sortedSet(slices.Clone(d.Paths)),
		terms:      readTerms(d),
	}
	for _, o := range d.Observations {
		// One run shows many problems, so sharing it proves nothing.
		if url := strings.TrimSpace(o.URL); !strings.HasPrefix(url, "run:") {
			p.sources = append(p.sources, url)
		}
	}
	p.sources = sortedSet(p.sources)
	return p
}

func sortedSet(s []string) []string {
	slices.Sort(s)
	return slices.DeleteFunc(slices.Compact(s), func(s string) bool { return s == "" })
}

// shared returns what two sorted sets both hold.
func shared(a, b []string) (both []string) {
	if len(a) > len(b) {
		a, b = b, a
	}
	for _, s := range a {
		if _, found := slices.BinarySearch(b, s); found {
			both = append(both, s)
		}
	}
	return both
}

func (p *profile) has(k key) bool {
	_, found := slices.BinarySearchFunc(p.terms, k, func(t term, k key) int { return cmp.Compare(t.key, k) })
	return found
}
