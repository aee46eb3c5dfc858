// Package pattern finds turns of phrase in sentences. It matches stems, and
// looks patterns up by word, so that a thousand of them cost little more than one.
//
// A pattern is a list of steps with spaces between:
//
//	add|write   any of these words, in any inflection
//	the?        the word, unless it is code, or nothing
//	ADD         any word of a named class
//	CODE        a code span or a bare identifier
//	OLD NEW     any one word or code span, whose place the match records
//	..          up to 3 words, a code span counting as one
//	...         up to 12 words
//	^ $         the start of a clause; the end of the sentence
package pattern

import (
	"maps"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

// Classes name lists of words, each with spaces between.
type Classes map[string]string

// A Pattern is a turn of phrase.
type Pattern []step

type step struct {
	words      prose.Set
	code       bool
	optional   bool
	gap        int
	start, end bool
	old, new   bool
}

// Compile reads a pattern.
func Compile(source string, classes Classes) Pattern {
	var p Pattern
	for field := range strings.FieldsSeq(source) {
		p = append(p, compileStep(field, classes))
	}
	return p
}

func compileStep(field string, classes Classes) step {
	switch field {
	case "..":
		return step{gap: 3}
	case "...":
		return step{gap: 12}
	case "^":
		return step{start: true}
	case "$":
		return step{end: true}
	case "OLD":
		return step{old: true}
	case "NEW":
		return step{new: true}
	}
	s := step{words: prose.Set{}}
	if field != "??" {
		field, s.optional = strings.CutSuffix(field, "?")
	}
	for word := range strings.SplitSeq(field, "|") {
		if class, ok := classes[word]; ok {
			maps.Copy(s.words, prose.NewSet(class))
		} else if word == "CODE" {
			s.code = true
		} else {
			s.words[prose.Stem(word)] = true
		}
	}
	return s
}

// A Match holds the indexes of the first word matched and of those that OLD and NEW stood for, or -1.
type Match struct{ Start, Old, New int }

// Find returns the first match.
func (p Pattern) Find(words []prose.Word) (Match, bool) {
	for start := range words {
		if m := (Match{start, -1, -1}); p.matchAt(words, start, &m) {
			return m, true
		}
	}
	return Match{}, false
}

func (p Pattern) matchAt(words []prose.Word, at int, m *Match) bool {
	if len(p) == 0 {
		return true
	}
	s, rest := &p[0], p[1:]
	switch {
	case s.optional && at == len(words):
		return rest.matchAt(words, at, m)
	case at == len(words):
		return (s.end || s.gap > 0) && rest.matchAt(words, at, m)
	case s.start:
		return (at == 0 || words[at].AfterPause) && rest.matchAt(words, at, m)
	case s.gap > 0:
		for skipped := 0; !rest.matchAt(words, at, m); at++ {
			if at == len(words) || skipped == s.gap && !words[at].Continues {
				return false
			}
			if !words[at].Continues {
				skipped++
			}
		}
		return true
	case s.old || s.new:
		if s.old {
			m.Old = at
		} else {
			m.New = at
		}
		return !words[at].Continues && rest.matchAt(words, prose.SpanEnd(words, at), m)
	}
	return s.words[words[at].Stem] && (!s.optional || !words[at].Code) && rest.matchAt(words, at+1, m) ||
		s.code && words[at].Code && rest.matchAt(words, prose.SpanEnd(words, at), m) ||
		s.optional && rest.matchAt(words, at, m)
}

// anchor returns the words of which every match has one, choosing the step that looks rarest.
func (p Pattern) anchor() prose.Set {
	var anchor prose.Set
	longest := 0
	for _, s := range p {
		if s.optional || s.code || len(s.words) == 0 {
			continue
		}
		shortest := len(slices.MinFunc(slices.Collect(maps.Keys(s.words)), func(a, b string) int { return len(a) - len(b) }))
		if shortest >= longest {
			anchor, longest = s.words, shortest
		}
	}
	return anchor
}
