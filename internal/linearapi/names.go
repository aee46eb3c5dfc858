package linearapi

import (
	"context"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

var issuePath = regexp.MustCompile(`^/([^/]+)/issue/([^/]+)`)

// SplitIssueURL returns the workspace and the identifier in the address of an issue on linear.app.
func SplitIssueURL(address string) (workspace, identifier string, ok bool) {
	if u, err := url.Parse(address); err == nil && strings.EqualFold(u.Host, "linear.app") {
		if match := issuePath.FindStringSubmatch(u.Path); match != nil {
			return match[1], match[2], true
		}
	}
	return "", "", false
}

type team struct {
	Entity
	Name, Abbreviation string
}

// TeamID returns the UUID of the team with that key or, failing that, name.
func (c *Client) TeamID(ctx context.Context, name string) (string, error) {
	teams, err := Connection[team]{
		Query:    "query($first: Int!, $after: String) { page: teams(includeArchived: true, first: $first, after: $after) " + PageOf("name abbreviation: key") + " }",
		PageSize: MaxPage,
	}.All(ctx, c, nil)
	if err != nil {
		return "", err
	}
	key := func(t team) string { return t.Abbreviation }
	found := Named(teams, key, name)
	if len(found) == 0 {
		found = Named(teams, func(t team) string { return t.Name }, name)
	}
	switch len(found) {
	case 0:
		return "", &Error{Kind: ErrNotFound, Message: fmt.Sprintf("no team is named %q; the key sees %s", name, Choices(teams, key))}
	case 1:
		return found[0].ID, nil
	}
	return "", fmt.Errorf("%d teams are named %q; give the key of one", len(found), name)
}

// Named returns the nodes with the wanted name, in whatever case.
func Named[T Node](nodes []T, name func(T) string, wanted string) []T {
	return slices.DeleteFunc(slices.Clone(nodes), func(n T) bool { return !strings.EqualFold(name(n), wanted) })
}

// Choices lists the nodes' names, for an error.
func Choices[T Node](nodes []T, name func(T) string) string {
	names := make([]string, len(nodes))
	for i, n := range nodes {
		names[i] = name(n)
	}
	slices.Sort(names)
	return fmt.Sprintf("%q", slices.Compact(names))
}

// A State is a step of a team's workflow.
type State struct {
	Entity
	Name, Type string
	Position   float64
}

// States returns the workflow states that pass a WorkflowStateFilter.
func (c *Client) States(ctx context.Context, filter map[string]any, includeArchived bool) (States, error) {
	return Connection[State]{
		Query: "query($filter: WorkflowStateFilter, $archived: Boolean, $first: Int!, $after: String) {" +
			" page: workflowStates(filter: $filter, includeArchived: $archived, first: $first, after: $after) " + PageOf("name type position") + " }",
		Variables: Variables{"filter": filter, "archived": includeArchived},
		PageSize:  MaxPage,
	}.All(ctx, c, nil)
}

// States are those of one team or of several.
type States []State

// Named returns the states of that name, or an error that lists the names.
func (states States) Named(wanted string) (States, error) {
	name := func(s State) string { return s.Name }
	if found := Named(states, name, wanted); len(found) > 0 {
		return found, nil
	}
	return nil, &Error{Kind: ErrNotFound, Message: fmt.Sprintf("no state is named %q; the names are %s", wanted, Choices(states, name))}
}
