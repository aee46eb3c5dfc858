package github

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/pastwork/pastwork/collect"
)

type rollupNode struct {
	Contexts *page[checkNode] `graphql:"contexts(first: $limit)"`
}

// A checkNode is a check run or a commit status.
type checkNode struct {
	Type string `graphql:"__typename"`
	Run  struct {
		identified
		DatabaseID                           int64
		Name, Status, Conclusion, DetailsURL string
		StartedAt, CompletedAt               time.Time
		CheckSuite                           struct {
			App         struct{ Slug string }
			WorkflowRun struct {
				Event    string
				Workflow struct{ Name string }
			}
		}
	} `graphql:"... on CheckRun"`
	Status struct {
		identified
		Context, State, TargetURL string
		CreatedAt                 time.Time
	} `graphql:"... on StatusContext"`
}

func (n checkNode) key() string { return cmp.Or(n.Run.ID, n.Status.ID) }

func (n checkNode) record() collect.Check {
	if s := n.Status; n.Type == "StatusContext" {
		c := collect.Check{Name: s.Context, Status: "pending", URL: s.TargetURL, StartedAt: s.CreatedAt.UTC()}
		if s.State != "PENDING" && s.State != "EXPECTED" {
			c.Status, c.Conclusion = "completed", strings.ToLower(s.State)
		}
		return c
	}
	run, workflow := n.Run, n.Run.CheckSuite.WorkflowRun
	return collect.Check{
		ID: run.DatabaseID, Name: run.Name, Workflow: workflow.Workflow.Name, Event: workflow.Event,
		Status: strings.ToLower(run.Status), Conclusion: strings.ToLower(run.Conclusion), URL: run.DetailsURL,
		StartedAt: run.StartedAt.UTC(), CompletedAt: run.CompletedAt.UTC(),
	}
}

func (r *reading) checks(ctx context.Context) error {
	rollup := r.node.StatusCheckRollup
	if rollup == nil {
		r.pr.Checks = []collect.Check{}
		return nil
	}
	list := connectionOf[checkNode](r, "contexts")
	list.owner = list.owner.field("statusCheckRollup", nil)
	nodes, err := list.all(ctx, rollup.Contexts)
	r.pr.Checks = inOrder(nodes)
	return err
}

// inOrder returns the checks oldest first, and marks each that was run again later.
func inOrder(nodes []*checkNode) []collect.Check {
	slices.SortStableFunc(nodes, func(a, b *checkNode) int {
		return cmp.Or(a.began().Compare(b.began()), cmp.Compare(a.Run.DatabaseID, b.Run.DatabaseID))
	})
	type identity struct{ kind, app, workflow, event, name string }
	later := map[identity]bool{}
	checks := records(nodes, checkNode.record)
	for i, c := range slices.Backward(checks) {
		same := identity{nodes[i].Type, nodes[i].Run.CheckSuite.App.Slug, c.Workflow, c.Event, c.Name}
		checks[i].Superseded, later[same] = later[same], true
	}
	return checks
}

// began puts a run that is still queued, and so has no time, after all others.
func (n checkNode) began() time.Time {
	notYet := time.Date(9999, time.January, 1, 0, 0, 0, 0, time.UTC)
	return cmp.Or(n.Status.CreatedAt, n.Run.StartedAt, n.Run.CompletedAt, notYet)
}
