package linear

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"

	"github.com/pastwork/pastwork/internal/linearapi"
	"github.com/pastwork/pastwork/ticket"
)

// issueID has the bits of a random UUID, the only kind that Linear takes.
// The team is hashed in because IDs may be unique across workspaces.
func issueID(team, key string) string {
	sum := sha256.Sum256([]byte("pastwork ticket\x00" + team + "\x00" + key))
	sum[6], sum[8] = sum[6]&0x0f|0x40, sum[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}

// Find implements [ticket.Tracker]. It goes by the ID alone, since Linear
// may rewrite a marker, and finds archived and trashed issues too.
func (t *Tracker) Find(ctx context.Context, search ticket.Search) (string, error) {
	team, err := t.teamID(ctx)
	if err != nil {
		return "", err
	}
	data, err := linearapi.Do[struct {
		Issues struct{ Nodes []struct{ URL string } }
	}](ctx, t.api, "query($id: ID!) { issues(filter: {id: {eq: $id}}, includeArchived: true, first: 1) { nodes { url } } }",
		linearapi.Variables{"id": issueID(team, search.Key)})
	switch found := data.Issues.Nodes; {
	case err != nil:
		return "", err
	case found == nil || len(found) > 0 && found[0].URL == "":
		return "", incomplete("the issue")
	case len(found) == 0:
		return "", ticket.ErrNotFound
	default:
		return found[0].URL, nil
	}
}

type createInput struct {
	ID          string   `json:"id"`
	TeamID      string   `json:"teamId"`
	Title       string   `json:"title"`
	Description string   `json:"description"`
	LabelIDs    []string `json:"labelIds,omitempty"`
	placement
}

// Create implements [ticket.Tracker]. An issue has one assignee, so only the draft's first is used.
func (t *Tracker) Create(ctx context.Context, draft ticket.Draft) (string, error) {
	input, err := t.createInput(ctx, draft)
	if err != nil {
		return "", refusal(err)
	}
	data, err := linearapi.Do[struct {
		IssueCreate struct{ Issue struct{ URL string } }
	}](ctx, t.api, "mutation($input: IssueCreateInput!) { issueCreate(input: $input) { issue { url } } }", linearapi.Variables{"input": input})
	switch {
	case errors.Is(err, linearapi.ErrConflict):
		url, err := t.Find(ctx, ticket.Search{Key: draft.Key})
		if errors.Is(err, ticket.ErrNotFound) {
			err = refusal(fmt.Errorf("the ID %s is taken by an issue that was deleted, or that the key cannot see", input.ID))
		}
		return url, err
	case err != nil:
		return "", writeError(err)
	case data.IssueCreate.Issue.URL == "":
		return "", incomplete("the new issue")
	}
	return data.IssueCreate.Issue.URL, nil
}

func (t *Tracker) createInput(ctx context.Context, draft ticket.Draft) (input createInput, err error) {
	team, err := t.teamID(ctx)
	if err != nil {
		return input, err
	}
	input = createInput{ID: issueID(team, draft.Key), TeamID: team, Title: draft.Title, Description: draft.Body}
	if input.LabelIDs, _, err = t.labelIDs(ctx, team, draft.Labels); err != nil {
		return input, err
	}
	if draft.Withhold.State != "" {
		if _, input.StateID, err = t.stateIDs(ctx, team, draft.Withhold.State); err != nil {
			return input, err
		}
	}
	if len(draft.Assignees) == 0 {
		return input, nil
	}
	assignee, err := t.user(ctx, draft.Assignees[0])
	if err == nil && !assignee.isNamed(draft.Withhold.Assignee) { // the trigger may use another of their names
		input.giveTo(assignee)
	}
	return input, err
}
