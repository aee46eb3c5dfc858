package githubtest

import (
	"encoding/base64"
	"fmt"
	"sort"
)

// A listing is an ordered list to be paged. As on GitHub, a cursor holds
// the sort key and not a position, so a row that moves mid-walk can be missed.
type listing struct {
	size       int
	total      int // what totalCount says, which is not always size
	node       func(index int) any
	key        func(index int) string
	descending bool
}

// list pages items in the order given.
func list[T, Node any](items []T, node func(T) Node) listing {
	return listing{
		size:  len(items),
		total: len(items),
		node:  func(i int) any { return node(items[i]) },
		key:   func(i int) string { return fmt.Sprintf("%09d", i) },
	}
}

// capped ends the list early without a word, while totalCount stays true.
func (l listing) capped(limit int) listing {
	l.size = min(l.size, limit)
	return l
}

// page is the resolver of a connection.
func (l listing) page(args arguments) any {
	start, end := 0, l.size
	for _, name := range []string{"after", "before"} {
		if args[name] == nil {
			continue
		}
		cursor := args.Text(name)
		key, err := base64.StdEncoding.DecodeString(cursor)
		if err != nil || len(key) == 0 {
			return problem{Type: "INVALID_CURSOR_ARGUMENTS", Message: fmt.Sprintf("`%s` does not appear to be a valid cursor.", cursor)}
		}
		if name == "after" {
			start = l.find(string(key), false)
		} else {
			end = max(start, l.find(string(key), true))
		}
	}
	between := end - start
	first, last := args.Number("first"), args.Number("last")
	if first > 0 {
		end = min(end, start+first)
	}
	if last > 0 {
		start = max(start, end-last)
	}
	entries := func(entry func(int) any) resolver {
		return func(arguments) any {
			if first+last == 0 {
				return problem{Type: "MISSING_PAGINATION_BOUNDARIES", Message: "You must provide a `first` or `last` value to properly paginate the connection."}
			}
			page := make([]any, end-start)
			for i := range page {
				page[i] = entry(start + i)
			}
			return page
		}
	}
	return object{
		"__typename": "Connection", "totalCount": l.total, "filteredCount": between, "pageInfo": l.pageInfo(start, end),
		"nodes": entries(l.node),
		"edges": entries(func(i int) any { return object{"__typename": "Edge", "cursor": l.cursor(i), "node": l.node(i)} }),
	}
}

// find returns the index of the first row past key, or at it if inclusive.
func (l listing) find(key string, inclusive bool) int {
	return sort.Search(l.size, func(i int) bool {
		if k := l.key(i); k != key {
			return (k > key) != l.descending
		}
		return inclusive
	})
}

func (l listing) pageInfo(start, end int) object {
	info := object{"__typename": "PageInfo", "hasPreviousPage": start > 0, "hasNextPage": end < l.size, "startCursor": nil, "endCursor": nil}
	if start < end {
		info["startCursor"], info["endCursor"] = l.cursor(start), l.cursor(end-1)
	}
	return info
}

func (l listing) cursor(i int) string { return base64.StdEncoding.EncodeToString([]byte(l.key(i))) }
