package triaging_test

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"testing"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/finding/idea"
	"github.com/pastwork/pastwork/finding/scope"
	"github.com/pastwork/pastwork/finding/scope/scoping"
	"github.com/pastwork/pastwork/triage"
)

func TestTriageReadsTheInitiative(t *testing.T) {
	w := newWorld(t)
	w.add("inside", finding.Draft{Paths: []string{"api/orders.go"}})
	w.add("outside", finding.Draft{Paths: []string{"AGENTS.md"}})
	in, err := scoping.Create(t.Context(), w.Store, scope.Charter{Outcome: "Fast orders", Reasoning: "They time out.", Targets: []scope.Place{{Repos: project, Path: "api"}}}, w.stamp())
	w.must(err)
	w.Policy = func(c triage.Case) (triage.Decision, error) {
		if within := c.Within(); len(within) > 0 {
			return triage.Decision{Outcome: triage.Ticket, Reason: within[0].Reasoning}, nil
		}
		return triage.Decision{}, nil
	}
	task := w.begin()
	inside, _ := task.Case("inside")
	outside, shown := task.Case("outside")
	if len(task.Initiatives) != 1 || inside.Proposed.Reason != in.Reasoning || !slices.Equal(inside.Within, []string{in.ID}) || !shown || outside.Within != nil {
		t.Errorf("the task has %+v and %+v", task.Initiatives, task.Cases)
	}
}

func TestAnIdeaForANewFileGetsATicketAndIsNotTakenForGone(t *testing.T) {
	w := newWorld(t)
	branch := func(context.Context, finding.Project) (fs.FS, error) { return w.branch, nil }
	o, err := idea.Submit(t.Context(), w.Store, branch, idea.Idea{Project: project, What: "Document releases", Create: []string{"docs/releasing.md"}}, w.stamp())
	w.must(err)
	w.triage()
	w.want(o.Finding, finding.InProgress, 1)
}

func TestOutOfScopeNoTicketIsFollowedOrFiled(t *testing.T) {
	w := newWorld(t)
	_, err := scoping.Exclude(t.Context(), w.Store, project, "", w.stamp())
	w.must(err)
	desk, err := w.Desk(t.Context(), project)
	w.must(err)
	desk.Project, desk.Store, desk.Tracker = project, w.Store, nil // using it would panic
	_, sync := desk.Sync(t.Context())
	_, file := desk.File(t.Context())
	if !errors.Is(sync, scope.ErrExcluded) || !errors.Is(file, scope.ErrExcluded) {
		t.Errorf("Sync: %v; File: %v", sync, file)
	}
}
