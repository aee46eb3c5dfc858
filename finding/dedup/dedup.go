// Package dedup tells whether two findings describe the same problem, and says why.
package dedup

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/finding"
)

// A Verdict is what a comparison concluded.
type Verdict string

// The verdicts. Only Same may merge.
const (
	Same      Verdict = "same"
	Unsure    Verdict = "unsure"
	Different Verdict = "different"
)

// A Comparison is a verdict with its grounds.
type Comparison struct {
	Verdict Verdict  `json:"verdict"`
	Score   float64  `json:"score"`
	Reasons []string `json:"reasons"`
}

// Compare compares two drafts.
func Compare(a, b finding.Draft) Comparison {
	switch {
	case slices.ContainsFunc(a.Signatures, func(s string) bool { return slices.Contains(b.Signatures, s) }):
		return Comparison{Same, 1, []string{"they share a signature"}}
	case strings.EqualFold(a.Title, b.Title):
		return Comparison{Same, 0.9, []string{"they have the same title"}}
	}
	return Comparison{Different, 0, []string{"they share no signature or title"}}
}

// A Match is a finding that resembles a draft.
type Match struct {
	ID finding.ID `json:"id"`
	Comparison
}

// An Index finds the findings that resemble a draft.
type Index struct{ drafts map[finding.ID]finding.Draft }

// NewIndex returns an index of the findings.
func NewIndex(findings []finding.Finding) *Index {
	x := &Index{map[finding.ID]finding.Draft{}}
	for _, f := range findings {
		x.Add(f)
	}
	return x
}

// Add adds f, or replaces the finding with its ID.
func (x *Index) Add(f finding.Finding) { x.drafts[f.ID] = f.Draft }

// Similar returns at most limit matches, best first.
func (x *Index) Similar(d finding.Draft, limit int) []Match {
	var matches []Match
	for id, other := range x.drafts {
		if c := Compare(d, other); c.Score > 0 {
			matches = append(matches, Match{id, c})
		}
	}
	slices.SortFunc(matches, func(a, b Match) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(a.ID, b.ID)) })
	return matches[:min(len(matches), max(limit, 0))]
}
