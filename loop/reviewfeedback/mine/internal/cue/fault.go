package cue

import (
	"slices"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/catalog"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

// A comment on more lines than this may be about any of them.
const maxFaultyLines = 4

var tolerates = lazyPatterns("fine|ok|okay|acceptable|harmless")

// readFaults finds the well-known mistakes that are on the commented lines. The line says which
// way the advice goes, so the comment need only touch on the subject, in whatever words.
func (r *reader) readFaults(text prose.Comment) {
	if n := len(r.comment.Lines); n == 0 || n > maxFaultyLines || r.Idle {
		return
	}
	var suggested []token
	if len(text.Suggestions) > 0 {
		suggested = lex(text.Suggestions[0].Lines, r.language)
	}
	var brought []string // the stems of the names that the suggestion brings in
	for _, t := range namesNotIn(suggested, r.lines) {
		brought = append(brought, prose.Stem(t.text))
	}
	var blatant []Correction
	for _, rule := range catalog.Load().Visible {
		if !rule.Covers(r.language) {
			continue
		}
		quote, touched := r.touches(rule)
		brings := slices.ContainsFunc(brought, rule.IsAbout)
		if !touched && !brings && !rule.Blatant || !r.inScope(rule) || !hasFault(rule, r.comment.Lines) {
			continue
		}
		switch c := (Correction{Kind: Known, Rule: rule}); {
		case touched:
			r.add(Cue{Correction: c, Signal: Line, Quote: quote})
		case len(text.Suggestions) == 0:
			blatant = append(blatant, c)
		case hasFault(rule, text.Suggestions[0].Lines):
		case brings || !r.statesKnown() && len(diff(r.lines, suggested)) <= maxChanges:
			r.add(Cue{Correction: c, Signal: Edit, Quote: r.telling(text.Suggestions[0])})
		}
	}
	if len(blatant) == 1 && !r.states() && r.isTerseCorrection(text) {
		r.add(Cue{Correction: blatant[0], Signal: Line, Loose: true})
	}
}

func hasFault(rule *catalog.Rule, lines []string) bool {
	return slices.ContainsFunc(lines, func(line string) bool { return rule.IsOn(line[:min(len(line), maxLineBytes)]) })
}

// touches returns the first sentence that is about the rule and does not argue against it.
func (r *reader) touches(rule *catalog.Rule) (quote string, ok bool) {
	for _, s := range r.points {
		i := slices.IndexFunc(s.Words, func(w prose.Word) bool { return rule.IsAbout(w.Stem) })
		if i < 0 || isImperative(s.Words[i]) && s.Negates(i) {
			continue
		}
		if !tolerates().Matches(s.Words) && !rule.Excludes(s.Words) {
			return s.Text, true
		}
	}
	return "", false
}

// isTerseCorrection reports whether a comment is too short to have set out another subject than the obvious one.
func (r *reader) isTerseCorrection(text prose.Comment) bool {
	words := 0
	for _, s := range text.Sentences {
		if words += len(s.Words); tolerates().Matches(s.Words) {
			return false
		}
	}
	return words <= 2*terse && (r.comment.Addressed || len(r.points) > 0)
}
