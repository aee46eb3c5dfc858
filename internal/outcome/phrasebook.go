package outcome

import (
	"slices"
	"strings"
)

// A phrasebook finds phrases in replies. It is keyed by their first words.
type phrasebook map[string][]phrase

// A phrase is the slots that follow its first word.
type phrase struct {
	slots  []slot
	stance stance
}

type slot struct {
	words    []string // nil for any word but a pause
	optional bool
}

// newPhrasebook compiles patterns. A pattern is slots between spaces, and a slot
// is words between bars, or "*" for any word. A slot that ends in "?" may be empty.
// The first slot must list words. Patterns for none hide the shorter ones inside them.
func newPhrasebook(patterns map[stance][]string) phrasebook {
	book := phrasebook{}
	for s := range changed + 1 {
		for _, pattern := range patterns[s] {
			var slots []slot
			for field := range strings.FieldsSeq(pattern) {
				var next slot
				if field, next.optional = strings.CutSuffix(field, "?"); field != "*" {
					next.words = strings.Split(field, "|")
				}
				slots = append(slots, next)
			}
			for _, first := range slots[0].words {
				book[first] = append(book[first], phrase{slots[1:], s})
			}
		}
	}
	return book
}

// read returns the stances that the writer of a Markdown text takes.
func (b phrasebook) read(markdown string) reading {
	var r reading
	for s := range sentences(markdown) {
		for i := 0; i < len(s.words); {
			said, length := b.longest(s.words[i:])
			if said != none && meant(said, s, i, length) {
				r.add(said)
			}
			// A pause that ends one phrase may start the next.
			if length > 1 && s.words[i+length-1] == pause {
				length--
			}
			i += max(length, 1)
		}
	}
	return r
}

func (b phrasebook) longest(words []string) (said stance, length int) {
	for _, p := range b[words[0]] {
		if n, ok := match(p.slots, words[1:]); ok && n+1 > length {
			said, length = p.stance, n+1
		}
	}
	return said, length
}

// match returns how many words fill the slots.
func match(slots []slot, words []string) (int, bool) {
	if len(slots) == 0 {
		return 0, true
	}
	if len(words) > 0 && slots[0].takes(words[0]) {
		if n, ok := match(slots[1:], words[1:]); ok {
			return n + 1, true
		}
	}
	if slots[0].optional {
		return match(slots[1:], words)
	}
	return 0, false
}

func (s slot) takes(word string) bool {
	return s.words == nil && word != pause || slices.Contains(s.words, word)
}

// meant reports whether the phrase at word i is asserted, rather than asked, supposed or denied.
func meant(said stance, s sentence, i, length int) bool {
	const negationReach, hedgeReach = 3, 12
	// "Done, is that better?" asks only its last clause. "Leave it for later?" is a polite no.
	if s.question && said != declined && said != delegated {
		rest := s.words[i+max(length-1, 1):]
		if slices.Index(rest, pause) == len(rest)-1 {
			return false
		}
	}
	if startsClause(s.words[i]) {
		return true
	}
	for j := i - 1; j >= max(0, i-hedgeReach) && !startsClause(s.words[j]); j-- {
		switch s.words[j] {
		case "not", "never", "nothing":
			if i-j <= negationReach {
				return false
			}
		case "if", "unless", "whether", "once", "until", "when", "before", "initially", "originally", "previously":
			if said != declined {
				return false
			}
		}
	}
	return true
}

func startsClause(word string) bool { return word == pause || word == "but" || word == "so" }
