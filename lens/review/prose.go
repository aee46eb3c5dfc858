package review

import (
	"iter"
	"regexp"
	"strings"
)

// uncommented returns body without its HTML comments.
func uncommented(body string) string {
	var b strings.Builder
	for {
		before, rest, opened := strings.Cut(body, "<!--")
		_, after, closed := strings.Cut(rest, "-->")
		switch {
		case !opened || !closed:
			return strings.TrimSpace(b.String() + body)
		case strings.Count(before[strings.LastIndexByte(before, '\n')+1:], "`")%2 == 1: // in a code span
			b.WriteString(before + "<!--")
			body = rest
		default:
			b.WriteString(before)
			body = after
		}
	}
}

// A fence follows a text's lines in and out of fenced code.
type fence struct{ open string }

// holds reports whether the next line, without its indentation, belongs to fenced code.
func (f *fence) holds(line string) bool {
	info := strings.TrimLeft(line, "`~")
	marks := line[:len(line)-len(info)]
	switch {
	case f.open != "":
		if info == "" && strings.HasPrefix(marks, f.open) {
			f.open = ""
		}
		return true
	case len(marks) >= 3 && !strings.Contains(info, "`"):
		f.open = marks
		return true
	}
	return false
}

// proseLines yields the lines of text that are in its author's voice: not blank, code or quoted.
func proseLines(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		var code fence
		for line := range strings.Lines(text) {
			if line = strings.TrimSpace(line); !code.holds(line) && line != "" && line[0] != '>' && !yield(line) {
				return
			}
		}
	}
}

// visible returns the prose of a comment.
func visible(body string) string {
	var b strings.Builder
	for line := range proseLines(uncommented(body)) {
		b.WriteString(line + "\n")
	}
	return b.String()
}

var decoration = regexp.MustCompile("`[^`]*`|" + `<summary>.*</summary>|!\[[^\]]*\]\([^)]*\)|</?(?:a|b|blockquote|br|details|div|em|h\d|i|img|p|picture|source|strong|sub|sup)(?: [^>]*)?/?>`)

// undecorated returns a line without its images and HTML. Code spans stay as they are.
func undecorated(line string) string {
	if !strings.Contains(line, "<") && !strings.Contains(line, "![") {
		return line
	}
	return strings.TrimSpace(decoration.ReplaceAllStringFunc(line, func(match string) string {
		if match[0] == '`' {
			return match
		}
		return ""
	}))
}

// firstSentence cuts a line after its first sentence of at least three words.
func firstSentence(line string) (sentence, rest string) {
	inCode, spaces := false, 0
	for i := range len(line) {
		switch line[i] {
		case '`':
			inCode = !inCode
		case ' ':
			if spaces++; !inCode && spaces >= 3 && endsSentence(line[:i]) {
				return line[:i], strings.TrimSpace(line[i:])
			}
		}
	}
	return line, ""
}

func endsSentence(text string) bool {
	if !strings.ContainsAny(text[len(text)-1:], ".!?") {
		return false
	}
	switch strings.ToLower(text[strings.LastIndexAny(text, " (")+1:]) {
	case "e.g.", "i.e.", "vs.", "etc.", "cf.", "...":
		return false
	}
	return true
}

// sentences yields the sentences of a comment's prose.
func sentences(body string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range proseLines(uncommented(body)) {
			for rest := strings.TrimLeft(line, "-*# "); rest != ""; {
				var sentence string
				if sentence, rest = firstSentence(rest); !yield(sentence) {
					return
				}
			}
		}
	}
}
