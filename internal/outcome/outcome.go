// Package outcome says what became of a review comment.
package outcome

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
