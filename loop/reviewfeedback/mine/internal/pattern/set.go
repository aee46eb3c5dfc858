package pattern

import (
	"iter"
	"slices"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

// A Set holds patterns, numbered in the order of adding.
type Set struct {
	patterns []Pattern
	byWord   map[string][]int
	wordless []int // the patterns that require no word, and so are always tried
}

// NewSet compiles patterns.
func NewSet(classes Classes, sources ...string) *Set {
	s := &Set{byWord: map[string][]int{}}
	for i, source := range sources {
		p := Compile(source, classes)
		s.patterns = append(s.patterns, p)
		anchor := p.anchor()
		if anchor == nil {
			s.wordless = append(s.wordless, i)
		}
		for word := range anchor {
			s.byWord[word] = append(s.byWord[word], i)
		}
	}
	return s
}

// All yields the number of each pattern that matches, in order, and its match.
func (s *Set) All(words []prose.Word) iter.Seq2[int, Match] {
	return func(yield func(int, Match) bool) {
		possible := append(make([]int, 0, 64), s.wordless...)
		for _, w := range words {
			possible = append(possible, s.byWord[w.Stem]...)
		}
		slices.Sort(possible)
		for _, i := range slices.Compact(possible) {
			if m, ok := s.patterns[i].Find(words); ok && !yield(i, m) {
				return
			}
		}
	}
}

// Matches reports whether any pattern does.
func (s *Set) Matches(words []prose.Word) bool {
	for range s.All(words) {
		return true
	}
	return false
}
