package linear

import (
	"context"
	"slices"
	"time"

	"github.com/pastwork/pastwork/internal/linearapi"
	"github.com/pastwork/pastwork/ticket"
)

// appliedFields and the labels show what an issue has now.
const appliedFields = "state { name type } assignee { " + userFields + " } delegate { " + userFields + " }"

type issueNode struct {
	linearapi.Entity
	Title, Description string
	Team               linearapi.Entity
	State              linearapi.State
	Assignee, Delegate userNode
	Trashed            bool

	CreatedAt, UpdatedAt, CompletedAt, CanceledAt time.Time

	Labels      *linearapi.Page[labelNode]
	History     *linearapi.Page[historyNode]
	Attachments *linearapi.Page[attachmentNode]
	Relations   *linearapi.Page[relationNode]
}

// A historyNode is read for what it took away too, since no entry tells what the issue began with.
type historyNode struct {
	linearapi.Entity
	AddedLabels, RemovedLabels                         []labelNode
	FromState, ToState                                 linearapi.State
	FromAssignee, ToAssignee, FromDelegate, ToDelegate userNode
}

type relationNode struct {
	linearapi.Entity
	Type         string
	RelatedIssue struct{ URL string }
}

// applied lists each user under both of the names that a trigger may use.
func (n issueNode) applied(labels []labelNode, history []historyNode) ticket.Applied {
	states, users := []linearapi.State{n.State}, []userNode{n.Assignee, n.Delegate}
	for _, h := range history {
		labels = slices.Concat(labels, h.AddedLabels, h.RemovedLabels)
		states = append(states, h.FromState, h.ToState)
		users = append(users, h.FromAssignee, h.ToAssignee, h.FromDelegate, h.ToDelegate)
	}
	return ticket.Applied{
		Labels:    distinct(labels, func(l labelNode) []string { return []string{l.Name} }),
		States:    distinct(states, func(s linearapi.State) []string { return []string{s.Name} }),
		Assignees: distinct(users, func(u userNode) []string { return []string{u.DisplayName, u.Email} }),
	}
}

func distinct[T linearapi.Node](nodes []T, names func(T) []string) (all []string) {
	for _, node := range nodes {
		for _, name := range names(node) {
			if name != "" && !slices.Contains(all, name) {
				all = append(all, name)
			}
		}
	}
	return all
}

// A list is one of an issue's connections, and what is selected of its entries.
type list[T linearapi.Node] struct{ field, selection string }

var (
	labelList      = list[labelNode]{"labels", "name"}
	attachmentList = list[attachmentNode]{"attachments", "url metadata"}
	relationList   = list[relationNode]{"relations", "type relatedIssue { url }"}
	historyList    = list[historyNode]{"history", "addedLabels { name } removedLabels { name } fromState { name } toState { name }" +
		" fromAssignee { " + userFields + " } toAssignee { " + userFields + " } fromDelegate { " + userFields + " } toDelegate { " + userFields + " }"}
)

func (l list[T]) firstPage() string {
	return " " + l.field + "(includeArchived: true, first: 50) " + linearapi.PageOf(l.selection)
}

func (l list[T]) all(ctx context.Context, api *linearapi.Client, issue string, first *linearapi.Page[T]) ([]T, error) {
	return linearapi.Connection[T]{
		Query: "query($id: String!, $first: Int!, $after: String) { owner: issue(id: $id) {" +
			" page: " + l.field + "(includeArchived: true, first: $first, after: $after) " + linearapi.PageOf(l.selection) + " } }",
		Variables: linearapi.Variables{"id": issue},
		PageSize:  linearapi.MaxPage,
	}.All(ctx, api, first)
}
