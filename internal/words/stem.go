package words

import "strings"

// Stem returns a prefix of a lower-case English word that its other forms
// share: "valid" for "validates", "validating" and "validation". It need not be a word.
func Stem(word string) string {
	const shortest = 3
	if len(word) <= shortest {
		return word
	}
	if n := len(word); word[n-1] == 's' && strings.IndexByte("sui", word[n-2]) < 0 {
		word = word[:n-1]
	}
	word = trimEnding(word)
	for len(word) > shortest && strings.IndexByte("eiy", word[len(word)-1]) >= 0 {
		word = word[:len(word)-1]
	}
	// A consonant doubles before an ending, as in "dropped".
	if n := len(word); n > shortest && word[n-1] == word[n-2] && isLower(word[n-1]) {
		word = word[:n-1]
	}
	return word
}

// endings has each ending with the shortest stem that it may leave.
var endings = [...]struct {
	text     string
	shortest int
}{{"ing", 3}, {"ed", 3}, {"ation", 5}, {"ate", 5}, {"ion", 5}, {"ment", 6}, {"ly", 5}}

func trimEnding(word string) string {
	for _, ending := range endings {
		stem, ok := strings.CutSuffix(word, ending.text)
		if ok && len(stem) >= ending.shortest && strings.ContainsAny(stem, "aeiouy") {
			if stem, ok := strings.CutSuffix(stem, "at"); ok && len(stem) >= 5 {
				return stem // "validating" meets "validate"
			}
			return stem
		}
	}
	return word
}
