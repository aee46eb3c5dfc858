package triage

import (
	"fmt"
	"slices"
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
	// Left says why nothing can be done now. The finding then stays open and unchanged.
	Left string
}

// NoRoom is why a finding that should get a ticket is left.
const NoRoom = "there is no room for another ticket"

// Plan applies a policy to a backlog. It returns at most [MaxDecided] steps, newest
// first, and how many more open findings there are. It changes nothing.
//
// A finding that is left takes only a place that no other can use, so it never keeps an older one waiting.
func Plan(policy Policy, b Backlog) (steps []Step, more int) {
	queue := b.queue()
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
		s.SharesWith = s.share(steps)
		switch {
		case !s.Outcome.Files() || s.SharesWith != "":
		case s.Bounds.TicketWaits != "":
			s.Left = s.Bounds.TicketWaits
		case room <= 0:
			s.Left = NoRoom
		default:
			room--
		}
		if s.Left == "" {
			steps = append(steps, s)
		} else {
			left = append(left, s)
		}
	}
	steps = append(steps, left[:min(len(left), MaxDecided-len(steps))]...)
	slices.SortFunc(steps, func(x, y Step) int { return newestFirst(x.Finding, y.Finding) })
	return steps, len(queue) - len(steps)
}

func decide(policy Policy, c Case) Step {
	s := Step{Case: c, Bounds: c.Bounds()}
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
