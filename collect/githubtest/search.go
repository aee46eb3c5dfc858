package githubtest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pastwork/pastwork/collect"
)

// search finds one repository's issues and pull requests by qualifiers.
func (s *Server) search(args arguments) any {
	if args["type"] == "ISSUE" {
		args.take("type")
	}
	var (
		name  string
		tests []func(row) bool
	)
	by := order{descending: true}
	for _, term := range searchTerms(args.text("query")) {
		key, value, _ := strings.Cut(term, ":")
		value = strings.Trim(value, `"`)
		test := qualifier(key, value)
		switch field, direction, _ := strings.Cut(value, "-"); {
		case key == "repo" && name == "":
			name = value
		case key == "sort" && (field == "created" || field == "updated"):
			by = order{byUpdate: field == "updated", descending: direction != "asc"}
		case test != nil:
			tests = append(tests, test)
		default:
			return problem{Message: fmt.Sprintf("githubtest: the search term %q is not supported", term)}
		}
	}
	if name == "" {
		return problem{Message: "githubtest: a search needs repo:OWNER/NAME"}
	}
	var rows []row
	if r := s.repo(name); r != nil && strings.EqualFold(r.name, name) {
		rows = r.rows(func(w row) bool {
			return !slices.ContainsFunc(tests, func(test func(row) bool) bool { return !test(w) })
		})
	}
	page := by.list(rows).capped(maxResults).page(args)
	if o, ok := page.(object); ok {
		o["issueCount"] = o["totalCount"]
		delete(o, "totalCount")
	}
	return page
}

func searchTerms(query string) []string {
	quoted := false
	return strings.FieldsFunc(query, func(r rune) bool {
		quoted = quoted != (r == '"')
		return r == ' ' && !quoted
	})
}

// qualifier returns nil for one that is not supported.
func qualifier(key, value string) func(row) bool {
	switch key {
	case "is", "type", "state":
		switch value {
		case "pr", "issue":
			return func(w row) bool { return w.pull == (value == "pr") }
		case "open", "closed":
			return func(w row) bool { return (w.state == collect.Open) == (value == "open") }
		case "merged", "unmerged":
			return func(w row) bool { return w.pull && (w.state == collect.Merged) == (value == "merged") }
		}
	case "author":
		if app, ok := strings.CutPrefix(value, "app/"); ok {
			value = app + botSuffix
		}
		return func(w row) bool { return w.isBy(value) }
	case "label":
		return func(w row) bool { return containsFold(w.labels, value) }
	case "head":
		return func(w row) bool { return w.pull && strings.HasPrefix(w.head, value) }
	case "base":
		return func(w row) bool { return w.base == value }
	case "created", "updated":
		if from, to, ok := searchRange(value); ok {
			by := order{byUpdate: key == "updated"}
			return func(w row) bool { return from <= by.time(w) && by.time(w) <= to }
		}
	}
	return nil
}

const endOfTime = 1 << 62

// searchRange returns the first and last second of a range such as >=A or A..B.
func searchRange(text string) (from, to int64, ok bool) {
	if a, b, isRange := strings.Cut(text, ".."); isRange {
		from, _, fromOK := searchTime(a)
		_, to, toOK := searchTime(b)
		return from, to, fromOK && toOK
	}
	when := strings.TrimLeft(text, "<>=")
	first, last, ok := searchTime(when)
	switch strings.TrimSuffix(text, when) {
	case "":
		return first, last, ok
	case ">=":
		return first, endOfTime, ok
	case ">":
		return last + 1, endOfTime, ok
	case "<=":
		return 0, last, ok
	case "<":
		return 0, first - 1, ok
	}
	return 0, 0, false
}

func searchTime(text string) (first, last int64, ok bool) {
	if text == "*" {
		return 0, endOfTime, true
	}
	if day, err := time.Parse(time.DateOnly, text); err == nil {
		return day.Unix(), day.AddDate(0, 0, 1).Unix() - 1, true
	}
	t, err := time.Parse(time.RFC3339, text)
	return t.Unix(), t.Unix(), err == nil
}
