package prose

import (
	"strings"
	"sync"

	"github.com/pastwork/pastwork/internal/words"
)

// Stem returns an English word in lower case and without its inflection, so that
// "Uses", "used" and "using" are equal. An identifier only loses its case.
func Stem(word string) string {
	code := LooksLikeCode(word)
	if word = strings.ToLower(word); code {
		return word
	}
	switch word {
	case "used", "using":
		return "use"
	case "does":
		return "do"
	case "cannot":
		return "not"
	case "note", "notes", "noted", "they", "theme", "themes": // which would meet "not", "the" and "them"
		return word[:4] + "e"
	}
	return words.Stem(word)
}

// A Set is a set of stems.
type Set map[string]bool

// NewSet returns the stems of the words in a list.
func NewSet(list string) Set {
	set := Set{}
	for word := range strings.FieldsSeq(list) {
		set[Stem(word)] = true
	}
	return set
}

// LazySet is [NewSet] for a package's variables, which would otherwise be built at the start of every command.
func LazySet(list string) func() Set { return sync.OnceValue(func() Set { return NewSet(list) }) }
