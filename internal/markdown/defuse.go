package markdown

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
)

// Defuse returns text that looks the same but notifies nobody and starts no bot.
//
// Every mention outside code is broken. Code stays fit to copy, except for
// what a bot would find there too: the handles and commands of known bots, the
// given handles, and a slash command that starts a line.
func Defuse(text string, handles ...string) string {
	text = unixLines(text)
	var b strings.Builder
	done := 0
	keep := func(start, stop int) {
		b.WriteString(breakMentions(text[done:start]))
		b.WriteString(text[start:stop])
		done = stop
	}
	walk(parse([]byte(text)), func(n ast.Node) bool {
		if code, ok := n.(*ast.Text); ok && n.Parent().Kind() == ast.KindCodeSpan {
			keep(code.Segment.Start, code.Segment.Stop)
		} else if isCodeBlock(n) && n.Lines().Len() > 0 {
			keep(extent(n))
		}
		return true
	})
	keep(len(text), len(text))
	return breakCommands(b.String(), handles)
}

var (
	atSign  = regexp.MustCompile(`(?i)@|&(?:#0*64|#x0*40|commat);`)
	urlPath = regexp.MustCompile(`https?://[^\s<>]*/@[^\s<>]*`)
)

// breakMentions leaves addresses such as ada@example.com, and keeps links working.
func breakMentions(prose string) string {
	prose = urlPath.ReplaceAllStringFunc(prose, func(url string) string { return strings.ReplaceAll(url, "/@", "/%40") })
	var b strings.Builder
	done := 0
	for _, at := range atSign.FindAllStringIndex(prose, -1) {
		inAddress := at[0] > 0 && isAlphanumeric(prose[at[0]-1])
		if next, _ := utf8.DecodeRuneInString(prose[at[1]:]); !inAddress && !strings.ContainsRune(" \t\n"+gap, next) {
			b.WriteString(prose[done:at[1]] + gap)
			done = at[1]
		}
	}
	return b.String() + prose[done:]
}

func isAlphanumeric(c byte) bool {
	return '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// botTriggers start a bot wherever they stand. Each also covers the longer handles that begin with it.
var botTriggers = []string{
	"@bors", "@claude", "@coderabbit", "@codex", "@copilot", "@cubic-dev", "@cursor", "@dependabot", "@devin",
	"@ellipsis-dev", "@gemini", "@greptile", "@mergify", "@openhands", "@qodo", "@sourcery-ai", "@tessl",
	"/gemini review", "/gemini summary", "/gemini help", "cursor review", "bugbot run",
}

var knownTrigger = sync.OnceValue(func() *regexp.Regexp { return anyPhrase(botTriggers) })

// anyPhrase matches in any case, and however the words are spaced.
func anyPhrase(phrases []string) *regexp.Regexp {
	patterns := make([]string, len(phrases))
	for i, p := range phrases {
		patterns[i] = strings.Join(strings.Fields(regexp.QuoteMeta(strings.ToValidUTF8(p, "\uFFFD"))), `[\s\pZ]+`)
	}
	return regexp.MustCompile("(?i)" + strings.Join(patterns, "|"))
}

// slashCommand matches "/retest" and "/lgtm cancel", but no path such as "/usr/bin" or "/main.go".
var slashCommand = regexp.MustCompile(`(?m)^([ \t>]*/)([A-Za-z][\w-]*(?:[ \t:!?,]|\.?$))`)

func breakCommands(text string, handles []string) string {
	text = breakEach(knownTrigger(), slashCommand.ReplaceAllString(text, "${1}"+gap+"${2}"))
	handles = slices.DeleteFunc(slices.Clone(handles), func(h string) bool { return utf8.RuneCountInString(strings.TrimSpace(h)) < 2 })
	if len(handles) == 0 {
		return text
	}
	return breakEach(anyPhrase(handles), text)
}

// breakEach puts a gap after the first character of every match, also of those that overlap.
func breakEach(pattern *regexp.Regexp, text string) string {
	var b strings.Builder
	for match := pattern.FindStringIndex(text); match != nil; match = pattern.FindStringIndex(text) {
		_, size := utf8.DecodeRuneInString(text[match[0]:])
		b.WriteString(text[:match[0]+size] + gap)
		text = text[match[0]+size:]
	}
	return b.String() + text
}
