// Package markdown reads and writes the text of comments and tickets, in
// which a handle is a command and a hidden marker is a record.
//
// Whatever must not act is broken with a zero-width space. Backticks are not
// enough: many bots search the raw text. Nor is a backslash or an entity:
// GitHub looks for mentions after it has rendered those.
package markdown

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// MaxBody is how many characters GitHub takes in a comment or an issue.
const MaxBody = 65536

const gap = "\u200b"

// unixLines ends every line with "\n". GitHub also ends one at a lone "\r"; goldmark does not.
func unixLines(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// dialect includes tables, because the edge of a cell ends a code span.
var dialect = sync.OnceValue(func() goldmark.Markdown { return goldmark.New(goldmark.WithExtensions(extension.Table)) })

func parse(source []byte) ast.Node { return dialect().Parser().Parse(text.NewReader(source)) }

// walk visits the nodes under n in order, and their children if visit says so.
func walk(n ast.Node, visit func(ast.Node) (descend bool)) {
	for child := n.FirstChild(); child != nil; child = child.NextSibling() {
		if visit(child) {
			walk(child, visit)
		}
	}
}

func isCodeBlock(n ast.Node) bool {
	return n.Kind() == ast.KindCodeBlock || n.Kind() == ast.KindFencedCodeBlock
}

// extent returns where the content of a block that has lines starts and stops.
func extent(block ast.Node) (start, stop int) {
	lines := block.Lines()
	return lines.At(0).Start, lines.At(lines.Len() - 1).Stop
}
