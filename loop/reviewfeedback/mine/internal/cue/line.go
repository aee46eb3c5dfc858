package cue

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/catalog"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

// What a comment says of "this", which only the commented line can name.
var (
	removals = lazyPatterns(
		"^ please|can|could? you|we? REMOVE this|it|these|that? line? please? $", "can|should be removed|dropped|deleted", "we can REMOVE this",
		"^ this|these? IS? SURPLUS|unused|leftover $", "^ this|these? IS? not needed|necessary|used",
		"^ is this still? needed|necessary|used", "do we still? need this|these",
	)
	undescribed = lazyPatterns("add|needs|missing|deserves A? .. DOC|description", "^ please? document", "DOC ... would be nice|good|useful|helpful")
	missingName = lazyPatterns("CODE .. not .. exist", "CODE .. no longer exists", "CODE .. been|was renamed", "non existing|existent", "no such function|field|parameter|argument")
	outdated    = lazyPatterns("^ this|that IS .. STALE", "^ this|that IS .. out of date", "no longer true|accurate|correct|holds|applies", "^ STALE $")
)

// lineKind names what the commented lines are, or is empty for ordinary code.
func (r *reader) lineKind() string {
	switch {
	case len(r.comment.Lines) == 0 || len(r.comment.Lines) > 3:
		return ""
	case len(r.lines) == 0:
		return "blank"
	case r.language == catalog.Text:
		return ""
	case !slices.ContainsFunc(r.lines, func(t token) bool { return !t.prose }):
		return "comment"
	}
	if start := join(r.lines[:min(2, len(r.lines))]); start == "#include" || r.lines[0].text == "import" || r.lines[0].text == "from" {
		return "import"
	}
	if slices.ContainsFunc(r.lines, func(t token) bool { return t.declared && t.called && !t.prose }) && !strings.Contains(r.comment.Lines[0], " = ") {
		return "declaration"
	}
	return "code"
}

// readLine finds the corrections that take both the comment and its line to see.
func (r *reader) readLine(text prose.Comment) {
	if r.Idle || len(text.Sentences) == 0 {
		return
	}
	s, kind := text.Sentences[0], r.lineKind()
	at := Cue{Signal: Line, Quote: s.Text}
	if word := r.doubledWord(); word != "" && len(s.Words) <= terse && slices.ContainsFunc(s.Words, func(w prose.Word) bool { return w.Text == word }) {
		r.addKnown("edit:doubled-word", at)
	}
	if m := moodOf(s); kind == "" || m == praise || m == report || m == question && !r.comment.Addressed {
		return
	}
	if kind == "comment" && missingName().Matches(s.Words) {
		r.addKnown("edit:name-in-prose", at)
	}
	if outdated().Matches(s.Words) && len(r.Cues) == 0 {
		r.addKnown("outdated:"+kind, at)
	}
	if undescribed().Matches(s.Words) && !dismissals().Matches(s.Words) {
		r.addKnown("comment:"+kind, at)
	}
	if removals().Matches(s.Words) {
		r.addKnown("remove:"+kind, at)
	}
}
