package tickettest_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/pastwork/pastwork/ticket"
	"github.com/pastwork/pastwork/ticket/tickettest"
)

func TestFake(t *testing.T) {
	for _, idempotent := range []bool{false, true} {
		t.Run(fmt.Sprint("idempotent=", idempotent), func(t *testing.T) {
			tickettest.TestTracker(t, func(*testing.T) tickettest.Subject {
				fake := &tickettest.Tracker{Idempotent: idempotent}
				trigger := ticket.Trigger{Labels: []string{"factory"}, TitlePrefix: "[auto]", Assignee: "robot", State: "Ready"}
				return tickettest.Subject{Tracker: fake, World: fake, Trigger: trigger, Label: "chore"}
			})
		})
	}
}

func ExampleTracker() {
	var tracker tickettest.Tracker
	tracker.LoseNextReply()
	_, err := tracker.Create(context.Background(), ticket.Draft{Title: "Wrap errors"})
	fmt.Println(err)
	fmt.Println(tracker.Issues()[0].Title)
	// Output:
	// 502 Bad Gateway
	// Wrap errors
}
