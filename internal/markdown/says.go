package markdown

import (
	"html"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"github.com/pastwork/pastwork/internal/plain"
)

// Says reports whether text addresses a handle such as "@ada" or "/gemini review":
// as whole words, in any case, and outside code, quotes and HTML comments.
func Says(text, handle string) bool {
	text, handle = plain.Fold(spoken(text)), plain.Fold(handle)
	for start := 0; handle != ""; start++ {
		offset := strings.Index(text[start:], handle)
		if offset < 0 {
			break
		}
		start += offset
		before, _ := utf8.DecodeLastRuneInString(text[:start])
		after, _ := utf8.DecodeRuneInString(text[start+len(handle):])
		if !inWord(before) && !inWord(after) && after != '-' && after != '/' {
			return true
		}
	}
	return false
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }

var unspokenHTML = regexp.MustCompile(`(?is)<!--.*?(?:-->|$)|<(?:pre|code|blockquote)\b.*?(?:</(?:pre|code|blockquote)>|$)|<[^>]*>`)

// spoken returns what a reader sees as the writer's own words.
func spoken(text string) string {
	const pause = "\x00" // no phrase runs across it
	source := []byte(unixLines(text))
	var raw strings.Builder
	walk(parse(source), func(n ast.Node) bool {
		if n.Type() == ast.TypeBlock {
			raw.WriteString(pause)
		}
		switch n := n.(type) {
		case *ast.Blockquote, *ast.CodeSpan, *ast.Image:
			raw.WriteString(pause)
			return false
		case *ast.HTMLBlock:
			raw.WriteString(unspokenHTML.ReplaceAllString(string(n.Lines().Value(source)), pause))
		case *ast.Text:
			raw.Write(n.Value(source))
			if n.SoftLineBreak() || n.HardLineBreak() {
				raw.WriteByte('\n')
			}
		}
		return true
	})
	return html.UnescapeString(string(util.UnescapePunctuations([]byte(raw.String()))))
}
