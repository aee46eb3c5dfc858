// Package plain makes other people's text safe to print: it cannot move a
// terminal's cursor, reorder what is shown, or pass for the output around it.
package plain

import (
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"
)

// Text returns s with line ends as "\n", and with control and direction
// characters other than that and tab written out as escapes.
func Text(s string) string {
	s = strings.ToValidUTF8(strings.ReplaceAll(s, "\r\n", "\n"), "\uFFFD")
	if !strings.ContainsFunc(s, hidden) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		switch {
		case !hidden(r):
			b.WriteRune(r)
		case r < utf8.RuneSelf:
			fmt.Fprintf(&b, `\x%02x`, r)
		default:
			fmt.Fprintf(&b, `\u%04x`, r)
		}
	}
	return b.String()
}

// JSON returns encoded JSON with the same meaning, and with the characters
// that JSON allows but terminals obey written as escapes.
func JSON(encoded string) string {
	return Text(strings.ReplaceAll(encoded, "\x7f", `\u007f`)) // for DEL, Text writes an escape that JSON lacks
}

func hidden(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' && r != '\n' && r != '\t' || r == 0x7f
	}
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// Line returns s as [Text] does, on one line with single spaces.
func Line(s string) string { return strings.Join(strings.Fields(Text(s)), " ") }

// Quote returns s as [Text] does, with prefix before each line and "\n" after it.
func Quote(prefix, s string) string {
	var b strings.Builder
	for line := range strings.SplitSeq(strings.TrimRight(Text(s), "\n"), "\n") {
		if line == "" {
			b.WriteString(strings.TrimRight(prefix, " "))
		} else {
			b.WriteString(prefix)
			b.WriteString(line)
		}
		b.WriteByte('\n')
	}
	return b.String()
}

// Clip shortens s to at most limit characters, ending in "…" if it was cut.
func Clip(s string, limit int) string {
	if utf8.RuneCountInString(s) <= limit {
		return s
	}
	if limit < 1 {
		return ""
	}
	return strings.TrimRightFunc(string([]rune(s)[:limit-1]), unicode.IsSpace) + "…"
}

// Count writes a number with its noun, as in "1 thread" and "2 threads".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Date writes the day of t in UTC, or "" for the zero time.
func Date(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.DateOnly)
}

// Fold returns s in lower case with single spaces, for comparing texts.
func Fold(s string) string { return strings.ToLower(strings.Join(strings.Fields(s), " ")) }
