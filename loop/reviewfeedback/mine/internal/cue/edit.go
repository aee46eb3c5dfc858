package cue

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

// An edit with more changes, or more tokens in one, rewrites the lines and shows no single correction.
const (
	maxChanges      = 3
	maxChangeTokens = 24
)

func (r *reader) readEdits(text prose.Comment) {
	for _, s := range text.Suggestions {
		if len(r.comment.Lines) > 0 {
			r.edits = true
			r.readSuggestion(s)
		}
	}
	for _, s := range text.Sentences {
		if was, now, ok := r.substitution(s, len(text.Sentences) == 1); ok {
			r.edits = true
			r.readSubstitution(was, now, Cue{Signal: Edit, Quote: s.Text, Item: s.Item})
		}
	}
}

func (r *reader) readSuggestion(s prose.Suggestion) {
	lines := s.Lines
	at := Cue{Signal: Edit, Quote: r.telling(s)}
	suggested := lex(lines, r.language)
	changes := diff(r.lines, suggested)
	if len(changes) == 0 {
		r.readWhiteSpace(lines, suggested, at)
		return
	}
	if len(suggested) == 0 {
		r.addKnown("remove:"+r.lineKind(), at)
	}
	if r.readPunctuation(changes, at) {
		return
	}
	changes = slices.CompactFunc(changes, func(a, b change) bool { return join(a.was) == join(b.was) && join(a.now) == join(b.now) })
	if len(changes) > maxChanges {
		return
	}
	for _, c := range changes {
		switch {
		case len(c.was)+len(c.now) > maxChangeTokens:
		case !c.inProse() || slices.ContainsFunc(c.now, isFormatVerb):
			r.readCodeChange(c, suggested, at)
		case len(changes) == 1 || r.areSlips(changes):
			r.readProseChange(c, at)
		}
	}
}

// telling returns a short suggestion whole, and of a long one the first line that is new.
func (r *reader) telling(s prose.Suggestion) string {
	if lines := s.Lines; len(lines) > 3 {
		for _, line := range lines[:min(len(lines), maxLines)] {
			line = strings.TrimSpace(line)
			if len(line) > 3 && !slices.ContainsFunc(r.comment.Lines, func(was string) bool { return strings.TrimSpace(was) == line }) {
				return line
			}
		}
	}
	return s.Text
}

func (c change) inProse() bool {
	isCode := func(t token) bool { return !t.prose }
	return !slices.ContainsFunc(c.was, isCode) && !slices.ContainsFunc(c.now, isCode)
}

func isFormatVerb(t token) bool { return len(t.text) == 2 && t.text[0] == '%' }

func join(tokens []token) string {
	var b strings.Builder
	for _, t := range tokens {
		b.WriteString(t.text)
	}
	return b.String()
}

// readCodeChange finds the names that a change brings in and those that it does away with.
func (r *reader) readCodeChange(c change, suggested []token, at Cue) {
	if len(c.was) == 1 && len(c.now) == 1 {
		r.addReplacement(c.was[0], c.now[0], at)
		return
	}
	at.Adds = len(c.was) == 0
	gone, come := namesNotIn(c.was, suggested), namesNotIn(c.now, r.lines)
	if len(gone) == 1 && len(come) == 1 {
		r.addReplacement(gone[0], come[0], at)
		return
	}
	if t, ok := r.principal(come, Use); ok {
		r.add(at.of(about(Use, t.text)).looseIf(!r.standsOut(t, Use) && len(c.now) > 1))
	}
	if t, ok := r.principal(gone, Avoid); ok {
		r.add(at.of(about(Avoid, t.text)).looseIf(!r.standsOut(t, Avoid) && len(c.was) > 1 || len(come) > 0))
	}
}

func namesNotIn(tokens, others []token) []token {
	var names []token
	for _, t := range tokens[:min(len(tokens), maxAligned)] {
		if (prose.IsName(t.text) && !t.prose || isFormatVerb(t)) && !hasName(others, t.text) {
			names = append(names, t)
		}
	}
	return names
}
