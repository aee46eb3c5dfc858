package loop

import (
	"slices"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/plain"
)

// A Dismissal is why a finding was ignored or closed.
type Dismissal struct {
	Finding finding.ID `json:"finding"`
	Title   string     `json:"title"`
	finding.Ending
}

// RecentDismissals returns the latest reasons for ignoring and closing findings, newest first.
func RecentDismissals(findings []finding.Finding) (recent []Dismissal) {
	const most, reasonLength = 10, 300
	for i := range findings {
		if f := &findings[i]; f.Ending.Kind == finding.Rejected || f.Ending.Kind == finding.Closed {
			recent = append(recent, Dismissal{f.ID, f.Title, f.Ending})
		}
	}
	slices.SortStableFunc(recent, func(a, b Dismissal) int { return b.At.Compare(a.At) })
	recent = recent[:min(len(recent), most)]
	for i := range recent {
		recent[i].Reason = plain.Clip(recent[i].Reason, reasonLength)
	}
	return recent
}
