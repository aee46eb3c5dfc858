package cue

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/catalog"
	"github.com/pastwork/pastwork/loop/reviewfeedback/mine/internal/prose"
)

// No more of the commented lines, or of a suggestion, is read than this.
const (
	maxLines     = 40
	maxLineBytes = 500
)

// A token is a token of the commented lines or of a suggestion.
type token struct {
	text     string
	gap      string // the white space before it
	opens    bool   // it is the first on its line
	called   bool   // a parenthesis follows
	declared bool   // a type or a keyword such as func comes before
	inPath   bool   // it is part of a path or an address
	quoted   bool   // it is in a string
	prose    bool   // it is in a comment, a string or a document
}

func lex(lines []string, language catalog.Language) []token {
	var tokens []token
	for _, line := range lines[:min(len(lines), maxLines)] {
		line = line[:min(len(line), maxLineBytes)]
		texts := prose.Tokens(line)
		commented, quoted := language == catalog.Text || readsAsProse(texts), false
		tokens = slices.Grow(tokens, len(texts))
		inPath := false
		for i, text := range texts {
			gap, rest, _ := strings.Cut(line, text)
			if i == 0 || gap != "" {
				field, _, _ := strings.Cut(line[len(gap):], " ")
				inPath = strings.Contains(strings.Trim(field, "/*"), "/") && strings.Contains(strings.TrimRight(field, "."), ".")
			}
			commented = commented || !quoted && (text == "//" || text == "/*" || text == "#" && language != catalog.C)
			quoted = quoted != (text == `"`)
			tokens = append(tokens, token{
				text: text, gap: gap, opens: i == 0, called: strings.HasPrefix(rest, "("), declared: i > 0 && declares(texts[i-1]),
				inPath: inPath, quoted: quoted && !commented, prose: commented || quoted,
			})
			line = rest
		}
	}
	return tokens
}

func declares(before string) bool {
	switch before {
	case "return", "await", "new", "defer", "go", "if", "else", "in", "not", "with", "raise", "yield":
		return false
	}
	return before == ")" || prose.IsName(before)
}

// readsAsProse knows the inside of a block comment or a docstring, which has no mark of its own.
func readsAsProse(tokens []string) bool {
	if len(tokens) > 1 && tokens[0] == "*" && !slices.Contains(tokens, ";") && !slices.Contains(tokens[:min(3, len(tokens))], "=") {
		return true
	}
	return slices.Contains(tokens, "the") && !slices.ContainsFunc(tokens, func(t string) bool { return t == "=" || t == "//" || t == `"` || t == "/*" })
}

// onLine reports whether the commented lines have a name, alone or as either end of a qualified one.
func (r *reader) onLine(name string) bool { return hasName(r.lines, name) }

func hasName(tokens []token, name string) bool {
	return slices.ContainsFunc(tokens, func(t token) bool {
		rest := len(t.text) - len(name)
		return t.text == name || rest > 0 &&
			(t.text[rest-1] == '.' && t.text[rest:] == name || t.text[len(name)] == '.' && t.text[:len(name)] == name)
	})
}
