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
			r.readSuggestion(s)
		}
	}
	for _, s := range text.Sentences {
		if old, new, ok := r.substitution(s, len(text.Sentences) == 1); ok {
			r.readSubstitution(old, new, Cue{Signal: Edit, Quote: s.Text, Item: s.Item})
		}
	}
}

func (r *reader) readSuggestion(s prose.Suggestion) {
	lines := slices.Collect(strings.Lines(s.Code))
	at := Cue{Signal: Edit, Quote: r.telling(s, lines)}
	suggested := lex(lines, r.language)
	changes := diff(r.lines, suggested)
	if len(changes) == 0 {
		r.readWhiteSpace(lines, suggested, at)
		return
	}
	if len(suggested) == 0 {
		r.addKnown("remove:"+r.lineKind(), at)
	}
	changes = slices.CompactFunc(changes, func(a, b change) bool { return join(a.old) == join(b.old) && join(a.new) == join(b.new) })
	if len(changes) > maxChanges {
		return
	}
	for _, c := range changes {
		switch {
		case len(c.old)+len(c.new) > maxChangeTokens:
		case !c.inProse() || slices.ContainsFunc(c.new, isFormatVerb):
			r.readCodeChange(c, suggested, at)
		case len(changes) == 1:
			r.readProseChange(c, at)
		}
	}
}

// telling returns a short suggestion whole, and of a long one the first line that is new.
func (r *reader) telling(s prose.Suggestion, lines []string) string {
	if len(lines) > 3 {
		for _, line := range lines[:min(len(lines), maxLines)] {
			line = strings.TrimSpace(line)
			if len(line) > 3 && !slices.ContainsFunc(r.comment.Lines, func(old string) bool { return strings.TrimSpace(old) == line }) {
				return line
			}
		}
	}
	return s.Text
}

func (c change) inProse() bool {
	isCode := func(t token) bool { return !t.prose }
	return !slices.ContainsFunc(c.old, isCode) && !slices.ContainsFunc(c.new, isCode)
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
	if len(c.old) == 1 && len(c.new) == 1 {
		r.addReplacement(c.old[0], c.new[0], at)
		return
	}
	gone, come := namesNotIn(c.old, suggested), namesNotIn(c.new, r.lines)
	if len(gone) == 1 && len(come) == 1 {
		r.addReplacement(gone[0], come[0], at)
		return
	}
	if t, ok := r.principal(come, Use); ok {
		r.add(at.of(about(Use, t.text)).looseIf(!r.standsOut(t, Use) && len(c.new) > 1))
	}
	if t, ok := r.principal(gone, Avoid); ok {
		r.add(at.of(about(Avoid, t.text)).looseIf(!r.standsOut(t, Avoid) && len(c.old) > 1 || len(come) > 0))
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

// readProseChange sorts a small change to a comment, string or document by the class of what it changes.
func (r *reader) readProseChange(c change, at Cue) {
	old, new := join(c.old), join(c.new)
	both := slices.Concat(c.old, c.new)
	single := len(c.old) == 1 && len(c.new) == 1
	switch {
	case len(both) > 4 || slices.ContainsFunc(both, func(t token) bool { return !prose.IsName(t.text) }):
	case single && isIdentifier(old) && isIdentifier(new):
		if !strings.Contains(old+new, ".") && !strings.EqualFold(old, new) {
			r.addKnown("edit:name-in-text", at)
		}
	case single && strings.EqualFold(old, new):
		if old[1:] != new[1:] {
			r.add(at.of(Correction{Kind: Replace, Old: old, New: new}))
		}
	case single && sameWord(old, new), !slices.ContainsFunc(both, func(t token) bool { return !isFunctionWord(strings.ToLower(t.text)) }):
		r.addKnown("edit:grammar", at)
	case single && isSlip(old, new):
		r.addKnown("edit:spelling", at)
		fallthrough
	case single && len(old) > 3 && len(new) > 3:
		r.add(at.of(Correction{Kind: Replace, Old: strings.ToLower(old), New: strings.ToLower(new)}))
	}
}

// sameWord reports whether two words differ only in their inflection.
func sameWord(a, b string) bool {
	return prose.Stem(a) == prose.Stem(b) && a+"e" != b && (len(a) != len(b) || a[len(a)-1] != b[len(b)-1]) &&
		!strings.HasSuffix(a, "ing") == !strings.HasSuffix(b, "ing") || a+"s" == b || b+"s" == a
}

// isSlip reports whether one word looks like a mistyping of the other.
func isSlip(a, b string) bool {
	a, b = strings.ToLower(a), strings.ToLower(b)
	if min(len(a), len(b)) < 3 || strings.ContainsAny(a+b, "0123456789") || strings.HasSuffix(a, b) && len(a) > len(b)+1 || strings.HasSuffix(b, a) && len(b) > len(a)+1 {
		return false
	}
	return a != b && withinSlips(a, b, min(2, max(len(a), len(b))/3))
}
