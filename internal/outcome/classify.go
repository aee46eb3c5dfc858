package outcome

import (
	"slices"
	"strings"

	"github.com/pastwork/pastwork/collect"
)

// Classify says what became of the comment that opens t.
func Classify(pr *collect.PullRequest, t collect.Thread) Outcome { return Explain(pr, t).Outcome }

// A Decision is an outcome and the reply that decided it, if one did.
type Decision struct {
	Outcome Outcome
	Reason  string
	Reply   *collect.Comment
}

// Explain is [Classify] with its grounds.
func Explain(pr *collect.PullRequest, t collect.Thread) Decision {
	for i := len(t.Comments) - 1; i > 0; i-- {
		reply := &t.Comments[i]
		body := strings.ToLower(reply.Body)
		if reply.Author.Is(pr.Author) && (strings.Contains(body, "done") || strings.Contains(body, "fixed")) {
			return Decision{Addressed, "the author said so", reply}
		}
	}
	switch {
	case t.Outdated:
		return Decision{Outcome: Addressed, Reason: "the commented lines changed"}
	case len(t.Comments) == 1:
		return Decision{Outcome: Unanswered, Reason: "nothing followed"}
	}
	return Decision{Outcome: Unclear, Reason: "the replies settle nothing"}
}

// ClassifyReview says what became of what a review's body asked for.
func ClassifyReview(pr *collect.PullRequest, r collect.Review) Outcome {
	if slices.ContainsFunc(pr.Commits, func(c collect.Commit) bool { return c.CommittedAt.After(r.CreatedAt) }) {
		return Unclear
	}
	return Unanswered
}
