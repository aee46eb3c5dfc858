package cue

import (
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

var (
	deeds      = prose.LazySet("add remove delete omit use pin wrap pass update call write")
	occasions  = prose.LazySet("before after when while")
	remedies   = prose.LazySet("need require missing be have should must can could")
	improves   = lazyPatterns("would|will|might|may .. better|cleaner|clearer|safer|simpler|help|improve|avoid|prevent")
	dismissals = lazyPatterns("no|not .. need|think|see", "is|are|was|be not", "not a|an|really")
)

// denies reports whether a sentence argues against the phrase that starts at index i. A phrase names
// either a remedy, which any negation denies ("don't add a test"), or a fault ("don't leave dead code").
func denies(s prose.Sentence, i int) bool {
	if !s.Negates(i) {
		return isDeed(s, i)
	}
	return verbs()[s.Words[i].Stem] != "" || remedies()[s.Words[i].Stem] || dismissals().Matches(s.Words[max(0, i-5):i])
}

// isDeed reports whether the verb at index i tells what is done instead of asking for it:
// "removes", "used", "Calling X is slow", "after adding X".
func isDeed(s prose.Sentence, i int) bool {
	w := s.Words[i]
	if !deeds()[w.Stem] || isImperative(w) {
		return false
	}
	if !strings.HasSuffix(w.Text, "ing") {
		return true
	}
	return i == 0 && !improves().Matches(s.Words) || i > 0 && occasions()[s.Words[i-1].Stem]
}

// isRejected reports whether the word at index i follows a denial, "instead of" or "rather than".
func isRejected(s prose.Sentence, i int) bool {
	return s.Negates(i) || i > 1 && (s.Words[i-2].Stem == "instead" || s.Words[i-2].Stem == "rather")
}
