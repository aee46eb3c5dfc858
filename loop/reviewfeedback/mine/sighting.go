package mine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/internal/plain"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/cue"
)

const maxTitle = 100

// sightings drafts the corrections in the remarks that no group took. Each carries every
// signature that its remarks have, since there is no knowing which of them a finding goes by.
func sightings(remarks []*remark, index traitIndex) []finding.Draft {
	var drafts []finding.Draft
	bySignatures := map[string]int{}
	for _, r := range remarks {
		g, ok := r.alone()
		if !ok {
			continue
		}
		signatures := append(g.signatures(), r.gists(index)...)
		slices.Sort(signatures)
		signatures = slices.Compact(signatures)
		key := strings.Join(signatures, "\n")
		i, seen := bySignatures[key]
		// What was turned down as a candidate must not clear the bar as a sighting.
		if !seen || len(drafts[i].Observations) == MinPullRequests-1 {
			i, bySignatures[key] = len(drafts), len(drafts)
			drafts = append(drafts, finding.Draft{Title: cmp.Or(g.title(), plain.Clip(plain.Line(g.members[0].cue.Quote), maxTitle)), Problem: g.why(), Signatures: signatures, Bar: bar})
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
		if claim.Rule != "" || claim.Asked && len(claim.Terms) <= maxGistSource {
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

// A gist has at most maxGist terms, and is looked for in requests of at most maxGistSource.
const (
	maxGist       = 3
	maxGistSource = 5
)

// gists returns the signature of every gist that r's first request could have, should a finding go by one of them.
func (r *remark) gists(index traitIndex) []string {
	i := slices.IndexFunc(r.Claims, func(c cue.Claim) bool { return c.Asked })
	if i < 0 {
		return nil
	}
	terms := slices.Sorted(slices.Values(r.Claims[i].Terms))
	signatures := []string{cue.Saying(terms).Signature()}
	if len(terms) > maxGistSource {
		return signatures
	}
	for chosen := uint(1); chosen < 1<<len(terms)-1; chosen++ {
		var gist []string
		for j, term := range terms {
			if chosen>>j&1 == 1 {
				gist = append(gist, term)
			}
		}
		// One term is a subject only while few remarks have it.
		if len(gist) > 1 && len(gist) <= maxGist || len(gist) == 1 && len(index[trait{text: strings.TrimPrefix(gist[0], "-")}]) < MinPullRequests {
			signatures = append(signatures, cue.Saying(gist).Signature())
		}
	}
	return signatures
}
