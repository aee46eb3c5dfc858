package mine

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/cue"
)

// A name on the lines of more comments than this, for each that makes a correction, is no sign of it.
const maxNameSpread = 3

// neighbours returns the remarks that make a correction in words which nothing else recognised: they are
// requests on the same rare name as most of its remarks, and share a term with them and contradict none.
func (g *group) neighbours(byName map[string][]*remark) []member {
	names, terms, stated := map[string]int{}, map[string]bool{}, 0
	for _, m := range g.members {
		if !m.states() {
			continue
		}
		stated++
		for _, name := range m.Names {
			names[name]++
		}
		for _, claim := range m.Claims {
			for _, term := range claim.Terms {
				terms[term] = terms[term] || claim.Quote == m.cue.Quote
			}
		}
	}
	var found []member
	for name, n := range names {
		if n < minStated || 2*n <= stated || len(byName[name]) > maxNameSpread*n {
			continue
		}
		for _, r := range byName[name] {
			if claim, ok := r.echoes(terms); ok && !r.Has(g.correction.Opposite()) {
				found = append(found, member{r, cue.Cue{Correction: g.correction, Signal: cue.Line, Quote: claim.Quote, Item: claim.Item, Loose: true}})
			}
		}
	}
	return found
}

// echoes returns r's first claim if that asks for something with one of the terms, and goes against none.
func (r *remark) echoes(terms map[string]bool) (cue.Claim, bool) {
	if len(r.Claims) == 0 {
		return cue.Claim{}, false
	}
	claim := r.Claims[0]
	has := func(term string) bool { return terms[term] }
	opposes := func(term string) bool {
		word, against := strings.CutPrefix(term, "-")
		return against && terms[word] || !against && terms["-"+word]
	}
	return claim, claim.Asked && slices.ContainsFunc(claim.Terms, has) && !slices.ContainsFunc(claim.Terms, opposes)
}

// indexByName lists the remarks by the names in the code that they are on.
func indexByName(remarks []*remark) map[string][]*remark {
	byName := map[string][]*remark{}
	for _, r := range remarks {
		for _, name := range r.Names {
			byName[name] = append(byName[name], r)
		}
	}
	return byName
}
