package markdown

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// Inert returns someone else's text as Markdown that can only be read. It has
// no mention, bot command, closing keyword with a reference, cross-reference,
// link, image, heading, HTML or marker, and leaves nothing open for the text
// after it. Code stays code, and URLs become code. Put it between blank lines.
//
// The result is rebuilt from escaped text and code that is fenced anew, so it
// is safe even where GitHub would have parsed the original differently.
func Inert(text string, handles ...string) string {
	text = unixLines(text)
	source := []byte(text)
	var parts []string
	done := 0
	addProse := func(stop int) {
		if prose := strings.TrimSpace(text[done:stop]); prose != "" {
			parts = append(parts, inertProse(prose))
		}
	}
	for n := parse(source).FirstChild(); n != nil; n = n.NextSibling() {
		if !isCodeBlock(n) || n.Lines().Len() == 0 {
			continue
		}
		start, stop := extent(n)
		if n.Kind() == ast.KindFencedCodeBlock {
			closing, _, _ := strings.Cut(text[stop:], "\n")
			start, stop = n.Pos(), stop+len(closing)
		}
		addProse(start)
		parts, done = append(parts, fence(string(n.Lines().Value(source)))), stop
	}
	addProse(len(text))
	return breakRawMatches(strings.Join(parts, "\n\n"), handles)
}

// InertLine is like [Inert], but returns one line for use in a sentence, a list item or a table's cell.
func InertLine(text string, handles ...string) string {
	return breakRawMatches(inertProse(strings.Join(strings.Fields(text), " ")), handles)
}

// closingReference also acts in code, once the text is copied to a commit message.
var closingReference = regexp.MustCompile(`(?i)\b(clos|fi|resolv)((?:e[sd]?|x|xe[sd]|x?ing)\b[\s:` + "`" + `]*(?:[\w./-]*#\d|[a-z]+-\d|https?://))`)

// breakRawMatches breaks whatever is looked for without regard to Markdown.
func breakRawMatches(text string, handles []string) string {
	return breakMarkers(breakCommands(closingReference.ReplaceAllString(text, "${1}"+gap+"${2}"), handles))
}

func fence(code string) string {
	marks := "```"
	for strings.Contains(code, marks) {
		marks += marks
	}
	return marks + "\n" + strings.TrimSuffix(code, "\n") + "\n" + marks
}

var (
	codeOrURL = regexp.MustCompile("`[^`|\n]+`|(?i:https?://|www\\.)(?:[^\\s`|<>]*[^\\s`|<>.,:;!?)\"'])?")
	indent    = regexp.MustCompile(`(?m)^[ \t]+`)
	underline = regexp.MustCompile(`(?m)^[-=> \t]+$`)
	heading   = regexp.MustCompile(`#+(?:\s|$)`)
	reference = regexp.MustCompile(`(?i)(#|gh-)(\d)`)
	escapes   = strings.NewReplacer(`\`, `\\`, "`", "\\`", "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`, "<", "&lt;", "&", "&amp;")
)

func inertProse(prose string) string {
	prose = indent.ReplaceAllString(prose, "")
	var b strings.Builder
	done := 0
	for _, span := range codeOrURL.FindAllStringIndex(prose, -1) {
		b.WriteString(literal(prose[done:span[0]]))
		if strings.HasSuffix(b.String(), "`") {
			b.WriteString(gap) // or the two marks would make one longer one
		}
		b.WriteString("`" + strings.Trim(prose[span[0]:span[1]], "`") + "`")
		done = span[1]
	}
	return underline.ReplaceAllString(b.String()+literal(prose[done:]), gap+"$0")
}

func literal(text string) string {
	text = heading.ReplaceAllString(escapes.Replace(text), gap+"$0")
	return breakMentions(reference.ReplaceAllString(text, "${1}"+gap+"${2}"))
}

// InertCode returns someone else's text as a fenced block that can only be read.
func InertCode(text string, handles ...string) string {
	return breakRawMatches(fence(unixLines(text)), handles)
}

// InertTitle is like [InertLine] for a place where Markdown is not rendered, so it escapes nothing.
func InertTitle(text string, handles ...string) string {
	return breakRawMatches(breakMentions(strings.Join(strings.Fields(text), " ")), handles)
}
