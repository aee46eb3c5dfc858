package github

import (
	"cmp"
	"slices"
	"time"

	"github.com/shurcooL/githubv4"

	"github.com/pastwork/pastwork/ticket"
)

type issueNode struct {
	URL, Title, Body string
	State            githubv4.IssueState
	StateReason      string
	ClosedAt         time.Time

	// An issue has at most 100 labels and 10 assignees.
	Labels    struct{ Nodes []labelNode }   `graphql:"labels(first: 100)"`
	Assignees struct{ Nodes []accountNode } `graphql:"assignees(first: 100)"`
	Events    struct {
		Nodes    []eventNode
		PageInfo pageInfo
	} `graphql:"timelineItems(first: 100, after: $events, itemTypes: [LABELED_EVENT, ASSIGNED_EVENT])"`
	Pulls struct {
		Nodes    []pullNode
		PageInfo pageInfo
	} `graphql:"closedByPullRequestsReferences(first: 100, after: $pulls, includeClosedPrs: true)"`
}

type labelNode struct{ Name string }

type accountNode struct {
	Kind  string                 `graphql:"__typename"`
	Actor struct{ Login string } `graphql:"... on Actor"`
}

type eventNode struct {
	Kind     string                         `graphql:"__typename"`
	Labeled  struct{ Label labelNode }      `graphql:"... on LabeledEvent"`
	Assigned struct{ Assignee accountNode } `graphql:"... on AssignedEvent"`
}

type pullNode struct {
	URL                 string
	State               githubv4.PullRequestState
	MergedAt, UpdatedAt time.Time
}

// addTo adds one page's worth of the issue to what earlier pages gave.
func (n issueNode) addTo(t *ticket.Ticket) error {
	if n.State == "" || slices.ContainsFunc(n.Events.Nodes, func(e eventNode) bool { return e.Kind == "" }) {
		return incomplete("the issue or a part of its timeline")
	}
	t.Title, t.Body, t.State, t.ClosedAt = n.Title, n.Body, n.state(), n.ClosedAt
	if t.State == ticket.Open {
		t.ClosedAt = time.Time{} // GitHub may keep it after a reopening
	}
	labels, assignees := n.Labels.Nodes, n.Assignees.Nodes
	for _, event := range n.Events.Nodes {
		labels, assignees = append(labels, event.Labeled.Label), append(assignees, event.Assigned.Assignee)
	}
	for _, label := range labels {
		t.Applied.Labels = including(t.Applied.Labels, label.Name)
	}
	for _, account := range assignees {
		t.Applied.Assignees = including(t.Applied.Assignees, assignableLogin(account.Actor.Login, account.Kind))
	}
	for _, node := range n.Pulls.Nodes {
		pr, err := node.pullRequest()
		if err != nil {
			return err
		}
		// Anyone can write "fixes" in a repository of their own, and merge it there.
		if ownerIn(pr.URL) == ownerIn(n.URL) {
			t.PullRequests = append(t.PullRequests, pr)
		}
	}
	return nil
}

func (n issueNode) state() ticket.State {
	switch {
	case n.State == githubv4.IssueStateOpen:
		return ticket.Open
	case n.StateReason == "NOT_PLANNED":
		return ticket.Canceled
	case n.StateReason == "DUPLICATE":
		return ticket.Duplicate
	}
	return ticket.Completed
}

func (n pullNode) pullRequest() (ticket.PullRequest, error) {
	if n.URL == "" {
		return ticket.PullRequest{}, incomplete("a pull request")
	}
	pr := ticket.PullRequest{URL: n.URL, Open: n.State == githubv4.PullRequestStateOpen}
	if n.State == githubv4.PullRequestStateMerged {
		pr.MergedAt = cmp.Or(n.MergedAt, n.UpdatedAt)
	}
	return pr, nil
}

func including(names []string, name string) []string {
	if name == "" || slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}
