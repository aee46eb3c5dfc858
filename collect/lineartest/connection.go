package lineartest

import (
	"cmp"
	"encoding/base64"
	"slices"
	"strings"
	"time"
)

// A row is an entry of a connection. Its object is built only if it is needed.
type row struct {
	id        string
	createdAt time.Time
	archived  bool
	object    func() object
}

func (r row) position() string { return r.createdAt.UTC().Format(timeLayout) + r.id }

// connection pages rows newest first. A cursor holds the sort key and not a count, so it survives additions.
func connection(rows func() []row) resolver {
	return func(args arguments) any {
		after, err := base64.StdEncoding.DecodeString(args.Text("after"))
		if err != nil {
			return invalidInput("Invalid cursor")
		}
		if args["orderBy"] == "createdAt" {
			args.Take("orderBy") // any other is left to be refused
		}
		size, withArchived, filter := cmp.Or(args.Number("first"), defaultPage), args.Flag("includeArchived"), args.Input("filter")
		nodes, info := []any{}, object{"__typename": "PageInfo", "hasNextPage": false, "endCursor": nil}
		for _, r := range newestFirst(rows()) {
			if r.archived && !withArchived || len(after) > 0 && r.position() >= string(after) {
				continue
			}
			node := r.object()
			switch matched, err := matches(node, filter); {
			case err != nil:
				return invalidInput(err.Error())
			case !matched:
				continue
			}
			if len(nodes) == size {
				info["hasNextPage"] = true
				break
			}
			nodes, info["endCursor"] = append(nodes, node), base64.StdEncoding.EncodeToString([]byte(r.position()))
		}
		return object{"__typename": "Connection", "nodes": nodes, "pageInfo": info}
	}
}

func newestFirst(rows []row) []row {
	slices.SortFunc(rows, func(a, b row) int { return cmp.Or(b.createdAt.Compare(a.createdAt), strings.Compare(b.id, a.id)) })
	return rows
}
