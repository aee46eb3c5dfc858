// Package tickettest has a [ticket.Tracker] that lives in memory and fails as
// real ones do, and [TestTracker], the suite that every tracker passes.
package tickettest

import (
	"testing"

	"github.com/pastwork/pastwork/ticket"
)

// A World is what happens in a tracker apart from our own calls. Tickets are named by URL.
type World interface {
	// Count returns how many tickets there are, by anyone and in any state.
	Count() int
	// LoseNextReply makes the next write take effect and then fail as with a 502.
	LoseNextReply()
	// Forge has another account file a ticket with that title and body.
	Forge(title, body string)
	// TakeUp does as a factory may: it removes the ticket's labels and assignees and moves it to another open state.
	TakeUp(url string)
	// Close closes the ticket as completed, canceled or a duplicate.
	Close(url string, as ticket.State)
	// Delete makes the ticket unreadable.
	Delete(url string)
	// Propose opens a pull request that is to close the ticket, and returns its URL.
	Propose(url string) (pullRequest string)
	// Merge merges a pull request.
	Merge(pullRequest string)
	// Abandon closes a pull request unmerged.
	Abandon(pullRequest string)
}

// A Subject is a tracker under test, empty and without lag.
type Subject struct {
	Tracker ticket.Tracker
	World   World
	// Trigger has every kind of part that the tracker can apply.
	Trigger ticket.Trigger
	// Label exists in the tracker and is no part of the trigger.
	Label string
}

// TestTracker checks the contract of [ticket.Tracker], alone and under a [ticket.Desk].
func TestTracker(t *testing.T, open func(*testing.T) Subject) {
	t.Fatal("the suite is not written yet")
}
