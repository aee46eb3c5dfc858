package mine

import (
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/cue"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

// A claim with more terms than this only mentions a name in passing.
const maxTermsAboutName = 3

// markNames lets one reviewer's backticks speak for all: once `lodash` is known
// to be a name that is advised against, "no lodash please" is the same advice.
func markNames(remarks []*remark) {
	advised := map[string]cue.Correction{} // by the term that a claim would have for it
	for _, r := range remarks {
		for _, c := range r.Cues {
			if term, ok := termFor(c.Correction); ok && !c.Loose && r.trusted() {
				advised[term] = c.Correction
			}
		}
	}
	for _, r := range remarks {
		for i, c := range r.Cues {
			if term, _ := termFor(c.Correction); c.Bare && advised[term] == c.Correction {
				r.Cues[i].Loose = false
			}
		}
		for _, claim := range r.Claims {
			if claim.Asked && len(claim.Terms) <= maxTermsAboutName {
				r.markNamesIn(claim, advised)
			}
		}
	}
}

func (r *remark) markNamesIn(claim cue.Claim, advised map[string]cue.Correction) {
	for _, term := range claim.Terms {
		c, ok := advised[term]
		// Nobody asks for what is there already, or against what is not.
		if ok && strings.Contains(r.hunk, c.Name()) == (c.Kind == cue.Avoid) && !r.Has(c) && !r.Has(c.Opposite()) {
			r.Cues = append(r.Cues, cue.Cue{Correction: c, Signal: cue.Advice, Quote: claim.Quote, Item: claim.Item, Loose: true})
		}
	}
}

func termFor(c cue.Correction) (string, bool) {
	switch c.Kind {
	case cue.Use:
		return prose.Stem(c.New), true
	case cue.Avoid:
		return "-" + prose.Stem(c.Old), true
	}
	return "", false
}
