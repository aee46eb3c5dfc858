package github

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/shurcooL/githubv4"

	"github.com/pastwork/pastwork/internal/ghapi"
	"github.com/pastwork/pastwork/ticket"
)

// Read implements [ticket.Tracker]. It follows renames and transfers.
func (t *Tracker) Read(ctx context.Context, url string) (ticket.Ticket, error) {
	issue, err := t.parse(url, issues)
	if err != nil {
		return ticket.Ticket{}, err
	}
	found, err := t.read(ctx, issue)
	if !errors.Is(err, ticket.ErrNotFound) {
		return found, err
	}
	if issue, err = t.locate(ctx, issue); err != nil {
		return ticket.Ticket{}, err
	}
	return t.read(ctx, issue)
}

// locate returns where an issue is now. Only REST follows a transfer.
func (t *Tracker) locate(ctx context.Context, old address) (address, error) {
	issue, _, err := t.rest.Issues.Get(ctx, old.owner, old.name, old.number)
	switch {
	case err != nil:
		return old, readError(err)
	case issue.GetHTMLURL() == "":
		return old, incomplete("the issue")
	case issue.IsPullRequest():
		return old, fmt.Errorf("%w: that number is a pull request's", ticket.ErrNotFound)
	}
	return t.parse(issue.GetHTMLURL(), issues)
}

// read turns the pages of the timeline and of the pull requests together.
func (t *Tracker) read(ctx context.Context, at address) (ticket.Ticket, error) {
	var found ticket.Ticket
	var events, pulls cursor
	for more := true; more; {
		var query struct {
			Repository struct {
				Issue issueNode `graphql:"issue(number: $number)"`
			} `graphql:"repository(owner: $owner, name: $name)"`
		}
		variables := at.variables()
		variables["events"], variables["pulls"] = events.after, pulls.after
		if err := t.graphQL.Query(ctx, &query, variables); err != nil {
			return ticket.Ticket{}, readError(err)
		}
		issue := query.Repository.Issue
		if err := issue.addTo(&found); err != nil {
			return ticket.Ticket{}, err
		}
		if err := errors.Join(events.turn(issue.Events.PageInfo), pulls.turn(issue.Pulls.PageInfo)); err != nil {
			return ticket.Ticket{}, err
		}
		more = issue.Events.PageInfo.HasNextPage || issue.Pulls.PageInfo.HasNextPage
	}
	if found.State != ticket.Duplicate {
		return found, nil
	}
	var err error
	found.DuplicateOf, err = t.original(ctx, at)
	return found, err
}

// original is a query of its own, since a server too old to close duplicates would refuse the field.
func (t *Tracker) original(ctx context.Context, duplicate address) (string, error) {
	var query struct {
		Repository struct {
			Issue struct{ DuplicateOf struct{ URL string } } `graphql:"issue(number: $number)"`
		} `graphql:"repository(owner: $owner, name: $name)"`
	}
	err := t.graphQL.Query(ctx, &query, duplicate.variables())
	if errors.Is(err, ghapi.ErrForbidden) || errors.Is(err, ghapi.ErrNotFound) {
		return "", nil // the original is out of the token's sight
	}
	return query.Repository.Issue.DuplicateOf.URL, ghapi.Cause(err)
}

// PullRequest implements [ticket.PullRequestReader].
func (t *Tracker) PullRequest(ctx context.Context, url string) (ticket.PullRequest, error) {
	at, err := t.parse(url, pull)
	if err != nil {
		return ticket.PullRequest{}, err
	}
	var query struct {
		Repository struct {
			PullRequest pullNode `graphql:"pullRequest(number: $number)"`
		} `graphql:"repository(owner: $owner, name: $name)"`
	}
	if err := t.graphQL.Query(ctx, &query, at.variables()); err != nil {
		return ticket.PullRequest{}, readError(err)
	}
	return query.Repository.PullRequest.pullRequest()
}

// readError tells a missing record from a missing part of one, such as a pull request in a private repository.
func readError(err error) error {
	failure, ok := errors.AsType[*ghapi.Error](err)
	if ok && errors.Is(failure, ghapi.ErrNotFound) && len(failure.Path) <= 2 {
		return fmt.Errorf("%w: %w", ticket.ErrNotFound, failure)
	}
	return ghapi.Cause(err)
}

type pageInfo struct {
	HasNextPage bool
	EndCursor   githubv4.String
}

// A cursor that has reached the end stays there, and brings empty pages.
type cursor struct{ after *githubv4.String }

func (c *cursor) turn(page pageInfo) error {
	stuck := page.EndCursor == "" || c.after != nil && *c.after == page.EndCursor
	if stuck && page.HasNextPage {
		return incomplete("a way on from a page")
	}
	if !stuck {
		c.after = &page.EndCursor
	}
	return nil
}

// ownerIn returns the account in the web address of an issue or a pull request.
func ownerIn(url string) string {
	_, path, _ := strings.Cut(url, "://")
	_, path, _ = strings.Cut(path, "/")
	return splitRepo(path).owner
}
