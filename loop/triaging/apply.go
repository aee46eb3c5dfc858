package triaging

import (
	"context"
	"fmt"
	"io/fs"
	"slices"

	"github.com/pastwork/pastwork/finding"
	"github.com/pastwork/pastwork/loop"
	"github.com/pastwork/pastwork/ticket"
	"github.com/pastwork/pastwork/triage"
)

func (o Options) apply(ctx context.Context, s *loop.Session, task loop.Task, answer loop.Answer) error {
	if err := task.Check(answer); err != nil {
		return err
	}
	if err := o.checkLessons(ctx, s, task, answer); err != nil {
		return err
	}
	if err := refuseSecondThoughts(s.Run(), answer); err != nil {
		return err
	}
	desk, err := o.desk(ctx, s)
	if err != nil {
		return err
	}
	var branch fs.FS // for the project's issue templates
	if desk.files() && slices.ContainsFunc(answer.Decisions, func(r loop.Ruling) bool { return r.Outcome.Files() }) ||
		slices.ContainsFunc(answer.Responses, func(r loop.Response) bool { return r.Action == loop.Correct }) {
		if branch, err = o.branch(ctx, s); err != nil {
			return err
		}
	}
	if err := finding.Retry(ctx, func() error {
		c := change{responses: answer.Responses, lessons: answer.Lessons, session: s, desk: desk, docket: task.Docket, branch: branch}
		return c.commit(ctx, answer.Decisions)
	}); err != nil {
		return err
	}
	if !desk.files() || s.Run().DryRun {
		return nil
	}
	return file(ctx, s, desk)
}

// refuseSecondThoughts keeps a judge from believing that it has changed an outcome.
func refuseSecondThoughts(run loop.Run, answer loop.Answer) error {
	for i, r := range answer.Decisions {
		for _, earlier := range run.Decided {
			// The desk may have given the factory's ticket to a person.
			if earlier.Finding == r.Finding && earlier.Outcome != r.Outcome && (!earlier.Outcome.Files() || r.Outcome != triage.Ticket) {
				return &loop.Refusal{Problems: []string{
					fmt.Sprintf("decisions[%d]: this run has recorded %s as %s, which only a person can change; leave it out", i, r.Finding, earlier.Outcome),
				}}
			}
		}
	}
	return nil
}

// file carries out every committed intent, also those that an earlier run left.
func file(ctx context.Context, s *loop.Session, desk *desk) error {
	s.Progress("Filing tickets")
	reports, unfiled := desk.File(ctx)
	err := s.Note(ctx, func(run *loop.Run) {
		for _, r := range reports {
			run.Tickets = append(slices.DeleteFunc(run.Tickets, func(old ticket.Report) bool { return slices.Equal(old.Findings, r.Findings) }), r)
			run.Left = without(run.Left, r.Findings...)
		}
	})
	if unfiled != nil {
		return fmt.Errorf("the decisions are recorded and the next run goes on with their tickets, but: %w", unfiled)
	}
	return err
}

func without(results []loop.Result, ids ...finding.ID) []loop.Result {
	return slices.DeleteFunc(slices.Clone(results), func(r loop.Result) bool { return slices.Contains(ids, r.Finding) })
}
