package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Tokens splits code in any language into names, numbers and operators.
// A qualified name such as os.Getenv or std::move is one token.
func Tokens(code string) []string {
	var tokens []string
	for {
		if code = strings.TrimLeftFunc(code, unicode.IsSpace); code == "" {
			return tokens
		}
		n := tokenLength(code)
		tokens, code = append(tokens, code[:n]), code[n:]
	}
}

var operators = [...]string{
	"===", "!==", "...", "==", "!=", "<=", ">=", "&&", "||", "??", "?.", ":=", "++", "--", "+=", "-=", "<<", ">>", "->", "=>", "//", "/*", "*/",
}

func tokenLength(s string) int {
	first, n := utf8.DecodeRuneInString(s)
	if first == '%' && len(s) > 1 && unicode.IsLetter(rune(s[1])) { // a formatting verb
		first = 'v'
	}
	if !isWordRune(first) {
		for _, operator := range operators {
			if strings.HasPrefix(s, operator) {
				return len(operator)
			}
		}
		return n
	}
	for n < len(s) {
		next := n
		if s[n] == '.' {
			next++
		} else if strings.HasPrefix(s[n:], "::") {
			next += 2
		}
		r, size := utf8.DecodeRuneInString(s[next:])
		if !isWordRune(r) {
			break
		}
		n = next + size
	}
	return n
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

// IsName reports whether a token is a name or keyword, not a number or an operator.
func IsName(token string) bool {
	r, _ := utf8.DecodeRuneInString(token)
	return r == '_' || unicode.IsLetter(r)
}

// LooksLikeCode reports whether a word is written as only identifiers are:
// snake_case, camelCase or qualified.
func LooksLikeCode(word string) bool {
	if len(word) < 4 || !IsName(word) {
		return false
	}
	for i := 1; i < len(word); i++ {
		c, before := word[i], word[i-1]
		if c == '_' || c == '.' || c == ':' || 'A' <= c && c <= 'Z' && 'a' <= before && before <= 'z' {
			return true
		}
	}
	return false
}
