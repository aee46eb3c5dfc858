package githubtest

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pastwork/pastwork/collect"
)

type timeline []timelineItem

type timelineItem struct {
	kind   string // GraphQL's type or REST's event
	nth    int    // among its kind, which stays so as the timeline grows
	at     time.Time
	fields func() object
}

// add leaves out what has no time, since it has not happened.
func (t *timeline) add(kind string, at time.Time, fields func() object) {
	if !at.IsZero() {
		*t = append(*t, timelineItem{kind: kind, at: at, fields: fields})
	}
}

func (t *timeline) addComments(comments []collect.Comment) {
	for _, c := range comments {
		t.add("IssueComment", c.CreatedAt, func() object { return issueCommentObject(c) })
	}
}

func (t timeline) sorted() timeline {
	slices.SortStableFunc(t, func(a, b timelineItem) int { return a.at.Compare(b.at) })
	return t
}

func (t timeline) page(ownerID int64, args arguments) any {
	seen := map[string]int{}
	for item := range each(t) {
		seen[item.kind]++
		item.nth = seen[item.kind]
	}
	types := transform(args.List("itemTypes"), func(name string) string { return strings.ReplaceAll(name, "_", "") })
	items := filter(t.sorted(), func(item timelineItem) bool { return allows(types, strings.ToUpper(item.kind)) })
	l := list(items, func(item timelineItem) object {
		id := fmt.Sprint(nodeID(item.kind, ownerID), "_", item.nth)
		return object{"__typename": item.kind, "id": id, "createdAt": timestamp(item.at)}.With(item.fields())
	})
	l.total = len(t) // GitHub's count ignores itemTypes
	return l.page(args)
}
