package cue

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

// substitution finds an edit written out in a sentence: "s/old/new/", "old -> new",
// or, in a comment with nothing else to say, only the right form of a word on the line.
func (r *reader) substitution(s prose.Sentence, alone bool) (was, now string, ok bool) {
	if i := strings.Index(s.Text, "s/"); i == 0 || i > 0 && strings.ContainsRune(" `(", rune(s.Text[i-1])) {
		if parts := strings.SplitN(s.Text[i+2:], "/", 3); len(parts) > 1 {
			return strings.Trim(parts[0], "`"), strings.Trim(parts[1], "`.? "), true
		}
	}
	words := s.Words
	if i := slices.IndexFunc(words, func(w prose.Word) bool { return w.Stem == prose.Arrow && !w.Continues }); i > 0 && i < len(words)-1 {
		from := i - 1
		for words[from].Continues && from > 0 {
			from--
		}
		was, now = s.Text[words[from].Start:words[i-1].End], s.Text[words[i+1].Start:words[prose.SpanEnd(words, i+1)-1].End]
		return was, now, len(words) < 8 || r.onLine(words[from].Text)
	}
	if now = words[0].Text; alone && len(words) == 1 && len(now) > 4 && !r.onLine(now) {
		for _, t := range r.lines {
			if t.prose && (isSlip(t.text, now) || sameWord(t.text, now)) {
				return t.text, now, true
			}
		}
	}
	return "", "", false
}

func (r *reader) readSubstitution(was, now string, at Cue) {
	before, after := lex([]string{was}, r.language), lex([]string{now}, r.language)
	changes := diff(before, after)
	if len(changes) != 1 || len(before) == 0 {
		return
	}
	// The commented line shows whether the words are prose. Without it, their shape does.
	inProse := !slices.ContainsFunc(slices.Concat(before, after), func(t token) bool { return prose.LooksLikeCode(t.text) })
	if i := slices.IndexFunc(r.lines, func(t token) bool { return t.text == before[0].text }); i >= 0 {
		inProse = r.lines[i].prose
	}
	if inProse {
		r.readProseChange(changes[0], at)
	} else {
		r.readCodeChange(changes[0], after, at)
	}
}
