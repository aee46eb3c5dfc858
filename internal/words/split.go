// Package words splits technical English into words, and reduces each to a stem.
package words

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Split yields the words of a text as written. An identifier or a version
// number is one word, and so is each character of a script that has no spaces.
func Split(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i < len(text); {
			size, isWord := next(text[i:])
			if isWord && !yield(text[i:i+size]) {
				return
			}
			i += size
		}
	}
}

// next measures the word, or else the one character, that s starts with.
func next(s string) (size int, isWord bool) {
	for size < len(s) {
		c := s[size]
		if isLower(c) || isUpper(c) || isDigit(c) || c == '_' ||
			c == '.' && size > 0 && size+1 < len(s) && isDigit(s[size-1]) && isDigit(s[size+1]) {
			size++
			continue
		}
		if c < utf8.RuneSelf {
			break
		}
		r, n := utf8.DecodeRuneInString(s[size:])
		unspaced := unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
		if unspaced || !unicode.IsLetter(r) && !unicode.IsMark(r) {
			if size == 0 {
				return n, unspaced
			}
			break
		}
		size += n
	}
	return max(size, 1), size > 0
}

// IsIdentifier reports whether a word is written in snake_case or camelCase.
func IsIdentifier(word string) bool { return firstPart(word) < len(word) }

// Parts yields the words that an identifier is made of.
func Parts(identifier string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for {
			if identifier = strings.TrimLeft(identifier, "_"); identifier == "" {
				return
			}
			size := firstPart(identifier)
			if !yield(identifier[:size]) {
				return
			}
			identifier = identifier[size:]
		}
	}
}

func firstPart(s string) int {
	for i := range len(s) {
		switch {
		case s[i] == '_':
			return i
		case i == 0 || !isUpper(s[i]):
		case isLower(s[i-1]):
			return i
		case i+2 < len(s) && isLower(s[i+1]) && isLower(s[i+2]): // HTTPServer, but not URLs
			return i
		}
	}
	return len(s)
}

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }
