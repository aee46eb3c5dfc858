package mine

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/cue"
)

// sightings drafts the corrections in the remarks that no group took. Each carries every
// signature that its remarks have, since there is no knowing which of them a finding goes by.
func sightings(remarks []*remark) []finding.Draft {
	var drafts []finding.Draft
	bySignatures := map[string]int{}
	for _, r := range remarks {
		g, ok := r.alone()
		if !ok {
			continue
		}
		signatures := g.signatures()
		key := strings.Join(signatures, "\n")
		i, seen := bySignatures[key]
		if !seen {
			i, bySignatures[key] = len(drafts), len(drafts)
			drafts = append(drafts, finding.Draft{Title: g.title(), Problem: g.why(), Signatures: signatures, Bar: bar})
		}
		drafts[i].Observations = append(drafts[i].Observations, g.members[0].observation())
	}
	return slices.DeleteFunc(drafts, func(d finding.Draft) bool { return d.Title == "" })
}

// alone returns a group of only r, if it is trusted, free and asks for something.
func (r *remark) alone() (*group, bool) {
	if !r.trusted() || len(r.takenItems) > 0 {
		return nil, false
	}
	var cues, doubtful []cue.Cue
	for _, c := range r.Cues {
		switch {
		case c.Kind == cue.Said: // it has the words of another remark
		case !c.Loose:
			cues = append(cues, c)
		case c.Bare || c.Signal == cue.Ditto:
			doubtful = append(doubtful, c)
		}
	}
	for _, claim := range r.Claims {
		if claim.Rule != "" {
			cues = append(cues, cue.Cue{Correction: claim.Correction(), Signal: cue.Wording, Quote: claim.Quote, Item: claim.Item})
		}
	}
	cues = append(cues, doubtful...)
	if len(cues) == 0 {
		return nil, false
	}
	g := &group{correction: cues[0].Correction, members: []member{{r, cues[0]}}}
	for _, c := range cues[1:] {
		g.aliases = append(g.aliases, c.Correction)
	}
	return g, true
}
