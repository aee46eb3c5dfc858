// Package pattern finds turns of phrase in sentences. It matches stems, and
// looks patterns up by word, so that a thousand of them cost little more than one.
//
// A pattern is a list of steps with spaces between:
//
//	add|write   any of these words, in any inflection
//	the?        the word, or nothing
//	ADD         any word of a named class
//	CODE        a code span or a bare identifier
//	..          up to 3 words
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

// A Match is the words from Start up to End.
type Match struct{ Start, End int }

// Find returns the first and shortest match.
func (p Pattern) Find(words []prose.Word) (Match, bool) {
	for start := range words {
		if end, ok := p.matchAt(words, start); ok {
			return Match{start, end}, true
		}
	}
	return Match{}, false
}

func (p Pattern) matchAt(words []prose.Word, at int) (end int, ok bool) {
	if len(p) == 0 {
		return at, true
	}
	s, rest := p[0], p[1:]
	switch {
	case s.start && (at == 0 || at < len(words) && words[at].AfterPause), s.end && at == len(words):
		return rest.matchAt(words, at)
	case s.gap > 0:
		for skipped := 0; skipped <= s.gap && at <= len(words); skipped++ {
			if end, ok := rest.matchAt(words, at); ok {
				return end, true
			}
			at = afterSpan(words, at)
		}
	case at < len(words) && s.words[words[at].Stem]:
		if end, ok := rest.matchAt(words, at+1); ok {
			return end, true
		}
	case at < len(words) && s.code && words[at].Code:
		if end, ok := rest.matchAt(words, afterSpan(words, at)); ok {
			return end, true
		}
	}
	if s.optional {
		return rest.matchAt(words, at)
	}
	return 0, false
}

// afterSpan steps over one word, or over the whole of a code span.
func afterSpan(words []prose.Word, at int) int {
	for at++; at < len(words) && words[at].Continues; at++ {
	}
	return at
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
