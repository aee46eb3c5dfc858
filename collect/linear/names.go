package linear

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/internal/linearapi"
)

// A namedNode is a team or a workflow state. Only a team has an abbreviation.
type namedNode struct {
	linearapi.Entity
	Name, Abbreviation string
}

// teamID prefers a key, which is unique, to a name.
func (c *Client) teamID(ctx context.Context, team string) (string, error) {
	teams, err := linearapi.Connection[namedNode]{
		Query: "query($first: Int!, $after: String) { page: teams(includeArchived: true, first: $first, after: $after) " +
			linearapi.PageOf("name abbreviation: key") + " }",
		PageSize: linearapi.MaxPage,
	}.All(ctx, c.api, nil)
	if err != nil {
		return "", err
	}
	key := func(n namedNode) string { return n.Abbreviation }
	ids := idsNamed(teams, key, team)
	if len(ids) == 0 {
		ids = idsNamed(teams, namedNode.name, team)
	}
	switch len(ids) {
	case 0:
		return "", notFound("no team is named %q; the key sees %s", team, choices(teams, key))
	case 1:
		return ids[0], nil
	}
	return "", fmt.Errorf("%d teams are named %q; give the key of one", len(ids), team)
}

// stateIDs returns the states of those names, in every team unless ofTeam picks one.
func (c *Client) stateIDs(ctx context.Context, ofTeam filter, names []string) ([]string, error) {
	states, err := linearapi.Connection[namedNode]{
		Query: "query($filter: WorkflowStateFilter, $first: Int!, $after: String) {" +
			" page: workflowStates(filter: $filter, includeArchived: true, first: $first, after: $after) " + linearapi.PageOf("name") + " }",
		Variables: linearapi.Variables{"filter": ofTeam},
		PageSize:  linearapi.MaxPage,
	}.All(ctx, c.api, nil)
	if err != nil {
		return nil, err
	}
	var all []string
	for _, name := range names {
		ids := idsNamed(states, namedNode.name, name)
		if len(ids) == 0 {
			return nil, notFound("no state is named %q; the names are %s", name, choices(states, namedNode.name))
		}
		all = append(all, ids...)
	}
	return all, nil
}

func (n namedNode) name() string { return n.Name }

func idsNamed(nodes []namedNode, name func(namedNode) string, wanted string) (ids []string) {
	for _, n := range nodes {
		if strings.EqualFold(name(n), wanted) {
			ids = append(ids, n.ID)
		}
	}
	return ids
}

func choices(nodes []namedNode, name func(namedNode) string) string {
	return fmt.Sprintf("%q", slices.Compact(slices.Sorted(slices.Values(records(nodes, name)))))
}
