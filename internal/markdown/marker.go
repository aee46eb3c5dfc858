package markdown

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// A Marker is a record hidden in a text, as <!-- pastwork:NAME key=value&… -->.
// Anyone can paste one, so it counts only together with the text's author.
type Marker struct {
	Name   string // lower-case letters and hyphens
	Fields url.Values
}

// String returns the marker's one line. No value can end the comment or say a handle.
func (m Marker) String() string {
	return "<!-- pastwork:" + strings.TrimSpace(m.Name+" "+strings.ReplaceAll(m.Fields.Encode(), "--", "-%2D")) + " -->"
}

var (
	markerLine  = regexp.MustCompile(`^<!-- pastwork:([a-z-]+) (?:(\S+) )?-->$`)
	markerStart = regexp.MustCompile(`(?i)(<!--\s*)(pastwork:)`)
)

// Stamp returns body with m as its only marker. The marker comes first, where
// no unclosed fence or comment can swallow it and cutting the text cannot lose it.
func Stamp(body string, m Marker) string { return m.String() + "\n\n" + breakMarkers(body) }

func breakMarkers(text string) string { return markerStart.ReplaceAllString(text, "${1}"+gap+"${2}") }

// Find returns the first marker of that name which stands on a line of its own.
// One in a quote, a list or code does not count.
func Find(text, name string) (Marker, bool) {
	if !strings.Contains(text, "<!-- pastwork:"+name+" ") {
		return Marker{}, false
	}
	source := []byte(unixLines(text))
	for n := parse(source).FirstChild(); n != nil; n = n.NextSibling() {
		if n.Kind() != ast.KindHTMLBlock {
			continue
		}
		match := markerLine.FindStringSubmatch(strings.TrimSpace(string(n.Lines().Value(source))))
		if match == nil || match[1] != name {
			continue
		}
		if fields, err := url.ParseQuery(match[2]); err == nil {
			return Marker{name, fields}, true
		}
	}
	return Marker{}, false
}
