// Package prose reads a review comment's Markdown as sentences and suggested
// code, leaving out what its author quotes, hides or only shows.
package prose

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A correction is stated early, so a huge comment need cost no more than a long one.
const (
	maxBytes     = 8 << 10
	maxSentences = 24
)

// A Comment is what a review comment says in its author's own voice.
type Comment struct {
	Sentences   []Sentence
	Suggestions []Suggestion
}

// A Sentence is a run of words within one line.
type Sentence struct {
	Text  string // a substring of the comment
	Words []Word
	// Item numbers the list item that holds the sentence, from 1. Outside a list it is 0.
	Item int
}

// A Suggestion is code offered in place of the commented lines.
type Suggestion struct {
	Text  string // a substring of the comment, with the fence
	Lines []string
}

var blockParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))
})

// Parse reads the start of a comment.
func Parse(body string) Comment {
	r := reader{body: body[:min(len(body), maxBytes)]}
	r.source = []byte(r.body)
	r.readChildren(blockParser().Parse(text.NewReader(r.source)), 0)
	return r.Comment
}

type reader struct {
	Comment
	body   string
	source []byte
	items  int
	folded int // how many <details> are open
}

func (r *reader) readChildren(parent ast.Node, item int) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.List:
			r.readChildren(node, item)
		case *ast.ListItem:
			r.items++
			r.readChildren(node, r.items)
		case *ast.FencedCodeBlock:
			r.readFence(node)
		case *ast.HTMLBlock:
			for _, line := range r.lines(node) {
				if _, after, ok := strings.Cut(line, "-->"); ok && node.HTMLBlockType == ast.HTMLBlockType2 {
					r.readLine(after, item)
				} else {
					r.countFolds(line)
				}
			}
		case *ast.Paragraph, *ast.TextBlock, *ast.Heading:
			for _, line := range r.lines(node) {
				r.readLine(line, item)
			}
		}
	}
}

func (r *reader) lines(node ast.Node) []string {
	lines := make([]string, node.Lines().Len())
	for i := range lines {
		segment := node.Lines().At(i)
		lines[i] = r.body[segment.Start:segment.Stop]
	}
	return lines
}

func (r *reader) countFolds(line string) {
	r.folded = max(0, r.folded+strings.Count(line, "<details")-strings.Count(line, "</details"))
}

func (r *reader) readFence(node *ast.FencedCodeBlock) {
	if string(node.Language(r.source)) != "suggestion" {
		return
	}
	start, end := node.Info.Segment.Start, node.Info.Segment.Stop
	if n := node.Lines().Len(); n > 0 {
		end = node.Lines().At(n - 1).Stop
	}
	start = len(strings.TrimRight(r.body[:start], "` "))
	end = len(r.body) - len(strings.TrimLeft(strings.TrimLeft(r.body[end:], " \r\n"), "`"))
	lines := r.lines(node)
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, "\r\n")
	}
	r.Suggestions = append(r.Suggestions, Suggestion{Text: strings.TrimSpace(r.body[start:end]), Lines: lines})
}

func (r *reader) readLine(line string, item int) {
	if r.countFolds(line); r.folded > 0 || strings.HasPrefix(line, "|") || len(r.Sentences) == 0 && isCaption(line) {
		return
	}
	for line != "" && len(r.Sentences) < maxSentences {
		words, end := scanSentence(line)
		if words = trimLabels(words); len(words) > 0 {
			r.Sentences = append(r.Sentences, Sentence{Text: strings.TrimSpace(line[:end]), Words: words, Item: item})
		}
		line = line[end:]
	}
}

// isCaption knows the short line in italics with which a bot classes its comment.
func isCaption(line string) bool {
	line = strings.TrimSpace(line)
	return strings.HasPrefix(line, "_") && strings.HasSuffix(line, "_") && strings.Count(line, " ") < 12 && strings.Contains(line, " ")
}

// IsQuestion reports whether s ends in a question mark.
func (s Sentence) IsQuestion() bool { return strings.HasSuffix(strings.TrimRight(s.Text, `*_)"`), "?") }
