package prose

import (
	"strings"
	"sync"
)

// Stem returns an English word in lower case and without its inflection, so that
// "Uses", "used" and "using" are equal. An identifier only loses its case.
func Stem(word string) string {
	code := LooksLikeCode(word)
	if word = strings.ToLower(word); code || len(word) < 4 {
		return word
	}
	switch word {
	case "uses", "used", "using":
		return "use"
	case "does":
		return "do"
	case "cannot":
		return "not"
	case "note", "notes", "noted":
		return "note"
	}
	if strings.HasSuffix(word, "s") && !strings.HasSuffix(word, "ss") && !strings.HasSuffix(word, "us") && !strings.HasSuffix(word, "is") {
		word = word[:len(word)-1]
	}
	for _, ending := range [...]string{"ing", "ed"} {
		if stem, ok := strings.CutSuffix(word, ending); ok && len(stem) > 2 && strings.ContainsAny(stem, "aeiouy") && !strings.HasSuffix(word, "eed") {
			if n := len(stem); n > 3 && stem[n-1] == stem[n-2] && !strings.ContainsRune("lsf", rune(stem[n-1])) {
				stem = stem[:n-1]
			}
			word = stem
			break
		}
	}
	if len(word) > 3 {
		word = strings.TrimSuffix(word, "e")
	}
	if stem, ok := strings.CutSuffix(word, "i"); ok && len(stem) > 2 {
		return stem + "y"
	}
	return word
}

// A Set is a set of stems.
type Set map[string]bool

// NewSet returns the stems of the words in a list.
func NewSet(words string) Set {
	set := Set{}
	for word := range strings.FieldsSeq(words) {
		set[Stem(word)] = true
	}
	return set
}

// LazySet is [NewSet] for a package's variables, which would otherwise be built at the start of every command.
func LazySet(words string) func() Set { return sync.OnceValue(func() Set { return NewSet(words) }) }
