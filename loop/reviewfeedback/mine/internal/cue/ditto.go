package cue

import (
	"slices"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

var (
	dittoWords = prose.LazySet("same ditto likewise idem similarly above too also again here well")
	dittoGlue  = prose.LazySet("and as see the this that one these comment thing issue problem nit applies goes for below previous my line there please in")
)

// isDitto reports whether a comment only points back, as "Same here" does.
func isDitto(text prose.Comment) bool {
	if len(text.Sentences) != 1 {
		return false
	}
	words := text.Sentences[0].Words
	return slices.ContainsFunc(words, func(w prose.Word) bool { return dittoWords()[w.Stem] }) &&
		!slices.ContainsFunc(words, func(w prose.Word) bool { return !dittoWords()[w.Stem] && !dittoGlue()[w.Stem] })
}

// repeatedBy returns the reading of a comment that says "ditto" to r.
// After a list of points there is no telling which it means.
func (r Reading) repeatedBy(quote string) Reading {
	var again Reading
	for _, c := range r.Cues {
		if c.Item == 0 {
			again.Cues = append(again.Cues, Cue{Correction: c.Correction, Signal: Ditto, Quote: quote, Loose: true})
		}
	}
	for _, c := range r.Claims {
		if c.Item == 0 {
			again.Claims = append(again.Claims, Claim{Terms: c.Terms, Quote: quote, Inherited: true})
		}
	}
	return again
}
