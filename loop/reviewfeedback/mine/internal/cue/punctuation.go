package cue

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

// readPunctuation sorts an edit to code that changes only marks, and reports whether it was one.
func (r *reader) readPunctuation(changes []change, at Cue) bool {
	var was, now strings.Builder
	for _, c := range changes {
		was.WriteString(join(c.was))
		now.WriteString(join(c.now))
	}
	gone, come := was.String(), now.String()
	only := func(text, marks string) bool { return text != "" && strings.Trim(text, marks) == "" }
	switch {
	case slices.ContainsFunc(changes, change.inProse):
		return false
	case gone == "" && only(come, "()") && !strings.Contains(join(changes[0].now), "()"):
		return r.addKnown("edit:parentheses", at)
	case come == "" && only(gone, "()") && !strings.Contains(join(changes[0].was), "()"):
		return r.addKnown("edit:no-parentheses", at)
	case gone == "" && only(come, "{}"):
		return r.addKnown("edit:braces", at)
	case only(gone, "=()") && only(come, "{}"):
		return r.addKnown("edit:brace-initialization", at)
	case gone == "" && only(strings.ReplaceAll(come, "const", ""), "&") && (r.onLine("const") || strings.Contains(come, "const")):
		return r.addKnown("edit:reference", at)
	case movesIncrement(r.lines, changes):
		return r.addKnown("edit:pre-increment", at)
	}
	return false
}

// movesIncrement knows i++ becoming ++i, which is one token taken out and put back.
func movesIncrement(lines []token, changes []change) bool {
	i := slices.IndexFunc(lines, func(t token) bool { return t.text == "++" })
	if len(changes) != 2 || i < 1 || !prose.IsName(lines[i-1].text) {
		return false
	}
	moved := join(changes[0].was) + join(changes[1].was)
	return moved == join(changes[0].now)+join(changes[1].now) && (moved == "++" || moved == lines[i-1].text)
}
