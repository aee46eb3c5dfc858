package ticket

import (
	"regexp"

	"github.com/pastwork/pastwork/internal/lazy"
)

// A part is one of the things that a ticket says. Its value is its placeholder's name.
type part string

const (
	problem  part = "problem"
	impact   part = "impact"
	outcome  part = "expected_outcome"
	fix      part = "suggested_fix"
	doneWhen part = "done_when"
	analysis part = "analysis"
	advice   part = "advice"
)

// parts are in the order, and have the headings, of a ticket without a template.
var parts = []struct {
	part
	heading string
}{
	{problem, "Problem"}, {impact, "Impact"}, {outcome, "Expected outcome"}, {fix, "Suggested fix"},
	{doneWhen, "Done when"}, {analysis, "Analysis"}, {advice, "Advice"},
}

// askingFor is tried in order: "Describe the solution" does not ask for a description.
var askingFor = []struct {
	part
	words func() *regexp.Regexp
}{
	{"", anyWord(`reproduc\w*|repro|versions?|environment|screenshots?|logs?|alternatives?|checklist|scope|non-goals?|workarounds?|related issues?|type|existing`)},
	{doneWhen, anyWord(`acceptance|done when|of done|criteria|verif\w+`)},
	{fix, anyWord(`solutions?|propos\w+|suggest\w+|fix|implement\w*|approach`)},
	{outcome, anyWord(`expect\w*|desired|goals?|outcome|should happen|like to`)},
	{problem, anyWord(`problem`)},
	{impact, anyWord(`impact|why|motivation|benefits?|use case|rationale`)},
	{analysis, anyWord(`context|additional|notes|background|anything else|analysis|cause`)},
	{advice, anyWord(`advice|lessons|hints`)},
	{fix, anyWord(`changes?|tasks|plan|to do|be done`)},
	{problem, anyWord(`descri\w+|summary|overview|happen\w*|actual|current|bug|issue|details|what`)},
}

func anyWord(words string) func() *regexp.Regexp {
	return lazy.Regexp(`(?i)\b(?:` + words + `)\b`)
}

// askedFor returns the part that belongs under a heading, if any does.
func askedFor(heading string) part {
	for _, ask := range askingFor {
		if ask.words().MatchString(heading) {
			return ask.part
		}
	}
	return ""
}
