package markdown

import (
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

// Says reports whether text addresses a handle such as "@ada" or "/gemini review":
// as whole words, in any case, and outside code, quotes and HTML comments.
func Says(text, handle string) bool {
	if strings.TrimSpace(handle) == "" {
		return false
	}
	return regexp.MustCompile(`(?:^|[^\pL\pN_])` + phrase(handle) + `(?:$|[^\pL\pN_/-])`).MatchString(spoken(text))
}

// phrase returns a pattern for the words of s, in any case and however they are spaced.
func phrase(s string) string {
	return "(?i:" + strings.Join(strings.Fields(regexp.QuoteMeta(strings.ToValidUTF8(s, "\uFFFD"))), `\s+`) + ")"
}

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
