package linear

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/internal/linearapi"
	"github.com/pastwork/pastwork/ticket"
)

type labelNode struct {
	linearapi.Entity
	Name string
}

// labelIDs looks among the team's labels and the workspace's. A group is no label that can be applied.
func (t *Tracker) labelIDs(ctx context.Context, team string, names []string) (ids, unknown []string, err error) {
	if len(names) == 0 {
		return nil, nil, nil
	}
	labels, err := linearapi.Connection[labelNode]{
		Query: "query($team: ID!, $first: Int!, $after: String) { page: issueLabels(first: $first, after: $after," +
			" filter: {isGroup: {eq: false}, or: [{team: {id: {eq: $team}}}, {team: {null: true}}]}) " + linearapi.PageOf("name") + " }",
		Variables: linearapi.Variables{"team": team},
		PageSize:  linearapi.MaxPage,
	}.All(ctx, t.api, nil)
	for _, name := range names {
		if found := linearapi.Named(labels, func(l labelNode) string { return l.Name }, strings.TrimSpace(name)); len(found) > 0 {
			ids = append(ids, found[0].ID)
		} else {
			unknown = append(unknown, name)
		}
	}
	return ids, unknown, err
}

// stateIDs returns the trigger's state, and one in which a ticket can wait
// until it is released. The team's default will not do, as it may be the trigger.
func (t *Tracker) stateIDs(ctx context.Context, team, name string) (trigger, waiting string, err error) {
	type filter = map[string]any
	states, err := t.api.States(ctx, filter{"team": filter{"id": filter{"eq": team}}}, false)
	if err != nil {
		return "", "", err
	}
	named, err := states.Named(strings.TrimSpace(name))
	if err != nil {
		return "", "", err
	}
	if stateOf(named[0].Type) != ticket.Open {
		return "", "", fmt.Errorf("the state %q closes an issue, so it cannot start the factory", name)
	}
	// Triage comes last, because its rules may label or assign what arrives.
	preference := func(s linearapi.State) int { return slices.Index([]string{"backlog", "unstarted", "triage"}, s.Type) }
	states = slices.DeleteFunc(states, func(s linearapi.State) bool { return s.ID == named[0].ID || preference(s) < 0 })
	if len(states) == 0 {
		return "", "", fmt.Errorf("the state %q cannot be withheld: the team %s has no other for work that has not started", name, t.team)
	}
	first := slices.MinFunc(states, func(a, b linearapi.State) int {
		return cmp.Or(preference(a)-preference(b), cmp.Compare(a.Position, b.Position))
	})
	return named[0].ID, first.ID, nil
}

const userFields = "displayName email"

type userNode struct {
	linearapi.Entity
	DisplayName, Email string
	App                bool
}

func (u userNode) isNamed(name string) bool {
	name = strings.TrimSpace(name)
	return name != "" && (strings.EqualFold(u.DisplayName, name) || strings.EqualFold(u.Email, name))
}

// user finds an active person or agent by display name or e-mail address, both of which are unique.
func (t *Tracker) user(ctx context.Context, name string) (userNode, error) {
	data, err := linearapi.Do[struct{ Users struct{ Nodes []userNode } }](ctx, t.api,
		"query($name: String!) { users(first: 1, filter: {active: {eq: true}, or: [{displayName: {eqIgnoreCase: $name}}, {email: {eqIgnoreCase: $name}}]})"+
			" { nodes { id app "+userFields+" } } }",
		linearapi.Variables{"name": strings.TrimSpace(name)})
	if err != nil {
		return userNode{}, err
	}
	if len(data.Users.Nodes) == 0 || !data.Users.Nodes[0].isNamed(name) {
		return userNode{}, fmt.Errorf("nobody in the workspace has the display name or e-mail address %q", name)
	}
	return data.Users.Nodes[0], nil
}
