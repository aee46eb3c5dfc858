// Package dedup tells whether two findings describe the same problem, and says why.
//
// A wrong merge is worse than a duplicate, so [Same] needs proof: a shared
// signature, the same title, or mostly the same evidence. Similar wording alone
// is at most [Unsure], which is for a person or a model to settle.
//
// [Compare] compares two drafts. An [Index] finds the matches among many.
package dedup

import "github.com/pastwork/pastwork/finding"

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
	Verdict Verdict `json:"verdict"`
	// Score is from 0 to 1, and ranks comparisons that have one verdict. It is not a probability.
	Score float64 `json:"score"`
	// Reasons are clauses for a person to read. There is at least one.
	Reasons []string `json:"reasons"`
	// Opposite marks an Unsure pair that gives opposite advice, and so must not be merged.
	Opposite bool `json:"opposite,omitempty"`
}

// Compare compares two drafts, in either order.
func Compare(a, b finding.Draft) Comparison {
	var empty Index
	return compare(empty.weigh(newProfile(a), nil), empty.weigh(newProfile(b), nil))
}
