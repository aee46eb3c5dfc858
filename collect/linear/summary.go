package linear

import (
	"context"
	"slices"
	"time"

	"github.com/pastwork/pastwork/collect"
	"github.com/pastwork/pastwork/internal/linearapi"
)

// A dated is what every node has, and is put in order by.
type dated struct {
	linearapi.Entity
	CreatedAt time.Time
}

func (d dated) created() time.Time { return d.CreatedAt }

const referenceFields = "createdAt identifier url title state { name type } archivedAt trashed"

type referenceNode struct {
	dated
	Identifier, URL, Title string
	State                  collect.LinearState
	ArchivedAt             time.Time
	Trashed                bool
}

func (n referenceNode) reference() collect.LinearReference {
	return collect.LinearReference{
		ID: n.ID, Identifier: n.Identifier, URL: n.URL, Title: n.Title, State: n.State, ArchivedAt: n.ArchivedAt.UTC(), Trashed: n.Trashed,
	}
}

// summaryFields keeps the labels' first page small: in a list, Linear charges for it once an issue.
func summaryFields() string {
	return referenceFields + " team { key } priority project { name } dueDate updatedAt completedAt canceledAt" +
		" creator " + userFields + " externalUserCreator " + outsiderFields + " botActor " + botFields +
		" assignee " + userFields + " delegate " + userFields + " " + labelList().selection("first: 10")
}

// A summaryNode is what a list says of an issue.
type summaryNode struct {
	referenceNode
	Team                               struct{ Key string }
	Priority                           float64
	Project                            struct{ Name string }
	DueDate                            string
	UpdatedAt, CompletedAt, CanceledAt time.Time
	Creator, ExternalUserCreator       *userNode
	BotActor                           *botNode
	Assignee, Delegate                 *userNode
	Labels                             *linearapi.Page[labelNode]
}

type labelNode struct {
	dated
	Name string
}

// summary asks for the labels that did not fit on the first page, if any.
func (c *Client) summary(ctx context.Context, n summaryNode) (collect.LinearIssue, error) {
	labels, err := finish(ctx, c, n.ID, labelList(), n.Labels)
	names := records(labels, func(l labelNode) string { return l.Name })
	slices.Sort(names)
	return collect.LinearIssue{
		LinearReference: n.reference(),
		Team:            n.Team.Key,
		Priority:        map[float64]string{1: "urgent", 2: "high", 3: "medium", 4: "low"}[n.Priority],
		Author:          author(n.Creator, n.ExternalUserCreator, n.BotActor),
		Assignee:        n.Assignee.actor(),
		Delegate:        n.Delegate.actor(),
		Labels:          names,
		Project:         n.Project.Name,
		Due:             n.DueDate,
		CreatedAt:       n.CreatedAt.UTC(),
		UpdatedAt:       n.UpdatedAt.UTC(),
		CompletedAt:     n.CompletedAt.UTC(),
		CanceledAt:      n.CanceledAt.UTC(),
	}, err
}
