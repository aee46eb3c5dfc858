// Package outcome says what became of a review comment, from the replies to
// it, who made them and what was pushed afterwards.
//
// That a thread is resolved plays no part: people resolve threads to tidy
// them away, whatever they think of the comment.
package outcome

import "github.com/pastwork/pastwork/collect"

// An Outcome is what became of a review comment.
type Outcome string

// The outcomes.
const (
	Addressed  Outcome = "addressed"  // the change was made
	Declined   Outcome = "declined"   // the point may be valid, but the change was not made
	Refuted    Outcome = "refuted"    // the point was shown to be wrong
	Unanswered Outcome = "unanswered" // nothing followed it
	Unclear    Outcome = "unclear"
)

// A Decision is an outcome with its grounds.
type Decision struct {
	Outcome Outcome
	Reason  string
	// Reply is the comment that decided the outcome. It is nil if none did,
	// as when the commented lines changed without a word.
	Reply *collect.Comment
}

// Classify says what became of the comment that opens t, a thread of pr.
func Classify(pr *collect.PullRequest, t collect.Thread) Outcome { return Explain(pr, t).Outcome }

// ClassifyReview says what became of what the body of r, a review of pr, asked for.
func ClassifyReview(pr *collect.PullRequest, r collect.Review) Outcome {
	return ExplainReview(pr, r).Outcome
}
