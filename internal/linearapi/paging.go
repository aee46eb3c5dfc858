package linearapi

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// MaxPage is the largest page that Linear gives.
const MaxPage = 250

// A Node is an entry of a connection. Its key tells it from the others.
type Node interface{ Key() string }

// An Entity makes a [Node] of a struct that embeds it.
type Entity struct{ ID string }

// Key implements [Node].
func (e Entity) Key() string { return e.ID }

// A Page is a stretch of a connection, as [PageOf] selects it.
type Page[T Node] struct {
	Nodes    []T
	PageInfo *struct {
		HasNextPage bool
		EndCursor   string
	}
}

// PageOf returns the selection for a [Page] of nodes that have an ID and the given fields.
func PageOf(fields string) string {
	return "{ nodes { id " + fields + " } pageInfo { hasNextPage endCursor } }"
}

// whole reports whether p was delivered, with no entry missing and a way to go on.
func (p *Page[T]) whole() bool {
	return p != nil && p.PageInfo != nil && p.Nodes != nil && (!p.PageInfo.HasNextPage || p.PageInfo.EndCursor != "") &&
		!slices.ContainsFunc(p.Nodes, func(n T) bool { return n.Key() == "" })
}

// A Connection is a list that Linear gives in pages.
type Connection[T Node] struct {
	// Query takes $first: Int! and $after: String. It selects the connection
	// under the alias "page", at the top or in a field with the alias "owner".
	Query     string
	Variables Variables
	PageSize  int // 1 to MaxPage
}

// All returns every node once, in Linear's order. first is the first page if another query brought it, else nil.
func (c Connection[T]) All(ctx context.Context, client *Client, first *Page[T]) ([]T, error) {
	var (
		nodes []T
		after *string
		seen  = map[string]bool{}
		used  = map[string]bool{}
	)
	for page := first; ; page = nil {
		if !page.whole() {
			var err error
			if page, err = c.fetch(ctx, client, after); err != nil {
				return nil, err
			}
		}
		for _, n := range page.Nodes {
			if !seen[n.Key()] {
				seen[n.Key()], nodes = true, append(nodes, n)
			}
		}
		if !page.PageInfo.HasNextPage {
			return nodes, nil
		}
		if after = &page.PageInfo.EndCursor; used[*after] {
			return nil, &Error{Kind: ErrUnavailable, Message: "the pages go round in a circle"}
		}
		used[*after] = true
	}
}

// fetch remembers a page size that had to shrink.
func (c *Connection[T]) fetch(ctx context.Context, client *Client, after *string) (*Page[T], error) {
	variables := Variables{"after": after}
	maps.Copy(variables, c.Variables)
	data, err := Shrinking[struct {
		Page  *Page[T]
		Owner struct{ Page *Page[T] }
	}](ctx, client, c.Query, variables, &c.PageSize)
	switch {
	case err != nil:
		return nil, err
	case data.Page.whole():
		return data.Page, nil
	case data.Owner.Page.whole():
		return data.Owner.Page, nil
	}
	return nil, &Error{Kind: ErrUnavailable, Message: "a page or one of its entries was left out"}
}

// Shrinking is [Do] with the variable $first set to size, which it halves while Linear finds the query too complex.
func Shrinking[Data any](ctx context.Context, c *Client, query string, variables Variables, size *int) (Data, error) {
	for ; ; *size /= 2 {
		variables["first"] = *size
		data, err := Do[Data](ctx, c, query, variables)
		if !errors.Is(err, ErrTooComplex) || *size == 1 {
			return data, err
		}
		c.sender.Notify(fmt.Sprintf("%v; trying again with pages of %d", err, *size/2))
	}
}
