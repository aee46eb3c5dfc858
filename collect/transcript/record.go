package transcript

import (
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// A record is a JSON object whose members have been located, so that
// looking one up does not scan past megabytes of the others each time.
type record struct {
	raw     string
	members []member
}

type member struct {
	name  string
	value gjson.Result
}

func (r *record) set(object gjson.Result) {
	clear(r.members)
	r.raw, r.members = object.Raw, r.members[:0]
	for name, value := range object.All() {
		if r.members = append(r.members, member{name.Str, value}); len(r.members) == 256 {
			break // no format has so many
		}
	}
}

// get returns the value at a gjson path.
func (r *record) get(path string) gjson.Result {
	name, rest, nested := strings.Cut(path, ".")
	for i := range r.members {
		if m := &r.members[i]; m.name == name && nested {
			return m.value.Get(rest)
		} else if m.name == name {
			return m.value
		}
	}
	return gjson.Result{}
}

func (r *record) str(path string) string { return r.get(path).Str }
func (r *record) has(path string) bool   { return r.get(path).Exists() }

// first returns the first of an object's members that is there and not null.
func first(object gjson.Result, paths ...string) gjson.Result {
	for _, path := range paths {
		if value := object.Get(path); value.Type != gjson.Null {
			return value
		}
	}
	return gjson.Result{}
}

// textOf returns content that is a string, or the text of a list of parts.
func textOf(content gjson.Result) string {
	if content.Type != gjson.JSON {
		return content.Str
	}
	if content.IsObject() {
		return content.Get("text").Str
	}
	var texts []string
	size := 0
	for part := range content.Values() {
		if part.IsObject() {
			part = part.Get("text")
		}
		if part.Str == "" {
			continue
		}
		if size > longLineBytes && len(texts) > 1 { // only the ends will be kept
			texts = texts[:len(texts)-1]
		}
		texts, size = append(texts, part.Str), size+len(part.Str)
	}
	return strings.Join(texts, "\n")
}

// timeOf reads RFC 3339, with UTC meant if there is no zone, or seconds or milliseconds since 1970.
func timeOf(value gjson.Result) time.Time {
	var t time.Time
	switch {
	case value.Num > 1e11:
		t = time.UnixMilli(int64(value.Num))
	case value.Num > 0:
		t = time.UnixMilli(int64(value.Num * 1000))
	case value.Str != "":
		var err error
		if t, err = time.Parse(time.RFC3339, value.Str); err != nil {
			t, _ = time.Parse("2006-01-02T15:04:05", value.Str)
		}
	}
	if t = t.UTC(); t.Year() < 2000 || t.Year() > 9999 {
		return time.Time{}
	}
	return t
}

// codeOf returns an exit code, or nil if value is not a number.
func codeOf(value gjson.Result) *int {
	if value.Type != gjson.Number {
		return nil
	}
	return new(int(value.Int()))
}

// between returns what stands between the first opening and the closing after it, or the end.
func between(text, opening, closing string) string {
	_, after, _ := strings.Cut(text, opening)
	inside, _, _ := strings.Cut(after, closing)
	return inside
}

// codeAfter returns the number that follows the first label in text, or nil.
func codeAfter(text, label string) *int {
	_, after, _ := strings.Cut(text, label)
	return codeOf(gjson.Parse(after[:len(after)-len(strings.TrimLeft(after, "-0123456789"))]))
}
