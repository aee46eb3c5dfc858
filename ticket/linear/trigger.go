package linear

import (
	"context"
	"fmt"

	"github.com/pastwork/pastwork/internal/linearapi"
	"github.com/pastwork/pastwork/ticket"
)

// A placement is the state that an issue is in and who has it.
type placement struct {
	StateID    string `json:"stateId,omitempty"`
	AssigneeID string `json:"assigneeId,omitempty"`
	DelegateID string `json:"delegateId,omitempty"`
}

// giveTo assigns a person, and delegates to an agent.
func (p *placement) giveTo(u userNode) {
	if u.App {
		p.DelegateID = u.ID
	} else {
		p.AssigneeID = u.ID
	}
}

type updateInput struct {
	AddedLabelIDs []string `json:"addedLabelIds,omitempty"`
	placement
}

// Check implements [ticket.Tracker]. Every part of the trigger must exist; Linear creates none by itself.
func (t *Tracker) Check(ctx context.Context, trigger ticket.Trigger) error {
	_, err := t.updateInput(ctx, trigger)
	return err
}

// Release implements [ticket.Tracker], in one write. It refuses an issue that
// was moved to another team, where the trigger might start some other factory.
func (t *Tracker) Release(ctx context.Context, url string, trigger ticket.Trigger) error {
	id, err := t.releasable(ctx, url)
	if err != nil {
		return refusal(err)
	}
	input, err := t.updateInput(ctx, trigger)
	if err != nil {
		return refusal(err)
	}
	data, err := linearapi.Do[struct{ IssueUpdate struct{ Issue issueNode } }](ctx, t.api,
		"mutation($id: String!, $input: IssueUpdateInput!) { issueUpdate(id: $id, input: $input) { issue { id "+
			appliedFields+" labels(first: 250) "+linearapi.PageOf("name")+" } } }",
		linearapi.Variables{"id": id, "input": input})
	issue := data.IssueUpdate.Issue
	switch {
	case err != nil:
		return writeError(err)
	case issue.ID == "" || issue.Labels == nil:
		return incomplete("the issue")
	}
	if missing := trigger.Missing(issue.applied(issue.Labels.Nodes, nil)); !missing.IsZero() {
		return refusal(fmt.Errorf("the issue did not keep the %s", missing))
	}
	return nil
}

// releasable returns the issue's UUID.
func (t *Tracker) releasable(ctx context.Context, url string) (string, error) {
	issue, err := t.issue(ctx, url, "team { id }")
	if err != nil {
		return "", err
	}
	team, err := t.teamID(ctx)
	if err == nil && issue.Team.ID != team {
		err = fmt.Errorf("the issue is no longer in the team %s, which the trigger is for", t.team)
	}
	return issue.ID, err
}

func (t *Tracker) updateInput(ctx context.Context, trigger ticket.Trigger) (input updateInput, err error) {
	team, err := t.teamID(ctx)
	if err != nil {
		return input, err
	}
	var unknown []string
	if input.AddedLabelIDs, unknown, err = t.labelIDs(ctx, team, trigger.Labels); err != nil {
		return input, err
	}
	if len(unknown) > 0 {
		return input, fmt.Errorf("neither the team %s nor the workspace has a label %q that can be applied; create it in Linear", t.team, unknown[0])
	}
	if trigger.State != "" {
		if input.StateID, _, err = t.stateIDs(ctx, team, trigger.State); err != nil {
			return input, err
		}
	}
	if trigger.Assignee == "" {
		return input, nil
	}
	assignee, err := t.user(ctx, trigger.Assignee)
	input.giveTo(assignee)
	return input, err
}
