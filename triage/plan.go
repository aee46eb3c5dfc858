package triage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pastwork/pastwork/finding"

	"github.com/pastwork/pastwork/finding/lesson"
)

// MaxDecided is the most findings that one run decides.
const MaxDecided = 25

// maxExamined is how far a run looks past findings that it can only leave.
const maxExamined = 4 * MaxDecided

// A Step is a case and what is to become of it.
type Step struct {
	Case
	Decision
	Bounds Bounds
	// Uses are the lessons that bear most on the finding, and say whether one moved it.
	Uses lesson.Uses
	// Left says why nothing can be done now. The finding then stays open and unchanged.
	Left string
}

// NoRoom is why a finding that should get a ticket is left.
const NoRoom = "there is no room for another ticket"

// Unsettled is why a finding is left while its feedback waits for a judge that can read it.
const Unsettled = "its feedback is not settled"

// Plan applies a policy to a backlog. It returns at most [MaxDecided] steps, newest
// first unless a lesson says otherwise, and how many more open findings there are. It changes nothing.
//
// A finding that is left, unless for its feedback, takes only a place that no other can use, so it never keeps an older one waiting.
func Plan(policy Policy, b Backlog) (steps []Step, more int) {
	ranks := newRanking(b.Lessons)
	queue := b.queue(ranks)
	if len(queue) == 0 {
		return nil, 0
	}
	var left []Step
	caseOf, room := b.Cases(), b.Room
	for _, f := range queue[:min(len(queue), maxExamined)] {
		if len(steps) == MaxDecided {
			break
		}
		s := decide(policy, caseOf(*f))
		if url, open := b.EarlierTickets[f.ID]; open {
			s.Bounds.TicketWaits = strings.TrimSpace("the ticket of an earlier attempt may still be open " + url)
		}
		s.SharesWith, s.Uses = s.share(steps), ranks.uses(f)
		switch {
		case !s.Outcome.Files() || s.SharesWith != "":
		case s.Bounds.TicketWaits != "":
			s.Left = s.Bounds.TicketWaits
		case room <= 0:
			s.Left = NoRoom
		default:
			room--
		}
		if s.Left == "" || len(f.Pending(finding.Unsettled)) > 0 {
			steps = append(steps, s)
		} else {
			left = append(left, s)
		}
	}
	steps = append(steps, left[:min(len(left), MaxDecided-len(steps))]...)
	slices.SortFunc(steps, byTurn)
	return steps, len(queue) - len(steps)
}

// overrides reports whether to act on d would pass over what a person said, which no policy has read.
func overrides(d Decision, f *finding.Finding) bool {
	return slices.ContainsFunc(f.Pending(finding.Unsettled, finding.Referred), func(x finding.Feedback) bool {
		return d.Outcome == Duplicate || x.Kind.Holds() && d.Outcome != Resolved
	})
}

func decide(policy Policy, c Case) Step {
	s := Step{Case: c, Bounds: c.Bounds()}
	if s.Bounds.NoOutcome != "" {
		s.Left = Unsettled
		return s
	}
	d, err := policy(c)
	if err == nil && d != (Decision{}) {
		if err = s.Bounds.Check(d); err != nil {
			err = fmt.Errorf("the policy's decision was refused: %w", err)
		}
	}
	switch {
	case err != nil:
		s.Left = err.Error()
	case d == Decision{}:
		s.Left = "the policy has no opinion"
	case overrides(d, &c.Finding):
		s.Left = Unsettled
	default:
		s.Decision = d
	}
	// A policy may trust the factory with anything. Whoever overrules the policy may not.
	if s.Outcome == ForAPerson {
		s.Bounds.OnlyAPerson = s.Reason
	} else if s.Outcome != Ticket {
		needs, _ := NeedsAPerson(c) // it reads no file, so it cannot fail
		s.Bounds.OnlyAPerson = needs.Reason
	}
	return s
}
