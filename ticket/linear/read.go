package linear

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/internal/linearapi"
	"github.com/pastwork/pastwork/ticket"
)

// Read implements [ticket.Tracker]. An issue in the trash is
// [ticket.ErrNotFound]; one that is archived or in another team is read like any other.
func (t *Tracker) Read(ctx context.Context, url string) (ticket.Ticket, error) {
	issue, err := t.issue(ctx, url, "title description createdAt completedAt canceledAt updatedAt "+appliedFields+
		labelList.firstPage()+historyList.firstPage()+attachmentList.firstPage()+relationList.firstPage())
	if err != nil {
		return ticket.Ticket{}, err
	}
	labels, labelsErr := labelList.all(ctx, t.api, issue.ID, issue.Labels)
	history, historyErr := historyList.all(ctx, t.api, issue.ID, issue.History)
	attachments, attachmentsErr := attachmentList.all(ctx, t.api, issue.ID, issue.Attachments)
	relations, relationsErr := relationList.all(ctx, t.api, issue.ID, issue.Relations)
	if err := cmp.Or(labelsErr, historyErr, attachmentsErr, relationsErr); err != nil {
		return ticket.Ticket{}, err
	}
	found := ticket.Ticket{Title: issue.Title, Body: issue.Description, State: stateOf(issue.State.Type), Applied: issue.applied(labels, history)}
	if found.State != ticket.Open {
		found.ClosedAt = cmp.Or(issue.CompletedAt, issue.CanceledAt, issue.UpdatedAt)
		// A team may keep its duplicates in a state of the type "canceled".
		if i := slices.IndexFunc(relations, func(r relationNode) bool { return r.Type == "duplicate" }); i >= 0 && found.State != ticket.Completed {
			found.State, found.DuplicateOf = ticket.Duplicate, relations[i].RelatedIssue.URL
		}
	}
	if found.PullRequests, err = t.fixes(ctx, attachments, issue.CreatedAt); err != nil {
		return ticket.Ticket{}, err
	}
	return found, nil
}

// issue reads the given fields of the issue at a URL.
func (t *Tracker) issue(ctx context.Context, url, fields string) (issueNode, error) {
	workspace, identifier, ok := linearapi.SplitIssueURL(url)
	if !ok {
		return issueNode{}, ticket.ErrForeign
	}
	data, err := linearapi.Do[struct {
		Issue        issueNode
		Organization struct {
			URLKey          string
			PreviousURLKeys []string
		}
	}](ctx, t.api, "query($id: String!) { organization { urlKey previousUrlKeys } issue(id: $id) { id trashed "+fields+" } }",
		linearapi.Variables{"id": identifier})
	names := append([]string{data.Organization.URLKey}, data.Organization.PreviousURLKeys...)
	switch {
	case errors.Is(err, linearapi.ErrNotFound):
		err = fmt.Errorf("%w: %w", ticket.ErrNotFound, err)
	case err != nil:
	case data.Issue.ID == "" || data.Organization.URLKey == "":
		err = incomplete("the issue")
	case !slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, workspace) }):
		err = fmt.Errorf("%w: the key is for another workspace", ticket.ErrNotFound) // whose issue merely has the same identifier
	case data.Issue.Trashed:
		err = fmt.Errorf("%w: it is in the trash", ticket.ErrNotFound)
	}
	return data.Issue, err
}

func stateOf(stateType string) ticket.State {
	switch stateType {
	case "completed":
		return ticket.Completed
	case "canceled":
		return ticket.Canceled
	case "duplicate":
		return ticket.Duplicate
	}
	return ticket.Open
}
